//! The moves, with the player's own controls for whichever device they last touched.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_input::{Control, DeviceKind, InputAction};
use systemflare_settings::Settings;

use crate::Overlay;
use crate::theme::{HudPalette, MUTED, PANEL, VIOLET, WHITE, body, display, key_cap, slanted_rect, wrapped_text};

/// Each move, and what to do with it.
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

/// The control, the move's name and the advice.
type LegendLine = (String, String, &'static str);

/// What is printed on the control that does `function`.
pub(crate) fn action_label(action: InputAction, settings: &Settings, device: DeviceKind) -> String {
    control_label(settings.input.bindings.first(action, device), settings)
}

pub(crate) fn control_label(control: Option<Control>, settings: &Settings) -> String {
    control.map_or("–".to_owned(), |control| settings.labels.label(control))
}

/// Likewise for a control as a course's prompt names it.
pub(crate) fn prompt_label(name: &str, settings: &Settings, device: DeviceKind) -> String {
    let function = InputAction::ALL.iter().find(|function| function.names().0 == name);
    function.map_or_else(|| movement_label(settings, device), |&function| action_label(function, settings, device))
}

/// One name for the controls that move.
pub(crate) fn movement_label(settings: &Settings, device: DeviceKind) -> String {
    let ways = [InputAction::Forward, InputAction::Left, InputAction::Back, InputAction::Right]
        .map(|way| action_label(way, settings, device));
    match device {
        DeviceKind::Pad => "STICKS".to_owned(),
        DeviceKind::Keyboard if ways.iter().all(|way| way.chars().count() == 1) => ways.concat(),
        DeviceKind::Keyboard => format!("{}…", ways[0]),
    }
}

pub(crate) fn lines(settings: &Settings, device: DeviceKind) -> Vec<LegendLine> {
    let movement = movement_label(settings, device);
    let moves = MOVES.map(|(function, advice)| {
        (action_label(function, settings, device), function.names().1.to_uppercase(), advice)
    });
    [(movement, "MOVE".to_owned(), "Steers in a slide and in the air too.")].into_iter().chain(moves).collect()
}

/// Keys and names, for the corner of the screen.
pub(crate) fn paint_compact(painter: &Painter, top_left: Pos2, settings: &Settings, device: DeviceKind) {
    for (index, (key, name, _)) in lines(settings, device).into_iter().enumerate() {
        let row = Rect::from_min_size(top_left + vec2(0.0, 27.0 * index as f32), vec2(146.0, 23.0));
        painter.add(slanted_rect(row, PANEL));
        key_cap(painter, row.with_max_x(row.left() + 68.0), &key);
        painter.text(row.left_center() + vec2(78.0, 0.0), Align2::LEFT_CENTER, name, display(14.0), WHITE);
    }
}

/// Keys, names and advice in one column, in the middle of `room`.
pub(crate) fn paint_card(painter: &Painter, room: Rect, overlay: &Overlay) {
    let lines = lines(overlay.settings, overlay.device.unwrap_or_default());
    let pitch = (room.height() / lines.len() as f32).min(58.0);
    let card = Rect::from_center_size(room.center(), vec2(room.width().min(400.0), pitch * lines.len() as f32));
    for (index, line) in lines.into_iter().enumerate() {
        let row = Rect::from_min_size(card.min + vec2(0.0, pitch * index as f32), vec2(card.width(), pitch - 5.0));
        painter.add(slanted_rect(row, PANEL));
        paint_line(painter, row.left_center() + vec2(14.0, 0.0), line);
    }
}

/// The idea of the game, over the moves in two columns.
pub(crate) fn paint_guide(painter: &Painter, room: Rect, overlay: &Overlay) {
    let (palette, is_roomy) = (HudPalette::new(overlay.settings), room.height() > 380.0);
    let idea = "Everything hurts by how fast it is going, you included. Get fast, then spend it.";
    painter.text(room.min + vec2(4.0, 0.0), Align2::LEFT_TOP, idea, body(18.0), WHITE);
    let tiers = [
        ("BASE", palette.go, "A run. A hit only staggers."),
        ("CHAINED", VIOLET, "Dash and slide. A hit knocks down, and you heal."),
        ("HIGH", palette.throw, "Swing or dive. A hit kills outright."),
    ];
    let width = room.width() / 3.0;
    for (index, (name, color, meaning)) in tiers.into_iter().enumerate() {
        let at = room.min + vec2(4.0 + width * index as f32, if is_roomy { 52.0 } else { 32.0 });
        painter.add(slanted_rect(Rect::from_min_size(at, vec2(width - 8.0, 9.0)), color));
        painter.text(at + vec2(0.0, 12.0), Align2::LEFT_TOP, name, display(20.0), color);
        wrapped_text(painter, at + vec2(0.0, 37.0), meaning, body(14.0), MUTED, width - 24.0);
    }
    let moves = room.with_min_y(room.top() + if is_roomy { 160.0 } else { 108.0 });
    let pitch = (moves.height() / 4.0).min(66.0);
    // Plain movement needs no lesson.
    for (index, line) in lines(overlay.settings, overlay.device.unwrap_or_default()).into_iter().skip(1).enumerate() {
        let place = vec2(4.0 + moves.width() / 2.0 * (index / 4) as f32, pitch * ((index % 4) as f32 + 0.5));
        paint_line(painter, moves.min + place, line);
    }
}

fn paint_line(painter: &Painter, left_center: Pos2, (key, name, advice): LegendLine) {
    key_cap(painter, Align2::LEFT_CENTER.anchor_size(left_center, vec2(76.0, 27.0)), &key);
    painter.text(left_center + vec2(90.0, -9.0), Align2::LEFT_CENTER, name, display(17.0), WHITE);
    painter.text(left_center + vec2(88.0, 10.0), Align2::LEFT_CENTER, advice, body(14.0), MUTED);
}
