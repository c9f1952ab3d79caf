//! The label in the bottom left corner that names a non-standard tuning, with the key that opens the tuning panel.

use egui::{Align2, Painter, Rect, Shape, pos2, vec2};
use systemflare_input::{DeviceKind, InputAction};

use super::Hud;
use crate::theme::{PANEL, WHITE, display_font};
use crate::widgets::{key_cap, slanted_rect, truncated_text};

/// The most space that the label takes.
pub(super) fn rect(painter: &Painter, hud: &Hud) -> Rect {
    Align2::LEFT_BOTTOM.anchor_size(pos2(28.0, hud.bottom_anchor(painter).y - 110.0), vec2(250.0, 23.0))
}

pub(super) fn draw(painter: &Painter, hud: &Hud, device: Option<DeviceKind>) {
    let Some(name) = hud.tuning_label else { return };
    let row = rect(painter, hud);
    let control = device.and_then(|device| hud.settings.input.bindings.first(InputAction::Tuning, device));
    let backing = painter.add(Shape::Noop);
    let start = row.left_center() + vec2(if control.is_some() { 62.0 } else { 12.0 }, 0.0);
    let (text, width) = (format!("TUNED: {}", name.to_uppercase()), row.right() - start.x - 10.0);
    let text_rect = truncated_text(painter, (start, Align2::LEFT_CENTER), &text, display_font(14.0), WHITE, width);
    painter.set(backing, slanted_rect(row.with_max_x(text_rect.right() + 10.0), PANEL));
    if let Some(control) = control {
        key_cap(painter, row.with_max_x(row.left() + 52.0), &hud.settings.labels.label(control));
    }
}
