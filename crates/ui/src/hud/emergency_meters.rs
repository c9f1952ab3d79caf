//! The HUD's two emergency meters: recovery from a stun, and the time left below the arena's lowest floor.

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_core::Ticks;

use super::compact::full_or_compact;
use super::{Hud, screen_edges};
use crate::theme::{CORAL, INK, WHITE, display_font};
use crate::widgets::{gauge, slanted_rect};

/// Seconds below the floor before the timer shows, so that a swing that only dips raises no alarm.
const BELOW_FLOOR_GRACE: f64 = 0.4;

pub(super) fn draw_below_floor_timer(painter: &Painter, hud: &Hud) {
    let limit = hud.tuning().match_.underside.seconds();
    let is_urgent = |left: &Ticks| left.seconds() < limit - BELOW_FLOOR_GRACE;
    let Some(left) = hud.player.time_to_climb(hud.tuning()).filter(is_urgent) else { return };
    let color = if hud.player.is_standing() { CORAL } else { WHITE };
    let rise = full_or_compact(painter, 125.0, 90.0);
    let panel = Rect::from_center_size(painter.clip_rect().center() - vec2(0.0, rise), vec2(260.0, 74.0));
    painter.add(slanted_rect(panel, INK));
    painter.text(panel.center() - vec2(0.0, 22.0), Align2::CENTER_CENTER, "GET BACK UP", display_font(18.0), WHITE);
    let seconds = format!("{:.1}", left.seconds());
    painter.text(panel.center() + vec2(0.0, 6.0), Align2::CENTER_CENTER, seconds, display_font(36.0), color);
    let bar = Rect::from_center_size(panel.center() + vec2(-5.0, 29.0), vec2(220.0, 5.0));
    gauge(painter, bar, left.seconds() / limit, color);
}

/// A meter that pulses with each heartbeat. It is grey, as the whole picture is during a stun.
pub(super) fn draw_stun_meter(painter: &Painter, hud: &Hud, progress: f64) {
    screen_edges::draw_in_stun(painter, hud);
    let pulse = (1.0 - (progress * f64::from(hud.tuning().stun.heartbeats)).fract()).powi(3) as f32;
    let center = hud.bottom_anchor(painter) - vec2(0.0, full_or_compact(painter, 170.0, 44.0));
    let meter = Rect::from_center_size(center, vec2(300.0, 12.0 + 7.0 * pulse));
    let backing = Rect::from_center_size(meter.center() - vec2(0.0, 13.0), vec2(340.0, 66.0));
    let filled = meter.with_max_x(meter.left() + 2.0 + 298.0 * progress as f32);
    painter.add(slanted_rect(backing, Color32::from_black_alpha(190)));
    painter.add(slanted_rect(meter, Color32::from_gray(60)));
    painter.add(slanted_rect(filled, Color32::from_gray(200 + (55.0 * pulse) as u8)));
    painter.text(
        meter.center() - vec2(0.0, 28.0),
        Align2::CENTER_CENTER,
        "STABILISING",
        display_font(18.0),
        Color32::WHITE,
    );
}
