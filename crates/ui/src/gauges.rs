//! The panels along the bottom of the screen: health, speed and dashes, rail and catch.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{BodyClass, SpeedTier};
use systemflare_sim::CatchWindow;

use crate::Hud;
use crate::theme::{MUTED, PANEL, VIOLET, WHITE, body, display, gauge, slanted_rect};

pub(crate) fn paint(painter: &Painter, hud: &Hud) {
    let bottom = hud.bottom_anchor(painter);
    let panel = |x: f32, size| {
        let rect = Align2::CENTER_BOTTOM.anchor_size(bottom + vec2(x, -22.0), size);
        painter.add(slanted_rect(rect, PANEL));
        rect
    };
    paint_health(painter, panel(-281.0, vec2(180.0, 44.0)), hud);
    paint_speed(painter, panel(0.0, vec2(360.0, 76.0)), hud);
    paint_cooldowns(painter, panel(275.0, vec2(180.0, 44.0)), hud);
}

fn paint_health(painter: &Painter, panel: Rect, hud: &Hud) {
    let (health, share) = (hud.player.health(), hud.player.health() / hud.tuning().body.health);
    let (label, color) = match (share, hud.player.body().body_class()) {
        _ if hud.player.is_protected() => ("SHIELDED", hud.palette().go),
        (..0.4, _) => ("MOVE TO HEAL", hud.palette().enemy),
        (_, BodyClass::Light) => ("HEALTH · LIGHT", WHITE),
        (_, BodyClass::Heavy) => ("HEALTH · HEAVY", WHITE),
        _ => ("HEALTH", WHITE),
    };
    painter.text(
        panel.left_center() + vec2(62.0, 0.0),
        Align2::RIGHT_CENTER,
        format!("{:.0}", health.ceil()),
        display(28.0),
        color,
    );
    painter.text(panel.min + vec2(74.0, 14.0), Align2::LEFT_CENTER, label, body(11.0), MUTED);
    gauge(painter, Rect::from_min_size(panel.min + vec2(72.0, 23.0), vec2(94.0, 11.0)), share, color);
}

fn paint_speed(painter: &Painter, panel: Rect, hud: &Hud) {
    let (speed, speeds) = (hud.player.speed(), hud.tuning().speeds());
    // The number is rounded down, so that it never claims a tier before the bar does. Terminal is only ever approached.
    let (name, shown) = match speeds.tier(speed) {
        SpeedTier::Base => ("BASE", speed + 0.02),
        SpeedTier::Chained => ("CHAINED", speed),
        SpeedTier::High => ("HIGH: LETHAL", speed),
        SpeedTier::Terminal => ("TERMINAL", speeds.terminal),
    };
    let at = |x, y| panel.left_top() + vec2(x, y);
    let number = painter.text(at(88.0, 28.0), Align2::RIGHT_CENTER, shown.floor().to_string(), display(50.0), WHITE);
    painter.text(pos2(number.right() + 12.0, panel.top() + 17.0), Align2::LEFT_CENTER, "AU/s", body(11.0), MUTED);
    painter.text(
        pos2(number.right() + 9.0, panel.top() + 35.0),
        Align2::LEFT_CENTER,
        name,
        display(20.0),
        hud.palette().speed_color(speed, hud.tuning()),
    );

    let bar = Rect::from_min_max(at(14.0, 55.0), at(338.0, 66.0));
    let cuts = [0.0, speeds.base, speeds.chained, speeds.high, speeds.terminal];
    for (span, color) in cuts.windows(2).zip([WHITE, hud.palette().go, VIOLET, hud.palette().throw]) {
        let x = |speed: f64| bar.left() + bar.width() * (speed / speeds.terminal) as f32;
        gauge(
            painter,
            bar.with_min_x(x(span[0])).with_max_x(x(span[1]) - 3.0),
            inverse_lerp(speed, span[0], span[1]),
            color,
        );
    }
    paint_dashes(painter, Rect::from_min_max(at(252.0, 30.0), at(343.0, 41.0)), hud);
}

fn paint_dashes(painter: &Painter, row: Rect, hud: &Hud) {
    let warning = |color: Color32| color.lerp_to_gamma(hud.palette().enemy, hud.events.dash_refused as f32);
    let (label, color) = if hud.player.is_afterburning() { ("AFTERBURNER", hud.palette().go) } else { ("DASH", MUTED) };
    painter.text(row.right_top() - vec2(0.0, 13.0), Align2::RIGHT_CENTER, label, body(11.0), warning(color));
    let (charges, most) = (hud.player.body().dash_charges(hud.tuning()), hud.tuning().dash.charges);
    let width = row.width() / most as f32;
    for index in 0..most {
        let pip = Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width - 3.0, row.height()));
        let share = charges - f64::from(index);
        gauge(painter, pip, share, warning(dim_unless_full(hud.palette().go, share)));
    }
}

fn paint_cooldowns(painter: &Painter, panel: Rect, hud: &Hud) {
    let tuning = hud.tuning();
    let rail = inverse_lerp(hud.player.rail().reload().seconds(), tuning.rail.reload.seconds(), 0.0);
    let catch = match hud.player.catch_window() {
        CatchWindow::Missed(left) => inverse_lerp(left.seconds(), tuning.catch.miss.seconds(), 0.0),
        _ => 1.0,
    };
    for (x, label, share, color) in
        [(16.0, "RAIL", rail, hud.palette().throw), (94.0, "CATCH", catch, hud.palette().go)]
    {
        painter.text(panel.min + vec2(x + 2.0, 14.0), Align2::LEFT_CENTER, label, body(11.0), MUTED);
        gauge(
            painter,
            Rect::from_min_size(panel.min + vec2(x, 23.0), vec2(70.0, 11.0)),
            share,
            dim_unless_full(color, share),
        );
    }
}

fn dim_unless_full(color: Color32, share: f64) -> Color32 {
    if share >= 1.0 { color } else { color.gamma_multiply(0.4) }
}
