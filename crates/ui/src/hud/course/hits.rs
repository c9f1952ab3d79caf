//! Hit feedback on a course: floating damage numbers, and the practice range's log of hits.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_analysis::kills::KillKind;
use systemflare_core::math::{UP, inverse_lerp};
use systemflare_course::CourseRun;

use crate::hud::Hud;
use crate::theme::{MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{shadowed_text, slanted_rect};

/// Seconds at which a damage number starts to fade, and is gone.
const FADE: [f64; 2] = [1.6, 2.2];

/// The newest hit's speed and damage, above its victim.
pub(super) fn draw_damage_number(painter: &Painter, run: &CourseRun, hud: &Hud) {
    let Some(hit) = run.recent_hits().first().filter(|hit| hit.age < FADE[1]) else { return };
    let Some(at) = hud.project(painter, hit.position + UP * 1.2) else { return };
    let (at, mut painter) = (at - vec2(0.0, 34.0 + 14.0 * hit.age as f32), painter.clone());
    painter.set_opacity(inverse_lerp(hit.age, FADE[1], FADE[0]) as f32);
    painter.add(slanted_rect(Rect::from_center_size(at, vec2(132.0, 48.0)), PANEL));
    let (speed, color) = (format!("{:.0} AU/s", hit.speed), hud.palette().speed_color(hit.speed, hud.tuning()));
    shadowed_text(&painter, at - vec2(0.0, 9.0), Align2::CENTER_CENTER, &speed, display_font(22.0), color);
    let damage = format!("{:.0} DAMAGE", hit.damage);
    painter.text(at + vec2(0.0, 13.0), Align2::CENTER_CENTER, damage, display_font(15.0), WHITE);
}

/// A table of the recent hits.
pub(super) fn draw_hit_log(painter: &Painter, run: &CourseRun, hud: &Hud) {
    let row = |index: usize, cells: [String; 3], font: egui::FontId, color| {
        let corner = painter.clip_rect().right_top() + vec2(-272.0, 28.0 + 27.0 * index as f32);
        let rect = Rect::from_min_size(corner, vec2(244.0, 23.0));
        painter.add(slanted_rect(rect, PANEL));
        for (cell, x) in cells.into_iter().zip([48.0, 130.0, 200.0]) {
            painter.text(rect.left_center() + vec2(x, 0.0), Align2::CENTER_CENTER, cell, font.clone(), color);
        }
    };
    row(0, ["LAST HITS", "AU/s", "DAMAGE"].map(str::to_owned), body_font(12.0), MUTED);
    for (index, hit) in run.recent_hits().iter().enumerate() {
        let kind = KillKind::from(hit.kind).label().to_owned();
        let cells = [kind, format!("{:.0}", hit.speed), format!("{:.0}", hit.damage)];
        row(index + 1, cells, display_font(15.0), hud.palette().speed_color(hit.speed, hud.tuning()));
    }
}
