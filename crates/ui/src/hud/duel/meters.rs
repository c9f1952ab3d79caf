//! The meter under the score: the time left in a round's opening shields, or how much of the flare speed keeps off.

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_sim::Duel;

use super::messages::STAKES_SECONDS;
use crate::hud::compact::{SMALL_TEXT, full_or_compact};
use crate::hud::{Hud, match_status};
use crate::theme::{INK, WHITE, display_font};
use crate::widgets::{gauge, slanted_rect};

pub(in crate::hud) fn draw(painter: &Painter, duel: Duel, hud: &Hud) {
    if hud.show_scores {
        return;
    }
    let (burn, palette) = (duel.burn_rate(hud.player, hud.tuning()), hud.palette());
    if burn > 0.0 {
        let shelter = inverse_lerp(hud.player.speed(), 0.0, hud.tuning().speeds().high);
        let color = palette.throw.lerp_to_gamma(palette.go, shelter as f32);
        draw_meter(painter, ["SPEED COOLS YOU", &format!("-{burn:.0} HEALTH/s")], shelter, color);
    } else if let Some(left) = duel.shield_left(hud.tuning()).filter(|_| duel.clock.seconds() >= STAKES_SECONDS) {
        let share = left.seconds() / hud.tuning().duel.shield.seconds();
        draw_meter(painter, ["GET FAST", &format!("SHIELDS DROP IN {}", left.seconds().ceil())], share, palette.go);
    }
}

fn draw_meter(painter: &Painter, [label, value]: [&str; 2], fraction: f64, color: Color32) {
    let (scale, size) = full_or_compact(painter, (1.0, 17.0), (0.8, SMALL_TEXT + 1.0));
    let top = match_status::rect(painter).center_bottom() + vec2(-8.0, 26.0);
    let panel = Align2::CENTER_TOP.anchor_size(top, vec2(360.0, 42.0) * scale);
    let inside = panel.shrink2(vec2(16.0, 14.0) * scale);
    painter.add(slanted_rect(panel, INK));
    painter.text(inside.left_top(), Align2::LEFT_CENTER, label, display_font(size), WHITE);
    painter.text(inside.right_top(), Align2::RIGHT_CENTER, value, display_font(size), color);
    let bar = Rect::from_min_size(inside.left_bottom() - vec2(3.0, 0.0), vec2(inside.width(), 7.0 * scale));
    gauge(painter, bar, fraction, color);
}
