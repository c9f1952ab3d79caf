//! The "How to play" page: the idea of the game, the speed tiers, and each move with its control.

use egui::{Align2, Rect, vec2};
use systemflare_settings::Settings;

use super::prelude::*;
use crate::theme::{HudPalette, MUTED, VIOLET, WHITE, body_font, display_font};
use crate::widgets::{legend, slanted_rect, wrapped_text};

pub(super) fn page(MenuContext { settings, .. }: MenuContext<'_>) -> PageDesc<'_> {
    PageDesc {
        geometry: common::text_page_geometry,
        backdrop_width: Some(PagePainter::TEXT_WIDTH),
        ..PageDesc::buttons(vec![common::back()], move |canvas| decorate(canvas, settings))
    }
}

fn decorate(canvas: &PagePainter, settings: &Settings) {
    canvas.heading("HOW TO PLAY");
    let (painter, area, palette) = (canvas.painter, canvas.text_area(), HudPalette::new(settings));
    let (tiers_top, moves_top) = if area.height() > 380.0 { (52.0, 160.0) } else { (32.0, 108.0) };
    let idea = "Everything hurts by how fast it is going, you included. Get fast, then spend it.";
    painter.text(area.min + vec2(4.0, 0.0), Align2::LEFT_TOP, idea, body_font(18.0), WHITE);
    let tiers = [
        ("HARMLESS", palette.go, "Run, at Base speed. Debris this slow only staggers."),
        ("KNOCKS DOWN", VIOLET, "Dash and slide to Chained speed. You heal too."),
        ("LETHAL", palette.throw, "Swing or dive to High speed. One hit kills."),
    ];
    let width = area.width() / 3.0;
    for (index, (name, color, description)) in tiers.into_iter().enumerate() {
        let at = area.min + vec2(4.0 + width * index as f32, tiers_top);
        painter.add(slanted_rect(Rect::from_min_size(at, vec2(width - 8.0, 9.0)), color));
        painter.text(at + vec2(0.0, 12.0), Align2::LEFT_TOP, name, display_font(20.0), color);
        wrapped_text(painter, at + vec2(0.0, 37.0), description, body_font(14.0), MUTED, width - 24.0);
    }
    legend::draw_grid(painter, area.with_min_y(area.top() + moves_top), settings, canvas.device);
}
