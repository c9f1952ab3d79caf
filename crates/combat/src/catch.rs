//! Catching a thrown prop: a parry-style timing window, and the outcome for the prop and the catcher.

use serde::{Deserialize, Serialize};
use systemflare_core::{Ticks, Tuning};

/// The outcome of a catch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CatchKind {
    /// The prop stopped in the hand.
    Clean,
    /// The prop stopped in the hand, and pushed the catcher backward.
    Skid,
    /// The prop was thrown again at once.
    Reroute,
}

/// The state machine of the catch button.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CatchWindow {
    /// A press would open it.
    #[default]
    Ready,
    Open {
        /// The ticks remaining, this one included.
        left: Ticks,
        /// Whether the press has made a trick. If not, the window ends in a cooldown.
        used: bool,
    },
    /// On cooldown after a window that achieved nothing.
    Missed(Ticks),
}

impl CatchWindow {
    /// Starts a new tick.
    pub fn update(&mut self, tuning: &Tuning) {
        *self = match *self {
            Self::Open { left: Ticks(left @ 2..), used: served } => Self::Open { left: Ticks(left - 1), used: served },
            Self::Open { used: false, .. } if tuning.catch.miss.is_running() => Self::Missed(tuning.catch.miss),
            Self::Missed(Ticks(left @ 2..)) => Self::Missed(Ticks(left - 1)),
            _ => Self::Ready,
        };
    }

    /// Handles a press, and returns whether the window opened.
    pub fn try_open(&mut self, tuning: &Tuning) -> bool {
        let ready = *self == Self::Ready;
        if ready {
            *self = Self::Open { left: tuning.catch.window, used: false };
        }
        ready
    }

    /// Records that the open window made a trick, so that it ends without a cooldown.
    pub fn mark_used(&mut self) {
        if let Self::Open { used: served, .. } = self {
            *served = true;
        }
    }

    /// Whether a prop would be caught on this tick.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open { .. })
    }
}

/// The outcome of catching a prop that moves at the speed `incoming`.
pub fn catch_kind(incoming: f64, primary_held: bool, tuning: &Tuning) -> CatchKind {
    match primary_held {
        true => CatchKind::Reroute,
        false if incoming < tuning.speeds().chained => CatchKind::Clean,
        false => CatchKind::Skid,
    }
}

/// The speed at which a re-routed prop leaves.
pub fn reroute_speed(incoming: f64, own_speed: f64, tuning: &Tuning) -> f64 {
    (incoming + own_speed).min(tuning.scale(tuning.tiers.counter_cap))
}

/// A skid's duration and initial speed, both proportional to the prop's momentum.
pub fn skid(incoming: f64, prop_mass: f64, catcher_mass: f64, tuning: &Tuning) -> (Ticks, f64) {
    let momentum = prop_mass * incoming;
    let time = Ticks::from_seconds(tuning.catch.skid_time * momentum / tuning.terminal);
    (time, tuning.catch.skid_shove * momentum / (prop_mass + catcher_mass))
}
