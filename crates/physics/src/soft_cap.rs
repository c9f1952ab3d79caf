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
    for (top, share) in [(speeds.chained, 1.0), (speeds.high, tuning.soft_cap.above_chained)] {
        if speed < top {
            if speed + gain * share <= top {
                return speed + gain * share - from;
            }
            gain -= (top - speed) / share;
            speed = top;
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
