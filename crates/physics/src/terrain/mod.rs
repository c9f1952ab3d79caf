//! The static collision world: convex solids in a BVH, with raycasts, shape sweeps and overlap tests.

mod depenetration;
mod raycast;
mod solid;
mod sweep;

use std::sync::Arc;

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
pub use raycast::RayHit;
pub(crate) use solid::{ConvexSolid, Separation};
pub use sweep::SphereHit;
pub(crate) use sweep::SweepHit;
use systemflare_core::{BarrierId, Polyhedron, Spline, Vec3};

use crate::Capsule;
use crate::aabb_tree::padded_aabb;

/// A capsule that penetrates less than this, in AU, counts as clear.
const OVERLAP_TOLERANCE: f64 = 1e-4;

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

/// Compares the geometry by identity, so only clones of one terrain can be equal.
impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry) && self.open_barriers == other.open_barriers
    }
}

impl Terrain {
    /// Builds the BVH over `shapes`, each of which comes with its id if it is a barrier.
    pub fn new<'a>(shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>) -> Self {
        Self::with_speed_lines(shapes, Vec::new())
    }

    /// Like [`Self::new`], with speed lines. Nothing collides with those.
    pub fn with_speed_lines<'a>(
        shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>,
        speed_lines: Vec<Spline>,
    ) -> Self {
        let (solids, boxes): (Vec<_>, Vec<_>) = shapes
            .into_iter()
            .map(|(shape, barrier)| (ConvexSolid::new(shape, barrier), padded_aabb(shape.bounds())))
            .unzip();
        Self {
            geometry: Arc::new(TerrainGeometry {
                solids,
                speed_lines,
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

    /// The capsule's deepest penetration into the terrain; 0 if it is clear.
    pub fn penetration(&self, capsule: &Capsule) -> f64 {
        self.separations(capsule).map(|(_, separation)| -separation.distance).fold(0.0, f64::max)
    }

    /// Whether the capsule is outside all of the terrain.
    pub fn is_clear(&self, capsule: &Capsule) -> bool {
        self.separations(capsule).all(|(_, separation)| separation.distance > -OVERLAP_TOLERANCE)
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

    /// The broad phase: the solids whose AABBs `accepts`, other than open barriers.
    fn solids_where(&self, accepts: impl Fn(Aabb) -> bool) -> impl Iterator<Item = &ConvexSolid> {
        (self.geometry.bvh.leaves(move |node| accepts(node.aabb())))
            .map(|leaf| &self.geometry.solids[leaf as usize])
            .filter(|solid| !solid.barrier.is_some_and(|barrier| self.is_barrier_open(barrier)))
    }
}
