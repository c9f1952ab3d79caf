//! Darkens the podium's picture where the scores and the awards go over it.

use egui::{Mesh, Painter, Pos2, pos2};

use super::layout::{BOTTOM_BAND, PodiumLayout};
use crate::theme::INK;

/// How dark it gets.
const OPACITY: f32 = 0.62;
/// The distance over which it fades in.
const FADE: f32 = 70.0;

pub(super) fn draw(painter: &Painter, layout: PodiumLayout) {
    let screen = painter.clip_rect();
    let Some(podium) = layout.podium_range(screen) else {
        painter.rect_filled(screen, 0.0, INK.gamma_multiply(OPACITY));
        return;
    };
    let row = |y: f32| [pos2(screen.left(), y), pos2(screen.right(), y)];
    let top = screen.bottom() - BOTTOM_BAND;
    painter.add(gradient([top - FADE / 2.0, top + FADE / 2.0, screen.bottom()].map(row)));
    if layout.has_scores {
        let column = |x: f32| [pos2(x, screen.top()), pos2(x, screen.bottom())];
        painter.add(gradient([podium.max - FADE / 2.0, podium.max + FADE / 2.0, screen.right()].map(column)));
    }
}

/// Clear at the first of three parallel edges, and dark from the second to the third.
fn gradient(edges: [[Pos2; 2]; 3]) -> Mesh {
    let mut mesh = Mesh::default();
    for (edge, opacity) in edges.into_iter().zip([0.0, OPACITY, OPACITY]) {
        for corner in edge {
            mesh.colored_vertex(corner, INK.gamma_multiply(opacity));
        }
    }
    for first in 0..4 {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    mesh
}
