//! The flare's meter: how much of the burn the player's speed keeps off, and what they still lose.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_sim::Duel;

use crate::hud::compact::{SMALL_TEXT, full_or_compact};
use crate::hud::{Hud, match_status};
use crate::theme::{INK, WHITE, display_font};
use crate::widgets::{gauge, slanted_rect};

/// Under the score.
pub(in crate::hud) fn draw(painter: &Painter, duel: Duel, hud: &Hud) {
    let burn = duel.burn_rate(hud.player, hud.tuning());
    if burn == 0.0 || hud.show_scores {
        return;
    }
    let shelter = inverse_lerp(hud.player.speed(), 0.0, hud.tuning().speeds().high);
    let (scale, size) = full_or_compact(painter, (1.0, 17.0), (0.8, SMALL_TEXT + 1.0));
    let top = match_status::rect(painter).center_bottom() + vec2(-8.0, 26.0);
    let panel = Align2::CENTER_TOP.anchor_size(top, vec2(360.0, 42.0) * scale);
    let inside = panel.shrink2(vec2(16.0, 14.0) * scale);
    let color = hud.palette().throw.lerp_to_gamma(hud.palette().go, shelter as f32);
    painter.add(slanted_rect(panel, INK));
    painter.text(inside.left_top(), Align2::LEFT_CENTER, "SPEED SHIELDS YOU", display_font(size), WHITE);
    painter.text(inside.right_top(), Align2::RIGHT_CENTER, format!("-{burn:.0} HEALTH/s"), display_font(size), color);
    let bar = Rect::from_min_size(inside.left_bottom() - vec2(3.0, 0.0), vec2(inside.width(), 7.0 * scale));
    gauge(painter, bar, shelter, color);
}
