//! The stars of a challenge.

use std::f32::consts::TAU;

use egui::{Painter, Pos2, Shape, Stroke, Vec2};

use crate::theme::{AMBER, FAINT};

const ARRIVAL_SECONDS: f64 = 0.6;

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

/// A star that was won `seconds` ago, or will be. It shrinks into its place, and throws out rays.
pub(crate) fn draw_arriving_star(painter: &Painter, center: Pos2, radius: f32, seconds: f64) {
    if !(0.0..ARRIVAL_SECONDS).contains(&seconds) {
        return draw_star(painter, center, radius, seconds >= 0.0);
    }
    let left = 1.0 - (seconds / ARRIVAL_SECONDS) as f32;
    let reach = radius * (3.4 - 2.0 * left * left);
    for index in 0..10 {
        let ray = Vec2::angled(TAU * (index as f32 + 0.5) / 10.0);
        let ends = [reach - radius * left, reach].map(|distance| center + ray * distance);
        painter.line_segment(ends, (2.0, AMBER.gamma_multiply(left)));
    }
    draw_star(painter, center, radius * (1.0 + 1.4 * left.powi(4)), true);
}
