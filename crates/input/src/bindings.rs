//! Which control does what, and what each is called.

use gilrs::Button;
use systemflare_sim::Action;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// Something that can be pressed. Keys go by their position, whatever the layout prints on them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button or trigger on any pad.
    Pad(Button),
}

/// What the player has in their hands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    /// A pad.
    Pad,
}

/// What a control does in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Function {
    /// Holds an action down.
    Hold(Action),
    /// Moves forward.
    Forward,
    /// Moves back.
    Back,
    /// Moves left.
    Left,
    /// Moves right.
    Right,
    /// Swings the view half round.
    QuickTurn,
    /// Shows the scores while held.
    Scores,
}

/// A press that is meant for the game around the match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuKey {
    /// Opens or closes the menu.
    Menu,
    /// The item above.
    Up,
    /// The item below.
    Down,
    /// Takes the item.
    Confirm,
    /// Leaves the menu.
    Back,
    /// Enters or leaves fullscreen.
    Fullscreen,
}

/// The table from controls to functions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bindings(Vec<(Control, Function)>);

impl Default for Bindings {
    fn default() -> Self {
        use Control::{Key, Mouse, Pad};
        use Function::Hold;
        let dash: &[Control] = &[Key(KeyCode::ShiftLeft), Key(KeyCode::ShiftRight), Pad(Button::LeftThumb)];
        let table: [(Function, &[Control]); _] = [
            (Function::Forward, &[Key(KeyCode::KeyW)]),
            (Function::Left, &[Key(KeyCode::KeyA)]),
            (Function::Back, &[Key(KeyCode::KeyS)]),
            (Function::Right, &[Key(KeyCode::KeyD)]),
            (Function::QuickTurn, &[Pad(Button::RightThumb)]),
            (Function::Scores, &[Key(KeyCode::Tab), Pad(Button::Select)]),
            (Hold(Action::Jump), &[Key(KeyCode::Space), Pad(Button::South)]),
            (
                Hold(Action::Slide),
                &[Key(KeyCode::ControlLeft), Key(KeyCode::KeyC), Key(KeyCode::ControlRight), Pad(Button::East)],
            ),
            (Hold(Action::Dash), dash),
            (Hold(Action::Afterburner), dash),
            (Hold(Action::Hook), &[Key(KeyCode::KeyQ), Mouse(MouseButton::Back), Pad(Button::LeftTrigger)]),
            (Hold(Action::Primary), &[Mouse(MouseButton::Left), Pad(Button::RightTrigger2)]),
            (Hold(Action::Secondary), &[Mouse(MouseButton::Right), Pad(Button::LeftTrigger2)]),
            (Hold(Action::Catch), &[Key(KeyCode::KeyE), Mouse(MouseButton::Forward), Pad(Button::RightTrigger)]),
            (Hold(Action::Turbo), &[Key(KeyCode::KeyF), Pad(Button::West)]),
        ];
        Self(
            table
                .into_iter()
                .flat_map(|(function, controls)| controls.iter().map(move |&control| (control, function)))
                .collect(),
        )
    }
}

impl Bindings {
    pub(crate) fn functions(&self, control: Control) -> impl Iterator<Item = Function> {
        self.0.iter().filter(move |(bound, _)| *bound == control).map(|(_, function)| *function)
    }

    /// What to call the first control on `device` that does `function`.
    pub fn label(&self, function: Function, device: Device) -> Option<String> {
        let (control, _) = self.0.iter().find(|(control, bound)| *bound == function && control.device() == device)?;
        Some(control.label())
    }
}

impl Control {
    pub(crate) fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Pad } else { Device::Keyboard }
    }

    /// Menu keys are fixed, so that no binding can lock a player out of the menu.
    pub(crate) fn menu_key(self) -> Option<MenuKey> {
        Some(match self {
            Self::Key(KeyCode::Escape) | Self::Pad(Button::Start) => MenuKey::Menu,
            Self::Key(KeyCode::ArrowUp | KeyCode::KeyW) | Self::Pad(Button::DPadUp) => MenuKey::Up,
            Self::Key(KeyCode::ArrowDown | KeyCode::KeyS) | Self::Pad(Button::DPadDown) => MenuKey::Down,
            Self::Key(KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space) | Self::Pad(Button::South) => {
                MenuKey::Confirm
            }
            Self::Pad(Button::East) => MenuKey::Back,
            Self::Key(KeyCode::F11) => MenuKey::Fullscreen,
            _ => return None,
        })
    }

    fn label(self) -> String {
        let name = match self {
            Self::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight) => "Shift",
            Self::Key(KeyCode::ControlLeft | KeyCode::ControlRight) => "Ctrl",
            Self::Key(key) => return format!("{key:?}").trim_start_matches("Key").to_owned(),
            Self::Mouse(MouseButton::Back) => "Mouse 4",
            Self::Mouse(MouseButton::Forward) => "Mouse 5",
            Self::Mouse(MouseButton::Left) => "LMB",
            Self::Mouse(MouseButton::Right) => "RMB",
            Self::Mouse(button) => return format!("{button:?} click"),
            Self::Pad(Button::South) => "A",
            Self::Pad(Button::East) => "B",
            Self::Pad(Button::West) => "X",
            Self::Pad(Button::North) => "Y",
            Self::Pad(Button::LeftTrigger) => "LB",
            Self::Pad(Button::RightTrigger) => "RB",
            Self::Pad(Button::LeftTrigger2) => "LT",
            Self::Pad(Button::RightTrigger2) => "RT",
            Self::Pad(Button::LeftThumb) => "L3",
            Self::Pad(Button::RightThumb) => "R3",
            Self::Pad(button) => return format!("{button:?}"),
        };
        name.to_owned()
    }
}
