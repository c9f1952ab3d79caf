//! Grappling-hook movement: reeling in and swinging on a rope, and being dragged by another player's tether.

use std::f64::consts::FRAC_PI_2;

use systemflare_core::math::{UP, angle_between, direction, horizontal, reject, rotate_toward, with_length};
use systemflare_core::{DT, Tuning, Vec3, damp};

use super::air::AirState;
use super::steering::{air_steer, along_floor, gravity, steer};
use super::{GroundState, MoveContext, MoveEvent, Mover};
use crate::soft_cap;

impl Mover {
    /// The world point that the rope is attached to.
    pub fn anchor(&self) -> Option<Vec3> {
        self.anchor
    }

    pub fn attach_rope(&mut self, anchor: Vec3, tuning: &Tuning) {
        self.anchor = Some(anchor);
        self.rope_wear.attach(anchor, tuning);
    }

    pub fn release_rope(&mut self) {
        self.anchor = None;
    }

    /// 0 with no rope or a fresh one, rising to 1 for one that gives only drag.
    pub fn rope_fatigue(&self, tuning: &Tuning) -> f64 {
        self.anchor.map_or(0.0, |_| self.rope_wear.fatigue(tuning))
    }

    pub(super) fn update_rope_recovery(&mut self, tuning: &Tuning) {
        if self.anchor.is_none() {
            self.rope_wear.update_detached(tuning);
        }
    }

    /// Swings on the rope, and wears it. Returns the velocity at the start of the tick.
    pub(super) fn rope_move(&mut self, anchor: Vec3, ctx: &mut MoveContext) -> Vec3 {
        let (tuning, to_anchor) = (ctx.tuning, anchor - self.eye(ctx.tuning));
        let fatigue = self.rope_wear.fatigue(tuning);
        let pulled = self.rope_velocity(self.steered_velocity(ctx), to_anchor, 1.0 - fatigue, tuning);
        self.rope_wear.update_attached(angle_between(to_anchor, to_anchor - pulled * DT), pulled.norm(), tuning);
        if fatigue < 1.0 && self.rope_wear.fatigue(tuning) >= 1.0 {
            ctx.emit(MoveEvent::RopeSpent);
        }
        let pulled = with_length(pulled, self.absorb_boost(pulled.norm()));
        // `passive_move` clears the bonus, but a rope has yet to absorb the rest of it.
        let boost = self.boost_speed;
        let before = self.passive_move(damp(pulled, tuning.hook.drag * fatigue, DT), ctx);
        self.boost_speed = boost;
        before
    }

    /// `velocity` after one tick on a rope whose reel and swing gain are scaled by `strength`. The rope has no slack,
    /// so it turns any velocity that points away from the anchor.
    fn rope_velocity(&self, velocity: Vec3, to_anchor: Vec3, strength: f64, tuning: &Tuning) -> Vec3 {
        let Some(inward) = direction(to_anchor) else { return velocity };
        let hook = &tuning.hook;

        let past_tangent = (angle_between(velocity, inward) - FRAC_PI_2).max(0.0);
        let turn = past_tangent.min(hook.turn.to_radians() * DT);
        let turned = rotate_toward(velocity, turn_direction(velocity, inward, self.floor_normal()), turn);

        // Do not reel while still turning, so that a hook fired backward turns the body round at full speed.
        let reel =
            if past_tangent > turn { 0.0 } else { tuning.scale(hook.reel) * tuning.body_class(self.body_class).reel };
        let reeled = soft_cap::add_thrust(turned, inward * reel * strength * DT, tuning.terminal, tuning);

        // Swinging multiplies the speed by `swing_gain` for each quarter turn around the anchor.
        let quarter_turns = reject(reeled, inward).norm() * DT / to_anchor.norm().max(hook.tightest_swing) / FRAC_PI_2;
        let gain = reeled.norm() * libm::expm1(quarter_turns * libm::log(hook.swing_gain));
        let push = with_length(reeled, gain.min(tuning.scale(hook.swing_limit) * DT) * strength);
        soft_cap::add_external(reeled, push, tuning)
    }

    /// The velocity after the weak steering that a roped or dragged body has.
    pub(super) fn steered_velocity(&self, ctx: &MoveContext) -> Vec3 {
        let (velocity, tuning) = (self.velocity, ctx.tuning);
        match self.floor_normal() {
            Some(floor) => {
                steer(velocity, along_floor(ctx.input.wish_dir, floor), tuning.slide.steering.to_radians() * DT)
            }
            None => (air_steer(horizontal(velocity), ctx) + UP * velocity.y).cap_magnitude(tuning.terminal),
        }
    }

    /// Sets the velocity to `velocity` plus gravity and any tether's pull, and leaves the ground if that points off it.
    /// Returns the velocity at the start of the tick.
    pub(super) fn passive_move(&mut self, velocity: Vec3, ctx: &MoveContext) -> Vec3 {
        let (before, tuning) = (self.velocity, ctx.tuning);
        self.boost_speed = 0.0;
        self.velocity = soft_cap::add_external(velocity, (gravity(tuning) + ctx.input.tether_pull) * DT, tuning);
        match self.ground_state {
            GroundState::Ground { normal } if self.velocity.dot(&normal) <= 0.0 => {
                self.velocity = reject(self.velocity, normal);
            }
            GroundState::Ground { .. } => {
                self.ground_state = GroundState::Air(AirState::leaving_ground(before, tuning.jump.coyote))
            }
            GroundState::Air(AirState { coyote, .. }) => {
                self.ground_state = GroundState::Air(AirState { coyote, ..AirState::default() })
            }
        }
        before
    }
}

/// The direction in which a taut rope turns `velocity`: toward the anchor but never into the floor, or else sideways.
fn turn_direction(velocity: Vec3, inward: Vec3, floor: Option<Vec3>) -> Vec3 {
    let Some(ahead) = direction(velocity) else { return inward };
    let side = reject(inward, ahead);
    let side = floor.filter(|floor| side.dot(floor) < 0.0).map_or(side, |floor| reject(side, floor));
    direction(side).or_else(|| direction(floor.unwrap_or(UP).cross(&ahead))).unwrap_or(Vec3::x())
}
