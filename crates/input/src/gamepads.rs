//! The gilrs backend: polls every connected pad, and drives each one's rumble motors.

use std::collections::{BTreeMap, VecDeque};

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Filter, GamepadId, Gilrs, GilrsBuilder};

use crate::echo_filter::EchoFilter;
use crate::{InputEvent, InputKind, PadBrand, PadId};

/// The fractions of a trigger's travel that press and release it. The gap keeps a resting finger from chattering.
const TRIGGER_THRESHOLDS: (f32, f32) = (0.3, 0.15);

/// The system's pads. If the backend cannot start, there are simply no events.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    /// Those that have sent an event since they were plugged in.
    pads: BTreeMap<PadId, Pad>,
    echo_filter: EchoFilter,
    pending: VecDeque<InputEvent>,
}

struct Pad {
    id: GamepadId,
    /// The strong and weak motors, while they run.
    motors: Option<[Effect; 2]>,
}

impl Gamepads {
    /// Pads that are plugged in later are picked up too.
    pub fn open() -> Self {
        // The default filters would add a second dead zone. With a custom filter, gilrs leaves the state update to us.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self {
            gilrs: builder.set_axis_to_btn(TRIGGER_THRESHOLDS.0, TRIGGER_THRESHOLDS.1).build().ok(),
            pads: BTreeMap::new(),
            echo_filter: EchoFilter::default(),
            pending: VecDeque::new(),
        }
    }

    /// The next pending event.
    pub fn poll(&mut self) -> Option<InputEvent> {
        let gilrs = self.gilrs.as_mut()?;
        while self.pending.is_empty() {
            let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
            // The filter releases a d-pad button only if the state has recorded its press.
            gilrs.update(&event);
            let pad = PadId(event.id.into());
            let Some(input) = InputEvent::from_gilrs(pad, event.event) else { continue };
            if input.kind == InputKind::Disconnect {
                self.pads.remove(&pad);
            } else {
                self.pads.entry(pad).or_insert(Pad { id: event.id, motors: None });
            }
            self.pending.extend(self.echo_filter.filter(input, event.time));
        }
        self.pending.pop_front()
    }

    /// A pad's brand, by its USB vendor id.
    pub fn brand(&self, pad: PadId) -> PadBrand {
        let found = self.gilrs.as_ref().zip(self.pads.get(&pad));
        match found.and_then(|(gilrs, pad)| gilrs.gamepad(pad.id).vendor_id()) {
            Some(0x054C) => PadBrand::PlayStation,
            Some(0x057E) => PadBrand::Nintendo,
            _ => PadBrand::Xbox,
        }
    }

    /// Sets each pad's strong and weak motors to what `levels_of` gives for it, each from 0 to 1.
    pub fn rumble(&mut self, levels_of: impl Fn(PadId) -> [f64; 2]) {
        let Some(gilrs) = &mut self.gilrs else { return };
        for (&id, pad) in &mut self.pads {
            let levels = levels_of(id);
            if levels == [0.0; 2] {
                pad.motors = None;
            } else if pad.motors.is_none() {
                pad.motors = start_motors(gilrs, pad.id);
            }
            for (motor, level) in pad.motors.iter().flatten().zip(levels) {
                // It fails only if the pad was unplugged.
                let _ = motor.set_gain(level as f32);
            }
        }
    }
}

fn start_motors(gilrs: &mut Gilrs, id: GamepadId) -> Option<[Effect; 2]> {
    let mut start = |kind| {
        let mut builder = EffectBuilder::new();
        builder.add_effect(BaseEffect { kind, ..Default::default() }).gamepads(&[id]).gain(0.0);
        builder.finish(gilrs).ok().filter(|effect| effect.play().is_ok())
    };
    let magnitude = u16::MAX;
    Some([start(BaseEffectType::Strong { magnitude })?, start(BaseEffectType::Weak { magnitude })?])
}
