//! Pad events built from gilrs's own event type, for tests with no device.

use gilrs::{Axis, Button, EventType};
use systemflare_input::{InputEvent, PadId};

pub(crate) const PAD: PadId = PadId(0);

/// The platform's own code, which every gilrs event carries and the game ignores.
pub(crate) fn code() -> gilrs::ev::Code {
    Button::South.to_nec().unwrap()
}

pub(crate) fn button(button: Button, down: bool) -> InputEvent {
    let edge = if down { EventType::ButtonPressed(button, code()) } else { EventType::ButtonReleased(button, code()) };
    InputEvent::from_gilrs(PAD, edge).unwrap()
}

pub(crate) fn tilt(axis: Axis, value: f32) -> InputEvent {
    InputEvent::from_gilrs(PAD, EventType::AxisChanged(axis, value, code())).unwrap()
}

pub(crate) fn disconnect() -> InputEvent {
    InputEvent::from_gilrs(PAD, EventType::Disconnected).unwrap()
}
