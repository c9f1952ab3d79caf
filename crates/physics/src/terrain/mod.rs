//! The static geometry of an arena, indexed for queries.

mod depenetration;
mod solid;

use std::sync::Arc;

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
pub(crate) use solid::{Gap, Solid};
use systemflare_core::math::UP;
use systemflare_core::{BarrierId, Cable, Polyhedron, Vec3};

use crate::Capsule;
use crate::box_index::loose_box;
use crate::convert::to_rapier;

/// Convex solids that never move, some of them barriers that can be down. A clone shares the solids.
#[derive(Debug, Clone)]
pub struct Terrain {
    shared: Arc<Shared>,
    /// One bit for each barrier that is down.
    open: u128,
}

#[derive(Debug)]
struct Shared {
    cables: Vec<Cable>,
    solids: Vec<Solid>,
    index: Bvh,
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) && self.open == other.open
    }
}

/// Where a swept ball stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BallStop {
    /// The share of the travel that was covered.
    pub share: f64,
    /// The ball's centre, just touching.
    pub center: Vec3,
    /// The surface's outward normal.
    pub normal: Vec3,
    /// The barrier that it met, if it was one.
    pub barrier: Option<BarrierId>,
}

/// Where a ray met the terrain.
#[derive(Debug, Clone, Copy, PartialEq)]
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
    /// Indexes `shapes`, each with its id if it is a barrier.
    pub fn new<'a>(shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>) -> Self {
        Self::with_cables(shapes, Vec::new())
    }

    /// As [`Self::new`], with speed lines, which stop nothing.
    pub fn with_cables<'a>(
        shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>,
        cables: Vec<Cable>,
    ) -> Self {
        let (solids, boxes): (Vec<_>, Vec<_>) =
            shapes.into_iter().map(|(shape, barrier)| (Solid::new(shape, barrier), loose_box(shape.bounds()))).unzip();
        Self {
            shared: Arc::new(Shared { solids, cables, index: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) }),
            open: 0,
        }
    }

    /// The speed lines.
    pub fn cables(&self) -> &[Cable] {
        &self.shared.cables
    }

    /// Takes a barrier down, or puts it back.
    pub fn set_open(&mut self, barrier: BarrierId, open: bool) {
        self.open = self.open & !(1 << barrier.0) | u128::from(open) << barrier.0;
    }

    /// Whether a barrier is down.
    pub fn is_open(&self, barrier: BarrierId) -> bool {
        self.open >> barrier.0 & 1 == 1
    }

    /// One bit for each barrier that is down.
    pub(crate) fn open_barriers(&self) -> u128 {
        self.open
    }

    /// The faces of the solids that a query in this box has to test, which is what the query costs.
    pub fn faces_near(&self, bounds: (Vec3, Vec3)) -> usize {
        self.within(bounds).map(|solid| solid.planes.len()).sum()
    }

    /// The first surface within `reach` of `origin` along the unit vector `along`.
    pub fn ray(&self, origin: Vec3, along: Vec3, reach: f64) -> Option<RayHit> {
        self.surfaces(origin, along, reach).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether nothing stands between two points.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.crossings(from, to - from, 1.0).next().is_none()
    }

    /// Every surface that a ray enters, with those hidden behind others, in no order.
    pub fn surfaces(&self, origin: Vec3, along: Vec3, reach: f64) -> impl Iterator<Item = RayHit> {
        self.crossings(origin, along, reach).map(move |(distance, normal)| RayHit {
            point: origin + along * distance,
            normal,
            distance,
        })
    }

    /// Where a ball first touches something on its way, if it does.
    pub fn sweep_ball(&self, center: Vec3, radius: f64, travel: Vec3) -> Option<BallStop> {
        let stop = self.sweep(&Capsule::ball(center, radius), travel)?;
        // A ball that starts in a solid is pushed out, which in a tight place would be into another.
        let (reached, pushed) = (center + travel * stop.share, stop.capsule.feet + UP * radius);
        let is_clear = (pushed - reached).norm() < radius * 0.001 || self.sees(reached, pushed);
        Some(BallStop {
            share: stop.share,
            center: if is_clear { pushed } else { reached },
            normal: stop.normal,
            barrier: stop.solid.barrier,
        })
    }

    fn crossings(&self, origin: Vec3, along: Vec3, reach: f64) -> impl Iterator<Item = (f64, Vec3)> {
        // Parry's own test divides and branches for each box. Most of a ray's cost is here.
        let start = to_rapier(origin);
        let inverse = to_rapier(along.map(|part| 1.0 / if part.abs() < 1e-20 { 1e-20 } else { part }));
        let crosses = move |bounds: Aabb| {
            let [low, high] = [bounds.mins, bounds.maxs].map(|corner| (corner - start) * inverse);
            let (near, far) = (low.min(high), low.max(high));
            let later = |a: f32, b: f32| if a > b { a } else { b };
            let sooner = |a: f32, b: f32| if a < b { a } else { b };
            later(later(near.x, near.y), later(near.z, 0.0))
                <= sooner(sooner(far.x, far.y), sooner(far.z, reach as f32))
        };
        self.solids_where(crosses).filter_map(move |solid| solid.crossing(origin, along, reach))
    }

    /// How deep the capsule is in the terrain; 0 if it is clear.
    pub fn penetration(&self, capsule: &Capsule) -> f64 {
        self.gaps(capsule).map(|(_, gap)| -gap.width).fold(0.0, f64::max)
    }

    /// Whether the capsule is outside all of the terrain.
    pub fn is_clear(&self, capsule: &Capsule) -> bool {
        self.gaps(capsule).all(|(_, gap)| gap.width > -1e-4)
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
        self.within(capsule.bounds())
            .filter(move |solid| solid.is_near(&capsule))
            .map(move |solid| (solid, solid.gap(&capsule)))
    }

    fn within(&self, bounds: (Vec3, Vec3)) -> impl Iterator<Item = &Solid> {
        let query = loose_box(bounds);
        // One branch for each box, where `&&` would make six that are hard to predict.
        self.solids_where(move |bounds| (bounds.mins.cmple(query.maxs) & bounds.maxs.cmpge(query.mins)).all())
    }

    fn solids_where(&self, wanted: impl Fn(Aabb) -> bool) -> impl Iterator<Item = &Solid> {
        (self.shared.index.leaves(move |node| wanted(node.aabb())))
            .map(|leaf| &self.shared.solids[leaf as usize])
            .filter(|solid| !solid.barrier.is_some_and(|barrier| self.is_open(barrier)))
    }
}
