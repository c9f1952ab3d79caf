//! What the controls do for somebody who is only watching. They are worked out from the player's own bindings.

use gilrs::Button;
use winit::keyboard::KeyCode;

use crate::{Bindings, Control, Device, Function};

/// A press that is meant for a replay, or for the view of somebody else's match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WatchKey {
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
    Earlier,
    /// Goes on a little.
    Later,
    /// Halves the speed.
    Slower,
    /// Doubles it.
    Faster,
}

/// These keep their controls: they fly the free camera, and show the scores.
const KEPT: [Function; 8] = {
    use Function::*;
    [Forward, Back, Left, Right, Dash, Hook, Catch, Scores]
};

/// Each of these has the controls of a move, which a watcher has no use for.
const BORROWED: [(WatchKey, Function); 5] = [
    (WatchKey::Pause, Function::Jump),
    (WatchKey::NextPlayer, Function::Throw),
    (WatchKey::PreviousPlayer, Function::Rail),
    (WatchKey::FreeCamera, Function::Turbo),
    (WatchKey::Hide, Function::Slide),
];

/// Each of these is on the arrows, or on WASD for a player who moves with the arrows.
const DIRECTIONS: [(WatchKey, [KeyCode; 2], Button); 4] = [
    (WatchKey::Earlier, [KeyCode::ArrowLeft, KeyCode::KeyA], Button::DPadLeft),
    (WatchKey::Later, [KeyCode::ArrowRight, KeyCode::KeyD], Button::DPadRight),
    (WatchKey::Slower, [KeyCode::ArrowDown, KeyCode::KeyS], Button::DPadDown),
    (WatchKey::Faster, [KeyCode::ArrowUp, KeyCode::KeyW], Button::DPadUp),
];

impl WatchKey {
    /// What `control` means to a watcher with these bindings.
    pub fn of(control: Control, bindings: &Bindings) -> Option<Self> {
        dealt(bindings, control.device()).into_iter().find(|(_, each)| *each == control).map(|(key, _)| key)
    }

    /// The control to show for it on `device`.
    pub fn control(self, bindings: &Bindings, device: Device) -> Option<Control> {
        dealt(bindings, device).into_iter().find(|(key, _)| *key == self).map(|(_, control)| control)
    }
}

/// No control has two meanings. A key whose own controls are taken, or are not bound, gets any that is spare.
fn dealt(bindings: &Bindings, device: Device) -> Vec<(WatchKey, Control)> {
    let mut dealt: Vec<(WatchKey, Control)> = Vec::new();
    let spare = |control: &Control, dealt: &[(WatchKey, Control)]| {
        control.device() == device
            && bindings.functions(*control).all(|function| !KEPT.contains(&function))
            && dealt.iter().all(|(_, taken)| taken != control)
    };
    for (key, function) in BORROWED {
        for control in bindings.of(function, device).into_iter().flatten() {
            if spare(&control, &dealt) {
                dealt.push((key, control));
            }
        }
    }
    for (key, keys, button) in DIRECTIONS {
        let found = keys.map(Control::Key).into_iter().chain([Control::Pad(button)]).find(|it| spare(it, &dealt));
        dealt.extend(found.map(|control| (key, control)));
    }
    for key in BORROWED.map(|(key, _)| key).into_iter().chain(DIRECTIONS.map(|(key, ..)| key)) {
        if dealt.iter().all(|(other, _)| *other != key) {
            // Few pads have these two.
            let mut common = Control::all().filter(|it| !matches!(it, Control::Pad(Button::C | Button::Z)));
            let found = common.find(|control| spare(control, &dealt));
            dealt.extend(found.map(|control| (key, control)));
        }
    }
    dealt
}
