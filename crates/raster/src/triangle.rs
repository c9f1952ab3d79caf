//! Which pixels a triangle covers, and how much each corner counts in them.

use std::ops::Range;

use nalgebra::Vector3;

use crate::lens::{NEAR, Projected, cut_at_near_plane};

/// Something that changes evenly over the picture: its step for each column, its step for each row, and its start.
type Ramp = Vector3<f64>;

pub(crate) struct Triangle {
    /// Never empty, and within the picture.
    pub(crate) rows: Range<usize>,
    /// For each corner, a ramp that is 0 on the edge across from it. Neighbours get exactly opposite ones for the edge
    /// that they share, so that no pixel is missed or covered twice.
    edges: [Ramp; 3],
    /// Turns `edges` into weights.
    scale: f64,
}

/// How much each corner counts, over the depth. So the three add up to the nearness, which is 1 over the depth.
pub(crate) struct Weights {
    pub(crate) here: Vector3<f32>,
    pub(crate) per_column: Vector3<f32>,
    pub(crate) per_row: Vector3<f32>,
}

impl Triangle {
    /// There is none if it is seen clockwise, or lies outside a picture of this size.
    pub(crate) fn new(corners: [Projected; 3], width: usize, height: usize) -> Option<Self> {
        let all = |outside: fn(&Projected, f32) -> bool| corners.iter().all(|at| outside(at, width as f32));
        if all(|at, _| at.z < NEAR) || all(|at, _| at.x < 0.0) || all(|at, width| at.x > at.z * width) {
            return None;
        }
        let [a, b, c] = corners.map(Projected::cast::<f64>);
        let edges = [c.cross(&b), a.cross(&c), b.cross(&a)];
        let scale = Some(1.0 / a.dot(&edges[0])).filter(|scale| scale.is_finite() && *scale > 0.0)?;

        let (mut top, mut bottom) = (f32::INFINITY, f32::NEG_INFINITY);
        for (end, other) in [(0, 1), (1, 0), (1, 2), (2, 1), (2, 0), (0, 2)].map(|(a, b)| (corners[a], corners[b])) {
            if end.z.max(other.z) >= NEAR {
                let end = cut_at_near_plane(end, other);
                (top, bottom) = (top.min(end.y / end.z), bottom.max(end.y / end.z));
            }
        }
        let rows = (top + 0.49) as usize..((bottom + 0.51) as usize).min(height);
        (!rows.is_empty()).then_some(Self { rows, edges, scale })
    }

    /// The pixels of a row, among `columns`, that are inside it and beyond the near plane.
    pub(crate) fn span(&self, row: usize, columns: Range<usize>) -> Range<usize> {
        let [a, b, c] = self.edges;
        let near_plane = Ramp::z() * f64::from(1.0 / NEAR) - (a + b + c) * self.scale;
        let (mut left, mut right) = (columns.start as f64, columns.end as f64);
        for ramp in [a, b, c, near_plane] {
            let start = ramp.y * (row as f64 + 0.5) + ramp.z;
            if ramp.x > 0.0 {
                left = left.max(0.5 - start / ramp.x);
            } else if ramp.x < 0.0 {
                right = right.min(0.5 - start / ramp.x);
            } else if start < 0.0 || (start == 0.0 && ramp.y < 0.0) {
                right = 0.0;
            }
        }
        (left.min(right) as u32 as usize)..(right as u32 as usize)
    }

    pub(crate) fn weights(&self, column: usize, row: usize) -> Weights {
        let pixel = Vector3::new(column as f64 + 0.5, row as f64 + 0.5, 1.0);
        let each = |by: Vector3<f64>| Vector3::from(self.edges.map(|edge| (edge.dot(&by) * self.scale) as f32));
        Weights { here: each(pixel), per_column: each(Vector3::x()), per_row: each(Vector3::y()) }
    }
}

pub(crate) fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
