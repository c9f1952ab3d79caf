//! What launch pads and portals do to a mover. Neither takes its momentum away.

use systemflare_core::math::{UP, direction, horizontal, with_length};
use systemflare_core::{Tuning, Vec3};

use super::air::AirState;
use super::speed_decay::SpeedDecay;
use super::steering::along_floor;
use super::{GroundState, Mover};
use crate::Terrain;

impl Mover {
    /// Takes on a pad's velocity. A level push never slows the body, and a vertical one leaves its horizontal speed
    /// alone. Any other sets the flight exactly, and the speed that it has no use for comes back on landing.
    pub fn launch(&mut self, push: Vec3, tuning: &Tuning) {
        let planar = horizontal(self.velocity);
        let carried = if self.is_grounded() { self.velocity.norm() } else { planar.norm() + self.jump_reserve() };
        let own_speed = (carried - self.boost_speed).max(0.0);
        if push.y.abs() < 1e-9 {
            self.push_level(with_length(push, push.norm().max(own_speed)), tuning);
        } else {
            let wanted = direction(horizontal(push)).map_or(with_length(planar, own_speed), |_| horizontal(push));
            // A tiny horizontal speed always remains, to preserve the direction.
            let room = (tuning.terminal * tuning.terminal - push.y * push.y).max(1e-12).sqrt();
            let kept = wanted.cap_magnitude(room);
            self.velocity = kept + UP * push.y;
            let jump_reserve = (own_speed - kept.norm()).max(0.0);
            self.ground_state = GroundState::Air(AirState { jump_reserve, ..AirState::default() });
        }
        self.velocity = self.velocity.cap_magnitude(tuning.terminal);
        self.boost_speed = 0.0;
        self.speed_decay = SpeedDecay::default();
    }

    fn push_level(&mut self, velocity: Vec3, tuning: &Tuning) {
        match &mut self.ground_state {
            GroundState::Ground { normal } => {
                self.velocity = along_floor(velocity, *normal);
                self.bleed_grace = tuning.carry.grace;
            }
            // A jump carries on, so that one can jump off a strip.
            GroundState::Air(air) if self.velocity.y > 0.0 => {
                (air.jump_reserve, air.slope_reserve) = (0.0, 0.0);
                self.velocity = velocity + UP * self.velocity.y;
            }
            GroundState::Air(air) => (*air, self.velocity) = (AirState::default(), velocity),
        }
    }

    /// Moves the feet to a clear place, and turns the body with `turn`, a rotation about the vertical. A jump or a
    /// slide carries on.
    pub fn teleport_upright(&mut self, feet: Vec3, turn: impl Fn(Vec3) -> Vec3, tuning: &Tuning) {
        self.teleport(feet, turn(self.velocity), tuning);
        if let GroundState::Ground { normal } = &mut self.ground_state {
            *normal = turn(*normal);
        }
    }

    /// Moves the feet to a clear place, from which the body flies at `velocity`, or runs if that is along a floor.
    pub fn teleport_flung(&mut self, feet: Vec3, velocity: Vec3, terrain: &Terrain, tuning: &Tuning) {
        self.teleport(feet, velocity, tuning);
        self.ground_state = GroundState::Air(AirState { jump_reserve: self.jump_reserve(), ..AirState::default() });
        self.snap_to_floor(terrain, tuning);
    }

    fn teleport(&mut self, feet: Vec3, velocity: Vec3, tuning: &Tuning) {
        self.leave_line(tuning);
        self.release_rope();
        self.speed_decay.shift_height(feet.y - self.position.y);
        (self.position, self.velocity) = (feet, velocity);
    }

    fn jump_reserve(&self) -> f64 {
        match self.ground_state {
            GroundState::Air(air) => air.jump_reserve,
            GroundState::Ground { .. } => 0.0,
        }
    }
}
