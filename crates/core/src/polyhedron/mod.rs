//! Convex polyhedra: the one shape that arenas are built from, for both collision and drawing.

mod clip;
mod hull;
mod slices;

use crate::math::{Vec3, direction};

#[derive(Debug, Clone, PartialEq)]
pub struct Polyhedron {
    pub vertices: Vec<Vec3>,
    /// Each face's vertex indices, anticlockwise seen from outside.
    pub faces: Vec<Vec<usize>>,
}

/// The plane that a face lies in.
#[derive(Debug, Clone, Copy)]
pub struct Plane {
    /// The outward unit normal.
    pub normal: Vec3,
    offset: f64,
}

impl Plane {
    /// `normal` is a unit vector.
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(&point) }
    }

    /// Positive outside, and negative inside.
    #[inline]
    pub fn signed_distance(&self, point: Vec3) -> f64 {
        self.normal.dot(&point) - self.offset
    }
}

impl Polyhedron {
    /// The solid between two convex polygons with equally many vertices, in either winding.
    ///
    /// Face 0 is `first`, face 1 is `second`, and face `2 + i` joins their edges from vertex `i` to the next.
    pub fn loft(first: &[Vec3], second: &[Vec3]) -> Self {
        let corners = first.len();
        let mut faces = vec![(0..corners).collect(), (corners..2 * corners).collect()];
        faces.extend((0..corners).map(|i| {
            let next = (i + 1) % corners;
            vec![i, next, corners + next, corners + i]
        }));
        Self { vertices: [first, second].concat(), faces }.wound_outward()
    }

    /// A box centred on the origin.
    pub fn cuboid(size: Vec3) -> Self {
        let outline = |y: f64| {
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(x, z)| Vec3::new(x, y, z).component_mul(&size) / 2.0)
        };
        Self::loft(&outline(-1.0), &outline(1.0))
    }

    /// Applies `transform` to every vertex, and corrects the winding if that mirrors it.
    #[must_use]
    pub fn transformed(&self, transform: impl Fn(Vec3) -> Vec3) -> Self {
        Self { vertices: self.vertices.iter().copied().map(transform).collect(), faces: self.faces.clone() }
            .wound_outward()
    }

    /// The plane of each face.
    pub fn planes(&self) -> Vec<Plane> {
        self.faces.iter().map(|face| Plane::through(self.vertices[face[0]], self.face_normal(face))).collect()
    }

    /// The mean of the vertices, which is inside the solid.
    pub fn center(&self) -> Vec3 {
        self.vertices.iter().sum::<Vec3>() / self.vertices.len() as f64
    }

    pub fn volume(&self) -> f64 {
        let center = self.center();
        let cone = |face: &Vec<usize>| -> f64 {
            let corner = |index: usize| self.vertices[index] - center;
            face.windows(2).map(|pair| corner(face[0]).dot(&corner(pair[0]).cross(&corner(pair[1])))).sum()
        };
        self.faces.iter().map(cone).sum::<f64>() / 6.0
    }

    /// The minimum and maximum of its axis-aligned bounding box.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let empty = (Vec3::repeat(f64::INFINITY), Vec3::repeat(f64::NEG_INFINITY));
        self.vertices.iter().fold(empty, |(min, max), vertex| (min.inf(vertex), max.sup(vertex)))
    }

    /// The unit normal of the face with these vertex indices.
    pub fn face_normal(&self, face: &[usize]) -> Vec3 {
        let from_first = |index: usize| self.vertices[index] - self.vertices[face[0]];
        let area: Vec3 = face.windows(2).map(|pair| from_first(pair[0]).cross(&from_first(pair[1]))).sum();
        direction(area / area.amax()).unwrap_or(Vec3::y())
    }

    fn wound_outward(mut self) -> Self {
        let center = self.center();
        for index in 0..self.faces.len() {
            let face = &self.faces[index];
            if self.face_normal(face).dot(&(self.vertices[face[0]] - center)) < 0.0 {
                self.faces[index].reverse();
            }
        }
        self
    }
}
