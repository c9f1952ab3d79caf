//! Time trial medals: their icons, and the table of the time that each needs.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use systemflare_core::Ticks;
use systemflare_course::{Medal, Par};

use super::shapes::slanted_rect;
use crate::format::stopwatch;
use crate::theme::{FAINT, INK, MUTED, display_font};

pub(crate) const MEDAL_ROW_HEIGHT: f32 = 27.0;

/// The medal's name and colour.
pub(crate) fn medal_style(medal: Medal) -> (&'static str, Color32) {
    match medal {
        Medal::Bronze => ("BRONZE", Color32::from_rgb(0xD0, 0x84, 0x52)),
        Medal::Silver => ("SILVER", Color32::from_rgb(0xD2, 0xDA, 0xEC)),
        Medal::Gold => ("GOLD", Color32::from_rgb(0xFF, 0xD0, 0x48)),
        Medal::Flare => ("FLARE", Color32::from_rgb(0xFF, 0x74, 0x50)),
    }
}

/// A ring for none, a disc with a bar for each rank, or a sun for the best, so that colour is never the only cue.
pub(crate) fn draw_medal(painter: &Painter, center: Pos2, radius: f32, medal: Option<Medal>) {
    let Some(medal) = medal else {
        painter.circle_stroke(center, radius * 0.75, Stroke::new(1.5, FAINT));
        return;
    };
    let color = medal_style(medal).1;
    if medal == Medal::Flare {
        for ray in 0..10 {
            let corner =
                |turn: f32, length: f32| center + Vec2::angled(TAU * ray as f32 / 10.0 + turn) * radius * length;
            let corners = vec![corner(-0.35, 0.7), corner(0.35, 1.3), corner(0.35, 0.7)];
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        }
        painter.circle(center, radius * 0.62, medal_style(Medal::Gold).1, Stroke::new(radius * 0.14, INK));
        return;
    }
    painter.circle(center, radius, color, Stroke::new(radius * 0.12, INK));
    let bars = medal as usize + 1;
    for bar in 0..bars {
        let offset = vec2((bar as f32 - (bars - 1) as f32 / 2.0) * radius * 0.4, 0.0);
        painter.add(slanted_rect(Rect::from_center_size(center + offset, vec2(radius * 0.22, radius * 0.95)), INK));
    }
}

/// A row for each medal, with its time on a course with this `par`. Those that `time` has earned are in colour.
pub(crate) fn draw_medal_times(painter: &Painter, area: Rect, par: Par, time: Option<Ticks>) {
    for (index, medal) in Medal::ALL.into_iter().enumerate() {
        let left = area.left_top() + vec2(0.0, MEDAL_ROW_HEIGHT * (index as f32 + 0.5));
        let (name, color) = medal_style(medal);
        let color = if time.is_some_and(|time| time <= medal.time(par)) { color } else { MUTED };
        draw_medal(painter, left + vec2(11.0, 0.0), 9.5, Some(medal));
        painter.text(left + vec2(32.0, 0.0), Align2::LEFT_CENTER, name, display_font(16.0), color);
        let right = pos2(area.right(), left.y);
        painter.text(right, Align2::RIGHT_CENTER, stopwatch(medal.time(par)), display_font(16.0), color);
    }
}
