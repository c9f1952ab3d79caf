//! Depenetration: moves a capsule or a convex prop out of the terrain by the minimum translation.

use systemflare_core::math::UP;
use systemflare_core::{BarrierId, Vec3};

use super::{ConvexSolid, OVERLAP_TOLERANCE, Terrain};
use crate::Capsule;

/// The clearance left after a push, in AU.
const SKIN: f64 = 0.01;

impl Terrain {
    /// Moves a capsule out of the terrain: by repeated minimum translations, or straight up if those do not converge.
    pub(crate) fn depenetrate(&self, start: Capsule) -> Capsule {
        const MAX_ITERATIONS: usize = 8;
        let mut capsule = start;
        for _ in 0..MAX_ITERATIONS {
            let separations = self.separations(&capsule).map(|(_, separation)| separation);
            let deepest = separations.min_by(|a, b| a.distance.total_cmp(&b.distance));
            let Some(deepest) = deepest.filter(|deepest| deepest.distance < -1e-9) else { return capsule };
            capsule = capsule.translated(deepest.normal * -deepest.distance);
        }
        let mut rise = start.radius;
        while !self.is_clear(&start.translated(UP * rise)) {
            rise *= 1.25;
        }
        start.translated(UP * rise)
    }

    /// A clear place for `capsule`, moved by `offset` unless that would put it behind a wall.
    pub fn clear_place(&self, capsule: Capsule, offset: Vec3) -> Capsule {
        let [unmoved, moved] = [capsule, capsule.translated(offset)].map(|capsule| self.depenetrate(capsule));
        if self.has_line_of_sight(unmoved.center(), moved.center()) { moved } else { unmoved }
    }

    /// Whether the capsule overlaps `barrier`. Always false while the barrier is open.
    pub fn overlaps_barrier(&self, capsule: &Capsule, barrier: BarrierId) -> bool {
        self.separations(capsule)
            .any(|(solid, separation)| solid.barrier == Some(barrier) && separation.distance < -OVERLAP_TOLERANCE)
    }

    /// The centre at which a convex shape is clear of `barrier`, or `None` if it already is. `vertices` are relative to
    /// `center`.
    pub fn push_out_of_barrier(&self, center: Vec3, vertices: &[Vec3], barrier: BarrierId) -> Option<Vec3> {
        let radius = vertices.iter().map(Vec3::norm).fold(0.0, f64::max);
        let (solid, _) = (self.separations(&Capsule::sphere(center, radius)))
            .find(|(solid, separation)| solid.barrier == Some(barrier) && separation.distance < 0.0)?;
        self.push_out_of(solid, center, vertices)
    }

    /// The centre at which a convex shape is clear of the solid that contains `center`, or `None` if no solid does.
    /// `vertices` are relative to `center`.
    pub fn push_out(&self, center: Vec3, vertices: &[Vec3]) -> Option<Vec3> {
        let solid =
            self.solids_in((center, center)).find(|solid| solid.raycast(center, Vec3::zeros(), 1.0).is_some())?;
        self.push_out_of(solid, center, vertices)
    }

    /// Exits through the nearest face of `solid` that no other solid blocks.
    fn push_out_of(&self, solid: &ConvexSolid, center: Vec3, vertices: &[Vec3]) -> Option<Vec3> {
        // For each face: the distance to move, the shape's half width behind its centre, and the normal.
        let mut exits = Vec::new();
        for plane in &solid.planes {
            let half_width = vertices.iter().map(|vertex| -vertex.dot(&plane.normal)).fold(0.0, f64::max);
            let depth = half_width - plane.signed_distance(center);
            if depth < 0.0 {
                return None;
            }
            exits.push((depth + SKIN, half_width, plane.normal));
        }
        exits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_unblocked = |&(depth, half_width, normal): &(f64, f64, Vec3)| {
            let end = center + normal * (depth + half_width);
            let mut others =
                self.solids_in((center.inf(&end), center.sup(&end))).filter(|other| !std::ptr::eq(*other, solid));
            others.all(|other| other.raycast(center, end - center, 1.0).is_none())
        };
        Some(match exits.into_iter().find(is_unblocked) {
            Some((depth, _, normal)) => center + normal * depth,
            None => {
                let inner_radius = vertices.iter().map(|vertex| vertex.abs().min()).fold(SKIN, f64::max);
                self.depenetrate(Capsule::sphere(center, inner_radius)).center()
            }
        })
    }
}
