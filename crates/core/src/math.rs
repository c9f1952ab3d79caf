//! Vector and interpolation helpers. Trigonometry goes through `libm`, which gives the same bits on every system.

pub type Vec3 = nalgebra::Vector3<f64>;
pub type Rotation = nalgebra::UnitQuaternion<f64>;

pub const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);

/// `vector` without its vertical part.
pub fn horizontal(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The unit vector along `vector`, unless it is too short to have a direction.
pub fn direction(vector: Vec3) -> Option<Vec3> {
    vector.try_normalize(1e-9)
}

/// Vector rejection: `vector` without its component along the unit vector `normal`.
pub fn reject(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * vector.dot(&normal)
}

/// `vector` stretched to `length`. A zero vector stays zero.
pub fn with_length(vector: Vec3, length: f64) -> Vec3 {
    direction(vector).map_or(Vec3::zeros(), |unit| unit * length)
}

/// The angle between two vectors, in radians.
pub fn angle_between(a: Vec3, b: Vec3) -> f64 {
    libm::atan2(a.cross(&b).norm(), a.dot(&b))
}

/// Rotates `vector` toward `target` by at most `radians`, keeping its length. An exact opposite is unchanged.
pub fn rotate_toward(vector: Vec3, target: Vec3, radians: f64) -> Vec3 {
    let Some(side) = direction(vector).and_then(|ahead| direction(reject(target, ahead))) else { return vector };
    let (sin, cos) = libm::sincos(radians.min(angle_between(vector, target)));
    vector * cos + side * (vector.norm() * sin)
}

/// Maps `from..to` to 0..1, clamped. `from` may be greater than `to`.
pub fn inverse_lerp(value: f64, from: f64, to: f64) -> f64 {
    if from == to { f64::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) }
}

/// [`inverse_lerp`] with Hermite easing. Unlike GLSL's, it takes the value first.
pub fn smoothstep(value: f64, from: f64, to: f64) -> f64 {
    let t = inverse_lerp(value, from, to);
    t * t * (3.0 - 2.0 * t)
}

/// The rotation that takes -Z to the unit vector `tip`.
pub fn look_rotation(tip: Vec3) -> Rotation {
    let up = if tip.xz().norm() > 1e-6 { UP } else { Vec3::z() };
    Rotation::face_towards(&-tip, &up)
}
