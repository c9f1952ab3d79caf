//! The gauges in a view of split-screen: the same three panels, in one low row.

use egui::{Align2, Painter, Rect, vec2};

use super::{HURT, NEARLY_DEAD, PanelStyle, SpeedReading, cooldowns, draw_dashes, draw_health_bar, draw_speed_bar};
use crate::hud::Hud;
use crate::hud::compact::SMALL_TEXT;
use crate::theme::{MUTED, WHITE, body_font, display_font};
use crate::widgets::gauge;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let bottom = hud.bottom_anchor(painter);
    let panel = |x: f32, size| Align2::CENTER_BOTTOM.anchor_size(bottom + vec2(x, -7.0), size);
    draw_health(painter, panel(-184.0, vec2(136.0, 32.0)), hud);
    draw_speed(painter, panel(0.0, vec2(220.0, 42.0)), hud);
    draw_cooldowns(painter, panel(172.0, vec2(116.0, 32.0)), hud);
}

fn draw_health(painter: &Painter, panel: Rect, hud: &Hud) {
    let (health, palette) = (hud.player.health(), hud.palette());
    let fraction = health / hud.tuning().body.health;
    let style = if fraction <= NEARLY_DEAD { PanelStyle::Lit(palette.enemy) } else { PanelStyle::Plain };
    style.draw_background(painter, panel);
    let (label, color) = if hud.player.is_protected() {
        ("SHIELDED", palette.go)
    } else if fraction >= HURT {
        ("HEALTH", WHITE)
    } else if hud.events.condition.is_healing() {
        ("HEALING", palette.go)
    } else if fraction <= NEARLY_DEAD {
        ("NEARLY DEAD", palette.enemy)
    } else {
        ("LOW HEALTH", palette.enemy)
    };
    let (at, color) = (|x, y| panel.min + vec2(x, y), style.foreground(color));
    painter.text(at(44.0, 16.0), Align2::RIGHT_CENTER, format!("{:.0}", health.ceil()), display_font(22.0), color);
    painter.text(at(52.0, 10.0), Align2::LEFT_CENTER, label, body_font(SMALL_TEXT), style.foreground(MUTED));
    draw_health_bar(painter, Rect::from_min_max(at(50.0, 19.0), at(126.0, 27.0)), hud, style, color);
}

fn draw_speed(painter: &Painter, panel: Rect, hud: &Hud) {
    let SpeedReading { style, number, effect: (effect, color), .. } = SpeedReading::new(hud);
    style.draw_background(painter, panel);
    let at = |x, y| panel.min + vec2(x, y);
    painter.text(at(52.0, 21.0), Align2::RIGHT_CENTER, number, display_font(34.0), style.foreground(WHITE));
    painter.text(at(62.0, 13.0), Align2::LEFT_CENTER, effect, display_font(14.0), color);
    draw_speed_bar(painter, Rect::from_min_max(at(59.0, 25.0), at(210.0, 34.0)), hud, style);
    draw_dashes(painter, Rect::from_min_max(at(168.0, 9.0), at(215.0, 17.0)), hud, style);
}

fn draw_cooldowns(painter: &Painter, panel: Rect, hud: &Hud) {
    PanelStyle::Plain.draw_background(painter, panel);
    for (x, (label, fraction, color)) in [10.0, 60.0].into_iter().zip(cooldowns(hud)) {
        painter.text(panel.min + vec2(x + 2.0, 10.0), Align2::LEFT_CENTER, label, body_font(SMALL_TEXT), MUTED);
        gauge(painter, Rect::from_min_size(panel.min + vec2(x, 19.0), vec2(45.0, 8.0)), fraction, color);
    }
}
