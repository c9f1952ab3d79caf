//! The stars of a challenge.

use std::f32::consts::TAU;

use egui::{Painter, Pos2, Shape, Stroke, Vec2};

use crate::theme::{AMBER, FAINT};

/// Filled if it is won, and otherwise an outline, so that colour is never the only cue.
pub(crate) fn draw_star(painter: &Painter, center: Pos2, radius: f32, is_won: bool) {
    let corner = |index: usize| {
        let length = if index.is_multiple_of(2) { radius } else { radius * 0.46 };
        center + Vec2::angled(TAU * (index as f32 / 10.0 - 0.25)) * length
    };
    if is_won {
        // A star is not convex, so it is filled with a kite for each point.
        for tip in (0..10).step_by(2) {
            let kite = vec![center, corner(tip + 9), corner(tip), corner(tip + 1)];
            painter.add(Shape::convex_polygon(kite, AMBER, Stroke::NONE));
        }
        painter.circle_filled(center, radius * 0.46, AMBER);
    }
    let stroke = Stroke::new((radius * 0.13).max(1.2), if is_won { AMBER } else { FAINT });
    painter.add(Shape::closed_line((0..10).map(corner).collect(), stroke));
}
