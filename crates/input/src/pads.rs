//! The pads that are plugged in, and their sticks.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, EventType, Filter, Gilrs, GilrsBuilder};

/// One pad, for as long as the game runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// The system's pads. Where it has none, or will not say, there are simply no events.
pub struct Pads(Option<Gilrs>);

impl Pads {
    /// Starts listening, for pads plugged in later too.
    pub fn open() -> Self {
        // The default filters would add a second dead zone to ours.
        Self(GilrsBuilder::new().with_default_filters(false).build().ok())
    }

    /// Whether `event` says that its pad has gone.
    pub fn is_unplugging(event: EventType) -> bool {
        event == EventType::Disconnected
    }

    /// The next event that is waiting.
    pub fn poll(&mut self) -> Option<(PadId, EventType)> {
        let gilrs = self.0.as_mut()?;
        let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
        Some((PadId(event.id.into()), event.event))
    }
}

/// One pad's sticks as last reported: right and up.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sticks {
    pub(crate) left: [f64; 2],
    pub(crate) right: [f64; 2],
}

impl Sticks {
    pub(crate) fn set(&mut self, axis: Axis, value: f32) {
        let part = match axis {
            Axis::LeftStickX => &mut self.left[0],
            Axis::LeftStickY => &mut self.left[1],
            Axis::RightStickX => &mut self.right[0],
            Axis::RightStickY => &mut self.right[1],
            _ => return,
        };
        *part = if value.is_finite() { value.into() } else { 0.0 };
    }
}

/// A stick's tilt with a round dead zone cut out, and the rest stretched back to run from 0 to 1.
pub(crate) fn live_tilt(stick: [f64; 2], dead_zone: f64) -> [f64; 2] {
    let reach = stick[0].hypot(stick[1]);
    let tilt = systemflare_core::math::progress(reach, dead_zone, 1.0);
    if tilt > 0.0 { stick.map(|part| part / reach * tilt) } else { [0.0; 2] }
}
