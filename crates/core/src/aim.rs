//! View angles: yaw and pitch, and the vectors that follow from them.

use crate::math::{Rotation, Vec3};

/// A view direction in degrees. Yaw 0 faces -Z and positive turns left; positive pitch looks up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Aim {
    yaw: f64,
    pitch: f64,
}

impl Aim {
    /// The limit of pitch, up and down.
    const MAX_PITCH: f64 = 89.0;

    /// Wraps yaw into (-180, 180], and clamps pitch to ±89°.
    pub fn new(yaw: f64, pitch: f64) -> Self {
        let yaw = if yaw > -180.0 && yaw <= 180.0 { yaw } else { 180.0 - (180.0 - yaw).rem_euclid(360.0) };
        Self { yaw, pitch: pitch.clamp(-Self::MAX_PITCH, Self::MAX_PITCH) }
    }

    pub fn from_direction(direction: Vec3) -> Self {
        let horizontal = libm::hypot(direction.x, direction.z);
        Self::new(
            libm::atan2(-direction.x, -direction.z).to_degrees(),
            libm::atan2(direction.y, horizontal).to_degrees(),
        )
    }

    /// Adds degrees of yaw and pitch.
    #[must_use]
    pub fn turned(self, yaw: f64, pitch: f64) -> Self {
        Self::new(self.yaw + yaw, self.pitch + pitch)
    }

    /// The shortest rotation to `other`, as `[yaw, pitch]` in degrees.
    pub fn delta_to(self, other: Self) -> [f64; 2] {
        [Self::new(other.yaw - self.yaw, 0.0).yaw, other.pitch - self.pitch]
    }

    /// Degrees left of -Z.
    pub fn yaw(self) -> f64 {
        self.yaw
    }

    /// Degrees above the horizon.
    pub fn pitch(self) -> f64 {
        self.pitch
    }

    /// The horizontal unit vector ahead.
    pub fn forward(self) -> Vec3 {
        let (sin, cos) = libm::sincos(self.yaw.to_radians());
        Vec3::new(-sin, 0.0, -cos)
    }

    /// The horizontal unit vector to the right.
    pub fn right(self) -> Vec3 {
        let forward = self.forward();
        Vec3::new(-forward.z, 0.0, forward.x)
    }

    /// The unit vector through the crosshair.
    pub fn look(self) -> Vec3 {
        let (sin, cos) = libm::sincos(self.pitch.to_radians());
        self.forward() * cos + Vec3::y() * sin
    }

    /// The rotation that takes -Z to [`Self::look`], with no roll.
    pub fn rotation(self) -> Rotation {
        Rotation::from_axis_angle(&Vec3::y_axis(), self.yaw.to_radians())
            * Rotation::from_axis_angle(&Vec3::x_axis(), self.pitch.to_radians())
    }
}
