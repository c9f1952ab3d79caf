//! The soft speed cap: an acceleration adds less speed the faster the body already is.
//!
//! Only the gain in speed is scaled, so steering and braking keep their strength and no speed is ever taken away. The
//! tiers Chained and High divide speed into three zones, each of which keeps a smaller fraction of a gain.

use systemflare_core::math::with_length;
use systemflare_core::{Tuning, Vec3};

/// `velocity + push` for self-propulsion: the gain is scaled by the zones, then eased into `ceiling`.
pub(crate) fn add_thrust(velocity: Vec3, push: Vec3, ceiling: f64, tuning: &Tuning) -> Vec3 {
    limit_gain(velocity, push, |speed, gain| {
        ease_to_ceiling(speed, scale_by_zones(speed, gain, tuning), ceiling, tuning)
    })
}

/// `velocity + push` for gravity and rope swings: the gain skips the zones, and is only eased into Terminal.
pub(crate) fn add_external(velocity: Vec3, push: Vec3, tuning: &Tuning) -> Vec3 {
    limit_gain(velocity, push, |speed, gain| ease_to_ceiling(speed, gain, tuning.terminal, tuning))
}

fn limit_gain(velocity: Vec3, push: Vec3, allowed: impl Fn(f64, f64) -> f64) -> Vec3 {
    let wanted = velocity + push;
    let speed = velocity.norm();
    let gain = wanted.norm() - speed;
    if gain > 0.0 { with_length(wanted, speed + allowed(speed, gain)) } else { wanted }
}

/// Integrates `gain` through the zones, so that one large impulse gives the same as many small ones.
fn scale_by_zones(from: f64, mut gain: f64, tuning: &Tuning) -> f64 {
    let speeds = tuning.speeds();
    let mut speed = from;
    for (zone_end, efficiency) in [(speeds.chained, 1.0), (speeds.high, tuning.soft_cap.above_chained)] {
        if speed < zone_end {
            if speed + gain * efficiency <= zone_end {
                return speed + gain * efficiency - from;
            }
            gain -= (zone_end - speed) / efficiency;
            speed = zone_end;
        }
    }
    speed + gain * tuning.soft_cap.above_high - from
}

/// Integrates `gain` with an efficiency that falls linearly from 1, at the start of the easing band, to 0 at `ceiling`.
fn ease_to_ceiling(speed: f64, gain: f64, ceiling: f64, tuning: &Tuning) -> f64 {
    let band = ceiling * (1.0 - tuning.soft_cap.ease_from);
    let free = (ceiling - band - speed).max(0.0);
    if gain <= free {
        return gain;
    }
    let room = (ceiling - speed - free).max(0.0);
    free + room * -libm::expm1(-(gain - free) / band)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The speed after a push of `push` along a velocity of `speed`, under Terminal.
    fn thrust(speed: f64, push: f64) -> f64 {
        add_thrust(Vec3::x() * speed, Vec3::x() * push, 60.0, &Tuning::default()).x
    }

    #[test]
    fn thrust_keeps_100_then_40_then_10_per_cent() {
        for (speed, kept) in [(10.0, 1.0), (30.0, 0.4), (50.0, 0.1), (60.0, 0.0)] {
            assert!((thrust(speed, 1.0) - speed - kept).abs() < 1e-9, "at {speed}");
        }
    }

    #[test]
    fn one_large_impulse_equals_many_small_ones() {
        assert!((thrust(10.0, 20.0) - 27.0).abs() < 1e-9);
        let in_steps = (0..200).fold(10.0, |speed, _| thrust(speed, 1.0));
        assert!((thrust(10.0, 200.0) - in_steps).abs() < 1e-9);
    }

    #[test]
    fn braking_keeps_its_full_strength() {
        assert_eq!(thrust(58.0, -20.0), 38.0);
    }

    #[test]
    fn an_external_force_skips_the_zones_and_never_passes_terminal() {
        let after = |push| add_external(Vec3::x() * 30.0, Vec3::x() * push, &Tuning::default()).x;
        assert!((after(20.0) - 50.0).abs() < 1e-9);
        assert!((59.99..=60.0).contains(&after(1000.0)));
    }
}
