//! Air movement: air control that turns without adding speed, under gravity or along a jump's arc.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{UP, horizontal, inverse_lerp, with_length};
use systemflare_core::{DT, Ticks, Vec3};

use super::jump_arc::JumpArc;
use super::steering::{air_steer, gravity};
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
    /// Follows the jump's arc, or else falls. Returns the velocity at the start of the tick.
    pub(super) fn air_move(&mut self, mut air: AirState, ctx: &MoveContext) -> Vec3 {
        let start_velocity = if let Some(arc) = &mut air.arc
            && let Some(vertical) = arc.advance(ctx.tuning)
        {
            self.follow_arc(*arc, vertical, &mut air, ctx)
        } else {
            air.arc = None;
            self.fall(ctx)
        };
        self.ground_state = GroundState::Air(air);
        start_velocity
    }

    fn fall(&mut self, ctx: &MoveContext) -> Vec3 {
        let (before, tuning) = (self.velocity, ctx.tuning);
        let steered = (air_steer(horizontal(before), ctx) + UP * before.y).cap_magnitude(tuning.terminal);
        self.velocity = soft_cap::add_external(steered, gravity(tuning) * DT, tuning);
        before
    }

    /// One tick of a jump, whose arc sets the vertical speed at the tick's `start` and `end`.
    fn follow_arc(&mut self, arc: JumpArc, (start, end): (f64, f64), air: &mut AirState, ctx: &MoveContext) -> Vec3 {
        let (planar, tuning) = (horizontal(self.velocity), ctx.tuning);
        let restored = with_length(planar, planar.norm() + air.jump_reserve);
        let steered = self.steer_in_jump(restored, &arc, ctx);
        let own_speed = steered.norm() - self.boost_speed + air.slope_reserve;
        let ceiling = if arc.is_boosted() { boost::speed_ceiling(own_speed, start, tuning) } else { tuning.terminal };
        self.velocity = clamp_to_ceiling(steered, end, ceiling);
        air.jump_reserve = steered.norm() - horizontal(self.velocity).norm();
        clamp_to_ceiling(restored, start, ceiling)
    }

    /// Steers the body's own horizontal velocity, then adds a boost jump's bonus to it.
    fn steer_in_jump(&mut self, planar: Vec3, arc: &JumpArc, ctx: &MoveContext) -> Vec3 {
        let Some(scale) = arc.boost_scale else { return air_steer(planar, ctx) };
        let tuning = ctx.tuning;
        let own_velocity = air_steer(with_length(planar, (planar.norm() - self.boost_speed).max(0.0)), ctx);
        // The bonus fades out near zero speed, where it has no direction to follow.
        let full = tuning.scale(tuning.boost.bonus)
            * scale
            * inverse_lerp(own_velocity.norm(), 0.0, tuning.scale(tuning.air.nudge_limit));
        // What remains of an earlier bonus counts toward this one, so that they never stack.
        let left_over = if arc.age <= tuning.boost.onset { self.boost_speed.min(full) } else { 0.0 };
        self.boost_speed = (full * boost::envelope(arc.age, tuning)).max(left_over);
        with_length(own_velocity, own_velocity.norm() + self.boost_speed)
    }
}

/// The velocity with this vertical speed and as much of `planar` as keeps the total within `ceiling`.
fn clamp_to_ceiling(planar: Vec3, vertical: f64, ceiling: f64) -> Vec3 {
    let vertical = vertical.clamp(-ceiling, ceiling);
    // A tiny horizontal speed always remains, to preserve the direction.
    let room = (ceiling * ceiling - vertical * vertical).sqrt().max(1e-6);
    planar.cap_magnitude(room) + UP * vertical
}
