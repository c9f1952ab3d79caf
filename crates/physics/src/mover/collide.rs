//! Collide and slide: sweeps the capsule through the terrain, with step-up, ground snapping and wall deflection.
//!
//! A contact redirects or reduces the velocity. The velocity is never derived from the distance covered, and no contact
//! adds speed.

use systemflare_core::math::{UP, angle_between, direction, horizontal, inverse_lerp, reject, with_length};
use systemflare_core::{DT, Tuning, Vec3};

use super::air::AirState;
use super::ground::along_floor;
use super::{ButtonState, GroundState, MoveContext, MoveEvent, Mover, wedge};
use crate::terrain::{ConvexSolid, SweepHit};
use crate::{Capsule, Terrain};

/// Shapes closer than this, in AU, are in contact.
const CONTACT_EPSILON: f64 = 1e-4;
/// A smaller change of height emits no [`MoveEvent::Stepped`].
const MIN_REPORTED_STEP: f64 = 0.06;

/// A walkable plane, and how far the capsule must rise to rest on it. A negative `rise` is a drop.
#[derive(Debug, Clone, Copy)]
struct FloorContact {
    rise: f64,
    normal: Vec3,
}

/// What a capsule can stand on.
#[derive(Debug, Clone, Copy)]
enum Support {
    Floor(FloorContact),
    /// Steep faces or edges that together act as one floor.
    Wedge(FloorContact),
}

impl Support {
    fn contact(self) -> FloorContact {
        let (Self::Floor(tread) | Self::Wedge(tread)) = self;
        tread
    }

    /// Whether an airborne body that touches it at `velocity` lands.
    fn is_landing(self, velocity: Vec3) -> bool {
        match self {
            Self::Floor(tread) => velocity.dot(&tread.normal) < 0.0,
            // The faces have already clipped the fall to zero.
            Self::Wedge(tread) => velocity.dot(&tread.normal) < 1e-6,
        }
    }
}

impl Mover {
    pub(super) fn snap_to_floor(&mut self, terrain: &Terrain, tuning: &Tuning) {
        const SNAP_DISTANCE: f64 = 0.02;
        let Some(tread) = find_support(&self.capsule(tuning), SNAP_DISTANCE, terrain, tuning).map(Support::contact)
        else {
            return;
        };
        // A velocity that is horizontal, or nearly parallel to the slope, means that the body starts on the ground.
        if self.velocity.y == 0.0 || self.velocity.dot(&tread.normal).abs() <= SNAP_DISTANCE * self.velocity.norm() {
            self.position.y += tread.rise;
            self.stand_on(tread.normal);
        }
    }

    /// Moves for one tick at `mean_velocity`, sliding along whatever it hits.
    pub(super) fn slide_move(&mut self, mut pace: Vec3, step: &mut MoveContext) {
        const MAX_CONTACTS: usize = 8;
        let mut time = DT;
        let mut climbed = 0.0;
        let mut last_wall = None;
        for _ in 0..MAX_CONTACTS {
            let Some(stop) = step.terrain.sweep_capsule(&self.capsule(step.tuning), pace * time) else {
                self.position += pace * time;
                break;
            };
            self.position = stop.capsule.feet;
            time *= 1.0 - stop.fraction;

            if let Some(tread) = self.try_step_up(&stop, climbed, step) {
                climbed += tread.rise;
                self.position.y += tread.rise;
                pace = self.hit_floor(pace, tread.normal, step);
            } else {
                pace = self.hit_wall(pace, &stop, last_wall.replace(stop.normal), step);
            }
        }
        let rise = climbed + self.update_ground_contact(pace, step);
        if rise.abs() > MIN_REPORTED_STEP {
            (step.emit)(MoveEvent::Stepped { rise });
        }
    }

    /// The floor of the solid that was hit, if the hit is on that floor or on a step or ledge low enough to climb.
    fn try_step_up(&self, stop: &SweepHit, climbed: f64, step: &MoveContext) -> Option<FloorContact> {
        const MIN_LEDGE_DEPTH: f64 = 0.05;
        let carry = &step.tuning.carry;
        let reach = if self.floor_normal().is_some() { carry.step } else { carry.ledge } - climbed;
        let tread = floor_contact(stop.solid, &stop.capsule, step.tuning)?;
        if tread.rise <= CONTACT_EPSILON {
            return Some(FloorContact { rise: tread.rise.max(0.0), ..tread });
        }
        if tread.rise > reach + CONTACT_EPSILON {
            return None;
        }
        // A seam between stacked blocks looks like a ledge from below; only a real ledge has room above it.
        let inward = along_floor(with_length(-horizontal(stop.normal), MIN_LEDGE_DEPTH), tread.normal);
        let blocked = step.terrain.sweep_capsule(&stop.capsule, UP * tread.rise).is_some()
            || (step.terrain.sweep_capsule(&stop.capsule.translated(UP * tread.rise), inward))
                .is_some_and(|next| !is_floor(next.normal, step.tuning));
        (!blocked).then_some(tread)
    }

    fn hit_floor(&mut self, pace: Vec3, normal: Vec3, step: &mut MoveContext) -> Vec3 {
        if pace.dot(&normal) >= 0.0 {
            return pace;
        }
        if self.floor_normal().is_some() {
            self.stand_on(normal);
            along_floor(pace, normal)
        } else {
            self.land(normal, step);
            self.velocity
        }
    }

    fn hit_wall(&mut self, pace: Vec3, stop: &SweepHit, last_wall: Option<Vec3>, step: &mut MoveContext) -> Vec3 {
        let (tuning, floor, normal) = (step.tuning, self.floor_normal(), stop.normal);
        let speed = -self.velocity.dot(&normal);
        if speed > tuning.speeds().base / 2.0 {
            (step.emit)(MoveEvent::Bumped { speed, normal, barrier: stop.solid.barrier });
        }

        // On the ground, even a leaning wall deflects only within the plane of the floor.
        let upright = |wall: Vec3| floor.and_then(|floor| direction(reject(wall, floor))).unwrap_or(wall);
        let deflect = |velocity| clip_velocity(velocity, upright(normal), last_wall.map(upright), tuning);
        let deflected = deflect(self.velocity);
        if let GroundState::Air(flight) = &mut self.ground_state {
            let kept = (horizontal(deflected).norm() / horizontal(self.velocity).norm().max(1e-9)).min(1.0);
            flight.jump_reserve *= kept;
            flight.slope_reserve *= kept;
            self.boost_speed *= kept;
            flight.arc.iter_mut().flat_map(|arc| &mut arc.boost_scale).for_each(|share| *share *= kept);
            // Only a vertical wall lets a jump's arc continue.
            flight.arc = flight.arc.filter(|_| normal.y.abs() < 0.1);
        }
        self.velocity = deflected;
        deflect(pace)
    }

    /// Snaps a grounded body to the floor over crests and down steps, and lands an airborne one that touches a floor.
    /// Returns the height that a grounded body was snapped by.
    fn update_ground_contact(&mut self, pace: Vec3, step: &mut MoveContext) -> f64 {
        let tuning = step.tuning;
        let grounded = self.floor_normal().is_some();
        let reach =
            if grounded { tuning.carry.step.max(pace.norm() * DT) + MIN_REPORTED_STEP } else { CONTACT_EPSILON };
        match find_support(&self.capsule(tuning), reach, step.terrain, tuning) {
            Some(support) if grounded => {
                let tread = support.contact();
                self.position.y += tread.rise;
                self.stand_on(tread.normal);
                return tread.rise;
            }
            Some(support) if support.is_landing(self.velocity) => {
                self.position.y += support.contact().rise;
                self.land(support.contact().normal, step);
            }
            None if grounded => {
                self.ground_state = GroundState::Air(AirState::leaving_ground(self.velocity, tuning.jump.coyote))
            }
            _ => {}
        }
        0.0
    }

    fn stand_on(&mut self, normal: Vec3) {
        if self.floor_normal() != Some(normal) {
            self.velocity = along_floor(self.velocity, normal);
            self.ground_state = GroundState::Ground { normal };
        }
    }

    fn land(&mut self, normal: Vec3, step: &mut MoveContext) {
        let GroundState::Air(flight) = self.ground_state else { return };
        (step.emit)(MoveEvent::Landed { speed: (-self.velocity.dot(&normal)).max(0.0) });

        let level = horizontal(self.velocity);
        let heading = with_length(along_floor(level, normal), 1.0);
        let carried = (level.norm() + flight.slope_reserve).min(self.velocity.norm()) + flight.jump_reserve;
        // Landing down a slope turns some of the fall into speed.
        let speed = carried.max(self.velocity.dot(&heading)).min(step.tuning.terminal);
        let glanced = reject(self.velocity, normal);
        let sliding = step.input.slide != ButtonState::Up;
        // A vertical fall has no direction to carry speed in, so a slide takes the deflected fall if that is faster.
        let onward = heading * speed;
        self.velocity = if sliding && glanced.norm() > onward.norm() { glanced } else { onward };
        self.ground_state = GroundState::Ground { normal };
        self.bleed_grace = step.tuning.carry.grace;
    }
}

fn is_floor(normal: Vec3, tuning: &Tuning) -> bool {
    normal.y > 0.0 && normal.y >= libm::cos(tuning.carry.steepest_floor.to_radians())
}

/// The solid's walkable plane that needs the least rise. A capsule on or above it is clear of the whole solid.
fn floor_contact(solid: &ConvexSolid, capsule: &Capsule, tuning: &Tuning) -> Option<FloorContact> {
    let [heel, _] = capsule.segment();
    (solid.planes.iter().filter(|plane| is_floor(plane.normal, tuning)))
        .map(|plane| FloorContact {
            rise: (capsule.radius - plane.signed_distance(heel)) / plane.normal.y,
            normal: plane.normal,
        })
        .min_by(|a, b| a.rise.total_cmp(&b.rise))
}

/// The support within `max_drop` below. At an edge the capsule stays level with the floor, as if its base were flat.
fn find_support(capsule: &Capsule, reach: f64, terrain: &Terrain, tuning: &Tuning) -> Option<Support> {
    let stop = terrain.sweep_capsule(capsule, UP * -reach)?;
    let most_drop = reach * stop.fraction + CONTACT_EPSILON;
    // Fast path: the body usually rests on a face already, and no other floor can be higher.
    if let Some(tread) = floor_contact(stop.solid, capsule, tuning)
        && tread.normal == stop.normal
        && tread.rise.abs() <= CONTACT_EPSILON
    {
        return Some(Support::Floor(tread));
    }
    let contacts = || terrain.separations(&stop.capsule).filter(|(_, gap)| gap.distance < CONTACT_EPSILON);
    let floor = (contacts().filter(|(_, gap)| gap.normal.y > 0.0))
        .filter_map(|(solid, _)| floor_contact(solid, capsule, tuning))
        .filter(|tread| (-most_drop..=CONTACT_EPSILON).contains(&tread.rise))
        .max_by(|a, b| a.rise.total_cmp(&b.rise));
    if let Some(tread) = floor {
        return Some(Support::Floor(tread));
    }
    let normals: Vec<Vec3> = contacts().map(|(_, gap)| gap.normal).collect();
    let normal = wedge::combined_normal(&normals).filter(|normal| is_floor(*normal, tuning))?;
    Some(Support::Wedge(FloorContact { rise: stop.capsule.feet.y - capsule.feet.y, normal }))
}

/// `velocity` after hitting `wall`, along the crease if `last_wall` also blocks it. A glancing hit keeps all its speed.
fn clip_velocity(velocity: Vec3, wall: Vec3, last_wall: Option<Vec3>, tuning: &Tuning) -> Vec3 {
    if velocity.dot(&wall) >= 0.0 {
        return velocity;
    }
    let mut along = reject(velocity, wall);
    if let Some(other) = last_wall.filter(|other| along.dot(other) < -1e-9) {
        along = direction(wall.cross(&other)).map_or(Vec3::zeros(), |crease| crease * crease.dot(&velocity));
    }
    // A vertical wall redirects only horizontal speed, so pushing into one never becomes a climb.
    let untouched = if wall.y.abs() < 1e-9 && last_wall.is_none() { UP * velocity.y } else { Vec3::zeros() };
    let (velocity, along) = (velocity - untouched, along - untouched);
    let Some(way) = direction(along) else { return untouched };
    let kept = inverse_lerp(angle_between(velocity, along).to_degrees(), tuning.carry.head_on, tuning.carry.graze);
    untouched + way * (along.norm() + (velocity.norm() - along.norm()) * kept)
}
