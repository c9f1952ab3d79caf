//! [`Control`]: a physical key or button, and the name that the settings file stores it by.

use std::sync::LazyLock;

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// A key is identified by its position, whatever the layout prints on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
    /// One notch of the wheel, away from the player.
    WheelUp,
    WheelDown,
    /// A button or trigger on any gamepad.
    Pad(Button),
}

/// Each kind of device has its own bindings and on-screen button hints.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum DeviceKind {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    Pad,
}

impl Control {
    /// The mouse button that activates menu items.
    pub const CLICK: Self = Self::Mouse(MouseButton::Left);

    pub fn device(self) -> DeviceKind {
        if matches!(self, Self::Pad(_)) { DeviceKind::Pad } else { DeviceKind::Keyboard }
    }

    /// Whether it is a key from F1 up, which types nothing.
    pub fn is_function_key(self) -> bool {
        self.name().and_then(|name| name.strip_prefix('F')).is_some_and(|number| number.parse::<u8>().is_ok())
    }

    /// Its name in the settings file, which for a key is its US label. Only a control with a name can be bound.
    /// Escape, Start and F11 are reserved for the menu and fullscreen, so they have none.
    pub fn name(self) -> Option<&'static str> {
        NAMES.iter().find(|(control, _)| *control == self).map(|(_, name)| name.as_str())
    }

    /// Ignores case, spaces and underscores.
    pub fn from_name(name: &str) -> Option<Self> {
        let normalize = |name: &str| name.replace([' ', '_'], "").to_lowercase();
        let wanted = normalize(name);
        NAMES.iter().find(|(_, name)| normalize(name) == wanted).map(|(control, _)| *control)
    }

    /// Every control that can be bound.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|(control, _)| *control)
    }
}

static NAMES: LazyLock<Vec<(Control, String)>> = LazyLock::new(|| {
    let keys = KEYS.iter().map(|&(key, name)| (Control::Key(key), name));
    let buttons = BUTTONS.iter().map(|&(button, name)| (Control::Pad(button), name));
    let named = keys.chain(buttons).chain(MOUSE).map(|(control, name)| (control, name.to_owned()));
    // The ids of extra mouse buttons vary by platform: small numbers, or under Wayland evdev's codes, from 272.
    let extra = (0..32).chain(272..304).map(|id| (Control::Mouse(MouseButton::Other(id)), format!("Extra {id}")));
    named.chain(extra).collect()
});

const MOUSE: [(Control, &str); 7] = [
    (Control::Mouse(MouseButton::Left), "Mouse 1"),
    (Control::Mouse(MouseButton::Right), "Mouse 2"),
    (Control::Mouse(MouseButton::Middle), "Mouse 3"),
    (Control::Mouse(MouseButton::Back), "Mouse 4"),
    (Control::Mouse(MouseButton::Forward), "Mouse 5"),
    (Control::WheelUp, "Wheel Up"),
    (Control::WheelDown, "Wheel Down"),
];

#[rustfmt::skip]
const BUTTONS: &[(Button, &str)] = {
    use Button::*;
    &[
        (South, "South"), (East, "East"), (North, "North"), (West, "West"), (C, "Pad C"), (Z, "Pad Z"),
        (LeftTrigger, "Left Bumper"), (RightTrigger, "Right Bumper"), (LeftTrigger2, "Left Trigger"),
        (RightTrigger2, "Right Trigger"), (LeftThumb, "Left Stick"), (RightThumb, "Right Stick"), (Select, "Select"),
        (DPadUp, "Pad Up"), (DPadDown, "Pad Down"), (DPadLeft, "Pad Left"), (DPadRight, "Pad Right"),
    ]
};

#[rustfmt::skip]
const KEYS: &[(KeyCode, &str)] = {
    use KeyCode::*;
    &[
        (KeyA, "A"), (KeyB, "B"), (KeyC, "C"), (KeyD, "D"), (KeyE, "E"), (KeyF, "F"), (KeyG, "G"), (KeyH, "H"),
        (KeyI, "I"), (KeyJ, "J"), (KeyK, "K"), (KeyL, "L"), (KeyM, "M"), (KeyN, "N"), (KeyO, "O"), (KeyP, "P"),
        (KeyQ, "Q"), (KeyR, "R"), (KeyS, "S"), (KeyT, "T"), (KeyU, "U"), (KeyV, "V"), (KeyW, "W"), (KeyX, "X"),
        (KeyY, "Y"), (KeyZ, "Z"), (Digit0, "0"), (Digit1, "1"), (Digit2, "2"), (Digit3, "3"), (Digit4, "4"),
        (Digit5, "5"), (Digit6, "6"), (Digit7, "7"), (Digit8, "8"), (Digit9, "9"),
        (Backquote, "`"), (Minus, "-"), (Equal, "="), (BracketLeft, "["), (BracketRight, "]"), (Backslash, "\\"),
        (Semicolon, ";"), (Quote, "'"), (Comma, ","), (Period, "."), (Slash, "/"), (IntlBackslash, "<"),
        (IntlRo, "Ro"), (IntlYen, "Yen"), (Convert, "Convert"), (NonConvert, "No Convert"),
        (Space, "Space"), (Tab, "Tab"), (Enter, "Enter"), (Backspace, "Backspace"), (CapsLock, "Caps Lock"),
        (ShiftLeft, "Shift"), (ShiftRight, "Right Shift"), (ControlLeft, "Ctrl"), (ControlRight, "Right Ctrl"),
        (AltLeft, "Alt"), (AltRight, "Right Alt"), (SuperLeft, "Super"), (SuperRight, "Right Super"),
        (ContextMenu, "Menu"), (Insert, "Insert"), (Delete, "Delete"), (Home, "Home"), (End, "End"),
        (PageUp, "Page Up"), (PageDown, "Page Down"), (Pause, "Pause"), (ScrollLock, "Scroll Lock"),
        (ArrowUp, "Up"), (ArrowDown, "Down"), (ArrowLeft, "Left"), (ArrowRight, "Right"),
        (F1, "F1"), (F2, "F2"), (F3, "F3"), (F4, "F4"), (F5, "F5"), (F6, "F6"), (F7, "F7"), (F8, "F8"), (F9, "F9"),
        (F10, "F10"), (F12, "F12"), (F13, "F13"), (F14, "F14"), (F15, "F15"), (F16, "F16"), (F17, "F17"),
        (F18, "F18"), (F19, "F19"), (F20, "F20"), (F21, "F21"), (F22, "F22"), (F23, "F23"), (F24, "F24"),
        (Numpad0, "Num 0"), (Numpad1, "Num 1"), (Numpad2, "Num 2"), (Numpad3, "Num 3"), (Numpad4, "Num 4"),
        (Numpad5, "Num 5"), (Numpad6, "Num 6"), (Numpad7, "Num 7"), (Numpad8, "Num 8"), (Numpad9, "Num 9"),
        (NumpadAdd, "Num +"), (NumpadSubtract, "Num -"), (NumpadMultiply, "Num *"), (NumpadDivide, "Num /"),
        (NumpadDecimal, "Num ."), (NumpadEnter, "Num Enter"), (NumLock, "Num Lock"),
    ]
};
