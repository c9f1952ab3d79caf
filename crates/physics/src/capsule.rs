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
        let between = other.center() - self.center();
        let half_lengths = (self.height + other.height) / 2.0 - self.radius - other.radius;
        between - UP * between.y.clamp(-half_lengths.abs(), half_lengths.abs())
    }

    /// The fraction of `displacement`, which is this capsule's motion relative to `other`, at which their segments
    /// first come within `distance`. The test is continuous, so nothing tunnels.
    pub fn time_of_impact(&self, displacement: Vec3, other: &Self, distance: f64) -> Option<f64> {
        const MAX_ITERATIONS: usize = 32;
        // Conservative advancement: distance is convex in the fraction, so Newton's method never overshoots.
        let mut fraction = 0.0;
        for _ in 0..MAX_ITERATIONS {
            let offset = self.translated(displacement * fraction).offset_to(other);
            let gap = offset.norm() - distance;
            if gap <= 1e-6 {
                return Some(fraction);
            }
            let closing = displacement.dot(&offset) / offset.norm();
            fraction += gap / closing;
            if closing <= 0.0 || fraction > 1.0 {
                break;
            }
        }
        None
    }

    #[must_use]
    pub fn translated(&self, offset: Vec3) -> Self {
        Self { feet: self.feet + offset, ..*self }
    }

    /// The AABB, as `(min, max)`.
    pub(crate) fn bounds(&self) -> (Vec3, Vec3) {
        let [low, high] = self.segment();
        (low.add_scalar(-self.radius), high.add_scalar(self.radius))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn player_at(feet: [f64; 3]) -> Capsule {
        Capsule { feet: feet.into(), height: 1.8, radius: 0.4 }
    }

    #[test]
    fn time_of_impact_finds_a_contact_in_the_middle_of_a_long_step() {
        let fraction = player_at([0.0; 3]).time_of_impact(Vec3::x() * 1000.0, &player_at([10.8, 0.5, 0.0]), 0.8);
        assert!(fraction.is_some_and(|fraction| (fraction - 0.01).abs() < 1e-9), "{fraction:?}");
    }

    #[test]
    fn time_of_impact_is_none_when_passing_by_falling_short_or_moving_apart() {
        for other in [[5.0, 0.0, 0.81], [5.0, 1.81, 0.0], [10.81, 0.0, 0.0], [-1.0, 0.0, 0.0]] {
            assert_eq!(player_at([0.0; 3]).time_of_impact(Vec3::x() * 10.0, &player_at(other), 0.8), None, "{other:?}");
        }
    }
}
