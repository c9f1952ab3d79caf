//! Ground movement: running, crouch sliding and friction.

use systemflare_core::math::{UP, angle_between, direction, horizontal, reject, rotate_toward, with_length};
use systemflare_core::{Aim, DT, Tuning, Vec3, damp, damp_toward};

use super::{ButtonState, MoveContext, MoveEvent, Mover, Traction};
use crate::{Capsule, Terrain, soft_cap};

impl Mover {
    pub(super) fn update_crouch(&mut self, step: &mut MoveContext) {
        let wants_low = step.input.slide != ButtonState::Up && self.floor_normal().is_some();
        if wants_low && !self.crouched {
            self.crouched = true;
            (step.emit)(MoveEvent::Slid);
        } else if self.crouched && !wants_low {
            let standing = Capsule { height: step.tuning.body.height, ..self.capsule(step.tuning) };
            self.crouched = !step.terrain.is_clear(&standing);
        }
    }

    /// Uncrouches at once. Under a low ceiling, moves to the nearest place with headroom that a slide could reach.
    pub fn force_upright(&mut self, terrain: &Terrain, tuning: &Tuning) {
        const SEARCH_STEPS: u32 = 64;
        let (low, standing) = (self.capsule(tuning), Capsule { height: tuning.body.height, ..self.capsule(tuning) });
        let ring = |steps: u32| {
            (0..16).map(move |turn| Aim::new(22.5 * f64::from(turn), 0.0).forward() * f64::from(steps) * low.radius)
        };
        let reachable = |shift: &Vec3| {
            terrain.is_clear(&standing.translated(*shift)) && terrain.sweep_capsule(&low, *shift).is_none()
        };
        if let Some(shift) = (0..=SEARCH_STEPS).flat_map(ring).find(reachable) {
            self.position += shift;
            self.crouched = false;
        }
    }

    pub(super) fn ground_move(&mut self, floor: Vec3, step: &MoveContext) -> Vec3 {
        let (before, tuning) = (self.velocity, step.tuning);
        let wish = along_floor(step.input.wish_dir, floor);
        let build = tuning.body_class(self.body_class);
        let burn = if step.input.afterburner { build.afterburner } else { 1.0 };
        let thrust = tuning.scale(build.thrust) * burn / build.mass * DT;
        let (speed, limit, in_turbo) = (before.norm(), run_limit(step), self.turbo_left().is_running());

        self.velocity = if speed <= limit + 1e-9 && !(in_turbo && wish.norm() * limit < speed) {
            soft_cap::add_thrust(before, (wish * limit - before).cap_magnitude(thrust), tuning.terminal, tuning)
        } else {
            // Above the run limit, thrust can only steer and brake.
            let against = (-wish.dot(&before) / speed).max(0.0);
            let idle = if self.bleed_grace.is_running() || in_turbo { 0.0 } else { 1.0 - wish.norm() };
            let bleed = (speed - limit) * tuning.carry.bleed;
            let idle_brake = (tuning.scale(tuning.carry.idle_brake) - bleed).max(0.0) * idle * DT;
            with_length(steer(before, wish, thrust / speed), (speed - thrust * against - idle_brake).max(0.0))
        };
        before
    }

    pub(super) fn crouch_slide(&mut self, floor: Vec3, step: &MoveContext) -> Vec3 {
        let (before, tuning) = (self.velocity, step.tuning);
        let wish = along_floor(step.input.wish_dir, floor);
        let crawl = tuning.scale(tuning.slide.crawl);
        let steered = if before.norm() <= crawl {
            add_capped(before, wish * tuning.scale(tuning.air.nudge) * DT, crawl)
        } else {
            steer(before, wish, tuning.slide.steering.to_radians() * DT)
        };
        self.velocity = soft_cap::add_external(steered, reject(gravity(tuning), floor) * DT, tuning);
        before
    }

    pub(super) fn apply_friction(&mut self, step: &MoveContext) {
        let tuning = step.tuning;
        let (speed, limit) = (self.velocity.norm(), run_limit(step));
        if self.floor_normal().is_none() {
            return;
        }
        if self.turbo_left().is_running() || self.is_braking() {
            // No friction during a turbo, or while braking for one.
        } else if step.input.traction == Traction::Limp {
            self.velocity = damp(self.velocity, tuning.stun.friction, DT);
        } else if step.input.traction == Traction::Skidding && self.anchor.is_none() {
            self.velocity = damp(self.velocity, tuning.catch.skid_friction, DT);
        } else if self.crouched || self.anchor.is_some() || step.input.is_dragged() {
            self.velocity = damp(self.velocity, tuning.slide.friction, DT);
        } else if speed > limit && !self.bleed_grace.is_running() {
            self.velocity = with_length(self.velocity, damp_toward(speed, limit, tuning.carry.bleed, DT));
        }
        self.bleed_grace.count_down();
    }
}

fn run_limit(step: &MoveContext) -> f64 {
    let burn = if step.input.afterburner { step.tuning.afterburner.run_limit } else { 0.0 };
    step.tuning.speeds().base * (1.0 + burn) + step.input.run_bonus
}

pub(super) fn gravity(tuning: &Tuning) -> Vec3 {
    UP * -tuning.scale(tuning.gravity)
}

/// Tilts `vector` into the plane with normal `floor`, keeping its length and its horizontal direction.
pub(super) fn along_floor(vector: Vec3, floor: Vec3) -> Vec3 {
    let level = horizontal(vector);
    with_length(level - UP * (level.dot(&floor) / floor.y), vector.norm())
}

/// Turns `velocity` toward `wish_dir` by up to `radians` times its length. The turn fades out when pulling backward.
pub(super) fn steer(velocity: Vec3, wish: Vec3, radians: f64) -> Vec3 {
    if direction(wish).is_none() {
        return velocity;
    }
    let grip = if wish.dot(&velocity) < 0.0 { libm::sin(angle_between(velocity, wish)) } else { 1.0 };
    rotate_toward(velocity, wish, radians * wish.norm() * grip)
}

/// `velocity + push`, clamped to the speed `limit`.
pub(super) fn add_capped(velocity: Vec3, push: Vec3, limit: f64) -> Vec3 {
    (velocity + push).cap_magnitude(limit)
}
