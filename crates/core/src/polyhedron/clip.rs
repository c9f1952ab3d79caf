//! Sutherland-Hodgman clipping of a polyhedron by a plane, with vertices shared between faces.

use super::{Plane, Polyhedron};
use crate::Vec3;

/// A vertex this near to a plane, in AU, is on it. So corners written to six decimal places are not split in two.
const ON_PLANE: f64 = 4e-6;

/// The faces of a box whose vertex `i` is at the maximum of each axis whose bit is set in `i`.
const BOX_FACES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

impl Polyhedron {
    /// The part of the box from `min` to `max` that is behind all of `planes`. `None` if nothing is left.
    pub fn cut_from_box((mut min, mut max): (Vec3, Vec3), planes: &[Plane]) -> Option<Self> {
        // A plane that is square to an axis only moves a side of the box, which is exact and much quicker.
        for Plane { normal, offset } in planes {
            let axis = normal.iamax();
            if *normal == Vec3::ith(axis, 1.0) {
                max[axis] = max[axis].min(*offset);
            } else if *normal == Vec3::ith(axis, -1.0) {
                min[axis] = min[axis].max(-offset);
            }
        }
        if (max - min).min() <= ON_PLANE {
            return None;
        }
        let corner = |bits: usize| Vec3::from_fn(|axis, _| if bits >> axis & 1 == 1 { max[axis] } else { min[axis] });
        let uncut = Self { vertices: (0..8).map(corner).collect(), faces: BOX_FACES.map(Vec::from).into() };
        planes.iter().try_fold(uncut, Self::clipped)
    }

    /// The part behind `plane`, closed with a new face. `None` if nothing is left.
    pub fn clipped(mut self, plane: &Plane) -> Option<Self> {
        if self.vertices.iter().all(|vertex| plane.signed_distance(*vertex) <= ON_PLANE) {
            return Some(self);
        }
        let snapped = |height: f64| if height.abs() <= ON_PLANE { 0.0 } else { height };
        let mut heights = Vec::with_capacity(2 * self.vertices.len());
        heights.extend(self.vertices.iter().map(|vertex| snapped(plane.signed_distance(*vertex))));
        self.faces.retain(|face| face.iter().any(|&vertex| heights[vertex] < 0.0));

        // Each edge that is cut, as its inner and outer ends, and the vertex that the cut made.
        let mut cuts: Vec<([usize; 2], usize)> = Vec::with_capacity(self.faces.len());
        for face in &mut self.faces {
            if face.iter().all(|&vertex| heights[vertex] <= 0.0) {
                continue;
            }
            let mut kept = Vec::with_capacity(face.len() + 1);
            for [from, to] in edges(face) {
                if heights[from] <= 0.0 {
                    kept.push(from);
                }
                if heights[from] * heights[to] < 0.0 {
                    let [inner, outer] = if heights[from] < 0.0 { [from, to] } else { [to, from] };
                    let known = cuts.iter().find(|(edge, _)| *edge == [inner, outer]).map(|(_, vertex)| *vertex);
                    kept.push(known.unwrap_or_else(|| {
                        let fraction = heights[inner] / (heights[inner] - heights[outer]);
                        let (start, end) = (self.vertices[inner], self.vertices[outer]);
                        cuts.push(([inner, outer], self.vertices.len()));
                        self.vertices.push(start + (end - start) * fraction);
                        heights.push(0.0);
                        self.vertices.len() - 1
                    }));
                }
            }
            *face = kept;
        }
        let on_plane = self.faces.iter().flat_map(|face| edges(face));
        let caps = closing_faces(on_plane.filter(|edge| edge.iter().all(|&vertex| heights[vertex] == 0.0)).collect());
        self.faces.extend(caps);
        (self.faces.len() >= 4).then(|| self.without_unused_vertices())
    }

    fn without_unused_vertices(mut self) -> Self {
        let mut new_indices = vec![None; self.vertices.len()];
        let mut vertices = Vec::with_capacity(self.vertices.len());
        for vertex in self.faces.iter_mut().flatten() {
            let old = *vertex;
            *vertex = *new_indices[old].get_or_insert_with(|| {
                vertices.push(self.vertices[old]);
                vertices.len() - 1
            });
        }
        Self { vertices, faces: self.faces }
    }
}

/// Each edge of a face, as the vertices that it runs from and to.
pub(super) fn edges(face: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..face.len()).map(|index| [face[index], *face.get(index + 1).unwrap_or(&face[0])])
}

/// The edges that no other edge runs back along: the rim of an open surface.
pub(super) fn rim(edges: &mut [[usize; 2]]) -> impl Iterator<Item = [usize; 2]> {
    edges.sort_unstable();
    let edges = &*edges;
    edges.iter().copied().filter(move |&[from, to]| edges.binary_search(&[to, from]).is_err())
}

/// The faces that close the holes among `edges`. There is one, unless the plane only grazes the solid.
fn closing_faces(mut edges: Vec<[usize; 2]>) -> Vec<Vec<usize>> {
    let (mut open, mut faces) = (rim(&mut edges).collect::<Vec<_>>(), Vec::new());
    while let Some([mut next, first]) = open.pop() {
        let mut face = Vec::with_capacity(open.len() + 1);
        face.push(first);
        while next != first {
            face.push(next);
            let Some(index) = open.iter().position(|edge| edge[1] == next) else { break };
            next = open.swap_remove(index)[0];
        }
        if face.len() >= 3 {
            faces.push(face);
        }
    }
    faces
}
