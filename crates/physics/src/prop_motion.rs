//! The kinematic state of a prop, and interpolation between two such states.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{Rotation, Vec3};

/// A prop's pose and linear velocity.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PropMotion {
    /// The centre.
    pub position: Vec3,
    /// Rotates -Z to the prop's tip.
    pub rotation: Rotation,
    /// In AU per second.
    pub velocity: Vec3,
}

impl PropMotion {
    /// Interpolates the pose toward `goal` (lerp and nlerp), and takes the velocity of `goal`.
    #[must_use]
    pub fn blend_toward(self, goal: Self, fraction: f64) -> Self {
        // A quaternion and its negation are the same rotation; blend toward the nearer one.
        let sign = self.rotation.coords.dot(&goal.rotation.coords).signum();
        let blended = self.rotation.into_inner() * (1.0 - fraction) + goal.rotation.into_inner() * (sign * fraction);
        Self {
            position: self.position.lerp(&goal.position, fraction),
            rotation: Rotation::new_normalize(blended),
            ..goal
        }
    }
}
