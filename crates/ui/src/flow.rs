//! Flow and turbo on the HUD: the two gauges, the last trick, and the offer of a speed line.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Painter, Rect, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_input::{DeviceKind, InputAction};
use systemflare_sim::Trick;

use crate::theme::{
    MUTED, PANEL, VIOLET, WHITE, backed_text, body, display, gauge, key_cap, shadowed_text, slanted_rect,
};
use crate::{Hud, crosshair};

/// Seconds for which a trick is named.
const TRICK_SECONDS: f64 = 1.1;

pub(crate) fn paint(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    let (bottom, center) = (hud.bottom_anchor(painter), painter.clip_rect().center());
    let (flow, mover, tuning) = (hud.player.flow(), hud.player.body(), hud.tuning());
    // Each gauge is there only while it has something in it, so a newcomer's HUD stays simple.
    let strip = |x: f32, label: &str, color| {
        let rect = Align2::CENTER_BOTTOM.anchor_size(bottom + vec2(x, -70.0), vec2(180.0, 24.0));
        painter.add(slanted_rect(rect, PANEL));
        painter.text(rect.left_center() + vec2(13.0, 0.0), Align2::LEFT_CENTER, label, body(11.0), color);
        Rect::from_min_max(rect.min + vec2(62.0, 7.0), rect.max - vec2(12.0, 7.0))
    };
    if flow.points() > 0.0 {
        let bar = strip(-273.5, "FLOW", MUTED);
        let width = bar.width() / tuning.flow.levels as f32;
        for level in 0..tuning.flow.levels {
            let pip = Rect::from_min_size(bar.min + vec2(width * level as f32, 0.0), vec2(width - 3.0, bar.height()));
            let color = if flow.level(tuning) > level { VIOLET } else { VIOLET.gamma_multiply(0.45) };
            gauge(painter, pip, flow.points() - f64::from(level), color);
        }
    }
    if mover.turbo_left().is_running() {
        let share = mover.turbo_left().seconds() / tuning.turbo.full_time.seconds();
        gauge(painter, strip(282.5, "TURBO", WHITE), share, WHITE);
    } else if flow.has_turbo() {
        let bar = strip(282.5, "TURBO", WHITE);
        gauge(painter, bar, 1.0, hud.palette().go);
        paint_key(painter, Rect::from_center_size(bar.center(), vec2(52.0, 18.0)), InputAction::Turbo, hud, device);
    } else if flow.turbo_gauge() > 0.0 {
        gauge(painter, strip(282.5, "TURBO", MUTED), flow.turbo_gauge(), hud.palette().go.gamma_multiply(0.45));
    }

    if mover.turbo_charge() > 0.0 {
        let share = (mover.turbo_charge() / tuning.turbo.full.seconds()) as f32;
        let would_fire = mover.turbo_charge() >= tuning.turbo.threshold.seconds() - 1e-9;
        crosshair::arc(
            painter,
            center,
            72.0,
            -FRAC_PI_2,
            1.5 * share,
            4.0,
            if would_fire { hud.palette().go } else { WHITE },
        );
    }
    if device.is_some() && mover.line_in_reach(hud.aim.look(), hud.world.terrain(), tuning).is_some() {
        paint_key(
            painter,
            Rect::from_center_size(center + vec2(-30.0, 128.0), vec2(52.0, 22.0)),
            InputAction::Catch,
            hud,
            device,
        );
        backed_text(painter, center + vec2(28.0, 128.0), "RIDE", display(17.0), WHITE);
    }
    if let Some((trick, age)) = hud.events.trick.filter(|(_, age)| *age < TRICK_SECONDS) {
        let color = WHITE.gamma_multiply(inverse_lerp(age, TRICK_SECONDS, TRICK_SECONDS - 0.3) as f32);
        let at = bottom + vec2(-352.0, -108.0 - 14.0 * (age / TRICK_SECONDS).sqrt() as f32);
        shadowed_text(painter, at, Align2::LEFT_CENTER, trick_name(trick), display(20.0), color);
    }
}

fn paint_key(painter: &Painter, cap: Rect, action: InputAction, hud: &Hud, device: Option<DeviceKind>) {
    if let Some(control) = device.and_then(|device| hud.settings.input.bindings.first(action, device)) {
        key_cap(painter, cap, &hud.settings.labels.label(control));
    }
}

fn trick_name(trick: Trick) -> &'static str {
    match trick {
        Trick::BoostJump => "BOOST JUMP",
        Trick::Line => "SPEED LINE",
        Trick::Disarm => "DISARMED",
        _ => "CAUGHT",
    }
}
