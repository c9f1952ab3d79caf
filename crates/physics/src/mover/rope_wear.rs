//! A rope gives once: it tires with time on its anchor, and with the angle gone round it.

use serde::{Deserialize, Serialize};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{DT, Ticks, Tuning, Vec3};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RopeWear {
    /// Since the rope was fixed.
    age: Ticks,
    /// The share of what `anchor` can give that has been taken. It outlasts the rope, or hooking the same spot again
    /// would renew it.
    used: f64,
    anchor: Vec3,
}

impl RopeWear {
    /// One whose [`Self::fatigue`] is `fatigue`.
    pub(super) fn from_fatigue(fatigue: f64, tuning: &Tuning) -> Self {
        let from = tuning.hook.tires_from;
        Self { used: if fatigue > 0.0 { from + (1.0 - from) * fatigue } else { 0.0 }, ..Self::default() }
    }

    pub(super) fn age(&self) -> Ticks {
        self.age
    }

    /// A new rope is fixed at `anchor`.
    pub(super) fn attach(&mut self, anchor: Vec3, tuning: &Tuning) {
        let is_same = (anchor - self.anchor).norm() <= tuning.hook.same_anchor;
        *self = Self { age: Ticks::ZERO, used: if is_same { self.used } else { 0.0 }, anchor };
    }

    /// Runs a tick on the rope, in which the body goes `radians` round the anchor at `speed`. A slow climb takes
    /// nothing from the anchor, so that nobody is left unable to pull themselves up.
    pub(super) fn update_attached(&mut self, radians: f64, speed: f64, tuning: &Tuning) {
        self.age.count_up();
        if speed >= tuning.speeds().chained {
            let share = (radians.to_degrees() / tuning.hook.revolution).max(DT / tuning.hook.lasts.seconds());
            self.used = (self.used + share).min(1.0);
        }
    }

    /// Runs a tick with no rope.
    pub(super) fn update_detached(&mut self, tuning: &Tuning) {
        self.used = (self.used - DT / tuning.hook.recovery.seconds()).max(0.0);
    }

    /// 0 while the rope gives in full, rising to 1 when it only drags.
    pub(super) fn fatigue(&self, tuning: &Tuning) -> f64 {
        inverse_lerp(self.used.max(self.age.seconds() / tuning.hook.lasts.seconds()), tuning.hook.tires_from, 1.0)
    }
}
