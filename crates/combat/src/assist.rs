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
    let (pivot_velocity, radius) = (flail.pivot.velocity, flail.arm.norm());
    let (mut solution, mut flight_time, mut delay, mut arm) = (None, 0.0, 0.0, Vec3::zeros());
    for _ in 0..ITERATIONS {
        let path = target.position + target.velocity * (delay + flight_time)
            - (flail.pivot.position + pivot_velocity * delay + arm);
        let dir = direction(path)?;
        // The world speed along `dir` at which the pivot's velocity and the orbit's add up to exactly that direction.
        let discriminant = flail.speed * flail.speed - reject(pivot_velocity, dir).norm_squared();
        let speed = Some(pivot_velocity.dot(&dir) + discriminant.sqrt()).filter(|speed| *speed > 0.0)?;
        let tangent = direction(dir * speed - pivot_velocity)?;
        let axis = orbit_axis(tangent, flail.sweep)?;

        arm = tangent.cross(&axis) * radius;
        let angle = libm::atan2(flail.arm.cross(&arm).dot(&axis), flail.arm.dot(&arm)).rem_euclid(TAU);
        delay = angle * radius / flail.speed;
        let speed = speed.min(flail.max_speed);
        flight_time = path.norm() / speed;
        // A first-order correction for drag.
        flight_time *= 1.0 + tuning.flight.drag * flight_time / 2.0;
        solution = Some(ReleaseSolution { axis, delay, arm, velocity: dir * speed, path });
    }
    solution
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flail at 90 AU per second on a tether of 3, whose pivot is at the origin.
    fn flail(pivot_velocity: Vec3) -> CircularMotion {
        CircularMotion {
            pivot: LinearMotion { position: Vec3::zeros(), velocity: pivot_velocity },
            arm: Vec3::z() * 3.0,
            speed: 90.0,
            max_speed: 200.0,
            sweep: -Vec3::x(),
        }
    }

    #[test]
    fn the_release_is_tangent_to_the_orbit_within_one_revolution_and_leads_the_target() {
        let mut tuning = Tuning::default();
        tuning.flight.drag = 0.0;
        for (pivot_velocity, target_velocity) in
            [(Vec3::zeros(), Vec3::zeros()), (Vec3::zeros(), Vec3::x() * 20.0), (Vec3::x() * 25.0, Vec3::y() * 10.0)]
        {
            let target = LinearMotion { position: Vec3::new(2.0, 1.0, -30.0), velocity: target_velocity };
            let release = solve_release(&flail(pivot_velocity), target, &tuning).expect("the target is in reach");
            assert!((release.velocity - pivot_velocity).dot(&release.arm).abs() < 1e-6);
            assert!((0.0..TAU * 3.0 / 90.0).contains(&release.delay));

            let flight_time = release.path.norm() / release.velocity.norm();
            let projectile = pivot_velocity * release.delay + release.arm + release.velocity * flight_time;
            let miss = projectile - (target.position + target.velocity * (release.delay + flight_time));
            assert!(miss.norm() < 0.05, "it misses by {miss}");
        }
    }

    #[test]
    fn there_is_no_release_if_the_pivot_moves_sideways_faster_than_the_orbit() {
        let target = LinearMotion { position: Vec3::z() * -30.0, velocity: Vec3::zeros() };
        assert_eq!(solve_release(&flail(Vec3::x() * 100.0), target, &Tuning::default()), None);
    }
}
