//! Menu navigation input, with key repeat. It is not rebindable, so that no binding can lock a player out.

use std::collections::BTreeMap;
use std::time::Duration;

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::event::ACTIVE_TILT;
use crate::sticks::{Stick, Sticks};
use crate::{Control, DeviceId, DeviceKind, InputEvent, InputKind};

const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_INTERVAL: Duration = Duration::from_millis(70);

/// A menu command, from any device.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MenuKey {
    /// Opens the menu, or leaves a page of it.
    Menu,
    Up,
    Down,
    /// Decreases a value, or selects the left slot.
    Left,
    /// Increases a value, or selects the right slot.
    Right,
    Confirm,
    Back,
    PreviousTab,
    NextTab,
    /// Clears a binding, or restores a setting's default.
    Clear,
    /// Opens the selected card's own page.
    Options,
    Fullscreen,
}

/// Each key's controls. The first on each device is the one that prompts show.
const CONTROLS: [(MenuKey, &[Control]); 12] = {
    use Control::{Key, Mouse, Pad};
    [
        (MenuKey::Menu, &[Key(KeyCode::Escape), Pad(Button::Start)]),
        (MenuKey::Up, &[Key(KeyCode::ArrowUp), Key(KeyCode::KeyW), Pad(Button::DPadUp)]),
        (MenuKey::Down, &[Key(KeyCode::ArrowDown), Key(KeyCode::KeyS), Pad(Button::DPadDown)]),
        (MenuKey::Left, &[Key(KeyCode::ArrowLeft), Key(KeyCode::KeyA), Pad(Button::DPadLeft)]),
        (MenuKey::Right, &[Key(KeyCode::ArrowRight), Key(KeyCode::KeyD), Pad(Button::DPadRight)]),
        (MenuKey::Confirm, &[Key(KeyCode::Enter), Key(KeyCode::NumpadEnter), Key(KeyCode::Space), Pad(Button::South)]),
        (MenuKey::Back, &[Key(KeyCode::Escape), Mouse(MouseButton::Back), Pad(Button::East)]),
        (MenuKey::PreviousTab, &[Key(KeyCode::KeyQ), Key(KeyCode::PageUp), Pad(Button::LeftTrigger)]),
        (MenuKey::NextTab, &[Key(KeyCode::KeyE), Key(KeyCode::PageDown), Key(KeyCode::Tab), Pad(Button::RightTrigger)]),
        (
            MenuKey::Clear,
            &[Key(KeyCode::Delete), Key(KeyCode::Backspace), Mouse(MouseButton::Right), Pad(Button::West)],
        ),
        (MenuKey::Options, &[Key(KeyCode::KeyF), Pad(Button::North)]),
        (MenuKey::Fullscreen, &[Key(KeyCode::F11)]),
    ]
};

impl MenuKey {
    pub fn from_control(control: Control) -> Option<Self> {
        CONTROLS.iter().find(|(_, controls)| controls.contains(&control)).map(|(key, _)| *key)
    }

    /// The control that prompts show for it on `device`.
    pub fn control(self, device: DeviceKind) -> Option<Control> {
        let (_, controls) = CONTROLS.iter().find(|(key, _)| *key == self)?;
        controls.iter().copied().find(|control| control.device() == device)
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

/// Turns input events into [`MenuKey`]s. The left stick acts as a d-pad, and a held direction repeats.
#[derive(Debug, Clone, Default)]
pub struct MenuNavigator {
    /// Each pad's sticks, and the direction that they are pressing. One player's tilt never masks another's.
    pads: BTreeMap<DeviceId, (Sticks, Option<MenuKey>)>,
    /// The held direction, and the time until it repeats.
    held: Option<(MenuKey, Duration)>,
}

impl MenuNavigator {
    /// The key that the event presses, if any.
    pub fn handle_input(&mut self, event: InputEvent) -> Option<MenuKey> {
        let (pressed, released) = match event.kind {
            InputKind::Press(control) => (MenuKey::from_control(control), None),
            InputKind::Release(control) => (None, MenuKey::from_control(control)),
            InputKind::Axis(axis, value) => {
                let (sticks, tilted) = self.pads.entry(event.device).or_default();
                sticks.set(event.device, axis, value);
                let now = stick_direction(sticks, *tilted);
                let before = std::mem::replace(tilted, now);
                if now == before { (None, None) } else { (now, before) }
            }
            InputKind::Disconnect => {
                self.pads.remove(&event.device);
                self.held = None;
                (None, None)
            }
            InputKind::MouseMotion(_) => (None, None),
        };
        self.held = match pressed {
            Some(key) => key.repeats().then_some((key, REPEAT_DELAY)),
            None => self.held.filter(|(key, _)| Some(*key) != released),
        };
        pressed
    }

    /// The held direction, when a repeat is due.
    pub fn update(&mut self, elapsed: Duration) -> Option<MenuKey> {
        let (key, wait) = self.held.as_mut()?;
        let left = wait.checked_sub(elapsed);
        *wait = left.unwrap_or(REPEAT_INTERVAL);
        left.is_none().then_some(*key)
    }

    pub fn stop_repeat(&mut self) {
        self.held = None;
    }

    /// Whether a direction is held.
    pub fn is_repeating(&self) -> bool {
        self.held.is_some()
    }
}

/// `tilted` is the direction that the stick was pressing.
fn stick_direction(sticks: &Sticks, tilted: Option<MenuKey>) -> Option<MenuKey> {
    let [right, up] = sticks.tilt(Stick::Left, 0.0);
    let directions = [(MenuKey::Up, up), (MenuKey::Down, -up), (MenuKey::Left, -right), (MenuKey::Right, right)];
    // Hysteresis: it releases at half the tilt that presses, so that a stick at the threshold does not chatter.
    let kept = directions.iter().find(|(key, tilt)| tilted == Some(*key) && *tilt > ACTIVE_TILT / 2.0);
    kept.or(directions.iter().find(|(_, tilt)| *tilt > ACTIVE_TILT)).map(|(key, _)| *key)
}
