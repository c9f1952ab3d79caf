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
    pub(crate) fn segment(&self) -> [Vec3; 2] {
        [self.feet + UP * self.radius, self.feet + UP * (self.height - self.radius)]
    }

    /// A ball.
    pub fn sphere(center: Vec3, radius: f64) -> Self {
        Self { feet: center - UP * radius, height: 2.0 * radius, radius }
    }

    /// The middle.
    pub fn center(&self) -> Vec3 {
        self.feet + UP * (self.height / 2.0)
    }

    /// The shortest vector from this capsule's core to the other's.
    pub fn offset_to(&self, other: &Self) -> Vec3 {
        let apart = other.center() - self.center();
        let cores = (self.height + other.height) / 2.0 - self.radius - other.radius;
        apart - UP * apart.y.clamp(-cores.abs(), cores.abs())
    }

    /// The share of `travel`, which is this capsule's motion relative to the other's, after which their cores are first
    /// within `reach`. Nothing is stepped over, however fast either moves.
    pub fn time_of_impact(&self, travel: Vec3, other: &Self, reach: f64) -> Option<f64> {
        // The distance is convex in the share, so Newton's method closes in from the near side.
        let mut share = 0.0;
        for _ in 0..32 {
            let offset = self.translated(travel * share).offset_to(other);
            let gap = offset.norm() - reach;
            if gap <= 1e-6 {
                return Some(share);
            }
            let closing = travel.dot(&offset) / offset.norm();
            share += gap / closing;
            if closing <= 0.0 || share > 1.0 {
                break;
            }
        }
        None
    }

    /// The same capsule, somewhere else.
    #[must_use]
    pub fn translated(&self, by: Vec3) -> Self {
        Self { feet: self.feet + by, ..*self }
    }

    /// The lowest and highest corner of the box around it.
    pub(crate) fn bounds(&self) -> (Vec3, Vec3) {
        let [low, high] = self.segment();
        (low.add_scalar(-self.radius), high.add_scalar(self.radius))
    }
}
