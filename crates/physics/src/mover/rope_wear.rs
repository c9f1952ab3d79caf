//! Rope fatigue: a rope's pull fades with time and with the angle swung, so orbiting one anchor cannot keep speed up.

use serde::{Deserialize, Serialize};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{DT, Ticks, Tuning, Vec3};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RopeWear {
    /// Time since the rope was attached.
    age: Ticks,
    /// How much of `anchor` is used up, from 0 to 1. It persists after release, so that hooking the same spot again
    /// does not reset it.
    used: f64,
    anchor: Vec3,
}

impl RopeWear {
    /// A state whose [`Self::fatigue`] is `fatigue`.
    pub(super) fn from_fatigue(fatigue: f64, tuning: &Tuning) -> Self {
        let from = tuning.hook.tires_from;
        Self { used: if fatigue > 0.0 { from + (1.0 - from) * fatigue } else { 0.0 }, ..Self::default() }
    }

    pub(super) fn age(&self) -> Ticks {
        self.age
    }

    /// Starts a new rope. It inherits the wear of the last one if the anchor is close to that one's.
    pub(super) fn attach(&mut self, anchor: Vec3, tuning: &Tuning) {
        let is_same_anchor = (anchor - self.anchor).norm() <= tuning.hook.same_anchor;
        *self = Self { age: Ticks::ZERO, used: if is_same_anchor { self.used } else { 0.0 }, anchor };
    }

    /// Runs a tick in which the body swings `radians` around the anchor at `speed`. Slow movement does not use the
    /// anchor up, so a player can always pull themselves up to it.
    pub(super) fn update_attached(&mut self, radians: f64, speed: f64, tuning: &Tuning) {
        self.age.count_up();
        if speed >= tuning.speeds().chained {
            let wear = (radians.to_degrees() / tuning.hook.revolution).max(DT / tuning.hook.lasts.seconds());
            self.used = (self.used + wear).min(1.0);
        }
    }

    /// Runs a tick of recovery.
    pub(super) fn update_detached(&mut self, tuning: &Tuning) {
        self.used = (self.used - DT / tuning.hook.recovery.seconds()).max(0.0);
    }

    /// 0 at full strength, rising to 1 when the rope gives only drag.
    pub(super) fn fatigue(&self, tuning: &Tuning) -> f64 {
        inverse_lerp(self.used.max(self.age.seconds() / tuning.hook.lasts.seconds()), tuning.hook.tires_from, 1.0)
    }
}
