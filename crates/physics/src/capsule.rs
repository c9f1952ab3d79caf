//! The upright capsule that is a player's collision shape, and capsule-capsule time of impact.

use systemflare_core::Vec3;
use systemflare_core::math::UP;

/// Every point within `radius` of a vertical segment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capsule {
    /// The lowest point.
    pub feet: Vec3,
    /// The full height, both caps included.
    pub height: f64,
    pub radius: f64,
}

impl Capsule {
    /// The lower and upper ends of the inner segment.
    pub(crate) fn segment(&self) -> [Vec3; 2] {
        [self.feet + UP * self.radius, self.feet + UP * (self.height - self.radius)]
    }

    pub fn sphere(center: Vec3, radius: f64) -> Self {
        Self { feet: center - UP * radius, height: 2.0 * radius, radius }
    }

    pub fn center(&self) -> Vec3 {
        self.feet + UP * (self.height / 2.0)
    }

    /// The shortest vector from this capsule's segment to the other's.
    pub fn offset_to(&self, other: &Self) -> Vec3 {
        let apart = other.center() - self.center();
        let cores = (self.height + other.height) / 2.0 - self.radius - other.radius;
        apart - UP * apart.y.clamp(-cores.abs(), cores.abs())
    }

    /// The fraction of `displacement`, which is this capsule's motion relative to `other`, at which their segments
    /// first come within `distance`. The test is continuous, so nothing tunnels.
    pub fn time_of_impact(&self, travel: Vec3, other: &Self, reach: f64) -> Option<f64> {
        // Conservative advancement: distance is convex in the fraction, so Newton's method never overshoots.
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

    #[must_use]
    pub fn translated(&self, by: Vec3) -> Self {
        Self { feet: self.feet + by, ..*self }
    }

    /// The AABB, as `(min, max)`.
    pub(crate) fn bounds(&self) -> (Vec3, Vec3) {
        let [low, high] = self.segment();
        (low.add_scalar(-self.radius), high.add_scalar(self.radius))
    }
}
