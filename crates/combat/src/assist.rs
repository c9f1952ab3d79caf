//! Aim assist for releasing a flail: solves for the instant at which its tangent leads a moving target.
//!
//! Only the release is adjusted. The projectile does not home.

use std::f64::consts::TAU;

use systemflare_core::math::{direction, reject};
use systemflare_core::{Tuning, Vec3};

/// A point moving at constant velocity.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LinearMotion {
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
}

/// A flail orbiting its pivot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CircularMotion {
    /// The player.
    pub pivot: LinearMotion,
    /// From the pivot to the flail.
    pub arm: Vec3,
    /// The speed along the orbit, relative to the pivot.
    pub speed: f64,
    /// The cap on its speed once released.
    pub max_speed: f64,
    /// The direction in which the swing crosses the view.
    pub sweep: Vec3,
}

/// A release that hits the target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ReleaseSolution {
    /// The axis that the orbit must have.
    pub axis: Vec3,
    /// Seconds until the release; always less than one revolution.
    pub delay: f64,
    /// From the pivot to the flail, at the release.
    pub arm: Vec3,
    /// The flail's velocity in world space, at the release.
    pub velocity: Vec3,
    /// From the release point to the intercept point.
    pub path: Vec3,
}

/// The axis of the orbit whose plane contains `ahead`, and which crosses `ahead` in the direction of `sweep`.
pub fn orbit_axis(ahead: Vec3, sweep: Vec3) -> Option<Vec3> {
    direction(ahead.cross(&sweep))
}

/// Finds the release that intercepts `target`, by fixed-point iteration on the delay and the flight time.
pub fn solve_release(flail: &CircularMotion, target: LinearMotion, tuning: &Tuning) -> Option<ReleaseSolution> {
    const ITERATIONS: usize = 8;
    let (carried, radius) = (flail.pivot.velocity, flail.arm.norm());
    let (mut found, mut flight, mut wait, mut arm) = (None, 0.0, 0.0, Vec3::zeros());
    for _ in 0..ITERATIONS {
        let path = target.position + target.velocity * (wait + flight) - (flail.pivot.position + carried * wait + arm);
        let way = direction(path)?;
        // The world speed along `dir` at which the pivot's velocity and the orbit's add up to exactly that direction.
        let slack = flail.speed * flail.speed - reject(carried, way).norm_squared();
        let speed = Some(carried.dot(&way) + slack.sqrt()).filter(|speed| *speed > 0.0)?;
        let tangent = direction(way * speed - carried)?;
        let axis = orbit_axis(tangent, flail.sweep)?;

        arm = tangent.cross(&axis) * radius;
        let to_go = libm::atan2(flail.arm.cross(&arm).dot(&axis), flail.arm.dot(&arm)).rem_euclid(TAU);
        wait = to_go * radius / flail.speed;
        let speed = speed.min(flail.max_speed);
        flight = path.norm() / speed;
        flight *= 1.0 + tuning.flight.drag * flight / 2.0;
        found = Some(ReleaseSolution { axis, delay: wait, arm, velocity: way * speed, path });
    }
    found
}
