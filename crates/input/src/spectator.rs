//! Spectator and replay controls. They are derived from the player's bindings, so they need no settings of their own.

use gilrs::Button;
use winit::keyboard::KeyCode;

use crate::{Bindings, Control, DeviceKind, InputAction};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpectatorKey {
    Pause,
    NextPlayer,
    PreviousPlayer,
    /// Switches between following a player and the free camera.
    FreeCamera,
    /// Hides or shows the HUD.
    Hide,
    SeekBack,
    SeekForward,
    /// Halves the playback speed.
    Slower,
    /// Doubles the playback speed.
    Faster,
    /// Marks the start of a clip.
    MarkStart,
    MarkEnd,
    /// Opens the page that exports the clip. A pad has no button to spare, and reaches it through the menu.
    Export,
}

/// These keep their controls: they fly the free camera, show the scoreboard and take screenshots.
const RESERVED: [InputAction; 9] = {
    use InputAction::*;
    [Forward, Back, Left, Right, Dash, Hook, Catch, Scores, Screenshot]
};

/// Each of these takes the controls of an action that a spectator has no use for.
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

/// Each of these is on the key that video editors use, and on a pad takes the button of an action.
const CLIP_KEYS: [(SpectatorKey, KeyCode, Option<InputAction>); 3] = [
    (SpectatorKey::MarkStart, KeyCode::KeyI, Some(InputAction::Restart)),
    (SpectatorKey::MarkEnd, KeyCode::KeyO, Some(InputAction::QuickTurn)),
    (SpectatorKey::Export, KeyCode::Enter, None),
];

impl SpectatorKey {
    pub fn from_control(control: Control, bindings: &Bindings) -> Option<Self> {
        assign_controls(bindings, control.device())
            .into_iter()
            .find(|(_, assigned)| *assigned == control)
            .map(|(key, _)| key)
    }

    /// The control that prompts show for it on `device`.
    pub fn control(self, bindings: &Bindings, device: DeviceKind) -> Option<Control> {
        assign_controls(bindings, device).into_iter().find(|(key, _)| *key == self).map(|(_, control)| control)
    }
}

/// Gives no control two meanings. A key whose usual controls are taken or unbound gets the first free one.
fn assign_controls(bindings: &Bindings, device: DeviceKind) -> Vec<(SpectatorKey, Control)> {
    let mut assigned: Vec<(SpectatorKey, Control)> = Vec::new();
    let is_free = |control: &Control, assigned: &[(SpectatorKey, Control)]| {
        control.device() == device
            && bindings.actions(*control).all(|action| !RESERVED.contains(&action))
            && assigned.iter().all(|(_, taken)| taken != control)
    };
    for (key, action) in BORROWED {
        for control in bindings.slots(action, device).into_iter().flatten() {
            if is_free(&control, &assigned) {
                assigned.push((key, control));
            }
        }
    }
    for (key, keys, button) in DIRECTIONS {
        let found = keys
            .map(Control::Key)
            .into_iter()
            .chain([Control::Pad(button)])
            .find(|control| is_free(control, &assigned));
        assigned.extend(found.map(|control| (key, control)));
    }
    for (key, code, action) in CLIP_KEYS {
        let button = action.and_then(|action| bindings.first(action, DeviceKind::Pad));
        let found = [Control::Key(code)].into_iter().chain(button).find(|control| is_free(control, &assigned));
        assigned.extend(found.map(|control| (key, control)));
    }
    let marks = [SpectatorKey::MarkStart, SpectatorKey::MarkEnd];
    for key in BORROWED.map(|(key, _)| key).into_iter().chain(DIRECTIONS.map(|(key, ..)| key)).chain(marks) {
        if assigned.iter().all(|(other, _)| *other != key) {
            // Few pads have C and Z buttons.
            let mut common = Control::all().filter(|control| !matches!(control, Control::Pad(Button::C | Button::Z)));
            let found = common.find(|control| is_free(control, &assigned));
            assigned.extend(found.map(|control| (key, control)));
        }
    }
    assigned
}
