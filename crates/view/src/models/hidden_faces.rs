//! Hidden face removal: finds the faces of an arena's blocks that can never be seen, and so need no triangles.

use systemflare_arena::Block;
use systemflare_core::{Plane, Vec3};
use systemflare_physics::AabbTree;

/// Scenery thinner than this, in AU, is a decal, whose side faces are dropped.
const DECAL_THICKNESS: f64 = 0.05;
/// How far in front of a face to test for a block that covers it, in AU.
const PROBE_OFFSET: f64 = 0.004;

/// The most blocks that one face is tested against, so that a pile of thousands still loads quickly.
const MAX_CANDIDATES: usize = 16;

/// The arena's permanent occluders: solid, visible blocks that are not barriers.
pub(super) struct HiddenFaceCuller {
    /// Each occluder's face planes.
    blocks: Vec<Vec<Plane>>,
    bvh: AabbTree,
}

impl HiddenFaceCuller {
    pub(super) fn new(blocks: &[Block]) -> Self {
        let occluders = || blocks.iter().filter(|block| block.solid && block.visible && block.barrier.is_none());
        Self {
            blocks: occluders().map(|block| block.shape.planes()).collect(),
            bvh: AabbTree::new(occluders().map(|block| block.shape.bounds())),
        }
    }

    /// For each of a block's faces, whether it is a decal's side or is wholly covered by one occluder.
    pub(super) fn hidden_faces(&self, block: &Block) -> Vec<bool> {
        let shape = &block.shape;
        let is_hidden = |face: &Vec<usize>| {
            let corners = || face.iter().map(|&index| shape.vertices[index]);
            let (centroid, normal) = (corners().sum::<Vec3>() / face.len() as f64, shape.face_normal(face));
            let probe = |corner: Vec3| corner + normal * PROBE_OFFSET + (centroid - corner).cap_magnitude(0.02);
            let edges = corners().zip(corners().cycle().skip(1));
            let is_sliver =
                face.len() == 4 && edges.filter(|(from, to)| (to - from).norm() < DECAL_THICKNESS).count() >= 2;
            (is_sliver && !block.solid) || self.covers(&corners().map(probe).collect::<Vec<_>>())
        };
        shape.faces.iter().map(is_hidden).collect()
    }

    /// Whether a single occluder contains all of `points`.
    fn covers(&self, points: &[Vec3]) -> bool {
        let (min, max) = points.iter().fold((points[0], points[0]), |(min, max), at| (min.inf(at), max.sup(at)));
        let contains = |planes: &[Plane], point: Vec3| {
            planes.iter().all(|plane| plane.signed_distance(point) <= PROBE_OFFSET / 4.0)
        };
        let mut candidates = self.bvh.query(|(low, high)| low <= min && max <= high).take(MAX_CANDIDATES);
        candidates.any(|block| points.iter().all(|&point| contains(&self.blocks[block], point)))
    }
}
