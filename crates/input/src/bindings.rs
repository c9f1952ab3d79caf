//! Action mapping: the controls bound to each action, and the default bindings.

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::action::InputAction;
use crate::control::{Control, DeviceKind};

/// Each action has two binding slots on each kind of device.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum BindingSlot {
    /// The one that prompts show.
    #[default]
    First,
    Second,
}

impl BindingSlot {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];
}

/// A preset of pad bindings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadLayout {
    /// Jump and slide on the face buttons.
    Standard,
    /// Jump on the left bumper and slide on the right stick, so that the thumb never leaves the look stick.
    BumperJump,
}

/// The default first.
const SCREENSHOT_KEYS: [KeyCode; 4] = [KeyCode::F12, KeyCode::F9, KeyCode::F8, KeyCode::F7];

type BindingTable = [[Option<Control>; 2]; InputAction::ALL.len()];

/// The binding table: two controls for each action on keyboard and mouse, and two on the pad.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bindings {
    /// Indexed by [`DeviceKind`].
    tables: [BindingTable; 2],
}

impl Default for Bindings {
    fn default() -> Self {
        Self { tables: [build_table(default_keys), build_table(|action| pad_buttons(action, PadLayout::Standard))] }
    }
}

impl Bindings {
    pub fn slots(&self, action: InputAction, device: DeviceKind) -> [Option<Control>; 2] {
        self.tables[device as usize][action as usize]
    }

    /// The control that a prompt should show.
    pub fn first(&self, action: InputAction, device: DeviceKind) -> Option<Control> {
        self.slots(action, device).into_iter().flatten().next()
    }

    /// Binds `control` on its own device, and leaves it bound to any other action. If it is in the action's other slot,
    /// the two slots swap.
    pub fn bind(&mut self, action: InputAction, slot: BindingSlot, control: Control) {
        let slots = &mut self.tables[control.device() as usize][action as usize];
        if slots.contains(&Some(control)) && slots[slot as usize] != Some(control) {
            slots.reverse();
        }
        slots[slot as usize] = Some(control);
    }

    pub fn clear(&mut self, action: InputAction, device: DeviceKind, slot: BindingSlot) {
        self.tables[device as usize][action as usize][slot as usize] = None;
    }

    /// Restores one device's defaults.
    pub fn reset(&mut self, device: DeviceKind) {
        self.tables[device as usize] = Self::default().tables[device as usize];
    }

    /// Gives screenshots a key that nothing else uses, or none. It is for bindings that were stored without one.
    pub fn choose_screenshot_key(&mut self) {
        let is_free = |key: &Control| self.actions(*key).all(|action| action == InputAction::Screenshot);
        let key = SCREENSHOT_KEYS.map(Control::Key).into_iter().find(is_free);
        self.tables[DeviceKind::Keyboard as usize][InputAction::Screenshot as usize] = [key, None];
    }

    /// The actions bound to `control`. More than one is a conflict.
    pub fn actions(&self, control: Control) -> impl Iterator<Item = InputAction> {
        let bound = move |action: &InputAction| self.slots(*action, control.device()).contains(&Some(control));
        InputAction::ALL.iter().copied().filter(bound)
    }

    /// The action bound to `control`, if there is only one and it [interrupts](InputAction::interrupts) play.
    pub fn interrupting_action(&self, control: Control) -> Option<InputAction> {
        let mut actions = self.actions(control);
        actions.next().filter(|only| only.interrupts() && actions.next().is_none())
    }

    /// The preset that the pad's bindings match, if any.
    pub fn pad_layout(&self) -> Option<PadLayout> {
        let is_in_use =
            |layout| self.tables[DeviceKind::Pad as usize] == build_table(|action| pad_buttons(action, layout));
        [PadLayout::Standard, PadLayout::BumperJump].into_iter().find(|layout| is_in_use(*layout))
    }

    pub fn set_pad_layout(&mut self, layout: PadLayout) {
        self.tables[DeviceKind::Pad as usize] = build_table(|action| pad_buttons(action, layout));
    }
}

fn build_table(slots: impl Fn(InputAction) -> [Option<Control>; 2]) -> BindingTable {
    std::array::from_fn(|index| slots(InputAction::ALL[index]))
}

fn default_keys(action: InputAction) -> [Option<Control>; 2] {
    let (key, mouse) = (|key| Some(Control::Key(key)), |button| Some(Control::Mouse(button)));
    match action {
        InputAction::Forward => [key(KeyCode::KeyW), None],
        InputAction::Back => [key(KeyCode::KeyS), None],
        InputAction::Left => [key(KeyCode::KeyA), None],
        InputAction::Right => [key(KeyCode::KeyD), None],
        InputAction::Jump => [key(KeyCode::Space), None],
        // macOS reserves Ctrl+Space, which would be the slide jump, so there prompts show C.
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
        InputAction::Screenshot => [key(SCREENSHOT_KEYS[0]), None],
    }
}

/// In gilrs's names, `LeftTrigger` is the bumper and `LeftTrigger2` is the trigger.
fn pad_buttons(action: InputAction, layout: PadLayout) -> [Option<Control>; 2] {
    let [standard, bumper_jump] = match action {
        InputAction::Forward | InputAction::Back | InputAction::Left | InputAction::Right => return [None; 2],
        InputAction::Tuning | InputAction::Chat | InputAction::Screenshot => return [None; 2],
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
