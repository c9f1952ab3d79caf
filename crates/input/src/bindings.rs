//! Which control does what.

use gilrs::Button;
use systemflare_sim::Action;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::{Control, DeviceKind};

/// What a control does in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputAction {
    /// Moves forward.
    Forward,
    /// Moves back.
    Back,
    /// Moves left.
    Left,
    /// Moves right.
    Right,
    /// Jumps.
    Jump,
    /// Slides.
    Slide,
    /// Dashes on the press, and burns while held.
    Dash,
    /// Fires the hook.
    Hook,
    /// Winds up debris and throws it.
    Throw,
    /// Charges the rail and fires it.
    Rail,
    /// Catches or picks up.
    Catch,
    /// Charges a turbo.
    Turbo,
    /// Swings the view half round.
    QuickTurn,
    /// Shows the scores.
    Scores,
    /// Starts a time trial or a lesson again.
    Restart,
    /// Opens the tuning panel.
    Tuning,
    /// Starts a line of chat.
    Chat,
}

impl InputAction {
    /// All of them, in the order that a menu lists them.
    pub const ALL: &[Self] = {
        use InputAction::*;
        &[
            Forward, Back, Left, Right, Jump, Slide, Dash, Hook, Throw, Rail, Catch, Turbo, QuickTurn, Scores, Restart,
            Tuning, Chat,
        ]
    };

    /// What a file calls it, and what a menu does.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Forward => ("forward", "Move forward"),
            Self::Back => ("back", "Move back"),
            Self::Left => ("left", "Move left"),
            Self::Right => ("right", "Move right"),
            Self::Jump => ("jump", "Jump"),
            Self::Slide => ("slide", "Slide"),
            Self::Dash => ("dash", "Dash"),
            Self::Hook => ("hook", "Hook"),
            Self::Throw => ("throw", "Throw"),
            Self::Rail => ("rail", "Rail"),
            Self::Catch => ("catch", "Catch"),
            Self::Turbo => ("turbo", "Turbo"),
            Self::QuickTurn => ("quick_turn", "Quick turn"),
            Self::Scores => ("scores", "Scores"),
            Self::Restart => ("restart", "Restart course"),
            Self::Tuning => ("tuning", "Tuning panel"),
            Self::Chat => ("chat", "Chat"),
        }
    }

    /// Whether it stops play. Such a function gives way to any other that shares its control, so no move can end a run.
    pub fn interrupts(self) -> bool {
        matches!(self, Self::Restart | Self::Tuning | Self::Chat)
    }

    /// What it holds down in a command.
    pub(crate) fn command_actions(self) -> &'static [Action] {
        match self {
            Self::Jump => &[Action::Jump],
            Self::Slide => &[Action::Slide],
            Self::Dash => &[Action::Dash, Action::Afterburner],
            Self::Hook => &[Action::Hook],
            Self::Throw => &[Action::Primary],
            Self::Rail => &[Action::Secondary],
            Self::Catch => &[Action::Catch],
            Self::Turbo => &[Action::Turbo],
            _ => &[],
        }
    }
}

/// One of the two places that a function has on each device.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum BindingSlot {
    /// The one that prompts show.
    #[default]
    First,
    /// The other.
    Second,
}

/// A ready-made set of pad bindings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadLayout {
    /// Jump and slide on the face buttons.
    Standard,
    /// Jump on the left bumper and slide on the right stick, so that the thumb never stops aiming.
    BumperJump,
}

type BindingTable = [[Option<Control>; 2]; InputAction::ALL.len()];

/// Two controls for each function on keyboard and mouse, and two on the pad.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bindings {
    /// In the order of [`Device`].
    tables: [BindingTable; 2],
}

impl Default for Bindings {
    fn default() -> Self {
        Self { tables: [build_table(default_keys), build_table(|function| pad_buttons(function, PadLayout::Standard))] }
    }
}

impl Bindings {
    /// What is in both of `function`'s slots on `device`.
    pub fn slots(&self, function: InputAction, device: DeviceKind) -> [Option<Control>; 2] {
        self.tables[device as usize][function as usize]
    }

    /// The control that a prompt should show.
    pub fn first(&self, function: InputAction, device: DeviceKind) -> Option<Control> {
        self.slots(function, device).into_iter().flatten().next()
    }

    /// Puts `control` in a slot on its own device. Other functions keep it too, until the player says otherwise.
    pub fn bind(&mut self, function: InputAction, slot: BindingSlot, control: Control) {
        let slots = &mut self.tables[control.device() as usize][function as usize];
        if slots.contains(&Some(control)) && slots[slot as usize] != Some(control) {
            slots.reverse();
        }
        slots[slot as usize] = Some(control);
    }

    /// Empties a slot.
    pub fn clear(&mut self, function: InputAction, device: DeviceKind, slot: BindingSlot) {
        self.tables[device as usize][function as usize][slot as usize] = None;
    }

    /// Puts one device back as it was at first.
    pub fn reset(&mut self, device: DeviceKind) {
        self.tables[device as usize] = Self::default().tables[device as usize];
    }

    /// Everything that `control` does. More than one is a conflict.
    pub fn actions(&self, control: Control) -> impl Iterator<Item = InputAction> {
        let bound = move |function: &InputAction| self.slots(*function, control.device()).contains(&Some(control));
        InputAction::ALL.iter().copied().filter(bound)
    }

    /// The function that `control` stops play for, if it does that and nothing else.
    pub fn interrupting_action(&self, control: Control) -> Option<InputAction> {
        let mut functions = self.actions(control);
        functions.next().filter(|only| only.interrupts() && functions.next().is_none())
    }

    /// The layout that the pad's bindings are, unless they are the player's own.
    pub fn pad_layout(&self) -> Option<PadLayout> {
        let is_in_use =
            |layout| self.tables[DeviceKind::Pad as usize] == build_table(|function| pad_buttons(function, layout));
        [PadLayout::Standard, PadLayout::BumperJump].into_iter().find(|layout| is_in_use(*layout))
    }

    /// Replaces the pad's bindings.
    pub fn set_pad_layout(&mut self, layout: PadLayout) {
        self.tables[DeviceKind::Pad as usize] = build_table(|function| pad_buttons(function, layout));
    }
}

fn build_table(slots: impl Fn(InputAction) -> [Option<Control>; 2]) -> BindingTable {
    std::array::from_fn(|index| slots(InputAction::ALL[index]))
}

fn default_keys(function: InputAction) -> [Option<Control>; 2] {
    let (key, mouse) = (|key| Some(Control::Key(key)), |button| Some(Control::Mouse(button)));
    match function {
        InputAction::Forward => [key(KeyCode::KeyW), None],
        InputAction::Back => [key(KeyCode::KeyS), None],
        InputAction::Left => [key(KeyCode::KeyA), None],
        InputAction::Right => [key(KeyCode::KeyD), None],
        InputAction::Jump => [key(KeyCode::Space), None],
        // Prompts show the first, and macOS takes Ctrl+Space, which would be the slide jump.
        InputAction::Slide if cfg!(target_os = "macos") => [key(KeyCode::KeyC), key(KeyCode::ControlLeft)],
        InputAction::Slide => [key(KeyCode::ControlLeft), key(KeyCode::KeyC)],
        InputAction::Dash => [key(KeyCode::ShiftLeft), key(KeyCode::ShiftRight)],
        InputAction::Hook => [key(KeyCode::KeyQ), mouse(MouseButton::Back)],
        InputAction::Throw => [mouse(MouseButton::Left), None],
        InputAction::Rail => [mouse(MouseButton::Right), None],
        InputAction::Catch => [key(KeyCode::KeyE), mouse(MouseButton::Forward)],
        InputAction::Turbo => [key(KeyCode::KeyF), None],
        InputAction::QuickTurn => [None, None],
        InputAction::Scores => [key(KeyCode::Tab), None],
        InputAction::Restart => [key(KeyCode::KeyR), None],
        InputAction::Tuning => [key(KeyCode::F2), None],
        InputAction::Chat => [key(KeyCode::KeyT), key(KeyCode::Enter)],
    }
}

fn pad_buttons(function: InputAction, layout: PadLayout) -> [Option<Control>; 2] {
    let [standard, bumper_jump] = match function {
        InputAction::Forward | InputAction::Back | InputAction::Left | InputAction::Right => return [None; 2],
        InputAction::Tuning | InputAction::Chat => return [None; 2],
        InputAction::Jump => [Button::South, Button::LeftTrigger],
        InputAction::Slide => [Button::East, Button::RightThumb],
        InputAction::Dash => [Button::LeftThumb; 2],
        InputAction::Hook => [Button::LeftTrigger, Button::LeftTrigger2],
        InputAction::Throw => [Button::RightTrigger2; 2],
        InputAction::Rail => [Button::LeftTrigger2, Button::RightTrigger],
        InputAction::Catch => [Button::RightTrigger, Button::South],
        InputAction::Turbo => [Button::West; 2],
        InputAction::QuickTurn => [Button::RightThumb, Button::East],
        InputAction::Scores => [Button::Select; 2],
        InputAction::Restart => [Button::North; 2],
    };
    [Some(Control::Pad(if layout == PadLayout::Standard { standard } else { bumper_jump })), None]
}
