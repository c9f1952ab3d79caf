//! Finds the faces of an arena that nobody can see, which need no triangles.

use systemflare_arena::Block;
use systemflare_core::{Plane, Vec3};
use systemflare_physics::AabbTree;

/// Scenery thinner than this, in AU, is a coat of paint, whose edges do not show.
const DECAL_THICKNESS: f64 = 0.05;
/// How far outside a face to look for what covers it.
const PROBE_OFFSET: f64 = 0.004;

/// A face is tried against no more than this many blocks, so that a pile of thousands still loads at once.
const MAX_CANDIDATES: usize = 16;

/// The blocks that are always there to hide something.
pub(super) struct HiddenFaceCuller {
    /// The planes of each one's faces.
    blocks: Vec<Vec<Plane>>,
    bvh: AabbTree,
}

impl HiddenFaceCuller {
    pub(super) fn new(blocks: &[Block]) -> Self {
        let lasting = || blocks.iter().filter(|block| block.solid && block.barrier.is_none());
        Self {
            blocks: lasting().map(|block| block.shape.planes()).collect(),
            bvh: AabbTree::new(lasting().map(|block| block.shape.bounds())),
        }
    }

    /// For each of a block's faces, whether it is too thin to see or lies wholly against one other block.
    pub(super) fn hidden_faces(&self, block: &Block) -> Vec<bool> {
        let shape = &block.shape;
        let is_hidden = |face: &Vec<usize>| {
            let corners = || face.iter().map(|&index| shape.vertices[index]);
            let (middle, normal) = (corners().sum::<Vec3>() / face.len() as f64, shape.face_normal(face));
            let outside = |corner: Vec3| corner + normal * PROBE_OFFSET + (middle - corner).cap_magnitude(0.02);
            let edges = corners().zip(corners().cycle().skip(1));
            let is_sliver =
                face.len() == 4 && edges.filter(|(from, to)| (to - from).norm() < DECAL_THICKNESS).count() >= 2;
            (is_sliver && !block.solid) || self.covers(&corners().map(outside).collect::<Vec<_>>())
        };
        shape.faces.iter().map(is_hidden).collect()
    }

    /// Whether one block holds all of `points`.
    fn covers(&self, points: &[Vec3]) -> bool {
        let (min, max) = points.iter().fold((points[0], points[0]), |(min, max), at| (min.inf(at), max.sup(at)));
        let holds = |planes: &[Plane], point: Vec3| {
            planes.iter().all(|plane| plane.signed_distance(point) <= PROBE_OFFSET / 4.0)
        };
        let mut candidates = self.bvh.query(|(low, high)| low <= min && max <= high).take(MAX_CANDIDATES);
        candidates.any(|block| points.iter().all(|&point| holds(&self.blocks[block], point)))
    }
}
