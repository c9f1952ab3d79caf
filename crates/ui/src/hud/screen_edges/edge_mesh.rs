//! A mesh with a colour at each vertex, for the gradients that egui's shapes lack.

use egui::{Color32, Mesh, Painter, Pos2, Vec2};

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
        let [from, to] = [0, 1].map(|end| self.add_cross_section(ends[end], across, half_widths[end]));
        self.join_cross_sections(from, to);
    }

    /// An antialiased band through points that run down the screen, each with its half-width.
    pub(super) fn vertical_band(&mut self, points: impl Iterator<Item = (Pos2, f32)>, color: Color32) {
        let mut previous = None;
        for (point, half_width) in points {
            let next = self.add_cross_section((point, color), Vec2::X, half_width);
            if let Some(previous) = previous.replace(next) {
                self.join_cross_sections(previous, next);
            }
        }
    }

    pub(super) fn paint(self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(self.mesh);
        }
    }

    /// Four vertices across a line, the outer two transparent. Returns the first one's index.
    fn add_cross_section(&mut self, (at, color): Vertex, across: Vec2, half_width: f32) -> u32 {
        let (solid, clear) = ((half_width - self.pixel / 2.0).max(0.0), Color32::TRANSPARENT);
        let (inner, outer) = (across * solid, across * (solid + self.pixel));
        self.add_vertices(&[(at - outer, clear), (at - inner, color), (at + inner, color), (at + outer, clear)])
    }

    fn join_cross_sections(&mut self, from: u32, to: u32) {
        for strip in 0..3 {
            self.add_quad([from + strip, from + strip + 1, to + strip + 1, to + strip]);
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
