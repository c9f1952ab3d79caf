//! The awards of a match: a row of cards along the bottom of the screen, which appear one by one.

use egui::{Align2, Painter, Rangef, Rect, pos2, vec2};
use systemflare_analysis::awards::{Award, shortlist};
use systemflare_core::math::smoothstep;

use super::layout::{BOTTOM_BAND, MARGIN};
use crate::hud::Hud;
use crate::theme::{INK, MUTED, WHITE, body_font, display_font};
use crate::widgets::{slanted_rect, truncated_text};

/// Seconds from the podium's start to the first card, from one card to the next, and for a card to slide in.
const FIRST_SECONDS: f64 = 2.0;
const INTERVAL: f64 = 0.55;
const ENTRANCE: f64 = 0.2;
const WIDTHS: Rangef = Rangef { min: 170.0, max: 250.0 };
const HEIGHT: f32 = 66.0;
const GAP: f32 = 8.0;

/// How many cards have started to appear, `age` seconds into the podium.
pub(super) fn shown_count(age: f64) -> usize {
    ((age - FIRST_SECONDS) / INTERVAL + 1.0).max(0.0) as usize
}

/// Centred in `range`. If they do not all fit, the viewer's own stays.
pub(super) fn draw(painter: &Painter, hud: &Hud, awards: &[Award], age: f64, range: Rangef) {
    let room = range.span() - 2.0 * MARGIN;
    let awards = shortlist(awards, hud.local_player, (room / WIDTHS.min) as usize);
    let width = (room / awards.len().max(1) as f32).min(WIDTHS.max);
    let left = range.center() - width * awards.len() as f32 / 2.0;
    for (index, award) in awards.iter().enumerate().take(shown_count(age)) {
        let entered = smoothstep(age - FIRST_SECONDS - INTERVAL * index as f64, 0.0, ENTRANCE) as f32;
        let top = painter.clip_rect().bottom() - BOTTOM_BAND + 28.0 * (1.0 - entered);
        let card = Rect::from_min_size(pos2(left + width * index as f32 + GAP / 2.0, top), vec2(width - GAP, HEIGHT));
        let mut painter = painter.clone();
        painter.set_opacity(entered);
        draw_card(&painter, card, award, hud);
    }
}

fn draw_card(painter: &Painter, card: Rect, award: &Award, hud: &Hud) {
    let is_own = hud.local_player == Some(award.player);
    let (fill, colors) = if is_own { (hud.palette().go, [INK; 3]) } else { (INK, [hud.palette().throw, WHITE, MUTED]) };
    painter.add(slanted_rect(card, fill));
    painter.add(slanted_rect(card.with_max_x(card.left() + 6.0), hud.player_accent(award.player)));
    let lines = [
        (award.kind.title(), display_font(14.0), vec2(22.0, 13.0)),
        (hud.player_name(award.player), display_font(21.0), vec2(18.0, 33.0)),
        (&award.describe(), body_font(13.0), vec2(15.0, 53.0)),
    ];
    for ((text, font, offset), color) in lines.into_iter().zip(colors) {
        truncated_text(painter, (card.min + offset, Align2::LEFT_CENTER), text, font, color, card.width() - 28.0);
    }
}
