//! Finds the faces of an arena that nobody can see, which need no triangles.

use systemflare_arena::Block;
use systemflare_core::{Polyhedron, Vec3};

/// Scenery thinner than this, in AU, is a coat of paint, whose edges do not show.
const PAINT: f64 = 0.05;
/// How far outside a face to look for what covers it.
const SKIN: f64 = 0.004;

/// A block is tried against no more than this many, so that a pile of thousands still loads at once.
const MOST_NEIGHBOURS: usize = 64;

/// The blocks that are always there to hide something, each with its bounds.
pub(super) struct Cover<'a>(Vec<(&'a Polyhedron, (Vec3, Vec3))>);

impl<'a> Cover<'a> {
    pub(super) fn of(blocks: &'a [Block]) -> Self {
        let lasting = blocks.iter().filter(|block| block.solid && block.barrier.is_none());
        Self(lasting.map(|block| (&block.shape, block.shape.bounds())).collect())
    }

    /// For each of a block's faces, whether it is too thin to see or lies wholly against one other block.
    pub(super) fn hidden_faces(&self, block: &Block) -> Vec<bool> {
        let (shape, (min, max)) = (&block.shape, block.shape.bounds());
        let touches = |(low, high): &(Vec3, Vec3)| low.add_scalar(-SKIN) <= max && min <= high.add_scalar(SKIN);
        let near: Vec<&Polyhedron> = self
            .0
            .iter()
            .filter(|(_, bounds)| touches(bounds))
            .map(|(other, _)| *other)
            .take(MOST_NEIGHBOURS)
            .collect();
        let is_hidden = |face: &Vec<usize>| {
            let corners = || face.iter().map(|&index| shape.vertices[index]);
            let (middle, normal) = (corners().sum::<Vec3>() / face.len() as f64, shape.normal(face));
            let outside = |corner: Vec3| corner + normal * SKIN + (middle - corner).cap_magnitude(0.02);
            let edges = corners().zip(corners().cycle().skip(1));
            let is_sliver = face.len() == 4 && edges.filter(|(from, to)| (to - from).norm() < PAINT).count() >= 2;
            (is_sliver && !block.solid)
                || near.iter().any(|other| corners().all(|corner| contains(other, outside(corner))))
        };
        shape.faces.iter().map(is_hidden).collect()
    }
}

fn contains(shape: &Polyhedron, point: Vec3) -> bool {
    shape.faces.iter().all(|face| shape.normal(face).dot(&(point - shape.vertices[face[0]])) <= SKIN / 4.0)
}
