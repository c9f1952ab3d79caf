//! The controls, named for whichever device the player last touched.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_input::{Controls, Device, Function};
use systemflare_sim::Action;

use crate::theme::{INK, MUTED, PANEL, WHITE, body, display, slab};

/// Each action, its name, and what to do with it.
const MOVES: [(Action, &str, &str); 7] = [
    (Action::Hook, "HOOK", "Hold to swing. Tap on debris to fetch it."),
    (Action::Dash, "DASH", "A burst, on the ground or in the air."),
    (Action::Slide, "SLIDE", "Hold to keep speed. Gains downhill."),
    (Action::Jump, "JUMP", "Out of a slide, it keeps all your speed."),
    (Action::Primary, "THROW", "Hold, flick the view, and let go on target."),
    (Action::Secondary, "RAIL", "Hold to charge. The faster you go, the harder it hits."),
    (Action::Catch, "CATCH", "Just before it lands. Hold throw to send it back."),
];

fn label(controls: &Controls, function: Function) -> String {
    controls.bindings().label(function, controls.device()).unwrap_or_default()
}

fn rows(controls: &Controls) -> impl Iterator<Item = (String, &'static str, &'static str)> {
    let movement = match controls.device() {
        Device::Pad => "Sticks".to_owned(),
        Device::Keyboard => [Function::Forward, Function::Left, Function::Back, Function::Right]
            .map(|way| label(controls, way))
            .concat(),
    };
    let moves = MOVES.into_iter().map(|(action, name, advice)| (label(controls, Function::Hold(action)), name, advice));
    std::iter::once((movement, "MOVE", "Steers in a slide and in the air too.")).chain(moves)
}

fn paint_key(painter: &Painter, cap: Rect, key: &str) {
    painter.add(slab(cap, WHITE));
    painter.text(cap.center(), Align2::CENTER_CENTER, key.to_uppercase(), display(13.0), INK);
}

/// Keys and names, for the corner of the screen.
pub(crate) fn paint_short(painter: &Painter, top_left: Pos2, controls: &Controls) {
    for (index, (key, name, _)) in rows(controls).enumerate() {
        let row = Rect::from_min_size(top_left + vec2(0.0, 27.0 * index as f32), vec2(140.0, 23.0));
        painter.add(slab(row, PANEL));
        paint_key(painter, row.with_max_x(row.left() + 62.0), &key);
        painter.text(row.left_center() + vec2(72.0, 0.0), Align2::LEFT_CENTER, name, display(14.0), WHITE);
    }
}

/// Keys, names and advice, for the menu.
pub(crate) fn paint_long(painter: &Painter, top_left: Pos2, controls: &Controls) {
    for (index, (key, name, advice)) in rows(controls).enumerate() {
        let at = top_left + vec2(0.0, 48.0 * index as f32);
        paint_key(painter, Rect::from_min_size(at + vec2(0.0, 6.0), vec2(72.0, 27.0)), &key);
        painter.text(at + vec2(88.0, -2.0), Align2::LEFT_TOP, name, display(18.0), WHITE);
        painter.text(at + vec2(88.0, 20.0), Align2::LEFT_TOP, advice, body(14.0), MUTED);
    }
}
