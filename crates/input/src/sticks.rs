//! Where the sticks of every pad are.

use std::collections::BTreeMap;

use gilrs::Axis;
use systemflare_core::math::inverse_lerp;

use crate::PadId;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Stick {
    Left,
    Right,
}

/// Each pad's sticks as last reported: right and up.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sticks(BTreeMap<PadId, [[f64; 2]; 2]>);

impl Sticks {
    pub(crate) fn set(&mut self, pad: PadId, axis: Axis, value: f64) {
        let (stick, part) = match axis {
            Axis::LeftStickX => (Stick::Left, 0),
            Axis::LeftStickY => (Stick::Left, 1),
            Axis::RightStickX => (Stick::Right, 0),
            Axis::RightStickY => (Stick::Right, 1),
            _ => return,
        };
        self.0.entry(pad).or_default()[stick as usize][part] = value;
    }

    /// The tilt with a round dead zone cut out, and the rest stretched back to run from 0 to 1.
    pub(crate) fn tilt(&self, stick: Stick, dead_zone: f64) -> [f64; 2] {
        let reach = |[right, up]: [f64; 2]| right.hypot(up);
        // The stronger tilt wins, so a pad that the system lists twice does not count twice.
        let tilts = self.0.values().map(|sticks| sticks[stick as usize]);
        let raw = tilts.max_by(|a, b| reach(*a).total_cmp(&reach(*b))).unwrap_or_default();
        let live = inverse_lerp(reach(raw), dead_zone, 1.0);
        if live > 0.0 { raw.map(|part| part / reach(raw) * live) } else { [0.0; 2] }
    }
}
