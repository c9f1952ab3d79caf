//! Inputs as a menu understands them. They are fixed, so that no binding can lock a player out.

use std::time::Duration;

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::control::ACTIVE_TILT;
use crate::sticks::{Stick, Sticks};
use crate::{Control, DeviceKind, InputEvent};

const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_INTERVAL: Duration = Duration::from_millis(70);

/// A press that is meant for the game around the match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MenuKey {
    /// Opens the menu, or leaves a page of it.
    Menu,
    /// The row above.
    Up,
    /// The row below.
    Down,
    /// Less, or the slot to the left.
    Left,
    /// More, or the slot to the right.
    Right,
    /// Takes the row.
    Confirm,
    /// Leaves the page.
    Back,
    /// The tab to the left.
    PreviousTab,
    /// The tab to the right.
    NextTab,
    /// Empties a binding, or puts a setting back to its default.
    Clear,
    /// Enters or leaves fullscreen.
    Fullscreen,
}

/// Each key's controls. The first on each device is the one that prompts show.
const CONTROLS: [(MenuKey, &[Control]); 11] = {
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
        (MenuKey::Fullscreen, &[Key(KeyCode::F11)]),
    ]
};

impl MenuKey {
    /// What `control` means to a menu.
    pub fn from_control(control: Control) -> Option<Self> {
        CONTROLS.iter().find(|(_, controls)| controls.contains(&control)).map(|(key, _)| *key)
    }

    /// The control to show for it on `device`.
    pub fn control(self, device: DeviceKind) -> Option<Control> {
        let (_, controls) = CONTROLS.iter().find(|(key, _)| *key == self)?;
        controls.iter().copied().find(|control| control.device() == device)
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

/// Turns inputs into [`MenuKey`]s. The left stick is a direction, and a held direction repeats.
#[derive(Debug, Clone, Default)]
pub struct MenuNavigator {
    sticks: Sticks,
    tilted: Option<MenuKey>,
    /// The direction that is held, and how long until it repeats.
    held: Option<(MenuKey, Duration)>,
}

impl MenuNavigator {
    /// The key that `input` presses, if any.
    pub fn handle_input(&mut self, input: InputEvent) -> Option<MenuKey> {
        let (pressed, released) = match input {
            InputEvent::Press(control) => (MenuKey::from_control(control), None),
            InputEvent::Release(control) => (None, MenuKey::from_control(control)),
            InputEvent::Axis(pad, axis, value) => {
                self.sticks.set(pad, axis, value);
                let now = self.stick_direction();
                let before = std::mem::replace(&mut self.tilted, now);
                if now == before { (None, None) } else { (now, before) }
            }
            InputEvent::Disconnect => {
                *self = Self::default();
                (None, None)
            }
            InputEvent::MouseMotion(_) => (None, None),
        };
        self.held = match pressed {
            Some(key) => key.repeats().then_some((key, REPEAT_DELAY)),
            None => self.held.filter(|(key, _)| Some(*key) != released),
        };
        pressed
    }

    /// The held direction, each time that it is due again.
    pub fn update(&mut self, elapsed: Duration) -> Option<MenuKey> {
        let (key, wait) = self.held.as_mut()?;
        let left = wait.checked_sub(elapsed);
        *wait = left.unwrap_or(REPEAT_INTERVAL);
        left.is_none().then_some(*key)
    }

    /// Stops whatever is held from repeating.
    pub fn stop_repeat(&mut self) {
        self.held = None;
    }

    /// Whether a direction is held.
    pub fn is_repeating(&self) -> bool {
        self.held.is_some()
    }

    fn stick_direction(&self) -> Option<MenuKey> {
        let [right, up] = self.sticks.tilt(Stick::Left, 0.0);
        let ways = [(MenuKey::Up, up), (MenuKey::Down, -up), (MenuKey::Left, -right), (MenuKey::Right, right)];
        // It lets go well short of where it pressed, so a stick on the edge does not chatter.
        let kept = ways.iter().find(|(key, tilt)| self.tilted == Some(*key) && *tilt > ACTIVE_TILT / 2.0);
        kept.or(ways.iter().find(|(_, tilt)| *tilt > ACTIVE_TILT)).map(|(key, _)| *key)
    }
}
