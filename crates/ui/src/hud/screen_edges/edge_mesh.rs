//! A mesh with a colour at each vertex, for the gradients that egui's shapes lack.

use egui::{Color32, Mesh, Painter, Pos2};

pub(super) type Vertex = (Pos2, Color32);

pub(super) struct EdgeMesh {
    mesh: Mesh,
    /// The size of a pixel, over which a line's sides fade.
    pixel: f32,
}

impl EdgeMesh {
    pub(super) fn new(painter: &Painter) -> Self {
        Self { mesh: Mesh::default(), pixel: 1.0 / painter.pixels_per_point() }
    }

    pub(super) fn triangle(&mut self, corners: [Vertex; 3]) {
        let first = self.add_vertices(&corners);
        self.mesh.add_triangle(first, first + 1, first + 2);
    }

    pub(super) fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.add_vertices(&corners);
        self.add_quad([0, 1, 2, 3].map(|index| first + index));
    }

    /// An antialiased line, with a half-width at each end.
    pub(super) fn tapered_line(&mut self, ends: [Vertex; 2], half_widths: [f32; 2]) {
        let across = (ends[1].0 - ends[0].0).normalized().rot90();
        let [from, to] = [0, 1].map(|end| {
            let ((at, color), solid) = (ends[end], (half_widths[end] - self.pixel / 2.0).max(0.0));
            let (inner, outer) = (across * solid, across * (solid + self.pixel));
            let clear = Color32::TRANSPARENT;
            self.add_vertices(&[(at - outer, clear), (at - inner, color), (at + inner, color), (at + outer, clear)])
        });
        for strip in 0..3 {
            self.add_quad([from + strip, from + strip + 1, to + strip + 1, to + strip]);
        }
    }

    pub(super) fn paint(self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(self.mesh);
        }
    }

    /// Returns the first one's index.
    fn add_vertices(&mut self, vertices: &[Vertex]) -> u32 {
        let first = self.mesh.vertices.len() as u32;
        for &(position, color) in vertices {
            self.mesh.colored_vertex(position, color);
        }
        first
    }

    fn add_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.mesh.indices.extend([a, b, c, a, c, d]);
    }
}
