//! Conversions between the game's 64-bit nalgebra types and rapier's 32-bit glam types.

use nalgebra::Quaternion;
use rapier3d::math;
use systemflare_core::math::{Rotation, Vec3};

pub(crate) fn to_rapier(vector: Vec3) -> math::Vector {
    math::Vector::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

pub(crate) fn from_rapier(vector: math::Vector) -> Vec3 {
    Vec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

pub(crate) fn pose_to_rapier(position: Vec3, rotation: Rotation) -> math::Pose {
    math::Pose::from_parts(to_rapier(position), rotation_to_rapier(rotation))
}

pub(crate) fn rotation_to_rapier(rotation: Rotation) -> math::Rotation {
    let [x, y, z, w] = rotation.coords.cast::<f32>().into();
    math::Rotation::from_xyzw(x, y, z, w)
}

pub(crate) fn rotation_from_rapier(rotation: &math::Rotation) -> Rotation {
    Rotation::new_normalize(Quaternion::new(rotation.w, rotation.x, rotation.y, rotation.z).cast())
}
