//! Triangle rasterisation with edge functions in 2D homogeneous coordinates, which needs no clipping of polygons.

use std::ops::Range;

use nalgebra::Vector3;

use crate::projection::{Homogeneous, NEAR_PLANE, clip_to_near_plane};

/// A linear function of the pixel: `x * column + y * row + z`.
type EdgeFunction = Vector3<f64>;

pub(crate) struct Triangle {
    /// Never empty, and within the framebuffer.
    pub(crate) rows: Range<usize>,
    /// For each vertex, a function that is 0 on the opposite edge. Neighbours get exactly opposite ones for the edge
    /// that they share, so no pixel is missed or covered twice.
    edges: [EdgeFunction; 3],
    /// Turns `edges` into [`Barycentrics`].
    scale: f64,
}

/// Barycentric weights divided by depth, with their screen-space derivatives. The three add up to 1 / depth.
pub(crate) struct Barycentrics {
    pub(crate) at_pixel: Vector3<f32>,
    pub(crate) per_column: Vector3<f32>,
    pub(crate) per_row: Vector3<f32>,
}

impl Triangle {
    /// `None` if it is back-facing (clockwise), or outside a framebuffer of this size.
    pub(crate) fn new(vertices: [Homogeneous; 3], width: usize, height: usize) -> Option<Self> {
        let all = |outside: fn(&Homogeneous, f32) -> bool| vertices.iter().all(|at| outside(at, width as f32));
        if all(|at, _| at.z < NEAR_PLANE) || all(|at, _| at.x < 0.0) || all(|at, width| at.x > at.z * width) {
            return None;
        }
        let [a, b, c] = vertices.map(Homogeneous::cast::<f64>);
        let edges = [c.cross(&b), a.cross(&c), b.cross(&a)];
        let scale = Some(1.0 / a.dot(&edges[0])).filter(|scale| scale.is_finite() && *scale > 0.0)?;

        let (mut top, mut bottom) = (f32::INFINITY, f32::NEG_INFINITY);
        for (end, other) in [(0, 1), (1, 0), (1, 2), (2, 1), (2, 0), (0, 2)].map(|(a, b)| (vertices[a], vertices[b])) {
            if end.z.max(other.z) >= NEAR_PLANE {
                let end = clip_to_near_plane(end, other);
                (top, bottom) = (top.min(end.y / end.z), bottom.max(end.y / end.z));
            }
        }
        // The rows whose centres it spans, widened a little against rounding.
        let rows = (top + 0.49) as usize..((bottom + 0.51) as usize).min(height);
        (!rows.is_empty()).then_some(Self { rows, edges, scale })
    }

    /// The pixels of a row, among `columns`, that are inside it and beyond the near plane.
    pub(crate) fn span(&self, row: usize, columns: Range<usize>) -> Range<usize> {
        let [a, b, c] = self.edges;
        let near_plane = EdgeFunction::z() * f64::from(1.0 / NEAR_PLANE) - (a + b + c) * self.scale;
        let (mut left, mut right) = (columns.start as f64, columns.end as f64);
        for edge in [a, b, c, near_plane] {
            let start = edge.y * (row as f64 + 0.5) + edge.z;
            if edge.x > 0.0 {
                left = left.max(0.5 - start / edge.x);
            } else if edge.x < 0.0 {
                right = right.min(0.5 - start / edge.x);
            } else if start < 0.0 || (start == 0.0 && edge.y < 0.0) {
                right = 0.0;
            }
        }
        (left.min(right) as u32 as usize)..(right as u32 as usize)
    }

    pub(crate) fn weights(&self, column: usize, row: usize) -> Barycentrics {
        let pixel = Vector3::new(column as f64 + 0.5, row as f64 + 0.5, 1.0);
        let each = |by: Vector3<f64>| Vector3::from(self.edges.map(|edge| (edge.dot(&by) * self.scale) as f32));
        Barycentrics { at_pixel: each(pixel), per_column: each(Vector3::x()), per_row: each(Vector3::y()) }
    }
}

pub(crate) fn intersect(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
