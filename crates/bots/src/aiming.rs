//! Turn-rate limiting for a bot's aim: a large turn takes the same fixed time as a player's, and a small one tracks.

use systemflare_core::{Aim, AimTween, Tuning};

/// A wanted aim that moves by less than this many degrees in a tick is still the same target.
const MAX_TRACKED_ANGLE: f64 = 25.0;
/// Degrees per tick at which the aim follows such a target.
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

    /// Runs one tick. Small changes are tracked, because restarting the turn on each would keep it from finishing.
    pub(crate) fn update(&mut self, wanted: Aim, tuning: &Tuning) -> Aim {
        let [yaw, pitch] = self.target.delta_to(wanted);
        let angle = (yaw * yaw + pitch * pitch).sqrt();
        let fraction = if (TRACKING_RATE..MAX_TRACKED_ANGLE).contains(&angle) { TRACKING_RATE / angle } else { 1.0 };
        self.target = self.target.turned(yaw * fraction, pitch * fraction);
        self.turn.update(self.target, tuning.view.turn_time)
    }
}
