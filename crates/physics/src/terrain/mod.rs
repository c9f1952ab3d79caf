//! The static geometry of an arena, indexed for queries.

mod depenetration;
mod solid;

use std::sync::Arc;

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
pub(crate) use solid::{ConvexSolid, Separation};
use systemflare_core::math::UP;
use systemflare_core::{BarrierId, Polyhedron, Spline, Vec3};

use crate::Capsule;
use crate::aabb_tree::padded_aabb;
use crate::convert::to_rapier;

/// Convex solids that never move, some of them barriers that can be down. A clone shares the solids.
#[derive(Debug, Clone)]
pub struct Terrain {
    geometry: Arc<TerrainGeometry>,
    /// One bit for each barrier that is down.
    open_barriers: u128,
}

#[derive(Debug)]
struct TerrainGeometry {
    speed_lines: Vec<Spline>,
    solids: Vec<ConvexSolid>,
    bvh: Bvh,
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry) && self.open_barriers == other.open_barriers
    }
}

/// Where a swept ball stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SphereHit {
    /// The share of the travel that was covered.
    pub fraction: f64,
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
pub(crate) struct SweepHit<'a> {
    /// The share of the travel that was covered.
    pub(crate) fraction: f64,
    /// The capsule, just touching.
    pub(crate) capsule: Capsule,
    pub(crate) normal: Vec3,
    pub(crate) solid: &'a ConvexSolid,
}

impl Terrain {
    /// Indexes `shapes`, each with its id if it is a barrier.
    pub fn new<'a>(shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>) -> Self {
        Self::with_speed_lines(shapes, Vec::new())
    }

    /// As [`Self::new`], with speed lines, which stop nothing.
    pub fn with_speed_lines<'a>(
        shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>,
        cables: Vec<Spline>,
    ) -> Self {
        let (solids, boxes): (Vec<_>, Vec<_>) = shapes
            .into_iter()
            .map(|(shape, barrier)| (ConvexSolid::new(shape, barrier), padded_aabb(shape.bounds())))
            .unzip();
        Self {
            geometry: Arc::new(TerrainGeometry {
                solids,
                speed_lines: cables,
                bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            }),
            open_barriers: 0,
        }
    }

    /// The speed lines.
    pub fn speed_lines(&self) -> &[Spline] {
        &self.geometry.speed_lines
    }

    /// Takes a barrier down, or puts it back.
    pub fn set_barrier_open(&mut self, barrier: BarrierId, open: bool) {
        self.open_barriers = self.open_barriers & !(1 << barrier.0) | u128::from(open) << barrier.0;
    }

    /// Whether a barrier is down.
    pub fn is_barrier_open(&self, barrier: BarrierId) -> bool {
        self.open_barriers >> barrier.0 & 1 == 1
    }

    /// One bit for each barrier that is down.
    pub(crate) fn open_barriers(&self) -> u128 {
        self.open_barriers
    }

    /// The faces of the solids that a query in this box has to test, which is what the query costs.
    pub fn face_count_in(&self, bounds: (Vec3, Vec3)) -> usize {
        self.solids_in(bounds).map(|solid| solid.planes.len()).sum()
    }

    /// The first surface within `reach` of `origin` along the unit vector `along`.
    pub fn raycast(&self, origin: Vec3, along: Vec3, reach: f64) -> Option<RayHit> {
        self.raycast_all(origin, along, reach).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether nothing stands between two points.
    pub fn has_line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.ray_entries(from, to - from, 1.0).next().is_none()
    }

    /// Every surface that a ray enters, with those hidden behind others, in no order.
    pub fn raycast_all(&self, origin: Vec3, along: Vec3, reach: f64) -> impl Iterator<Item = RayHit> {
        self.ray_entries(origin, along, reach).map(move |(distance, normal)| RayHit {
            point: origin + along * distance,
            normal,
            distance,
        })
    }

    /// Where a ball first touches something on its way, if it does.
    pub fn sweep_sphere(&self, center: Vec3, radius: f64, travel: Vec3) -> Option<SphereHit> {
        let stop = self.sweep_capsule(&Capsule::sphere(center, radius), travel)?;
        // A ball that starts in a solid is pushed out, which in a tight place would be into another.
        let (reached, pushed) = (center + travel * stop.fraction, stop.capsule.feet + UP * radius);
        let is_clear = (pushed - reached).norm() < radius * 0.001 || self.has_line_of_sight(reached, pushed);
        Some(SphereHit {
            fraction: stop.fraction,
            center: if is_clear { pushed } else { reached },
            normal: stop.normal,
            barrier: stop.solid.barrier,
        })
    }

    fn ray_entries(&self, origin: Vec3, along: Vec3, reach: f64) -> impl Iterator<Item = (f64, Vec3)> {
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
        self.solids_where(crosses).filter_map(move |solid| solid.raycast(origin, along, reach))
    }

    /// How deep the capsule is in the terrain; 0 if it is clear.
    pub fn penetration(&self, capsule: &Capsule) -> f64 {
        self.separations(capsule).map(|(_, gap)| -gap.distance).fold(0.0, f64::max)
    }

    /// Whether the capsule is outside all of the terrain.
    pub fn is_clear(&self, capsule: &Capsule) -> bool {
        self.separations(capsule).all(|(_, gap)| gap.distance > -1e-4)
    }

    /// The nearest place that is clear: the shortest way out if that works, and otherwise straight up.
    pub(crate) fn depenetrate(&self, start: Capsule) -> Capsule {
        const MAX_ITERATIONS: usize = 8;
        let mut capsule = start;
        for _ in 0..MAX_ITERATIONS {
            match self.separations(&capsule).map(|(_, gap)| gap).min_by(|a, b| a.distance.total_cmp(&b.distance)) {
                Some(gap) if gap.distance < -1e-9 => capsule = capsule.translated(gap.normal * -gap.distance),
                _ => return capsule,
            }
        }
        let mut rise = start.radius;
        while !self.is_clear(&start.translated(UP * rise)) {
            rise *= 1.25;
        }
        start.translated(UP * rise)
    }

    /// Where the capsule first touches something on its way, if it does.
    pub(crate) fn sweep_capsule(&self, capsule: &Capsule, travel: Vec3) -> Option<SweepHit<'_>> {
        let (min, max) = capsule.bounds();
        let (solid, (share, gap)) = self
            .solids_in((min.inf(&(min + travel)), max.sup(&(max + travel))))
            .filter_map(|solid| Some((solid, solid.sweep_capsule(capsule, travel)?)))
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))?;
        let capsule = capsule.translated(travel * share - gap.normal * gap.distance);
        Some(SweepHit { fraction: share, capsule, normal: gap.normal, solid })
    }

    /// The solids at or near the capsule, each with its gap.
    pub(crate) fn separations<'a>(
        &'a self,
        capsule: &Capsule,
    ) -> impl Iterator<Item = (&'a ConvexSolid, Separation)> + use<'a> {
        let capsule = *capsule;
        self.solids_in(capsule.bounds())
            .filter(move |solid| solid.is_near(&capsule))
            .map(move |solid| (solid, solid.separation(&capsule)))
    }

    fn solids_in(&self, bounds: (Vec3, Vec3)) -> impl Iterator<Item = &ConvexSolid> {
        let query = padded_aabb(bounds);
        // One branch for each box, where `&&` would make six that are hard to predict.
        self.solids_where(move |bounds| (bounds.mins.cmple(query.maxs) & bounds.maxs.cmpge(query.mins)).all())
    }

    fn solids_where(&self, wanted: impl Fn(Aabb) -> bool) -> impl Iterator<Item = &ConvexSolid> {
        (self.geometry.bvh.leaves(move |node| wanted(node.aabb())))
            .map(|leaf| &self.geometry.solids[leaf as usize])
            .filter(|solid| !solid.barrier.is_some_and(|barrier| self.is_barrier_open(barrier)))
    }
}
