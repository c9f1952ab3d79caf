//! A player's shape.

use systemflare_core::Vec3;
use systemflare_core::math::UP;

/// An upright capsule: every point within `radius` of a vertical segment, its core.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capsule {
    /// The lowest point.
    pub feet: Vec3,
    /// From the feet to the top.
    pub height: f64,
    /// Half the width.
    pub radius: f64,
}

impl Capsule {
    /// The lower and upper end of the core.
    pub(crate) fn core(&self) -> [Vec3; 2] {
        [self.feet + UP * self.radius, self.feet + UP * (self.height - self.radius)]
    }

    pub(crate) fn moved(&self, by: Vec3) -> Self {
        Self { feet: self.feet + by, ..*self }
    }

    /// The lowest and highest corner of the box around it.
    pub(crate) fn bounds(&self) -> (Vec3, Vec3) {
        let [low, high] = self.core();
        (low.add_scalar(-self.radius), high.add_scalar(self.radius))
    }
}
