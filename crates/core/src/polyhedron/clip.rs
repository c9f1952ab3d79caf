//! Sutherland-Hodgman clipping of a polyhedron by a plane, with vertices shared between faces.

use super::{Plane, Polyhedron};

/// A vertex this near to a plane, in AU, is on it. So corners written to six decimal places are not split in two.
const ON_PLANE: f64 = 4e-6;

impl Polyhedron {
    /// The part behind `plane`, closed with a new face. `None` if nothing is left.
    pub fn clipped(mut self, plane: &Plane) -> Option<Self> {
        if self.vertices.iter().all(|vertex| plane.signed_distance(*vertex) <= ON_PLANE) {
            return Some(self);
        }
        let snapped = |height: f64| if height.abs() <= ON_PLANE { 0.0 } else { height };
        let mut heights: Vec<f64> = self.vertices.iter().map(|it| snapped(plane.signed_distance(*it))).collect();
        self.faces.retain(|face| face.iter().any(|&vertex| heights[vertex] < 0.0));

        // Each edge that is cut, as its inner and outer ends, and the vertex that the cut made.
        let mut cuts: Vec<([usize; 2], usize)> = Vec::new();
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
    face.iter().zip(face.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The edges that no other edge runs back along: the rim of an open surface.
pub(super) fn rim(mut edges: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
    edges.sort_unstable();
    edges.iter().copied().filter(|&[from, to]| edges.binary_search(&[to, from]).is_err()).collect()
}

/// The faces that close the holes among `edges`. There is one, unless the plane only grazes the solid.
fn closing_faces(edges: Vec<[usize; 2]>) -> Vec<Vec<usize>> {
    let (mut open, mut faces) = (rim(edges), Vec::new());
    while let Some([mut next, first]) = open.pop() {
        let mut face = vec![first];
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
