//! Cuts a polyhedron into parallel slices, so that none of its faces keeps more than four corners.

use super::{Plane, Polyhedron};
use crate::Vec3;

/// A slice thinner than this, in AU, is left out.
const MIN_THICKNESS: f64 = 1e-3;

impl Polyhedron {
    /// Convex pieces that fill it, among which each of its faces is shared out in parts of at most four corners.
    pub fn slices(&self) -> Vec<Self> {
        if self.faces.iter().all(|face| face.len() <= 4) {
            vec![self.clone()]
        } else if self.is_loft() {
            self.loft_slices()
        } else {
            self.slices_at_vertices()
        }
    }

    /// Whether its faces are laid out as [`Self::loft`] does it.
    fn is_loft(&self) -> bool {
        let corners = self.vertices.len() / 2;
        let is_side = |(index, face): (usize, &Vec<usize>)| {
            let next = (index + 1) % corners;
            face.len() == 4 && [index, next, corners + next, corners + index].iter().all(|at| face.contains(at))
        };
        self.faces.len() == corners + 2 && self.faces[2..].iter().enumerate().all(is_side)
    }

    fn loft_slices(&self) -> Vec<Self> {
        let (first, second) = self.vertices.split_at(self.vertices.len() / 2);
        let last = first.len() - 1;
        let slice = |outline: &[Vec3], index: usize| {
            let mut corners = vec![index, index + 1, last - index - 1, last - index];
            // An odd outline ends in a triangle.
            corners.dedup();
            corners.into_iter().map(|corner| outline[corner]).collect::<Vec<_>>()
        };
        (0..last / 2).map(|index| Self::loft(&slice(first, index), &slice(second, index))).collect()
    }

    /// Cuts through every vertex, across the axis that needs the fewest cuts. Between two, a face is a trapezium.
    fn slices_at_vertices(&self) -> Vec<Self> {
        let heights_along = |axis: Vec3| {
            let mut heights: Vec<f64> = self.vertices.iter().map(|vertex| vertex.dot(&axis)).collect();
            heights.sort_by(f64::total_cmp);
            let spans = heights.windows(2).map(|pair| [pair[0], pair[1]]);
            (axis, spans.filter(|[low, high]| high - low > MIN_THICKNESS).collect::<Vec<_>>())
        };
        let large_faces = self.faces.iter().filter(|face| face.len() > 4);
        let normals: Vec<Vec3> = large_faces.map(|face| self.face_normal(face)).collect();
        let cuts_them_all = |axis: &Vec3| normals.iter().all(|normal| normal.dot(axis).abs() < 0.999);
        let (axis, spans) = ([Vec3::x(), Vec3::z(), Vec3::y()].into_iter().filter(cuts_them_all).map(heights_along))
            .min_by_key(|(_, spans)| spans.len())
            .unwrap_or_else(|| heights_along(Vec3::new(6.0, 2.0, 3.0) / 7.0));
        let slice = |[low, high]: [f64; 2]| {
            self.clone().clipped(&Plane::through(axis * high, axis))?.clipped(&Plane::through(axis * low, -axis))
        };
        spans.into_iter().filter_map(slice).collect()
    }
}
