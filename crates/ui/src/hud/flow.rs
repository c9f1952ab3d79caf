//! The flow and turbo gauges, the name of the last trick, and the prompt to ride a speed line.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_input::{DeviceKind, InputAction};
use systemflare_sim::Trick;

use super::Hud;
use super::compact::{SMALL_TEXT, full_or_compact};
use crate::theme::{MUTED, PANEL, VIOLET, WHITE, body_font, display_font};
use crate::widgets::{arc, backed_text, gauge, key_cap, shadowed_text, slanted_rect};

const TRICK_SECONDS: f64 = 1.1;

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

/// A gauge is hidden while empty, so that a newcomer's HUD stays simple.
pub(super) fn draw(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    draw_flow_gauge(painter, hud);
    draw_turbo_gauge(painter, hud, device);
    draw_turbo_charge(painter, hud);
    draw_ride_prompt(painter, hud, device);
    draw_trick(painter, hud);
}

fn draw_flow_gauge(painter: &Painter, hud: &Hud) {
    let (flow, tuning) = (hud.player.flow(), hud.tuning());
    if flow.points() > 0.0 {
        let bar = draw_panel(painter, hud, Side::Left, "FLOW", MUTED);
        let width = bar.width() / tuning.flow.levels as f32;
        for level in 0..tuning.flow.levels {
            let pip = Rect::from_min_size(bar.min + vec2(width * level as f32, 0.0), vec2(width - 3.0, bar.height()));
            let color = if flow.level(tuning) > level { VIOLET } else { VIOLET.gamma_multiply(0.45) };
            gauge(painter, pip, flow.points() - f64::from(level), color);
        }
    }
}

/// The time left in a running turbo, or else progress toward an instant one.
fn draw_turbo_gauge(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    let (flow, time_left) = (hud.player.flow(), hud.player.body().turbo_left());
    let panel = |label_color| draw_panel(painter, hud, Side::Right, "TURBO", label_color);
    if time_left.is_running() {
        gauge(painter, panel(WHITE), time_left.seconds() / hud.tuning().turbo.full_time.seconds(), WHITE);
    } else if flow.has_turbo() {
        let bar = panel(WHITE);
        gauge(painter, bar, 1.0, hud.palette().go);
        draw_binding(painter, Rect::from_center_size(bar.center(), vec2(52.0, 18.0)), InputAction::Turbo, hud, device);
    } else if flow.turbo_gauge() > 0.0 {
        gauge(painter, panel(MUTED), flow.turbo_gauge(), hud.palette().go.gamma_multiply(0.45));
    }
}

/// An arc above the crosshair while turbo is held.
fn draw_turbo_charge(painter: &Painter, hud: &Hud) {
    let (charge, turbo) = (hud.player.body().turbo_charge(), &hud.tuning().turbo);
    if charge > 0.0 {
        let fraction = (charge / turbo.full.seconds()) as f32;
        let would_fire = charge >= turbo.threshold.seconds() - 1e-9;
        let color = if would_fire { hud.palette().go } else { WHITE };
        arc(
            painter,
            painter.clip_rect().center(),
            full_or_compact(painter, 72.0, 54.0),
            -FRAC_PI_2,
            1.5 * fraction,
            4.0,
            color,
        );
    }
}

fn draw_ride_prompt(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    let (mover, center) = (hud.player.body(), painter.clip_rect().center());
    if device.is_some() && mover.line_in_reach(hud.aim.look(), hud.world.terrain(), hud.tuning()).is_some() {
        let below = full_or_compact(painter, 128.0, 96.0);
        let cap = Rect::from_center_size(center + vec2(-30.0, below), vec2(52.0, 22.0));
        draw_binding(painter, cap, InputAction::Catch, hud, device);
        backed_text(painter, center + vec2(28.0, below), "RIDE", display_font(17.0), WHITE);
    }
}

fn draw_trick(painter: &Painter, hud: &Hud) {
    let Some((trick, age)) = hud.events.trick.filter(|(_, age)| *age < TRICK_SECONDS) else { return };
    let label = match trick {
        Trick::BoostJump => "BOOST JUMP",
        Trick::Line => "SPEED LINE",
        Trick::Disarm => "DISARMED",
        Trick::Catch => "CAUGHT",
    };
    let color = WHITE.gamma_multiply(inverse_lerp(age, TRICK_SECONDS, TRICK_SECONDS - 0.3) as f32);
    let (start, size) = full_or_compact(painter, (vec2(-352.0, -108.0), 20.0), (vec2(-242.0, -70.0), 15.0));
    let at = hud.bottom_anchor(painter) + start - vec2(0.0, 14.0 * (age / TRICK_SECONDS).sqrt() as f32);
    shadowed_text(painter, at, Align2::LEFT_CENTER, label, display_font(size), color);
}

/// A labelled panel over the gauges on one side. Returns the rectangle for its gauge.
fn draw_panel(painter: &Painter, hud: &Hud, side: Side, label: &str, color: Color32) -> Rect {
    let (offset, size) = match side {
        Side::Left => {
            full_or_compact(painter, (vec2(-273.5, -70.0), vec2(180.0, 24.0)), (vec2(-179.0, -41.0), vec2(136.0, 18.0)))
        }
        Side::Right => {
            full_or_compact(painter, (vec2(282.5, -70.0), vec2(180.0, 24.0)), (vec2(177.0, -41.0), vec2(116.0, 18.0)))
        }
    };
    let rect = Align2::CENTER_BOTTOM.anchor_size(hud.bottom_anchor(painter) + offset, size);
    let (label_x, start, end) =
        full_or_compact(painter, (13.0, vec2(62.0, 7.0), vec2(12.0, 7.0)), (8.0, vec2(54.0, 5.0), vec2(8.0, 5.0)));
    painter.add(slanted_rect(rect, PANEL));
    painter.text(
        rect.left_center() + vec2(label_x, 0.0),
        Align2::LEFT_CENTER,
        label,
        body_font(full_or_compact(painter, 11.0, SMALL_TEXT)),
        color,
    );
    Rect::from_min_max(rect.min + start, rect.max - end)
}

fn draw_binding(painter: &Painter, cap: Rect, action: InputAction, hud: &Hud, device: Option<DeviceKind>) {
    if let Some(control) = device.and_then(|device| hud.settings.input.bindings.first(action, device)) {
        key_cap(painter, cap, &hud.settings.labels.label(control));
    }
}
