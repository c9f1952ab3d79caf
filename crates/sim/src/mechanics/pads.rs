//! Launch pads: after a move, a pad that the path touched sets the velocity.

use systemflare_core::Vec3;
use systemflare_core::math::{direction, horizontal};
use systemflare_physics::{Capsule, MoveEvent, Stance};

use super::triggers::{MAX_PROP_RIDES, sweep};
use crate::transit::Carrier;
use crate::{Event, Level, Player, Prop};

impl Player {
    /// Launches the player if this tick's path touched a pad, which also cushions the contacts among `moves`. Returns
    /// the event, on the first tick with that pad.
    pub(crate) fn touch_pads(&mut self, moves: &mut Vec<MoveEvent>, level: &Level) -> Option<Event> {
        let (pad, last) = (self.pad_in_path(level), self.transit.pad);
        self.transit.pad = pad.map(|index| index as u8);
        let pad = pad?;
        self.transit.take(Carrier::Pad(pad));
        self.body.launch(level.arena.pads[pad].velocity_from(self.position(), &level.tuning), &level.tuning);
        moves.retain(|event| !matches!(event, MoveEvent::Landed { .. } | MoveEvent::Bumped { .. }));
        (last != self.transit.pad).then_some(Event::Launch { player: self.id, pad, speed: self.speed() })
    }

    /// Where pads overlap, the one entered last wins, so that a wind tunnel can turn a corner.
    fn pad_in_path(&self, level: &Level) -> Option<usize> {
        if !self.is_alive() || self.body.stance() == Stance::Line {
            return None;
        }
        let body = self.previous_capsule(&level.tuning);
        let touched = level.arena.pads.iter().enumerate().filter_map(|(index, pad)| {
            let is_new = sweep(&pad.volume, &body, self.displacement)? > 0.0;
            let is_present = self.transit.pad.map(usize::from) == Some(index);
            (!self.transit.is_spent(Carrier::Pad(index), &level.tuning)).then_some((is_new, is_present, index))
        });
        touched.max().map(|(.., index)| index)
    }
}

impl Prop {
    /// Sets its velocity if a pad is on its path from `from`. Returns whether one was.
    pub(crate) fn touch_pads(&mut self, from: Vec3, level: &Level) -> bool {
        if self.rides >= MAX_PROP_RIDES {
            return false;
        }
        let (tuning, displacement) = (&level.tuning, self.motion.position - from);
        let body = Capsule::sphere(from, self.radius(tuning));
        let touched = level.arena.pads.iter().filter_map(|pad| Some((sweep(&pad.volume, &body, displacement)?, pad)));
        let Some((fraction, pad)) = touched.max_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        self.rides += u8::from(fraction > 0.0);
        let push = pad.velocity_from(body.feet + displacement, tuning);
        let kept = direction(horizontal(push)).map_or(horizontal(self.motion.velocity), |_| Vec3::zeros());
        self.motion.velocity = (push + kept).cap_magnitude(tuning.terminal);
        true
    }
}
