//! The HUD panels along the bottom of the screen: health, speed and dash charges, rail and catch cooldowns.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{BodyClass, SpeedTier};
use systemflare_sim::CatchWindow;

use super::Hud;
use crate::theme::{MUTED, PANEL, VIOLET, WHITE, body_font, display_font};
use crate::widgets::{gauge, slanted_rect};

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let bottom = hud.bottom_anchor(painter);
    let panel = |x: f32, size| {
        let rect = Align2::CENTER_BOTTOM.anchor_size(bottom + vec2(x, -22.0), size);
        painter.add(slanted_rect(rect, PANEL));
        rect
    };
    draw_health(painter, panel(-281.0, vec2(180.0, 44.0)), hud);
    draw_speed(painter, panel(0.0, vec2(360.0, 76.0)), hud);
    draw_cooldowns(painter, panel(275.0, vec2(180.0, 44.0)), hud);
}

fn draw_health(painter: &Painter, panel: Rect, hud: &Hud) {
    let (health, fraction) = (hud.player.health(), hud.player.health() / hud.tuning().body.health);
    let (label, color) = match (fraction, hud.player.body().body_class()) {
        _ if hud.player.is_protected() => ("SHIELDED", hud.palette().go),
        (..0.4, _) => ("MOVE TO HEAL", hud.palette().enemy),
        (_, BodyClass::Light) => ("HEALTH · LIGHT", WHITE),
        (_, BodyClass::Heavy) => ("HEALTH · HEAVY", WHITE),
        (_, BodyClass::Standard) => ("HEALTH", WHITE),
    };
    let number = format!("{:.0}", health.ceil());
    painter.text(panel.left_center() + vec2(62.0, 0.0), Align2::RIGHT_CENTER, number, display_font(28.0), color);
    painter.text(panel.min + vec2(74.0, 14.0), Align2::LEFT_CENTER, label, body_font(11.0), MUTED);
    gauge(painter, Rect::from_min_size(panel.min + vec2(72.0, 23.0), vec2(94.0, 11.0)), fraction, color);
}

fn draw_speed(painter: &Painter, panel: Rect, hud: &Hud) {
    let (speed, speeds) = (hud.player.speed(), hud.tuning().speeds());
    // Rounded down, so that the number never claims a tier before the bar does. The exceptions are a run that falls a
    // fraction short of Base, and Terminal, which is only ever approached.
    let (name, shown) = match speeds.tier(speed) {
        SpeedTier::Base => ("BASE", speed + 0.02),
        SpeedTier::Chained => ("CHAINED", speed),
        SpeedTier::High => ("HIGH: LETHAL", speed),
        SpeedTier::Terminal => ("TERMINAL", speeds.terminal),
    };
    let at = |x, y| panel.left_top() + vec2(x, y);
    let number =
        painter.text(at(88.0, 28.0), Align2::RIGHT_CENTER, shown.floor().to_string(), display_font(50.0), WHITE);
    painter.text(pos2(number.right() + 12.0, panel.top() + 17.0), Align2::LEFT_CENTER, "AU/s", body_font(11.0), MUTED);
    let color = hud.palette().speed_color(speed, hud.tuning());
    painter.text(pos2(number.right() + 9.0, panel.top() + 35.0), Align2::LEFT_CENTER, name, display_font(20.0), color);

    let bar = Rect::from_min_max(at(14.0, 55.0), at(338.0, 66.0));
    let thresholds = [0.0, speeds.base, speeds.chained, speeds.high, speeds.terminal];
    for (span, color) in thresholds.windows(2).zip([WHITE, hud.palette().go, VIOLET, hud.palette().throw]) {
        let x = |speed: f64| bar.left() + bar.width() * (speed / speeds.terminal) as f32;
        let segment = bar.with_min_x(x(span[0])).with_max_x(x(span[1]) - 3.0);
        gauge(painter, segment, inverse_lerp(speed, span[0], span[1]), color);
    }
    draw_dashes(painter, Rect::from_min_max(at(252.0, 30.0), at(343.0, 41.0)), hud);
}

fn draw_dashes(painter: &Painter, row: Rect, hud: &Hud) {
    let warning = |color: Color32| color.lerp_to_gamma(hud.palette().enemy, hud.events.dash_refused as f32);
    let (label, color) = if hud.player.is_afterburning() { ("AFTERBURNER", hud.palette().go) } else { ("DASH", MUTED) };
    painter.text(row.right_top() - vec2(0.0, 13.0), Align2::RIGHT_CENTER, label, body_font(11.0), warning(color));
    let (charges, max_charges) = (hud.player.body().dash_charges(hud.tuning()), hud.tuning().dash.charges);
    let width = row.width() / max_charges as f32;
    for index in 0..max_charges {
        let pip = Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width - 3.0, row.height()));
        let fraction = charges - f64::from(index);
        gauge(painter, pip, fraction, warning(dim_unless_full(hud.palette().go, fraction)));
    }
}

fn draw_cooldowns(painter: &Painter, panel: Rect, hud: &Hud) {
    let tuning = hud.tuning();
    let rail = inverse_lerp(hud.player.rail().reload().seconds(), tuning.rail.reload.seconds(), 0.0);
    let catch = match hud.player.catch_window() {
        CatchWindow::Missed(left) => inverse_lerp(left.seconds(), tuning.catch.miss.seconds(), 0.0),
        CatchWindow::Ready | CatchWindow::Open { .. } => 1.0,
    };
    let cooldown = |x: f32, label, fraction, color| {
        painter.text(panel.min + vec2(x + 2.0, 14.0), Align2::LEFT_CENTER, label, body_font(11.0), MUTED);
        let bar = Rect::from_min_size(panel.min + vec2(x, 23.0), vec2(70.0, 11.0));
        gauge(painter, bar, fraction, dim_unless_full(color, fraction));
    };
    cooldown(16.0, "RAIL", rail, hud.palette().throw);
    cooldown(94.0, "CATCH", catch, hud.palette().go);
}

fn dim_unless_full(color: Color32, fraction: f64) -> Color32 {
    if fraction >= 1.0 { color } else { color.gamma_multiply(0.4) }
}
