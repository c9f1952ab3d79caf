//! Hints for new players: the controls that they have not used yet, and how to wind up a throw.

use egui::{Painter, Rect, Vec2, pos2, vec2};
use systemflare_input::DeviceKind;

use super::compact::full_or_compact;
use super::split::HINTS_CORNER;
use super::{Hud, threat_warning};
use crate::theme::{WHITE, display_font};
use crate::widgets::{backed_text, legend};

/// The room that the longer hint for a throw takes, in units of its font's size.
const WIND_UP_HINT_EMS: Vec2 = vec2(17.0, 2.0);

pub(super) fn draw(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    // A course has prompts of its own.
    if let Some(device) = device.filter(|_| hud.course.is_none()) {
        let (corner, max_lines) = full_or_compact(painter, (pos2(28.0, 18.0), usize::MAX), (HINTS_CORNER, 3));
        legend::draw_unused(painter, corner, max_lines, &hud.tuning().attacks, hud.settings, device);
    }
    // A throw with no flick only drops, which nobody would guess.
    let has_cue = hud.course.is_some_and(|course| course.run.cue().is_some());
    let needs_hint = hud.spectator.is_none() && !hud.events.has_thrown_hard && !has_cue && hud.tuning().attacks.debris;
    if needs_hint && hud.player.is_winding_up() && hud.player.held_prop().is_some() {
        let is_wound_up = hud.player.swing().speed(hud.tuning()) >= hud.tuning().speeds().chained;
        let hint = if is_wound_up { "LET GO TO THROW" } else { "FLICK THE VIEW TO WIND UP" };
        let (below, size) = full_or_compact(painter, (95.0, 18.0), (68.0, 15.0));
        let center = painter.clip_rect().center() + vec2(0.0, below);
        // A warning that wants the same place is the more urgent.
        let place = Rect::from_center_size(center, WIND_UP_HINT_EMS * size);
        if !threat_warning::markers(painter, hud).iter().any(|marker| marker.tag.intersects(place)) {
            backed_text(painter, center, hint, display_font(size), WHITE);
        }
    }
}
