//! The pads that are plugged in.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Button, Filter, GamepadId, Gilrs, GilrsBuilder};

use crate::{Control, InputEvent, PadBrand};

/// The share of a trigger's travel that presses it, and lets it go. The gap keeps a resting finger from chattering.
const TRIGGER_THRESHOLDS: (f32, f32) = (0.3, 0.15);

/// One pad, for as long as the game runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// The system's pads. Where it has none, or will not say, there are simply no events.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    active: Option<GamepadId>,
    /// The buttons that are down, on any pad.
    down: Vec<Button>,
    /// The heavy and the light motor of the pad in use, while they turn.
    motors: Option<[Effect; 2]>,
}

impl Gamepads {
    /// Starts listening, for pads plugged in later too.
    pub fn open() -> Self {
        // The default filters would add a second dead zone to ours. With a filter of our own, we update the state.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self {
            gilrs: builder.set_axis_to_btn(TRIGGER_THRESHOLDS.0, TRIGGER_THRESHOLDS.1).build().ok(),
            active: None,
            down: Vec::new(),
            motors: None,
        }
    }

    /// The next input that is waiting.
    pub fn poll(&mut self) -> Option<InputEvent> {
        let gilrs = self.gilrs.as_mut()?;
        loop {
            let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
            // The filter releases a d-pad button only if this has recorded its press.
            gilrs.update(&event);
            let Some(input) = InputEvent::from_gilrs(PadId(event.id.into()), event.event) else { continue };
            match input {
                // A pad that the system lists twice, as it does under Steam Input, sends each press twice.
                InputEvent::Press(Control::Pad(button)) if self.down.contains(&button) => continue,
                InputEvent::Press(Control::Pad(button)) => self.down.push(button),
                InputEvent::Release(Control::Pad(button)) => self.down.retain(|down| *down != button),
                InputEvent::Disconnect => self.down.clear(),
                InputEvent::Press(_) | InputEvent::Release(_) | InputEvent::MouseMotion(_) | InputEvent::Axis(..) => {}
            }
            if input.active_device().is_some() && self.active.replace(event.id) != Some(event.id) {
                self.motors = None;
            }
            return Some(input);
        }
    }

    /// The maker of the pad that was last used.
    pub fn brand(&self) -> PadBrand {
        let vendor = self.gilrs.as_ref().zip(self.active).and_then(|(gilrs, id)| gilrs.gamepad(id).vendor_id());
        match vendor {
            Some(0x054C) => PadBrand::PlayStation,
            Some(0x057E) => PadBrand::Nintendo,
            _ => PadBrand::Xbox,
        }
    }

    /// Runs the heavy and the light motor of the pad that was last used, each from 0 to 1, if it has them.
    pub fn rumble(&mut self, levels: [f64; 2]) {
        if levels == [0.0; 2] {
            self.motors = None;
        } else if self.motors.is_none() {
            self.motors = self.start_motors();
        }
        for (motor, level) in self.motors.iter().flatten().zip(levels) {
            // It fails only once the pad has gone.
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
