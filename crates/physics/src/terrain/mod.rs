//! The static collision world: convex solids in a BVH, with raycasts, shape sweeps and overlap tests.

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

/// An arena's collision geometry and speed lines. Clones share the geometry.
///
/// A barrier is a breakable solid. While it is open (shattered), every query ignores it.
#[derive(Debug, Clone)]
pub struct Terrain {
    geometry: Arc<TerrainGeometry>,
    /// One bit for each open barrier.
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

/// The first contact of a swept sphere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SphereHit {
    /// The fraction of the displacement that was covered.
    pub fraction: f64,
    /// The sphere's centre at the contact.
    pub center: Vec3,
    /// The surface's outward normal.
    pub normal: Vec3,
    /// Set if the surface belongs to a barrier.
    pub barrier: Option<BarrierId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RayHit {
    pub point: Vec3,
    /// The surface's outward normal.
    pub normal: Vec3,
    /// From the ray's origin to `point`.
    pub distance: f64,
}

/// The first contact of a swept capsule.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SweepHit<'a> {
    /// The fraction of the displacement that was covered.
    pub(crate) fraction: f64,
    /// The capsule at the contact.
    pub(crate) capsule: Capsule,
    pub(crate) normal: Vec3,
    pub(crate) solid: &'a ConvexSolid,
}

impl Terrain {
    /// Builds the BVH over `shapes`, each of which comes with its id if it is a barrier.
    pub fn new<'a>(shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>) -> Self {
        Self::with_speed_lines(shapes, Vec::new())
    }

    /// Like [`Self::new`], with speed lines. Nothing collides with those.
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

    pub fn speed_lines(&self) -> &[Spline] {
        &self.geometry.speed_lines
    }

    pub fn set_barrier_open(&mut self, barrier: BarrierId, open: bool) {
        self.open_barriers = self.open_barriers & !(1 << barrier.0) | u128::from(open) << barrier.0;
    }

    pub fn is_barrier_open(&self, barrier: BarrierId) -> bool {
        self.open_barriers >> barrier.0 & 1 == 1
    }

    /// One bit for each open barrier.
    pub(crate) fn open_barriers(&self) -> u128 {
        self.open_barriers
    }

    /// The number of faces that a query inside `bounds` has to test, as an estimate of its cost.
    pub fn face_count_in(&self, bounds: (Vec3, Vec3)) -> usize {
        self.solids_in(bounds).map(|solid| solid.planes.len()).sum()
    }

    /// The nearest hit within `max_distance` of `origin` along the unit vector `dir`.
    pub fn raycast(&self, origin: Vec3, along: Vec3, reach: f64) -> Option<RayHit> {
        self.raycast_all(origin, along, reach).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    pub fn has_line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.ray_entries(from, to - from, 1.0).next().is_none()
    }

    /// Where a ray enters each solid on its way, in no particular order.
    pub fn raycast_all(&self, origin: Vec3, along: Vec3, reach: f64) -> impl Iterator<Item = RayHit> {
        self.ray_entries(origin, along, reach).map(move |(distance, normal)| RayHit {
            point: origin + along * distance,
            normal,
            distance,
        })
    }

    /// The first contact of a sphere that moves by `displacement`.
    pub fn sweep_sphere(&self, center: Vec3, radius: f64, travel: Vec3) -> Option<SphereHit> {
        let stop = self.sweep_capsule(&Capsule::sphere(center, radius), travel)?;
        // A sphere that starts in a solid is pushed out, unless that would take it through another.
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
        // A branchless slab test. Parry's divides and branches for each box, and this is most of a raycast's cost.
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

    /// The capsule's deepest penetration into the terrain; 0 if it is clear.
    pub fn penetration(&self, capsule: &Capsule) -> f64 {
        self.separations(capsule).map(|(_, gap)| -gap.distance).fold(0.0, f64::max)
    }

    /// Whether the capsule is outside all of the terrain.
    pub fn is_clear(&self, capsule: &Capsule) -> bool {
        self.separations(capsule).all(|(_, gap)| gap.distance > -1e-4)
    }

    /// Moves a capsule out of the terrain: by repeated minimum translations, or straight up if those do not converge.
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

    /// The first contact of a capsule that moves by `displacement`.
    pub(crate) fn sweep_capsule(&self, capsule: &Capsule, travel: Vec3) -> Option<SweepHit<'_>> {
        let (min, max) = capsule.bounds();
        let (solid, (share, gap)) = self
            .solids_in((min.inf(&(min + travel)), max.sup(&(max + travel))))
            .filter_map(|solid| Some((solid, solid.sweep_capsule(capsule, travel)?)))
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))?;
        let capsule = capsule.translated(travel * share - gap.normal * gap.distance);
        Some(SweepHit { fraction: share, capsule, normal: gap.normal, solid })
    }

    /// The solids that touch or nearly touch the capsule, each with its separation.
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
        // One branch for each box, where `&&` would make six unpredictable ones.
        self.solids_where(move |bounds| (bounds.mins.cmple(query.maxs) & bounds.maxs.cmpge(query.mins)).all())
    }

    fn solids_where(&self, wanted: impl Fn(Aabb) -> bool) -> impl Iterator<Item = &ConvexSolid> {
        (self.geometry.bvh.leaves(move |node| wanted(node.aabb())))
            .map(|leaf| &self.geometry.solids[leaf as usize])
            .filter(|solid| !solid.barrier.is_some_and(|barrier| self.is_barrier_open(barrier)))
    }
}
