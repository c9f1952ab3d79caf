//! The static geometry of an arena, indexed for queries.

mod solid;

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
pub(crate) use solid::{Gap, Solid};
use systemflare_core::math::UP;
use systemflare_core::{Polyhedron, Vec3};

use crate::Capsule;
use crate::convert::to_rapier;

/// Convex solids that never move.
#[derive(Debug, Clone)]
pub struct Terrain {
    solids: Vec<Solid>,
    index: Bvh,
}

/// Where a ray met the terrain.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the surface.
    pub point: Vec3,
    /// The surface's outward normal.
    pub normal: Vec3,
    /// From the ray's origin to `point`.
    pub distance: f64,
}

/// Where a swept capsule stopped.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stop<'a> {
    /// The share of the travel that was covered.
    pub(crate) share: f64,
    /// The capsule, just touching.
    pub(crate) capsule: Capsule,
    pub(crate) normal: Vec3,
    pub(crate) solid: &'a Solid,
}

impl Terrain {
    /// Indexes `shapes`.
    pub fn new<'a>(shapes: impl IntoIterator<Item = &'a Polyhedron>) -> Self {
        let (solids, boxes): (Vec<_>, Vec<_>) =
            shapes.into_iter().map(|shape| (Solid::new(shape), loose_box(shape.bounds()))).unzip();
        Self { solids, index: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) }
    }

    /// The first surface within `reach` of `origin` along the unit vector `along`.
    pub fn ray(&self, origin: Vec3, along: Vec3, reach: f64) -> Option<RayHit> {
        let end = origin + along * reach;
        self.within((origin.inf(&end), origin.sup(&end)))
            .filter_map(|solid| solid.crossing(origin, along, reach))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(distance, normal)| RayHit { point: origin + along * distance, normal, distance })
    }

    /// How deep the capsule is in the terrain; 0 if it is clear.
    pub fn penetration(&self, capsule: &Capsule) -> f64 {
        self.gaps(capsule).map(|(_, gap)| -gap.width).fold(0.0, f64::max)
    }

    pub(crate) fn is_clear(&self, capsule: &Capsule) -> bool {
        self.penetration(capsule) < 1e-4
    }

    /// The nearest place that is clear: the shortest way out if that works, and otherwise straight up.
    pub(crate) fn nearest_clear(&self, start: Capsule) -> Capsule {
        const MOST_PUSHES: usize = 8;
        let mut capsule = start;
        for _ in 0..MOST_PUSHES {
            match self.gaps(&capsule).map(|(_, gap)| gap).min_by(|a, b| a.width.total_cmp(&b.width)) {
                Some(gap) if gap.width < -1e-9 => capsule = capsule.moved(gap.normal * -gap.width),
                _ => return capsule,
            }
        }
        let mut rise = start.radius;
        while !self.is_clear(&start.moved(UP * rise)) {
            rise *= 1.25;
        }
        start.moved(UP * rise)
    }

    /// Where the capsule first touches something on its way, if it does.
    pub(crate) fn sweep(&self, capsule: &Capsule, travel: Vec3) -> Option<Stop<'_>> {
        let (min, max) = capsule.bounds();
        let (solid, (share, gap)) = self
            .within((min.inf(&(min + travel)), max.sup(&(max + travel))))
            .filter_map(|solid| Some((solid, solid.sweep(capsule, travel)?)))
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))?;
        let capsule = capsule.moved(travel * share - gap.normal * gap.width);
        Some(Stop { share, capsule, normal: gap.normal, solid })
    }

    /// The solids at or near the capsule, each with its gap.
    pub(crate) fn gaps<'a>(&'a self, capsule: &Capsule) -> impl Iterator<Item = (&'a Solid, Gap)> + use<'a> {
        let capsule = *capsule;
        self.within(capsule.bounds()).map(move |solid| (solid, solid.gap(&capsule)))
    }

    fn within(&self, bounds: (Vec3, Vec3)) -> impl Iterator<Item = &Solid> {
        use rapier3d::parry::bounding_volume::BoundingVolume;
        let query = loose_box(bounds);
        self.index.leaves(move |node| node.aabb().intersects(&query)).map(|leaf| &self.solids[leaf as usize])
    }
}

/// The index is in 32 bits, so its boxes are grown past their rounding error.
fn loose_box((min, max): (Vec3, Vec3)) -> Aabb {
    let margin = 0.01 + 1e-6 * min.amax().max(max.amax());
    Aabb::new(to_rapier(min.add_scalar(-margin)), to_rapier(max.add_scalar(margin)))
}
