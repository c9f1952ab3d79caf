//! What is behind and round the rows: the slanted panel, the logo, and the pages that are only to be read.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use crate::theme::{AMBER, CORAL, CYAN, INK, MUTED, WHITE, body, display, slanted_rect, wrapped_text};

/// The panel leans less than the type does, since it is so tall.
const LEAN: f32 = 0.12;

/// A dark panel from the left of the screen, which is at least `width` wide at every height.
pub(super) fn paint_panel(painter: &Painter, width: f32) {
    let screen = painter.clip_rect();
    let edge = |offset: f32| {
        [pos2(width + offset + screen.height() * LEAN, -1.0), pos2(width + offset, screen.bottom() + 1.0)]
    };
    let mut mesh = Mesh::default();
    for (point, opacity) in
        [screen.left_top(), screen.left_bottom()].into_iter().chain(edge(0.0)).zip([0.97, 0.97, 0.84, 0.84])
    {
        mesh.colored_vertex(point, INK.gamma_multiply(opacity));
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
    painter.line_segment(edge(0.0), Stroke::new(2.5, CYAN));
    painter.line_segment(edge(11.0), Stroke::new(7.0, INK.gamma_multiply(0.55)));
}

/// The name, beside a sun that is throwing off a flare. `at` is the left end of its baseline.
pub(super) fn paint_logo(painter: &Painter, at: Pos2) {
    let sun = at + vec2(290.0, -122.0);
    // The tongues lean one way and grow toward the top right, so that the sun seems to spin.
    for tongue in 0..12 {
        let angle = TAU * tongue as f32 / 12.0;
        let reach = 37.0 + 11.0 * (angle + TAU / 8.0).cos();
        let corner = |turn: f32, radius: f32| sun + Vec2::angled(angle + turn) * radius;
        let corners = vec![corner(-0.3, 19.0), corner(0.42, reach), corner(0.3, 19.0)];
        painter.add(Shape::convex_polygon(corners, if tongue % 2 == 0 { CORAL } else { AMBER }, Stroke::NONE));
    }
    painter.circle(sun, 18.0, AMBER, Stroke::new(3.0, INK));
    painter.text(at + vec2(14.0, -80.0), Align2::LEFT_BOTTOM, "SYSTEM", display(58.0), WHITE);
    painter.text(at + vec2(-4.0, 24.0), Align2::LEFT_BOTTOM, "FLARE", display(112.0), AMBER);
    for (index, color) in [WHITE, CYAN, CORAL].into_iter().enumerate() {
        painter
            .add(slanted_rect(Rect::from_min_size(at + vec2(14.0 * index as f32 - 2.0, 12.0), vec2(9.0, 12.0)), color));
    }
    painter.text(at + vec2(48.0, 18.0), Align2::LEFT_CENTER, "SPEED IS THE WEAPON", body(17.0), MUTED);
}

const CREDITS: [(&str, &str); 4] = [
    ("THE GAME", "By the SystemFlare contributors. Free software, under the MIT or the Apache 2.0 licence."),
    ("ART, SOUND AND MUSIC", "Every shape, sound and note is made by the game's own code."),
    ("TYPEFACE", "Chakra Petch, by the Chakra Petch Project Authors, under the SIL Open Font License."),
    ("BUILT WITH", "Rust, wgpu, winit, egui, Rapier, nalgebra, rodio and gilrs, and the crates that they stand on."),
];

pub(super) fn paint_credits(painter: &Painter, room: Rect) {
    let (mut at, gap) = (room.min + vec2(4.0, 0.0), (room.height() / 4.0 - 62.0).clamp(8.0, 30.0));
    for (heading, text) in CREDITS {
        painter.text(at, Align2::LEFT_TOP, heading, display(18.0), CYAN);
        at.y = wrapped_text(painter, at + vec2(0.0, 22.0), text, body(17.0), WHITE, room.width()).bottom() + gap;
    }
}

/// One figure from a match, large, over its name.
pub(super) fn paint_tile(painter: &Painter, at: Pos2, figure: &str, name: &str, color: Color32) {
    painter.text(at, Align2::LEFT_BOTTOM, figure, display(36.0), color);
    painter.text(at + vec2(0.0, -2.0), Align2::LEFT_TOP, name, body(12.0), MUTED);
}
