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
        if let Some(time) = &mut self.charging {
            time.count_up();
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_util::{CHAINED, HIGH, TERMINAL, assert_near};

    fn charge_and_fire(rail: &mut Rail, ticks: u32, own_speed: f64) -> Option<f64> {
        rail.start_charging();
        for _ in 0..ticks {
            rail.update();
        }
        rail.fire(own_speed, &Tuning::default())
    }

    fn first_shot(ticks: u32, own_speed: f64) -> f64 {
        charge_and_fire(&mut Rail::default(), ticks, own_speed).expect("a new rail is loaded")
    }

    #[test]
    fn muzzle_speed_rises_from_chained_to_high_over_half_a_second() {
        for (ticks, speed) in [(0, CHAINED), (30, 35.0), (60, HIGH), (600, HIGH)] {
            assert_near(first_shot(ticks, 0.0), speed);
        }
    }

    #[test]
    fn the_shooters_kinetic_energy_is_added_up_to_75() {
        for (own_speed, speed) in [(24.0, 51.0), (TERMINAL, 75.0), (2.0 * TERMINAL, 75.0)] {
            assert_near(first_shot(60, own_speed), speed);
        }
    }

    #[test]
    fn shots_are_at_least_0_8_s_apart() {
        let fires_again_after = |ticks| {
            let mut rail = Rail::default();
            charge_and_fire(&mut rail, 0, 0.0);
            charge_and_fire(&mut rail, ticks, 0.0).is_some()
        };
        assert_eq!([fires_again_after(95), fires_again_after(96)], [false, true]);
    }

    #[test]
    fn a_cancelled_charge_fires_nothing_and_needs_no_reload() {
        let mut rail = Rail::default();
        rail.start_charging();
        rail.cancel();
        assert_eq!(rail.fire(0.0, &Tuning::default()), None);
        assert!(rail.is_loaded());
    }
}
