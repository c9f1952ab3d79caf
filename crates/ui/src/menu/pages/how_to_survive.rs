//! The "How to survive" page: each enemy with its attack and its answer, the score, and getting a friend up.

use egui::{Align2, vec2};
use systemflare_analysis::survival::enemy_label;
use systemflare_settings::Settings;
use systemflare_sim::EnemyKind;

use super::prelude::*;
use crate::hud::survival::answer;
use crate::theme::{HudPalette, MUTED, WHITE, body_font, display_font};
use crate::widgets::draw_enemy_icon;

const RULES: [&str; 2] = [
    "A kill scores more the faster you go, and the more different moves you have just killed with.",
    "Pass a downed friend at Chained speed to get them up. The match ends when all are down.",
];
const RULES_HEIGHT: f32 = 48.0;
const MAX_ROW_HEIGHT: f32 = 68.0;

pub(super) fn page(MenuContext { settings, .. }: MenuContext<'_>) -> PageDesc<'_> {
    PageDesc {
        geometry: common::text_page_geometry,
        backdrop_width: Some(PagePainter::TEXT_WIDTH),
        ..PageDesc::buttons(vec![common::back()], move |canvas| decorate(canvas, settings))
    }
}

fn decorate(canvas: &PagePainter, settings: &Settings) {
    canvas.heading("HOW TO SURVIVE");
    let (painter, area, palette) = (canvas.painter, canvas.text_area(), HudPalette::new(settings));
    let idea = "An enemy glows amber before it attacks. Dash aside as its ring closes.";
    painter.text(area.min + vec2(4.0, 0.0), Align2::LEFT_TOP, idea, body_font(18.0), WHITE);
    let height = ((area.height() - 32.0 - RULES_HEIGHT) / EnemyKind::ALL.len() as f32).min(MAX_ROW_HEIGHT);
    for (index, &kind) in EnemyKind::ALL.iter().enumerate() {
        let at = |x: f32, y: f32| area.min + vec2(x, 32.0 + height * (index as f32 + 0.5) + y);
        draw_enemy_icon(painter, at(36.0, 0.0), 0.4 * height, kind, palette.enemy);
        painter.text(at(84.0, 0.0), Align2::LEFT_CENTER, enemy_label(kind), display_font(22.0), WHITE);
        painter.text(at(226.0, -10.0), Align2::LEFT_CENTER, attack(kind), body_font(14.0), MUTED);
        let answer = answer(kind, None, Some((settings, canvas.device)));
        painter.text(at(226.0, 9.0), Align2::LEFT_CENTER, answer, body_font(16.0), palette.go);
    }
    for (index, rule) in RULES.into_iter().enumerate() {
        let at = area.min + vec2(4.0, 40.0 + height * EnemyKind::ALL.len() as f32 + 21.0 * index as f32);
        painter.text(at, Align2::LEFT_TOP, rule, body_font(15.0), WHITE);
    }
}

fn attack(kind: EnemyKind) -> &'static str {
    match kind {
        EnemyKind::Swarmer => "Comes in packs, and lunges from close by",
        EnemyKind::Thrower => "Keeps its distance, and throws crates that you can send back",
        EnemyKind::Brute => "Charges behind a shield",
        EnemyKind::Flyer => "Shows a line from high up, and fires along it",
        EnemyKind::Colossus => "A giant brute, which nothing stuns",
    }
}
