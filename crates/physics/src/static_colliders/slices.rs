//! Convex decomposition of the terrain into slices that rapier handles well, and a query for those nearest a body.

use std::sync::OnceLock;

use rapier3d::parry::bounding_volume::Aabb;
use systemflare_core::{BarrierId, Plane, Polyhedron, Vec3};

use crate::convert::from_rapier;
use crate::{AabbTree, Terrain};

/// The most slices that one body collides with, which bounds the cost of many overlapping solids.
const MAX_NEARBY_SLICES: usize = 32;
/// Distances are quantised to this many AU, so that bodies on the same coplanar surfaces choose the same slices.
const DISTANCE_STEP: f64 = 1.0 / 64.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SliceId {
    solid: usize,
    slice: usize,
}

pub(super) struct SliceSet {
    solids: Vec<SlicedSolid>,
    tree: AabbTree,
}

struct SlicedSolid {
    whole: ConvexSlice,
    barrier: Option<BarrierId>,
    /// Computed when a body first comes near. Rapier generates contacts from only the first four vertices of a face, so
    /// bodies would sink into the rest of a larger one.
    slices: OnceLock<Vec<ConvexSlice>>,
}

struct ConvexSlice {
    shape: Polyhedron,
    planes: Vec<Plane>,
}

impl SliceSet {
    pub(super) fn new<'a>(shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>) -> Self {
        let solid = |(shape, barrier): (&Polyhedron, _)| SlicedSolid {
            whole: ConvexSlice::new(shape.clone()),
            barrier,
            slices: OnceLock::new(),
        };
        let solids: Vec<SlicedSolid> = shapes.into_iter().map(solid).collect();
        Self { tree: AabbTree::new(solids.iter().map(|solid| solid.whole.shape.bounds())), solids }
    }

    /// The total number of faces, which is an upper bound on the number of slices.
    pub(super) fn face_count(&self) -> usize {
        self.solids.iter().map(|solid| solid.whole.planes.len()).sum()
    }

    pub(super) fn shape(&self, id: SliceId) -> &Polyhedron {
        &self.solids[id.solid].slices()[id.slice].shape
    }

    /// Whether the slice belongs to an open barrier.
    pub(super) fn is_open(&self, id: SliceId, terrain: &Terrain) -> bool {
        self.solids[id.solid].is_open(terrain)
    }

    /// The slices nearest to `point`, among those that may overlap `region` and are not in an open barrier.
    pub(super) fn nearest(&self, point: Vec3, region: &Aabb, terrain: &Terrain) -> Vec<SliceId> {
        let (min, max) = (from_rapier(region.mins), from_rapier(region.maxs));
        let distance = |convex: &ConvexSlice| convex.may_overlap(min, max).then(|| convex.quantized_distance(point));
        let solids = (self.tree.query(|(low, high)| low <= max && min <= high))
            .filter(|&solid| !self.solids[solid].is_open(terrain))
            .filter_map(|solid| Some((distance(&self.solids[solid].whole)?, solid)));
        let slices = keep_nearest(solids).into_iter().flat_map(|solid| {
            let slices = self.solids[solid].slices().iter().enumerate();
            slices.filter_map(move |(slice, convex)| Some((distance(convex)?, SliceId { solid, slice })))
        });
        keep_nearest(slices)
    }
}

/// The [`MAX_NEARBY_SLICES`] candidates with the smallest distances, nearest first.
fn keep_nearest<T: Ord>(candidates: impl Iterator<Item = (u64, T)>) -> Vec<T> {
    let mut candidates: Vec<_> = candidates.collect();
    if candidates.len() > MAX_NEARBY_SLICES {
        candidates.select_nth_unstable(MAX_NEARBY_SLICES);
        candidates.truncate(MAX_NEARBY_SLICES);
    }
    candidates.sort();
    candidates.into_iter().map(|(_, candidate)| candidate).collect()
}

impl SlicedSolid {
    fn slices(&self) -> &[ConvexSlice] {
        if self.whole.shape.faces.iter().all(|face| face.len() <= 4) {
            return std::slice::from_ref(&self.whole);
        }
        self.slices.get_or_init(|| self.whole.shape.slices().into_iter().map(ConvexSlice::new).collect())
    }

    fn is_open(&self, terrain: &Terrain) -> bool {
        self.barrier.is_some_and(|barrier| terrain.is_barrier_open(barrier))
    }
}

impl ConvexSlice {
    fn new(shape: Polyhedron) -> Self {
        Self { planes: shape.planes(), shape }
    }

    /// A conservative separating-axis test against the face planes only.
    fn may_overlap(&self, min: Vec3, max: Vec3) -> bool {
        let (center, half) = ((min + max) / 2.0, (max - min) / 2.0);
        self.planes.iter().all(|plane| plane.signed_distance(center) <= plane.normal.abs().dot(&half))
    }

    /// In units of [`DISTANCE_STEP`], from the three furthest planes: exact for a box, and approximate otherwise.
    fn quantized_distance(&self, point: Vec3) -> u64 {
        let mut highest = [0.0; 3];
        for plane in &self.planes {
            let mut height = plane.signed_distance(point);
            for kept in &mut highest {
                if height > *kept {
                    std::mem::swap(kept, &mut height);
                }
            }
        }
        (Vec3::from(highest).norm() / DISTANCE_STEP) as u64
    }
}
