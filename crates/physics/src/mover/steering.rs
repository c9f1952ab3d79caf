//! Steering and gravity: the vector operations that several movement modes share.

use systemflare_core::math::{UP, angle_between, direction, horizontal, rotate_toward, with_length};
use systemflare_core::{DT, Tuning, Vec3};

use super::MoveContext;

pub(super) fn gravity(tuning: &Tuning) -> Vec3 {
    UP * -tuning.scale(tuning.gravity)
}

/// Tilts `vector` into the plane with normal `floor`, keeping its length and its horizontal direction.
pub(super) fn along_floor(vector: Vec3, floor: Vec3) -> Vec3 {
    let planar = horizontal(vector);
    with_length(planar - UP * (planar.dot(&floor) / floor.y), vector.norm())
}

/// Turns `velocity` toward `wish_dir` by up to `radians`, scaled by the length of `wish_dir`. The turn fades to zero as
/// `wish_dir` points straight back, where neither side is nearer.
pub(super) fn steer(velocity: Vec3, wish_dir: Vec3, radians: f64) -> Vec3 {
    if direction(wish_dir).is_none() {
        return velocity;
    }
    let control = if wish_dir.dot(&velocity) < 0.0 { libm::sin(angle_between(velocity, wish_dir)) } else { 1.0 };
    rotate_toward(velocity, wish_dir, radians * wish_dir.norm() * control)
}

/// Turns a horizontal velocity toward the wish direction. Only a nearly stationary body is accelerated.
pub(super) fn air_steer(planar: Vec3, ctx: &MoveContext) -> Vec3 {
    let (wish_dir, tuning) = (ctx.input.wish_dir, ctx.tuning);
    let limit = tuning.scale(tuning.air.nudge_limit);
    if planar.norm() <= limit + 1e-9 {
        add_capped(planar, wish_dir * tuning.scale(tuning.air.nudge) * DT, limit)
    } else {
        steer(planar, wish_dir, tuning.air.steering.to_radians() * DT)
    }
}

/// `velocity + push`, clamped to the speed `limit`.
pub(super) fn add_capped(velocity: Vec3, push: Vec3, limit: f64) -> Vec3 {
    (velocity + push).cap_magnitude(limit)
}
