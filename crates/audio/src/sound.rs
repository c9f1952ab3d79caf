//! Requests to play a sound, as plain data: one-shots and loops.

use systemflare_core::{PlayerId, PropId};
use systemflare_sim::EnemyId;

use crate::patch::{LoopPatch, Patch};
use crate::spatial::SoundPlacement;

/// Decides which sounds lose their voices when there are too many. The lowest goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    Cosmetic,
    /// A threat to the listener, or feedback to their own action.
    Vital,
    /// The listener's heartbeat, which bypasses the stun's muffling.
    Heartbeat,
}

/// What a one-shot tells of. It says when two listeners have heard the same thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// Feedback that only its listener gets.
    Listener,
    /// What a player did, or had done to them.
    Player(PlayerId),
    /// Whatever is at its place in the world.
    Place,
    /// A turn in the match, which may be good for one listener and bad for another.
    News { topic: Topic, is_good: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Phase,
    Callout,
    Core,
    Down,
    Revive,
}

/// A sound that plays once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OneShot {
    pub(crate) patch: &'static Patch,
    pub(crate) placement: SoundPlacement,
    pub(crate) priority: Priority,
    /// How hard the patch is played, from 0 to 1.
    pub(crate) force: f32,
    pub(crate) gain: f32,
    /// Multiplies the patch's pitches.
    pub(crate) pitch: f32,
    /// Seconds at full level before it decays.
    pub(crate) hold: f32,
    /// Whether it belongs to a moment that is played back, and so slows down with it.
    pub(crate) is_playback: bool,
    pub(crate) subject: Subject,
    /// The index of the listener that it is placed for.
    pub(crate) listener: usize,
}

impl OneShot {
    /// Vital, and centred in the listener's head.
    pub(crate) fn new(patch: &'static Patch, force: f32) -> Self {
        Self {
            patch,
            placement: SoundPlacement::CENTRE,
            priority: Priority::Vital,
            force,
            gain: 1.0,
            pitch: 1.0,
            hold: 0.0,
            is_playback: false,
            subject: Subject::Listener,
            listener: 0,
        }
    }

    pub(crate) fn news(patch: &'static Patch, topic: Topic, is_good: bool) -> Self {
        Self { subject: Subject::News { topic, is_good }, ..Self::new(patch, 1.0) }
    }
}

/// A sound that plays for as long as the game asks for it on every tick.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Loop {
    pub(crate) patch: &'static LoopPatch,
    pub(crate) owner: LoopOwner,
    pub(crate) placement: SoundPlacement,
    pub(crate) priority: Priority,
    /// How hard the patch is played, from 0 to 1.
    pub(crate) force: f32,
    pub(crate) gain: f32,
    pub(crate) revolution: Option<Revolution>,
    /// The index of the listener that it is placed for.
    pub(crate) listener: usize,
}

impl Loop {
    /// Vital, and centred in the listener's head.
    pub(crate) fn new(patch: &'static LoopPatch, force: f32, gain: f32) -> Self {
        Self {
            patch,
            owner: LoopOwner::Listener,
            placement: SoundPlacement::CENTRE,
            priority: Priority::Vital,
            force,
            gain,
            revolution: None,
            listener: 0,
        }
    }

    /// Whether it can carry on with `other`'s voice, which would click if it moved into or out of the head.
    pub(crate) fn continues(&self, other: &Self) -> bool {
        self.is_same(other) && self.placement.is_head_locked() == other.placement.is_head_locked()
    }

    /// Whether the two are one loop, at different ticks or for different listeners.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.owner == other.owner && std::ptr::eq(self.patch, other.patch)
    }
}

/// With the patch, identifies a [`Loop`] from one tick to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoopOwner {
    Listener,
    LeftEar,
    RightEar,
    Player(PlayerId),
    Prop(PropId),
    Enemy(EnemyId),
    /// All the enemies of one kind.
    Crowd,
}

/// Makes a [`Loop`] swell once per revolution, as a flail does.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Revolution {
    /// Turns since the last swell, from 0 to 1.
    pub(crate) phase: f32,
    pub(crate) turns_per_second: f32,
}

/// How fast the world's time passes, as a share of real time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PlaybackSpeed(f32);

impl PlaybackSpeed {
    pub(crate) const REAL_TIME: Self = Self(1.0);
    /// Any slower, and an impact would be a drone.
    const SLOWEST: f32 = 0.2;

    /// Nothing is sped up, and what is not a number is real time.
    pub(crate) fn new(speed: f32) -> Self {
        if speed < 1.0 { Self(speed.max(Self::SLOWEST)) } else { Self::REAL_TIME }
    }

    pub(crate) fn time_scale(self) -> f32 {
        self.0
    }

    /// Pitch falls by less than speed, so that the bass stays audible.
    pub(crate) fn pitch(self) -> f32 {
        self.0.powf(0.4)
    }
}

impl Default for PlaybackSpeed {
    fn default() -> Self {
        Self::REAL_TIME
    }
}
