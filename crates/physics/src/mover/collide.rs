//! Collide and slide: sweeps the capsule through the terrain, with step-up, ground snapping and wall deflection.
//!
//! A contact redirects or reduces the velocity. The velocity is never derived from the distance covered, and no contact
//! adds speed.

use systemflare_core::math::{UP, angle_between, direction, horizontal, inverse_lerp, reject, with_length};
use systemflare_core::{DT, Tuning, Vec3};

use super::air::AirState;
use super::steering::along_floor;
use super::support::{CONTACT_EPSILON, FloorContact, find_support, floor_contact, is_floor};
use super::{ButtonState, GroundState, MoveContext, MoveEvent, Mover};
use crate::Terrain;
use crate::terrain::SweepHit;

/// A smaller change of height emits no [`MoveEvent::Stepped`].
const MIN_REPORTED_STEP: f64 = 0.06;
/// In radians from the floor.
const MIN_WALL_ANGLE: f64 = 0.01;

impl Mover {
    /// Puts a new mover on the ground if it starts just above a floor.
    pub(super) fn snap_to_floor(&mut self, terrain: &Terrain, tuning: &Tuning) {
        const SNAP_DISTANCE: f64 = 0.02;
        let Some(support) = find_support(&self.capsule(tuning), SNAP_DISTANCE, terrain, tuning) else { return };
        let contact = support.contact();
        // A velocity that is horizontal, or nearly parallel to the slope, means that the body starts on the ground.
        if self.velocity.y == 0.0 || self.velocity.dot(&contact.normal).abs() <= SNAP_DISTANCE * self.velocity.norm() {
            self.position.y += contact.rise;
            self.stand_on(contact.normal);
        }
    }

    /// Moves for one tick at `mean_velocity`, sliding along whatever it hits.
    pub(super) fn slide_move(&mut self, mut mean_velocity: Vec3, ctx: &mut MoveContext) {
        const MAX_CONTACTS: usize = 8;
        let mut time_left = DT;
        let mut climbed = 0.0;
        let mut last_wall = None;
        for _ in 0..MAX_CONTACTS {
            let Some(hit) = ctx.terrain.sweep_capsule(&self.capsule(ctx.tuning), mean_velocity * time_left) else {
                self.position += mean_velocity * time_left;
                break;
            };
            self.position = hit.capsule.feet;
            time_left *= 1.0 - hit.fraction;

            if let Some(contact) = self.try_step_up(&hit, climbed, ctx) {
                climbed += contact.rise;
                self.position.y += contact.rise;
                mean_velocity = self.hit_floor(mean_velocity, contact.normal, ctx);
            } else {
                mean_velocity = self.hit_wall(mean_velocity, &hit, last_wall.replace(hit.normal), ctx);
            }
        }
        let rise = climbed + self.update_ground_contact(mean_velocity, ctx);
        if rise.abs() > MIN_REPORTED_STEP {
            ctx.emit(MoveEvent::Stepped { rise });
        }
    }

    /// The floor of the solid that was hit, if the hit is on that floor or on a step or ledge low enough to climb.
    fn try_step_up(&self, hit: &SweepHit, climbed: f64, ctx: &MoveContext) -> Option<FloorContact> {
        const MIN_LEDGE_DEPTH: f64 = 0.05;
        let carry = &ctx.tuning.carry;
        let max_rise = if self.is_grounded() { carry.step } else { carry.ledge } - climbed;
        let contact = floor_contact(hit.solid, &hit.capsule, ctx.tuning)?;
        if contact.rise <= CONTACT_EPSILON {
            return Some(FloorContact { rise: contact.rise.max(0.0), ..contact });
        }
        if contact.rise > max_rise + CONTACT_EPSILON {
            return None;
        }
        // A seam between stacked blocks looks like a ledge from below; only a real ledge has room above it.
        let inward = along_floor(with_length(-horizontal(hit.normal), MIN_LEDGE_DEPTH), contact.normal);
        let blocked = ctx.terrain.sweep_capsule(&hit.capsule, UP * contact.rise).is_some()
            || (ctx.terrain.sweep_capsule(&hit.capsule.translated(UP * contact.rise), inward))
                .is_some_and(|next| !is_floor(next.normal, ctx.tuning));
        (!blocked).then_some(contact)
    }

    /// Turns the velocity along the floor, landing if airborne. Returns the mean velocity for the rest of the tick.
    fn hit_floor(&mut self, mean_velocity: Vec3, normal: Vec3, ctx: &mut MoveContext) -> Vec3 {
        if mean_velocity.dot(&normal) >= 0.0 {
            return mean_velocity;
        }
        if self.is_grounded() {
            self.stand_on(normal);
            along_floor(mean_velocity, normal)
        } else {
            self.land(normal, ctx);
            self.velocity
        }
    }

    /// Deflects the velocity, and scales a jump's reserves too. Returns the mean velocity for the rest of the tick.
    fn hit_wall(
        &mut self,
        mean_velocity: Vec3,
        hit: &SweepHit,
        last_wall: Option<Vec3>,
        ctx: &mut MoveContext,
    ) -> Vec3 {
        let (tuning, floor, normal) = (ctx.tuning, self.floor_normal(), hit.normal);
        let speed = -self.velocity.dot(&normal);
        if speed > tuning.speeds().base / 2.0 {
            ctx.emit(MoveEvent::Bumped { speed, normal, barrier: hit.solid.barrier });
        }

        // On the ground, even a leaning wall deflects only within the plane of the floor. The tip or the ridge that a
        // body stands on is no wall: its normal is the floor's, so what is left of it in that plane is rounding error.
        let upright = |wall: Vec3| {
            let in_floor = floor.map(|floor| reject(wall, floor)).filter(|part| part.norm() > MIN_WALL_ANGLE);
            in_floor.and_then(direction).unwrap_or(wall)
        };
        let deflect = |velocity| clip_velocity(velocity, upright(normal), last_wall.map(upright), tuning);
        let deflected = deflect(self.velocity);
        if let GroundState::Air(air) = &mut self.ground_state {
            let kept = (horizontal(deflected).norm() / horizontal(self.velocity).norm().max(1e-9)).min(1.0);
            air.jump_reserve *= kept;
            air.slope_reserve *= kept;
            self.boost_speed *= kept;
            if let Some(arc) = &mut air.arc
                && let Some(scale) = &mut arc.boost_scale
            {
                *scale *= kept;
            }
            // Only a vertical wall lets a jump's arc continue.
            air.arc = air.arc.filter(|_| normal.y.abs() < 0.1);
        }
        self.velocity = deflected;
        deflect(mean_velocity)
    }

    /// Snaps a grounded body to the floor over crests and down steps, and lands an airborne one that touches a floor.
    /// Returns the height that a grounded body was snapped by.
    fn update_ground_contact(&mut self, mean_velocity: Vec3, ctx: &mut MoveContext) -> f64 {
        let tuning = ctx.tuning;
        let grounded = self.is_grounded();
        let max_drop = if grounded {
            tuning.carry.step.max(mean_velocity.norm() * DT) + MIN_REPORTED_STEP
        } else {
            CONTACT_EPSILON
        };
        match find_support(&self.capsule(tuning), max_drop, ctx.terrain, tuning) {
            Some(support) if grounded => {
                let contact = support.contact();
                self.position.y += contact.rise;
                self.stand_on(contact.normal);
                return contact.rise;
            }
            Some(support) if support.is_landing(self.velocity) => {
                self.position.y += support.contact().rise;
                self.land(support.contact().normal, ctx);
            }
            None if grounded => {
                self.ground_state = GroundState::Air(AirState::leaving_ground(self.velocity, tuning.jump.coyote))
            }
            Some(_) | None => {}
        }
        0.0
    }

    fn stand_on(&mut self, normal: Vec3) {
        if self.floor_normal() != Some(normal) {
            self.velocity = along_floor(self.velocity, normal);
            self.ground_state = GroundState::Ground { normal };
        }
    }

    /// Turns the horizontal speed along the floor without loss, and restores the speed that the jump held in reserve.
    fn land(&mut self, normal: Vec3, ctx: &mut MoveContext) {
        let GroundState::Air(air) = self.ground_state else { return };
        ctx.emit(MoveEvent::Landed { speed: (-self.velocity.dot(&normal)).max(0.0) });

        let planar = horizontal(self.velocity);
        let heading = with_length(along_floor(planar, normal), 1.0);
        let carried = (planar.norm() + air.slope_reserve).min(self.velocity.norm()) + air.jump_reserve;
        // Landing down a slope turns some of the fall into speed.
        let speed = carried.max(self.velocity.dot(&heading)).min(ctx.tuning.terminal);
        let deflected = reject(self.velocity, normal);
        let sliding = ctx.input.slide != ButtonState::Up;
        // A vertical fall has no direction to carry speed in, so a slide takes the deflected fall if that is faster.
        let onward = heading * speed;
        self.velocity = if sliding && deflected.norm() > onward.norm() { deflected } else { onward };
        self.ground_state = GroundState::Ground { normal };
        self.bleed_grace = ctx.tuning.carry.grace;
    }
}

/// `velocity` after hitting `wall`, along the crease if `last_wall` also blocks it. A glancing hit keeps all its speed.
fn clip_velocity(velocity: Vec3, wall: Vec3, last_wall: Option<Vec3>, tuning: &Tuning) -> Vec3 {
    if velocity.dot(&wall) >= 0.0 {
        return velocity;
    }
    let mut tangent = reject(velocity, wall);
    if let Some(other) = last_wall.filter(|other| tangent.dot(other) < -1e-9) {
        tangent = direction(wall.cross(&other)).map_or(Vec3::zeros(), |crease| crease * crease.dot(&velocity));
    }
    // A vertical wall redirects only horizontal speed, so pushing into one never becomes a climb.
    let vertical = if wall.y.abs() < 1e-9 && last_wall.is_none() { UP * velocity.y } else { Vec3::zeros() };
    let (velocity, tangent) = (velocity - vertical, tangent - vertical);
    let Some(dir) = direction(tangent) else { return vertical };
    let kept = inverse_lerp(angle_between(velocity, tangent).to_degrees(), tuning.carry.head_on, tuning.carry.graze);
    vertical + dir * (tangent.norm() + (velocity.norm() - tangent.norm()) * kept)
}
