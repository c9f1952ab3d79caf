//! Riding a speed line, feet on the cable.

use serde::{Deserialize, Serialize};
use systemflare_core::{DT, Ticks, Tuning, Vec3, damp};

use super::air::Flight;
use super::{Button, Footing, Mover, Step};
use crate::{Terrain, soft_cap};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ride {
    pub(super) cable: usize,
    along: f64,
    /// 1 toward the cable's end, and -1 toward its start.
    way: f64,
    /// From the cable to the feet.
    offset: Vec3,
}

impl Mover {
    /// The ride that a grab would start now, for a player who looks along `look`.
    fn ride_in_reach(&self, look: Vec3, terrain: &Terrain, tuning: &Tuning) -> Option<Ride> {
        if self.ride.is_some() || self.regrab.is_running() {
            return None;
        }
        let center = self.capsule(tuning).center();
        let rides = terrain.cables().iter().enumerate().filter_map(|(index, cable)| {
            let (along, gap) = cable.nearest(center, tuning.line.reach)?;
            let (point, tangent) = cable.at(along);
            // Whoever is all but still, or crossing it, goes the way that they look.
            let way = (self.velocity + look * tuning.speeds().base / 2.0).dot(&tangent).signum();
            let ride = Ride { cable: index, along, way, offset: self.position - point };
            let has_room = terrain.sweep(&self.capsule(tuning), -ride.offset * 0.999).is_none();
            (cable.left(along, way) > tuning.line.shortest_ride && has_room).then_some((gap, ride))
        });
        rides.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ride)| ride)
    }

    /// The way that a grab would send the body, if there is a speed line in reach.
    pub fn line_in_reach(&self, look: Vec3, terrain: &Terrain, tuning: &Tuning) -> Option<Vec3> {
        self.ride_in_reach(look, terrain, tuning).map(|ride| terrain.cables()[ride.cable].at(ride.along).1 * ride.way)
    }

    /// Gets onto the nearest speed line in reach, with all the speed that the body has. Returns whether there was one.
    pub fn grab_line(&mut self, look: Vec3, terrain: &Terrain, tuning: &Tuning) -> bool {
        let Some(ride) = self.ride_in_reach(look, terrain, tuning) else { return false };
        let tangent = terrain.cables()[ride.cable].at(ride.along).1 * ride.way;
        self.velocity = tangent * self.velocity.norm();
        self.jump_buffer = Ticks::ZERO;
        (self.ride, self.footing) = (Some(ride), Footing::Air(Flight::default()));
        true
    }

    /// Whatever else the player asks for takes them off the line, and a jump is still allowed.
    pub(super) fn tend_ride(&mut self, step: &Step) {
        self.regrab.count_down();
        let intent = step.intent;
        let jumps = intent.jump == Button::Pressed || self.jump_buffer.is_running();
        let dashes = intent.dash == Button::Pressed && self.dash_charges(step.tuning) >= 1.0;
        if jumps || dashes || self.anchor.is_some() || intent.is_dragged() {
            self.leave_line(step.tuning);
        }
    }

    pub(super) fn leave_line(&mut self, tuning: &Tuning) {
        if self.ride.take().is_some() {
            self.regrab = tuning.line.regrab;
            self.footing = Footing::Air(Flight::leaving_ground(self.velocity, tuning.jump.coyote.max(Ticks(1))));
        }
    }

    /// Covers this tick along the cable, and returns whether it did.
    pub(super) fn ride_line(&mut self, step: &Step) -> bool {
        let Some(mut ride) = self.ride else { return false };
        let (tuning, cable) = (step.tuning, &step.terrain.cables()[ride.cable]);
        let push = cable.at(ride.along).1 * ride.way * tuning.scale(tuning.line.thrust) * DT;
        let speed = self.in_place_of_boost(soft_cap::propel(self.velocity, push, tuning.terminal, tuning).norm());
        ride.along += ride.way * (self.velocity.norm() + speed) / 2.0 * DT;
        ride.offset = damp(ride.offset, tuning.line.settling, DT);
        let (point, tangent) = cable.at(ride.along);
        let travel = point + ride.offset - self.position;
        if step.terrain.sweep(&self.capsule(tuning), travel).is_some() {
            // The tick goes on in the air, which knows what to do about a wall.
            self.leave_line(tuning);
            return false;
        }
        (self.position, self.velocity, self.ride) = (self.position + travel, tangent * ride.way * speed, Some(ride));
        if cable.left(ride.along, ride.way) <= 0.0 {
            self.leave_line(tuning);
        }
        true
    }
}
