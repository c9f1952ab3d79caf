//! Ground movement: running, crouch sliding and friction.

use systemflare_core::math::{reject, with_length};
use systemflare_core::{Aim, DT, Tuning, Vec3, damp, damp_toward};

use super::steering::{add_capped, along_floor, gravity, steer};
use super::{ButtonState, MoveContext, MoveEvent, Mover, Traction};
use crate::{Capsule, Terrain, soft_cap};

impl Mover {
    pub(super) fn update_crouch(&mut self, ctx: &mut MoveContext) {
        let wants_crouch = ctx.input.slide != ButtonState::Up && self.is_grounded();
        if wants_crouch && !self.crouched {
            self.crouched = true;
            ctx.emit(MoveEvent::Slid);
        } else if self.crouched && !wants_crouch {
            let standing = Capsule { height: ctx.tuning.body.height, ..self.capsule(ctx.tuning) };
            self.crouched = !ctx.terrain.is_clear(&standing);
        }
    }

    /// Uncrouches at once. Under a low ceiling, moves to the nearest place with headroom that a slide could reach.
    pub fn force_upright(&mut self, terrain: &Terrain, tuning: &Tuning) {
        const SEARCH_STEPS: u32 = 64;
        let (crouched, standing) =
            (self.capsule(tuning), Capsule { height: tuning.body.height, ..self.capsule(tuning) });
        let ring = |steps: u32| {
            (0..16)
                .map(move |turn| Aim::new(22.5 * f64::from(turn), 0.0).forward() * f64::from(steps) * crouched.radius)
        };
        let reachable = |offset: &Vec3| {
            terrain.is_clear(&standing.translated(*offset)) && terrain.sweep_capsule(&crouched, *offset).is_none()
        };
        if let Some(offset) = (0..=SEARCH_STEPS).flat_map(ring).find(reachable) {
            self.position += offset;
            self.crouched = false;
        }
    }

    /// Running: accelerates toward the wish velocity, with a thrust that the body's mass divides.
    /// Returns the velocity at the start of the tick.
    pub(super) fn ground_move(&mut self, floor: Vec3, ctx: &MoveContext) -> Vec3 {
        let (before, tuning) = (self.velocity, ctx.tuning);
        let wish_dir = along_floor(ctx.input.wish_dir, floor);
        let class = tuning.body_class(self.body_class);
        let afterburner = if ctx.input.afterburner { class.afterburner } else { 1.0 };
        let thrust = tuning.scale(class.thrust) * afterburner / class.mass * DT;
        let (speed, limit, in_turbo) = (before.norm(), run_limit(ctx), self.turbo_left().is_running());

        self.velocity = if speed <= limit + 1e-9 && !(in_turbo && wish_dir.norm() * limit < speed) {
            soft_cap::add_thrust(before, (wish_dir * limit - before).cap_magnitude(thrust), tuning.terminal, tuning)
        } else {
            // Above the run limit, thrust can only steer and brake.
            let braking = (-wish_dir.dot(&before) / speed).max(0.0);
            let idle = if self.bleed_grace.is_running() || in_turbo { 0.0 } else { 1.0 - wish_dir.norm() };
            let bleed = (speed - limit) * tuning.carry.bleed;
            // With no direction held, top up the bleed of `apply_friction` to a minimum deceleration.
            let idle_brake = (tuning.scale(tuning.carry.idle_brake) - bleed).max(0.0) * idle * DT;
            with_length(steer(before, wish_dir, thrust / speed), (speed - thrust * braking - idle_brake).max(0.0))
        };
        before
    }

    /// Sliding: weak steering, and the part of gravity that lies along the floor.
    /// Returns the velocity at the start of the tick.
    pub(super) fn crouch_slide(&mut self, floor: Vec3, ctx: &MoveContext) -> Vec3 {
        let (before, tuning) = (self.velocity, ctx.tuning);
        let wish_dir = along_floor(ctx.input.wish_dir, floor);
        let crawl_speed = tuning.scale(tuning.slide.crawl);
        let steered = if before.norm() <= crawl_speed {
            add_capped(before, wish_dir * tuning.scale(tuning.air.nudge) * DT, crawl_speed)
        } else {
            steer(before, wish_dir, tuning.slide.steering.to_radians() * DT)
        };
        self.velocity = soft_cap::add_external(steered, reject(gravity(tuning), floor) * DT, tuning);
        before
    }

    /// Ground friction. On foot it only bleeds off the speed above the run limit.
    pub(super) fn apply_friction(&mut self, ctx: &MoveContext) {
        let tuning = ctx.tuning;
        let (speed, limit) = (self.velocity.norm(), run_limit(ctx));
        if self.turbo_left().is_running() || self.is_braking() {
            // No friction during a turbo, or while braking for one.
        } else if ctx.input.traction == Traction::Limp {
            self.velocity = damp(self.velocity, tuning.stun.friction, DT);
        } else if ctx.input.traction == Traction::Skidding && self.anchor.is_none() {
            self.velocity = damp(self.velocity, tuning.catch.skid_friction, DT);
        } else if self.crouched || self.anchor.is_some() || ctx.input.is_dragged() {
            self.velocity = damp(self.velocity, tuning.slide.friction, DT);
        } else if speed > limit && !self.bleed_grace.is_running() {
            self.velocity = with_length(self.velocity, damp_toward(speed, limit, tuning.carry.bleed, DT));
        }
        self.bleed_grace.count_down();
    }
}

/// The fastest that running alone can make a body.
fn run_limit(ctx: &MoveContext) -> f64 {
    let afterburner = if ctx.input.afterburner { ctx.tuning.afterburner.run_limit } else { 0.0 };
    ctx.tuning.speeds().base * (1.0 + afterburner) + ctx.input.run_bonus
}
