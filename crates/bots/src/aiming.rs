//! A bot's view: it swings to a new heading in the same fixed time as a body does, and tracks one that moves.

use systemflare_core::{Aim, AimTween, Tuning};

/// A target that has jumped by less than this many degrees is the same one, seen anew.
const MAX_TRACKED_JUMP: f64 = 25.0;
/// Degrees a tick by which the bot then catches up with it.
const TRACKING_RATE: f64 = 2.4;

#[derive(Debug, Clone, Copy)]
pub(crate) struct AimController {
    turn: AimTween,
    target: Aim,
}

impl AimController {
    pub(crate) fn new(aim: Aim) -> Self {
        Self { turn: AimTween::new(aim), target: aim }
    }

    /// Runs one tick. Were every jump of the target a new heading, the swing would never get going.
    pub(crate) fn update(&mut self, wanted: Aim, tuning: &Tuning) -> Aim {
        let [left, up] = self.target.delta_to(wanted);
        let jump = (left * left + up * up).sqrt();
        let share = if (TRACKING_RATE..MAX_TRACKED_JUMP).contains(&jump) { TRACKING_RATE / jump } else { 1.0 };
        self.target = self.target.turned(left * share, up * share);
        self.turn.update(self.target, tuning.view.turn_time)
    }
}
