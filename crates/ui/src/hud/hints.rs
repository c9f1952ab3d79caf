//! Hints for new players: the controls that they have not used yet, and how to wind up a throw.

use egui::{Painter, vec2};
use systemflare_input::DeviceKind;

use super::Hud;
use crate::theme::{WHITE, display_font};
use crate::widgets::{backed_text, legend};

pub(super) fn draw(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    // A course has prompts of its own.
    if let Some(device) = device.filter(|_| hud.course.is_none()) {
        legend::draw_unused(painter, painter.clip_rect().left_top() + vec2(28.0, 18.0), hud.settings, device);
    }
    // A throw with no flick only drops, which nobody would guess.
    let has_cue = hud.course.is_some_and(|course| course.run.cue().is_some());
    let needs_hint = hud.spectator.is_none() && !hud.events.has_thrown_hard && !has_cue;
    if needs_hint && hud.player.is_winding_up() && hud.player.held_prop().is_some() {
        let is_wound_up = hud.player.swing().speed(hud.tuning()) >= hud.tuning().speeds().chained;
        let hint = if is_wound_up { "LET GO TO THROW" } else { "FLICK THE VIEW TO WIND UP" };
        backed_text(painter, painter.clip_rect().center() + vec2(0.0, 95.0), hint, display_font(18.0), WHITE);
    }
}
