//! Air movement: air control that turns without adding speed, under gravity or along a jump's arc.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{UP, horizontal, inverse_lerp, with_length};
use systemflare_core::{DT, Ticks, Vec3};

use super::ground::{add_capped, gravity, steer};
use super::jump::JumpArc;
use super::{GroundState, MoveContext, Mover, boost};
use crate::soft_cap;

/// The state that lasts from leaving the ground to landing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct AirState {
    /// The jump that sets the vertical speed. `None` once gravity has taken over.
    pub(super) arc: Option<JumpArc>,
    /// Coyote time: while this runs, a jump is still allowed.
    pub(super) coyote: Ticks,
    /// Horizontal speed withheld to keep a jump under its speed ceiling. It is restored as soon as it fits.
    pub(super) jump_reserve: f64,
    /// The speed that was vertical when leaving a slope. It is restored on landing, if the body is still that fast.
    pub(super) slope_reserve: f64,
}

impl AirState {
    pub(super) fn leaving_ground(velocity: Vec3, coyote: Ticks) -> Self {
        Self { coyote, slope_reserve: velocity.norm() - horizontal(velocity).norm(), ..Self::default() }
    }
}

impl Mover {
    pub(super) fn air_move(&mut self, mut flight: AirState, step: &MoveContext) -> Vec3 {
        let tuning = step.tuning;
        let level = horizontal(self.velocity);
        let rise = flight.arc.as_mut().and_then(|arc| Some((arc.advance(tuning)?, *arc)));

        let before = if let Some(((from, to), arc)) = rise {
            let repaid = with_length(level, level.norm() + flight.jump_reserve);
            let steered = self.steer_in_jump(repaid, &arc, step);
            let own = steered.norm() - self.boost_speed + flight.slope_reserve;
            let ceiling = if arc.is_boosted() { boost::speed_ceiling(own, from, tuning) } else { tuning.terminal };
            self.velocity = clamp_to_ceiling(steered, to, ceiling);
            flight.jump_reserve = steered.norm() - horizontal(self.velocity).norm();
            clamp_to_ceiling(repaid, from, ceiling)
        } else {
            flight.arc = None;
            let before = self.velocity;
            let turned = (air_steer(level, step) + UP * before.y).cap_magnitude(tuning.terminal);
            self.velocity = soft_cap::add_external(turned, gravity(tuning) * DT, tuning);
            before
        };
        self.ground_state = GroundState::Air(flight);
        before
    }

    /// Steers the body's own horizontal velocity, then adds a boost jump's bonus to it.
    fn steer_in_jump(&mut self, level: Vec3, arc: &JumpArc, step: &MoveContext) -> Vec3 {
        let (Some(share), tuning) = (arc.boost_scale, step.tuning) else { return air_steer(level, step) };
        let own = air_steer(with_length(level, (level.norm() - self.boost_speed).max(0.0)), step);
        // The bonus fades out near zero speed, where it has no direction to follow.
        let full = tuning.scale(tuning.boost.bonus)
            * share
            * inverse_lerp(own.norm(), 0.0, tuning.scale(tuning.air.nudge_limit));
        // What remains of an earlier bonus counts toward this one, so that they never stack.
        let left_over = if arc.age <= tuning.boost.onset { self.boost_speed.min(full) } else { 0.0 };
        self.boost_speed = (full * boost::envelope(arc.age, tuning)).max(left_over);
        with_length(own, own.norm() + self.boost_speed)
    }
}

/// Turns a horizontal velocity toward the wish direction. Only a nearly stationary body is accelerated.
pub(super) fn air_steer(level: Vec3, step: &MoveContext) -> Vec3 {
    let (wish, tuning) = (step.input.wish_dir, step.tuning);
    let limit = tuning.scale(tuning.air.nudge_limit);
    if level.norm() <= limit + 1e-9 {
        add_capped(level, wish * tuning.scale(tuning.air.nudge) * DT, limit)
    } else {
        steer(level, wish, tuning.air.steering.to_radians() * DT)
    }
}

/// The velocity with this vertical speed and as much of `planar` as keeps the total within `ceiling`.
fn clamp_to_ceiling(level: Vec3, vertical: f64, ceiling: f64) -> Vec3 {
    let vertical = vertical.clamp(-ceiling, ceiling);
    // A tiny horizontal speed always remains, to preserve the direction.
    let room = (ceiling * ceiling - vertical * vertical).sqrt().max(1e-6);
    level.cap_magnitude(room) + UP * vertical
}
