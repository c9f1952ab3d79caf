//! Cures z-fighting: where two blocks overlap in one plane, the later is drawn a little larger, and so on top.

use std::cell::OnceCell;

use systemflare_arena::Block;
use systemflare_core::math::direction;
use systemflare_core::{Plane, Polyhedron, Vec3, map_in_parallel};
use systemflare_physics::AabbTree;

/// How far a corner moves out for each layer, in AU.
const LAYER_OFFSET: f64 = 0.0035;
/// So that a block stays under paint, which is 0.01 above it.
const MAX_LAYER: u8 = 4;
/// Faces that overlap by less than this, in AU, only touch.
const MIN_OVERLAP: f64 = 0.005;
/// The most blocks that one is tested against, so that a pile of thousands still loads quickly.
const MAX_CANDIDATES: usize = 32;

/// For each block, how many earlier ones lie under it in a plane that they share.
pub(super) fn layers(blocks: &[Block]) -> Vec<u8> {
    let bounds: Vec<_> = blocks.iter().map(|block| block.shape.bounds()).collect();
    let tree = AabbTree::new(bounds.iter().copied());
    // From both sides, since a large block has more neighbours than are tested.
    let pairs_of = |&index: &usize| -> Vec<(usize, usize)> {
        let (min, max) = bounds[index];
        let overlaps = |&other: &usize| (max.inf(&bounds[other].1) - min.sup(&bounds[other].0)).min() > MIN_OVERLAP;
        let near = tree.query(|(low, high)| low <= max && min <= high).take(MAX_CANDIDATES);
        let others = near.filter(|&other| other != index && blocks[other].visible).filter(overlaps);
        others.map(|other| (index.max(other), index.min(other))).collect()
    };
    let visible: Vec<usize> = (0..blocks.len()).filter(|&index| blocks[index].visible).collect();
    let mut pairs = map_in_parallel(&visible, pairs_of).concat();
    pairs.sort_unstable();
    pairs.dedup();

    let outlines: Vec<OnceCell<FacePlanes>> = blocks.iter().map(|_| OnceCell::new()).collect();
    let outline = |index: usize| outlines[index].get_or_init(|| FacePlanes::new(&blocks[index].shape));
    let mut layers = vec![0; blocks.len()];
    for (later, earlier) in pairs {
        let above = (layers[earlier] + 1).min(MAX_LAYER);
        if layers[later] < above && outline(later).shares_a_surface_with(outline(earlier)) {
            layers[later] = above;
        }
    }
    layers
}

/// `shape`, with each corner moved outward to its layer.
pub(super) fn inflated(shape: &Polyhedron, layer: u8) -> Polyhedron {
    let mut outward = vec![Vec3::zeros(); shape.vertices.len()];
    for face in &shape.faces {
        let normal = shape.face_normal(face);
        for &corner in face {
            outward[corner] += normal;
        }
    }
    let offset = LAYER_OFFSET * f64::from(layer);
    let moved = |(corner, outward): (&Vec3, Vec3)| corner + direction(outward).unwrap_or_default() * offset;
    Polyhedron { vertices: shape.vertices.iter().zip(outward).map(moved).collect(), faces: shape.faces.clone() }
}

/// A plane's normal and offset, rounded so that equal planes have equal keys.
type PlaneKey = [i64; 4];

struct FacePlanes<'a> {
    shape: &'a Polyhedron,
    planes: Vec<Plane>,
    /// Each face's key and index, sorted.
    keys: Vec<(PlaneKey, usize)>,
}

impl<'a> FacePlanes<'a> {
    fn new(shape: &'a Polyhedron) -> Self {
        let planes = shape.planes();
        let key = |plane: &Plane| {
            let parts = plane.normal.push(plane.signed_distance(Vec3::zeros()));
            parts.map(|part| (part * 300.0).round() as i64).into()
        };
        let mut keys: Vec<_> = planes.iter().map(key).zip(0..).collect();
        keys.sort_unstable();
        Self { shape, planes, keys }
    }

    fn shares_a_surface_with(&self, other: &Self) -> bool {
        self.keys.iter().any(|&(key, face)| {
            let Ok(found) = other.keys.binary_search_by_key(&key, |&(key, _)| key) else { return false };
            let other_face = other.keys[found].1;
            !self.separates(face, other, other_face) && !other.separates(other_face, self, face)
        })
    }

    /// A separating axis test: whether a face of `other` is outside any plane of this block but that of `face`.
    fn separates(&self, face: usize, other: &Self, other_face: usize) -> bool {
        let corners = || other.shape.faces[other_face].iter().map(|&corner| other.shape.vertices[corner]);
        let mut sides = self.planes.iter().enumerate().filter(|&(index, _)| index != face);
        sides.any(|(_, side)| corners().all(|corner| side.signed_distance(corner) > -MIN_OVERLAP))
    }
}
