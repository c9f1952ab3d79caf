//! Button prompts: the label of the control bound to an action, and the key cap that shows it.

use egui::{Align2, Painter, Rect, Vec2};
use systemflare_input::{Control, DeviceKind, InputAction};
use systemflare_settings::Settings;

use super::shapes::slanted_rect;
use crate::theme::{INK, MUTED, WHITE, display_font};

/// The labels that [`ControlLabels`](systemflare_input::ControlLabels) gives the d-pad, with their directions.
const D_PAD: [(&str, Vec2); 4] =
    [("PAD LEFT", Vec2::LEFT), ("PAD RIGHT", Vec2::RIGHT), ("PAD UP", Vec2::UP), ("PAD DOWN", Vec2::DOWN)];

/// A key cap with `label`, shrunk to fit. A d-pad direction gets an icon instead.
pub(crate) fn key_cap(painter: &Painter, cap: Rect, label: &str) {
    painter.add(slanted_rect(cap, WHITE));
    if D_PAD.iter().any(|(arm, _)| *arm == label) {
        for (arm, direction) in D_PAD {
            let square = Rect::from_center_size(cap.center() + direction * 6.0, Vec2::splat(6.0));
            painter.rect_filled(square, 1.0, if arm == label { INK } else { MUTED });
        }
    } else {
        let size = (cap.width() * 1.45 / label.chars().count() as f32).floor().clamp(7.0, 13.0);
        painter.text(cap.center(), Align2::CENTER_CENTER, label, display_font(size), INK);
    }
}

/// A dash if there is no control.
pub(crate) fn control_label(control: Option<Control>, settings: &Settings) -> String {
    control.map_or("–".to_owned(), |control| settings.labels.label(control))
}

pub(crate) fn action_label(action: InputAction, settings: &Settings, device: DeviceKind) -> String {
    control_label(settings.input.bindings.first(action, device), settings)
}

/// One label for all four movement controls, such as `WASD`.
pub(crate) fn movement_label(settings: &Settings, device: DeviceKind) -> String {
    let labels = InputAction::MOVEMENT.map(|action| action_label(action, settings, device));
    match device {
        DeviceKind::Pad => "STICKS".to_owned(),
        DeviceKind::Keyboard if labels.iter().all(|label| label.chars().count() == 1) => labels.concat(),
        DeviceKind::Keyboard => format!("{}…", labels[0]),
    }
}

/// The label for a placeholder in a course's prompt, which names an action or else movement.
pub(crate) fn prompt_label(name: &str, settings: &Settings, device: DeviceKind) -> String {
    match InputAction::ALL.iter().find(|action| action.name() == name) {
        Some(&action) => action_label(action, settings, device),
        None => movement_label(settings, device),
    }
}
