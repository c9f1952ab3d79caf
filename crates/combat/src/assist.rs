//! The assist on letting go of a flail: finding the instant at which its own tangent meets an enemy. Nothing homes.

use std::f64::consts::TAU;

use systemflare_core::math::{direction, reject};
use systemflare_core::{Tuning, Vec3};

/// Something in steady motion.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LinearMotion {
    /// Where it is now.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
}

/// A flail going round its pivot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CircularMotion {
    /// The player.
    pub pivot: LinearMotion,
    /// From the pivot to the flail.
    pub arm: Vec3,
    /// Along the orbit.
    pub speed: f64,
    /// The most that it can fly at.
    pub max_speed: f64,
    /// The way that the swing sweeps across the view.
    pub sweep: Vec3,
}

/// The release that would hit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ReleaseSolution {
    /// The axis of the orbit that contains it.
    pub axis: Vec3,
    /// Seconds from now; always less than a revolution.
    pub delay: f64,
    /// From the pivot to the flail, then.
    pub arm: Vec3,
    /// The flail's velocity in the world, then.
    pub velocity: Vec3,
    /// From there to where it meets the enemy.
    pub path: Vec3,
}

/// The axis of the orbit whose plane contains `ahead`, and which crosses it along `sweep`.
pub fn orbit_axis(ahead: Vec3, sweep: Vec3) -> Option<Vec3> {
    direction(ahead.cross(&sweep))
}

/// When to let go so that the flight meets `target`, lead included, if any instant would.
pub fn solve_release(flail: &CircularMotion, target: LinearMotion, tuning: &Tuning) -> Option<ReleaseSolution> {
    const ITERATIONS: usize = 8;
    let (carried, radius) = (flail.pivot.velocity, flail.arm.norm());
    let (mut found, mut flight, mut wait, mut arm) = (None, 0.0, 0.0, Vec3::zeros());
    for _ in 0..ITERATIONS {
        let path = target.position + target.velocity * (wait + flight) - (flail.pivot.position + carried * wait + arm);
        let way = direction(path)?;
        // The world speed along `way` at which the player's motion and the orbit's add up to exactly that direction.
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
