//! The controls legend: each move with the player's binding for it, in three layouts.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::Settings;

use super::key_caps::{action_label, key_cap, movement_label};
use super::shapes::slanted_rect;
use crate::theme::{MUTED, PANEL, WHITE, body_font, display_font};

const MOVES: [(InputAction, &str); 8] = [
    (InputAction::Hook, "Hold to swing. Tap on debris to fetch it."),
    (InputAction::Dash, "A burst, on the ground or in the air."),
    (InputAction::Slide, "Keeps your speed, and gains downhill."),
    (InputAction::Jump, "Out of a slide, it keeps all your speed."),
    (InputAction::Throw, "Hold, flick the view, let go on target."),
    (InputAction::Rail, "Hold to charge. Hits harder at speed."),
    (InputAction::Catch, "As it arrives. Hold throw to return it."),
    (InputAction::Turbo, "Hold to brake, face a new way, let go."),
];

struct LegendLine {
    key: String,
    name: String,
    hint: &'static str,
}

/// Keys and names only, for a corner of the HUD.
pub(crate) fn draw_compact(painter: &Painter, top_left: Pos2, settings: &Settings, device: DeviceKind) {
    for (index, line) in lines(settings, device).into_iter().enumerate() {
        let row = Rect::from_min_size(top_left + vec2(0.0, 27.0 * index as f32), vec2(146.0, 23.0));
        painter.add(slanted_rect(row, PANEL));
        key_cap(painter, row.with_max_x(row.left() + 68.0), &line.key);
        painter.text(row.left_center() + vec2(78.0, 0.0), Align2::LEFT_CENTER, line.name, display_font(14.0), WHITE);
    }
}

/// Keys, names and hints in one column, centred in `area`.
pub(crate) fn draw_column(painter: &Painter, area: Rect, settings: &Settings, device: DeviceKind) {
    let lines = lines(settings, device);
    let spacing = (area.height() / lines.len() as f32).min(58.0);
    let column = Rect::from_center_size(area.center(), vec2(area.width().min(400.0), spacing * lines.len() as f32));
    for (index, line) in lines.into_iter().enumerate() {
        let corner = column.min + vec2(0.0, spacing * index as f32);
        let row = Rect::from_min_size(corner, vec2(column.width(), spacing - 5.0));
        painter.add(slanted_rect(row, PANEL));
        draw_line(painter, row.left_center() + vec2(14.0, 0.0), line);
    }
}

/// Keys, names and hints in two columns, without plain movement.
pub(crate) fn draw_grid(painter: &Painter, area: Rect, settings: &Settings, device: DeviceKind) {
    let spacing = (area.height() / 4.0).min(66.0);
    for (index, line) in lines(settings, device).into_iter().skip(1).enumerate() {
        let offset = vec2(4.0 + area.width() / 2.0 * (index / 4) as f32, spacing * ((index % 4) as f32 + 0.5));
        draw_line(painter, area.min + offset, line);
    }
}

/// Plain movement, then each move.
fn lines(settings: &Settings, device: DeviceKind) -> Vec<LegendLine> {
    let hint = "Steers in a slide and in the air too.";
    let movement = LegendLine { key: movement_label(settings, device), name: "MOVE".to_owned(), hint };
    let moves = MOVES.map(|(action, hint)| LegendLine {
        key: action_label(action, settings, device),
        name: action.label().to_uppercase(),
        hint,
    });
    [movement].into_iter().chain(moves).collect()
}

fn draw_line(painter: &Painter, left_center: Pos2, line: LegendLine) {
    key_cap(painter, Align2::LEFT_CENTER.anchor_size(left_center, vec2(76.0, 27.0)), &line.key);
    painter.text(left_center + vec2(90.0, -9.0), Align2::LEFT_CENTER, line.name, display_font(17.0), WHITE);
    painter.text(left_center + vec2(88.0, 10.0), Align2::LEFT_CENTER, line.hint, body_font(14.0), MUTED);
}
