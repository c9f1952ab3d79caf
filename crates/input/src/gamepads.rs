//! The gilrs backend: polls every connected pad, and drives the rumble motors of the one last used.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Button, Filter, GamepadId, Gilrs, GilrsBuilder};

use crate::{Control, InputEvent, InputKind, PadBrand, PadId};

/// The fractions of a trigger's travel that press and release it. The gap keeps a resting finger from chattering.
const TRIGGER_THRESHOLDS: (f32, f32) = (0.3, 0.15);

/// The system's pads. If the backend cannot start, there are simply no events.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    active: Option<GamepadId>,
    /// The buttons that are down on any pad. So while one pad holds a button, another pad's press of it is dropped.
    down: Vec<Button>,
    /// The active pad's strong and weak motors, while they run.
    motors: Option<[Effect; 2]>,
}

impl Gamepads {
    /// Pads that are plugged in later are picked up too.
    pub fn open() -> Self {
        // The default filters would add a second dead zone. With a custom filter, gilrs leaves the state update to us.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self {
            gilrs: builder.set_axis_to_btn(TRIGGER_THRESHOLDS.0, TRIGGER_THRESHOLDS.1).build().ok(),
            active: None,
            down: Vec::new(),
            motors: None,
        }
    }

    /// The next pending event.
    pub fn poll(&mut self) -> Option<InputEvent> {
        let gilrs = self.gilrs.as_mut()?;
        loop {
            let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
            // The filter releases a d-pad button only if the state has recorded its press.
            gilrs.update(&event);
            let Some(input) = InputEvent::from_gilrs(PadId(event.id.into()), event.event) else { continue };
            match input.kind {
                // A pad that the system lists twice, as it does under Steam Input, sends each press twice.
                InputKind::Press(Control::Pad(button)) if self.down.contains(&button) => continue,
                InputKind::Press(Control::Pad(button)) => self.down.push(button),
                InputKind::Release(Control::Pad(button)) => self.down.retain(|down| *down != button),
                InputKind::Disconnect => self.down.clear(),
                InputKind::Press(_) | InputKind::Release(_) | InputKind::MouseMotion(_) | InputKind::Axis(..) => {}
            }
            if input.active_device().is_some() && self.active.replace(event.id) != Some(event.id) {
                self.motors = None;
            }
            return Some(input);
        }
    }

    /// The brand of the pad last used, by its USB vendor id.
    pub fn brand(&self) -> PadBrand {
        let vendor = self.gilrs.as_ref().zip(self.active).and_then(|(gilrs, id)| gilrs.gamepad(id).vendor_id());
        match vendor {
            Some(0x054C) => PadBrand::PlayStation,
            Some(0x057E) => PadBrand::Nintendo,
            _ => PadBrand::Xbox,
        }
    }

    /// Sets the strong and weak motors of the pad last used, each from 0 to 1.
    pub fn rumble(&mut self, levels: [f64; 2]) {
        if levels == [0.0; 2] {
            self.motors = None;
        } else if self.motors.is_none() {
            self.motors = self.start_motors();
        }
        for (motor, level) in self.motors.iter().flatten().zip(levels) {
            // It fails only if the pad was unplugged.
            let _ = motor.set_gain(level as f32);
        }
    }

    fn start_motors(&mut self) -> Option<[Effect; 2]> {
        let (gilrs, id) = (self.gilrs.as_mut()?, self.active?);
        let mut start = |kind| {
            let mut builder = EffectBuilder::new();
            builder.add_effect(BaseEffect { kind, ..Default::default() }).gamepads(&[id]).gain(0.0);
            builder.finish(gilrs).ok().filter(|effect| effect.play().is_ok())
        };
        let magnitude = u16::MAX;
        Some([start(BaseEffectType::Strong { magnitude })?, start(BaseEffectType::Weak { magnitude })?])
    }
}
