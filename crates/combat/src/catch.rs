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
        /// Whether the press has made a boost jump, a line grab or a disarm. If not, the window ends in a cooldown.
        used: bool,
    },
    /// On cooldown after a window that achieved nothing, with this much time left.
    Missed(Ticks),
}

impl CatchWindow {
    /// Starts a new tick.
    pub fn update(&mut self, tuning: &Tuning) {
        *self = match *self {
            Self::Open { left: Ticks(left @ 2..), used } => Self::Open { left: Ticks(left - 1), used },
            Self::Open { used: false, .. } if tuning.catch.miss.is_running() => Self::Missed(tuning.catch.miss),
            Self::Missed(Ticks(left @ 2..)) => Self::Missed(Ticks(left - 1)),
            Self::Ready | Self::Open { .. } | Self::Missed(_) => Self::Ready,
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

    /// Records that the open window achieved something, so that it ends without a cooldown.
    pub fn mark_used(&mut self) {
        if let Self::Open { used, .. } = self {
            *used = true;
        }
    }

    /// Whether a prop would be caught on this tick.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open { .. })
    }
}

/// The outcome of catching a prop that moves at the speed `incoming`.
pub fn catch_kind(incoming: f64, primary_held: bool, tuning: &Tuning) -> CatchKind {
    if primary_held {
        CatchKind::Reroute
    } else if incoming < tuning.speeds().chained {
        CatchKind::Clean
    } else {
        CatchKind::Skid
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_util::{CHAINED, assert_near};

    /// Runs ticks for as long as `condition` holds, and counts them.
    fn ticks_while(window: &mut CatchWindow, condition: fn(CatchWindow) -> bool) -> u32 {
        let (tuning, mut ticks) = (Tuning::default(), 0);
        while condition(*window) {
            window.update(&tuning);
            ticks += 1;
        }
        ticks
    }

    fn opened() -> CatchWindow {
        let mut window = CatchWindow::Ready;
        assert!(window.try_open(&Tuning::default()));
        window
    }

    #[test]
    fn the_window_is_18_ticks_and_a_miss_costs_0_6_s() {
        let mut window = opened();
        assert_eq!(ticks_while(&mut window, CatchWindow::is_open), 18);
        assert!(!window.try_open(&Tuning::default()));
        assert_eq!(ticks_while(&mut window, |window| window != CatchWindow::Ready), 72);
    }

    #[test]
    fn a_second_press_does_not_extend_the_window() {
        let (mut window, tuning) = (opened(), Tuning::default());
        window.update(&tuning);
        assert!(!window.try_open(&tuning));
        assert_eq!(ticks_while(&mut window, CatchWindow::is_open), 17);
    }

    #[test]
    fn a_window_that_made_a_trick_has_no_cooldown() {
        let mut window = opened();
        window.mark_used();
        assert_eq!(ticks_while(&mut window, CatchWindow::is_open), 18);
        assert_eq!(window, CatchWindow::Ready);
    }

    #[test]
    fn a_catch_is_clean_below_chained_a_skid_above_and_a_reroute_with_primary_held() {
        let kind = |speed, primary_held| catch_kind(speed, primary_held, &Tuning::default());
        assert_eq!([kind(CHAINED - 0.01, false), kind(CHAINED, false)], [CatchKind::Clean, CatchKind::Skid]);
        assert_eq!([kind(1.0, true), kind(90.0, true)], [CatchKind::Reroute; 2]);
    }

    #[test]
    fn a_reroute_adds_the_catchers_speed_up_to_120() {
        assert_near(reroute_speed(60.0, 30.0, &Tuning::default()), 90.0);
        assert_near(reroute_speed(90.0, 50.0, &Tuning::default()), 120.0);
    }

    #[test]
    fn a_skid_lasts_half_a_second_for_a_crate_at_60_and_scales_with_momentum() {
        let time = |speed, mass| skid(speed, mass, 80.0, &Tuning::default()).0;
        assert_eq!([time(60.0, 20.0), time(120.0, 20.0), time(60.0, 5.0)], [Ticks(60), Ticks(120), Ticks(15)]);
    }
}
