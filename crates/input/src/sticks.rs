//! Analog stick state for every pad, with a scaled radial dead zone.

use std::collections::BTreeMap;

use gilrs::Axis;
use systemflare_core::math::inverse_lerp;

use crate::DeviceId;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Stick {
    Left,
    Right,
}

/// Each pad's left and right stick as last reported, as `[right, up]`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sticks(BTreeMap<DeviceId, [[f64; 2]; 2]>);

impl Sticks {
    #[expect(clippy::wildcard_enum_match_arm, reason = "a filter on a foreign enum")]
    pub(crate) fn set(&mut self, pad: DeviceId, axis: Axis, value: f64) {
        let (stick, component) = match axis {
            Axis::LeftStickX => (Stick::Left, 0),
            Axis::LeftStickY => (Stick::Left, 1),
            Axis::RightStickX => (Stick::Right, 0),
            Axis::RightStickY => (Stick::Right, 1),
            _ => return,
        };
        self.0.entry(pad).or_default()[stick as usize][component] = value;
    }

    /// Forgets every other pad's sticks, whose later movements may never be reported.
    pub(crate) fn keep_only(&mut self, pad: DeviceId) {
        self.0.retain(|device, _| *device == pad);
    }

    /// The tilt outside a radial dead zone, rescaled to run from 0 to 1.
    pub(crate) fn tilt(&self, stick: Stick, dead_zone: f64) -> [f64; 2] {
        let length = |[right, up]: [f64; 2]| right.hypot(up);
        // The largest tilt wins, so that two pads do not add up.
        let tilts = self.0.values().map(|sticks| sticks[stick as usize]);
        let raw = tilts.max_by(|a, b| length(*a).total_cmp(&length(*b))).unwrap_or_default();
        let scaled = inverse_lerp(length(raw), dead_zone, 1.0);
        if scaled > 0.0 { raw.map(|component| component / length(raw) * scaled) } else { [0.0; 2] }
    }
}
