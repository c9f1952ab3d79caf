//! [`InputEvent`]: one press, release or movement, and the device that it came from.

use gilrs::{Axis, EventType};

use crate::control::{Control, DeviceKind};

/// A stick that is tilted more than this is in use, and is not just drifting.
pub(crate) const ACTIVE_TILT: f64 = 0.6;
/// A mouse report of more counts than this is deliberate, and not jitter.
const ACTIVE_COUNTS: f64 = 4.0;

/// Identifies a pad for as long as the game runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// A device that one local player can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeviceId {
    KeyboardMouse,
    Pad(PadId),
}

impl DeviceId {
    pub fn kind(self) -> DeviceKind {
        match self {
            Self::KeyboardMouse => DeviceKind::Keyboard,
            Self::Pad(_) => DeviceKind::Pad,
        }
    }

    fn first(kind: DeviceKind) -> Self {
        match kind {
            DeviceKind::Keyboard => Self::KeyboardMouse,
            DeviceKind::Pad => Self::Pad(PadId(0)),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InputEvent {
    pub device: DeviceId,
    pub kind: InputKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum InputKind {
    Press(Control),
    Release(Control),
    /// Right and down, in raw counts.
    MouseMotion([f64; 2]),
    /// A stick axis's new position, from -1 to 1.
    Axis(Axis, f64),
    /// The pad was unplugged.
    Disconnect,
}

impl InputEvent {
    /// A press on the keyboard or mouse, or for a pad's button on the first pad.
    pub fn press(control: Control) -> Self {
        Self { device: DeviceId::first(control.device()), kind: InputKind::Press(control) }
    }

    /// The release that matches [`Self::press`].
    pub fn release(control: Control) -> Self {
        Self { device: DeviceId::first(control.device()), kind: InputKind::Release(control) }
    }

    pub fn mouse_motion(counts: [f64; 2]) -> Self {
        Self { device: DeviceId::KeyboardMouse, kind: InputKind::MouseMotion(counts) }
    }

    /// `None` for an event that the game has no use for.
    #[expect(clippy::wildcard_enum_match_arm, reason = "a filter on a foreign enum")]
    pub fn from_gilrs(pad: PadId, event: EventType) -> Option<Self> {
        let kind = match event {
            EventType::ButtonPressed(button, _) => InputKind::Press(Control::Pad(button)),
            EventType::ButtonReleased(button, _) => InputKind::Release(Control::Pad(button)),
            EventType::AxisChanged(axis, value, _) if value.is_finite() => InputKind::Axis(axis, value.into()),
            EventType::Disconnected => InputKind::Disconnect,
            _ => return None,
        };
        Some(Self { device: DeviceId::Pad(pad), kind })
    }

    /// The control, if this is a press.
    pub fn pressed(self) -> Option<Control> {
        if let InputKind::Press(control) = self.kind { Some(control) } else { None }
    }

    /// The kind of device, if this shows that the player is using it. Stick drift and mouse jitter do not.
    pub fn active_device(self) -> Option<DeviceKind> {
        let is_deliberate = match self.kind {
            InputKind::Press(_) => true,
            InputKind::MouseMotion([right, down]) => right.hypot(down) > ACTIVE_COUNTS,
            InputKind::Axis(_, value) => value.abs() > ACTIVE_TILT,
            InputKind::Release(_) | InputKind::Disconnect => false,
        };
        is_deliberate.then(|| self.device.kind())
    }
}
