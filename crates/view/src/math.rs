//! Interpolation and transform helpers.

use nalgebra::{Isometry3, Vector3};
use systemflare_core::Vec3;
use systemflare_core::math::Rotation;

pub(crate) fn lerp(from: f64, to: f64, t: f64) -> f64 {
    from + (to - from) * t
}

/// Normalised lerp along the shorter arc. It needs no trigonometry, and is as good as slerp over one tick.
pub(crate) fn nlerp(from: &Rotation, to: &Rotation, t: f64) -> Rotation {
    let sign = from.coords.dot(&to.coords).signum();
    Rotation::new_normalize(from.lerp(&Rotation::new_unchecked(to.into_inner() * sign), t))
}

pub(crate) fn lerp_isometry(from: &Isometry3<f64>, to: &Isometry3<f64>, t: f64) -> Isometry3<f64> {
    isometry(from.translation.vector.lerp(&to.translation.vector, t), nlerp(&from.rotation, &to.rotation, t))
}

pub(crate) fn isometry(position: Vec3, rotation: Rotation) -> Isometry3<f64> {
    Isometry3::from_parts(position.into(), rotation)
}

/// A roll about Z, then a pitch about X, then a yaw about Y, in radians.
pub(crate) fn from_euler(pitch: f64, yaw: f64, roll: f64) -> Rotation {
    Rotation::from_euler_angles(pitch, yaw, 0.0) * Rotation::from_axis_angle(&Vec3::z_axis(), roll)
}

/// From the simulation's precision to a scene's.
pub(crate) fn to_f32(vector: Vec3) -> Vector3<f32> {
    vector.cast()
}
