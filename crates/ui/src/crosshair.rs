//! The crosshair: a dot, a diamond when the hook would catch, and the flare of lethal speed.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

use crate::Hud;
use crate::theme::{AMBER, CYAN, INK, WHITE};

pub(crate) fn paint(painter: &Painter, hud: &Hud) {
    let center = painter.clip_rect().center();
    let roped = hud.player.body().anchor().is_some();
    let catches = roped || hud.hook_in_range;
    painter.circle(center, 2.2, if catches { CYAN } else { WHITE }, Stroke::new(1.2, INK.gamma_multiply(0.75)));

    for quarter in 0..4 {
        let angle = quarter as f32 * FRAC_PI_2;
        if catches {
            let reach = if roped { 8.0 } else { 12.0 };
            let corner = |turn: f32| center + Vec2::angled(angle + turn) * reach;
            let side = if roped { 0.5 } else { 0.27 };
            let tip = corner(0.0);
            outlined(
                painter,
                vec![tip.lerp(corner(-FRAC_PI_2), side), tip, tip.lerp(corner(FRAC_PI_2), side)],
                1.8,
                CYAN,
            );
        }
        let flare = hud.cues.flare as f32;
        if flare > 0.0 {
            let on_arc =
                |step: i8| center + Vec2::angled(angle + FRAC_PI_4 + f32::from(step) * 0.085) * (15.0 + 19.0 * flare);
            outlined(painter, (-4..=4).map(on_arc).collect(), 2.6, AMBER);
        }
    }
}

/// A line with a dark edge, which reads on sky and on slate alike.
fn outlined(painter: &Painter, points: Vec<Pos2>, width: f32, color: Color32) {
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.2, INK.gamma_multiply(0.65))));
    painter.add(Shape::line(points, Stroke::new(width, color)));
}
