//! Depenetration: pushes a convex prop out of a solid by the minimum translation along a face normal.

use systemflare_core::{BarrierId, Vec3};

use super::{ConvexSolid, Terrain};
use crate::Capsule;

/// The clearance left after a push, in AU.
const SKIN: f64 = 0.01;

impl Terrain {
    /// Whether the capsule overlaps `barrier`. Always false while the barrier is open.
    pub fn overlaps_barrier(&self, capsule: &Capsule, barrier: BarrierId) -> bool {
        self.separations(capsule).any(|(solid, gap)| solid.barrier == Some(barrier) && gap.distance < -1e-4)
    }

    /// The centre at which a convex shape is clear of `barrier`, or `None` if it already is. `vertices` are relative to
    /// `center`.
    pub fn push_out_of_barrier(&self, center: Vec3, corners: &[Vec3], barrier: BarrierId) -> Option<Vec3> {
        let radius = corners.iter().map(Vec3::norm).fold(0.0, f64::max);
        let (solid, _) = (self.separations(&Capsule::sphere(center, radius)))
            .find(|(solid, gap)| solid.barrier == Some(barrier) && gap.distance < 0.0)?;
        self.push_out_of(solid, center, corners)
    }

    /// The centre at which a convex shape is clear of the solid that contains `center`, or `None` if no solid does.
    /// `vertices` are relative to `center`.
    pub fn push_out(&self, center: Vec3, corners: &[Vec3]) -> Option<Vec3> {
        let solid =
            self.solids_in((center, center)).find(|solid| solid.raycast(center, Vec3::zeros(), 1.0).is_some())?;
        self.push_out_of(solid, center, corners)
    }

    /// Exits through the nearest face of `solid` that no other solid blocks.
    fn push_out_of(&self, solid: &ConvexSolid, center: Vec3, corners: &[Vec3]) -> Option<Vec3> {
        let mut exits = Vec::new();
        for plane in &solid.planes {
            let half_width = corners.iter().map(|corner| -corner.dot(&plane.normal)).fold(0.0, f64::max);
            let depth = half_width - plane.signed_distance(center);
            if depth < 0.0 {
                return None;
            }
            exits.push((depth + SKIN, half_width, plane.normal));
        }
        exits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_open = |&(depth, half_width, normal): &(f64, f64, Vec3)| {
            let end = center + normal * (depth + half_width);
            let mut others =
                self.solids_in((center.inf(&end), center.sup(&end))).filter(|it| !std::ptr::eq(*it, solid));
            others.all(|other| other.raycast(center, end - center, 1.0).is_none())
        };
        Some(match exits.into_iter().find(is_open) {
            Some((depth, _, normal)) => center + normal * depth,
            None => {
                let inner_radius = corners.iter().map(|corner| corner.abs().min()).fold(SKIN, f64::max);
                self.depenetrate(Capsule::sphere(center, inner_radius)).center()
            }
        })
    }
}
