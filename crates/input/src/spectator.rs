//! What the controls do for somebody who is only watching. They are worked out from the player's own bindings.

use gilrs::Button;
use winit::keyboard::KeyCode;

use crate::{Bindings, Control, DeviceKind, InputAction};

/// A press that is meant for a replay, or for the view of somebody else's match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpectatorKey {
    /// Stops time, or starts it again.
    Pause,
    /// Looks through the next player's eyes.
    NextPlayer,
    /// Or the one's before.
    PreviousPlayer,
    /// Leaves a player's eyes, or goes back to them.
    FreeCamera,
    /// Takes everything off the picture, or puts it back.
    Hide,
    /// Goes back a little.
    SeekBack,
    /// Goes on a little.
    SeekForward,
    /// Halves the speed.
    Slower,
    /// Doubles it.
    Faster,
}

/// These keep their controls: they fly the free camera, and show the scores.
const RESERVED: [InputAction; 8] = {
    use InputAction::*;
    [Forward, Back, Left, Right, Dash, Hook, Catch, Scores]
};

/// Each of these has the controls of a move, which a watcher has no use for.
const BORROWED: [(SpectatorKey, InputAction); 5] = [
    (SpectatorKey::Pause, InputAction::Jump),
    (SpectatorKey::NextPlayer, InputAction::Throw),
    (SpectatorKey::PreviousPlayer, InputAction::Rail),
    (SpectatorKey::FreeCamera, InputAction::Turbo),
    (SpectatorKey::Hide, InputAction::Slide),
];

/// Each of these is on the arrows, or on WASD for a player who moves with the arrows.
const DIRECTIONS: [(SpectatorKey, [KeyCode; 2], Button); 4] = [
    (SpectatorKey::SeekBack, [KeyCode::ArrowLeft, KeyCode::KeyA], Button::DPadLeft),
    (SpectatorKey::SeekForward, [KeyCode::ArrowRight, KeyCode::KeyD], Button::DPadRight),
    (SpectatorKey::Slower, [KeyCode::ArrowDown, KeyCode::KeyS], Button::DPadDown),
    (SpectatorKey::Faster, [KeyCode::ArrowUp, KeyCode::KeyW], Button::DPadUp),
];

impl SpectatorKey {
    /// What `control` means to a watcher with these bindings.
    pub fn from_control(control: Control, bindings: &Bindings) -> Option<Self> {
        assign_controls(bindings, control.device()).into_iter().find(|(_, each)| *each == control).map(|(key, _)| key)
    }

    /// The control to show for it on `device`.
    pub fn control(self, bindings: &Bindings, device: DeviceKind) -> Option<Control> {
        assign_controls(bindings, device).into_iter().find(|(key, _)| *key == self).map(|(_, control)| control)
    }
}

/// No control has two meanings. A key whose own controls are taken, or are not bound, gets any that is spare.
fn assign_controls(bindings: &Bindings, device: DeviceKind) -> Vec<(SpectatorKey, Control)> {
    let mut assigned: Vec<(SpectatorKey, Control)> = Vec::new();
    let is_free = |control: &Control, assigned: &[(SpectatorKey, Control)]| {
        control.device() == device
            && bindings.actions(*control).all(|function| !RESERVED.contains(&function))
            && assigned.iter().all(|(_, taken)| taken != control)
    };
    for (key, function) in BORROWED {
        for control in bindings.slots(function, device).into_iter().flatten() {
            if is_free(&control, &assigned) {
                assigned.push((key, control));
            }
        }
    }
    for (key, keys, button) in DIRECTIONS {
        let found = keys.map(Control::Key).into_iter().chain([Control::Pad(button)]).find(|it| is_free(it, &assigned));
        assigned.extend(found.map(|control| (key, control)));
    }
    for key in BORROWED.map(|(key, _)| key).into_iter().chain(DIRECTIONS.map(|(key, ..)| key)) {
        if assigned.iter().all(|(other, _)| *other != key) {
            // Few pads have these two.
            let mut common = Control::all().filter(|it| !matches!(it, Control::Pad(Button::C | Button::Z)));
            let found = common.find(|control| is_free(control, &assigned));
            assigned.extend(found.map(|control| (key, control)));
        }
    }
    assigned
}
