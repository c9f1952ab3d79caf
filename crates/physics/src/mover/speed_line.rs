//! Speed lines: grind rails that accelerate a rider along a spline.

use serde::{Deserialize, Serialize};
use systemflare_core::{DT, Ticks, Tuning, Vec3, damp};

use super::air::AirState;
use super::{ButtonState, GroundState, MoveContext, Mover};
use crate::{Terrain, soft_cap};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LineRide {
    /// An index into [`Terrain::speed_lines`].
    pub(super) line: usize,
    /// The arc length from the line's start.
    distance: f64,
    /// 1 toward the line's end, and -1 toward its start.
    direction: f64,
    /// From the line to the feet. It decays to zero after the grab.
    offset: Vec3,
}

impl Mover {
    /// The ride that a grab would start now, for a player looking along `look`.
    fn ride_in_reach(&self, look: Vec3, terrain: &Terrain, tuning: &Tuning) -> Option<LineRide> {
        if self.line_ride.is_some() || self.regrab_cooldown.is_running() {
            return None;
        }
        let center = self.capsule(tuning).center();
        let rides = terrain.speed_lines().iter().enumerate().filter_map(|(index, line)| {
            let (distance, gap) = line.closest_point(center, tuning.line.reach)?;
            let (point, tangent) = line.sample(distance);
            // The look direction decides for a player who is nearly still or is crossing the line.
            let direction = (self.velocity + look * tuning.speeds().base / 2.0).dot(&tangent).signum();
            let ride = LineRide { line: index, distance, direction, offset: self.position - point };
            let has_room = terrain.sweep_capsule(&self.capsule(tuning), -ride.offset * 0.999).is_none();
            (line.remaining(distance, direction) > tuning.line.shortest_ride && has_room).then_some((gap, ride))
        });
        rides.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ride)| ride)
    }

    /// The direction that a grab would send the body in, if a speed line is in reach.
    pub fn line_in_reach(&self, look: Vec3, terrain: &Terrain, tuning: &Tuning) -> Option<Vec3> {
        self.ride_in_reach(look, terrain, tuning)
            .map(|ride| terrain.speed_lines()[ride.line].sample(ride.distance).1 * ride.direction)
    }

    /// Attaches to the nearest speed line in reach, keeping the current speed. Returns whether there was one.
    pub fn grab_line(&mut self, look: Vec3, terrain: &Terrain, tuning: &Tuning) -> bool {
        let Some(ride) = self.ride_in_reach(look, terrain, tuning) else { return false };
        let tangent = terrain.speed_lines()[ride.line].sample(ride.distance).1 * ride.direction;
        self.velocity = tangent * self.velocity.norm();
        self.jump_buffer = Ticks::ZERO;
        self.line_ride = Some(ride);
        self.ground_state = GroundState::Air(AirState::default());
        true
    }

    /// Leaves the line on a jump, a dash, a rope or a tether. Leaving grants coyote time, so the jump still happens.
    pub(super) fn update_line_exit(&mut self, ctx: &MoveContext) {
        self.regrab_cooldown.count_down();
        let input = ctx.input;
        let jumps = input.jump == ButtonState::Pressed || self.jump_buffer.is_running();
        let dashes = input.dash == ButtonState::Pressed && self.dash_charges(ctx.tuning) >= 1.0;
        if jumps || dashes || self.anchor.is_some() || input.is_dragged() {
            self.leave_line(ctx.tuning);
        }
    }

    pub(super) fn leave_line(&mut self, tuning: &Tuning) {
        if self.line_ride.take().is_some() {
            self.regrab_cooldown = tuning.line.regrab;
            self.ground_state =
                GroundState::Air(AirState::leaving_ground(self.velocity, tuning.jump.coyote.max(Ticks(1))));
        }
    }

    /// Moves along the line for one tick. Returns false, without moving, if the body is not riding or is blocked.
    pub(super) fn line_move(&mut self, ctx: &MoveContext) -> bool {
        let Some(mut ride) = self.line_ride else { return false };
        let (tuning, line) = (ctx.tuning, &ctx.terrain.speed_lines()[ride.line]);
        let push = line.sample(ride.distance).1 * ride.direction * tuning.scale(tuning.line.thrust) * DT;
        let speed = self.absorb_boost(soft_cap::add_thrust(self.velocity, push, tuning.terminal, tuning).norm());
        ride.distance += ride.direction * (self.velocity.norm() + speed) / 2.0 * DT;
        ride.offset = damp(ride.offset, tuning.line.settling, DT);
        let (point, tangent) = line.sample(ride.distance);
        let displacement = point + ride.offset - self.position;
        if ctx.terrain.sweep_capsule(&self.capsule(tuning), displacement).is_some() {
            // Air movement runs for this tick instead, and resolves the collision.
            self.leave_line(tuning);
            return false;
        }
        self.position += displacement;
        self.velocity = tangent * ride.direction * speed;
        self.line_ride = Some(ride);
        if line.remaining(ride.distance, ride.direction) <= 0.0 {
            self.leave_line(tuning);
        }
        true
    }
}
