//! The sounds that the game asks for by name, since the world has no event for them.

use crate::patch::Patch;
use crate::patches::signals;

/// A sound of the menus, or of a course.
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
}

impl UiSound {
    pub(super) fn patch(self) -> &'static Patch {
        match self {
            Self::Move => &signals::MENU_MOVE,
            Self::Adjust => &signals::MENU_ADJUST,
            Self::Confirm => &signals::MENU_CONFIRM,
            Self::Back => &signals::MENU_BACK,
            Self::Refused => &signals::REFUSAL,
            Self::Checkpoint => &signals::CHECKPOINT,
            Self::Finish => &signals::FINISH,
            Self::Medal => &signals::MEDAL,
        }
    }
}
