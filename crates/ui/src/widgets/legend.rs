//! The controls legend: each move with the player's binding for it, in three layouts.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_core::tuning::AttacksTuning;
use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::Settings;

use super::key_caps::{action_label, key_cap, movement_label};
use super::shapes::slanted_rect;
use crate::theme::{MUTED, PANEL, WHITE, body_font, display_font};

const MOVES: [InputAction; 8] = {
    use InputAction::{Catch, Dash, Hook, Jump, Rail, Slide, Throw, Turbo};
    [Hook, Dash, Slide, Jump, Throw, Rail, Catch, Turbo]
};

struct LegendLine {
    key: String,
    name: String,
    hint: &'static str,
}

/// The keys and names of only the moves that work, are bound and are not yet used on `device`, for a corner of the HUD.
pub(crate) fn draw_unused(
    painter: &Painter,
    top_left: Pos2,
    max_lines: usize,
    attacks: &AttacksTuning,
    settings: &Settings,
    device: DeviceKind,
) {
    let is_used = |action: &InputAction| settings.used_controls.contains(*action, device);
    let movement = (!InputAction::MOVEMENT.iter().any(is_used)).then(|| movement_line(settings, device));
    let is_due = |action: &InputAction| !is_used(action) && settings.input.bindings.first(*action, device).is_some();
    let works = |action: &InputAction| {
        (attacks.rail || *action != InputAction::Rail) && (attacks.debris || *action != InputAction::Throw)
    };
    let moves = MOVES.into_iter().filter(is_due).filter(works).map(|action| move_line(action, settings, device));
    for (index, line) in movement.into_iter().chain(moves).take(max_lines).enumerate() {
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
    [movement_line(settings, device)]
        .into_iter()
        .chain(MOVES.map(|action| move_line(action, settings, device)))
        .collect()
}

fn movement_line(settings: &Settings, device: DeviceKind) -> LegendLine {
    LegendLine { key: movement_label(settings, device), name: "MOVE".to_owned(), hint: InputAction::Forward.help() }
}

fn move_line(action: InputAction, settings: &Settings, device: DeviceKind) -> LegendLine {
    LegendLine { key: action_label(action, settings, device), name: action.label().to_uppercase(), hint: action.help() }
}

fn draw_line(painter: &Painter, left_center: Pos2, line: LegendLine) {
    key_cap(painter, Align2::LEFT_CENTER.anchor_size(left_center, vec2(76.0, 27.0)), &line.key);
    painter.text(left_center + vec2(90.0, -9.0), Align2::LEFT_CENTER, line.name, display_font(17.0), WHITE);
    painter.text(left_center + vec2(88.0, 10.0), Align2::LEFT_CENTER, line.hint, body_font(14.0), MUTED);
}
