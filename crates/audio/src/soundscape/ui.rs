//! The sounds that the game asks for by name, since the world has no event for them.

use std::slice::from_ref;

use crate::patch::Patch;
use crate::patches::{endings, signals};

/// A sound of the menus, of a course, or of the end of a life or a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UiSound {
    /// The selection moved.
    Move,
    /// A value changed by a step.
    Adjust,
    Confirm,
    Back,
    /// A press had no effect.
    Refused,
    /// A goal of a course was met.
    Checkpoint,
    /// A course's last goal was met.
    Finish,
    /// The run has earned a better medal.
    Medal,
    /// The moment in a lesson at which to press.
    TimingCue,
    /// An attempt in a lesson failed.
    AttemptFailed,
    /// A killcam starts.
    Killcam,
    /// Slow motion starts.
    SlowMotion,
    PodiumWin,
    PodiumLoss,
    /// An award appears.
    Award,
    /// A second passes before the next match.
    CountdownTick,
    /// A screenshot was saved.
    Shutter,
    /// A clip was saved.
    ExportDone,
}

impl UiSound {
    /// They start together.
    pub(super) fn patches(self) -> &'static [Patch] {
        match self {
            Self::Move => from_ref(&signals::MENU_MOVE),
            Self::Adjust => from_ref(&signals::MENU_ADJUST),
            Self::Confirm => from_ref(&signals::MENU_CONFIRM),
            Self::Back => from_ref(&signals::MENU_BACK),
            Self::Refused => from_ref(&signals::REFUSAL),
            Self::Checkpoint => from_ref(&signals::CHECKPOINT),
            Self::Finish => from_ref(&signals::FINISH),
            Self::Medal => from_ref(&signals::MEDAL),
            Self::TimingCue => from_ref(&signals::TIMING_CUE),
            Self::AttemptFailed => from_ref(&signals::ATTEMPT_FAILED),
            Self::Killcam => from_ref(&endings::KILLCAM),
            Self::SlowMotion => from_ref(&endings::SLOW_MOTION),
            Self::PodiumWin => &endings::PODIUM_WIN,
            Self::PodiumLoss => &endings::PODIUM_LOSS,
            Self::Award => from_ref(&endings::AWARD),
            Self::CountdownTick => from_ref(&endings::COUNTDOWN_TICK),
            Self::Shutter => from_ref(&signals::SHUTTER),
            Self::ExportDone => from_ref(&signals::EXPORT_DONE),
        }
    }
}
