//! The rail-shard, a charge weapon: it charges while held, and fires with the shooter's kinetic energy added.

use serde::{Deserialize, Serialize};
use systemflare_core::{Ticks, Tuning};

/// One player's charge and reload timers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rail {
    /// How long it has been charging, if it is.
    charging: Option<Ticks>,
    reload: Ticks,
}

impl Rail {
    /// Restores the state from [`Self::charging`] and [`Self::reload`].
    pub fn from_timers(charging: Option<Ticks>, reload: Ticks) -> Self {
        Self { charging, reload }
    }

    /// How long it has been charging, if it is.
    pub fn charging(&self) -> Option<Ticks> {
        self.charging
    }

    /// Starts a new tick.
    pub fn update(&mut self) {
        self.reload.count_down();
        self.charging.iter_mut().for_each(Ticks::count_up);
    }

    pub fn start_charging(&mut self) {
        self.charging = Some(Ticks::ZERO);
    }

    /// Drops the charge without firing.
    pub fn cancel(&mut self) {
        self.charging = None;
    }

    /// Handles a release, and returns the shard's speed if it fires.
    pub fn fire(&mut self, own_speed: f64, tuning: &Tuning) -> Option<f64> {
        let (charge, speeds) = (self.charge(tuning), tuning.speeds());
        self.cancel();
        let muzzle = speeds.chained + (speeds.high - speeds.chained) * charge.filter(|_| self.is_loaded())?;
        self.reload = tuning.rail.reload;
        Some(libm::hypot(muzzle, own_speed).min(tuning.scale(tuning.tiers.rail_cap)))
    }

    /// From 0 to 1, if it is charging.
    pub fn charge(&self, tuning: &Tuning) -> Option<f64> {
        self.charging.map(|time| (time.seconds() / tuning.rail.charge.seconds()).min(1.0))
    }

    /// Whether a release would fire.
    pub fn is_loaded(&self) -> bool {
        !self.reload.is_running()
    }

    /// The time until it is loaded.
    pub fn reload(&self) -> Ticks {
        self.reload
    }
}
