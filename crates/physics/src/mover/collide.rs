//! Moving the capsule through the terrain: floors, steps, ledges and walls.
//!
//! A contact turns the velocity or cuts it. The velocity is never derived from how far the capsule got, and no contact
//! makes a body faster than it was.

use systemflare_core::math::{UP, angle_between, direction, horizontal, progress, reject, with_length};
use systemflare_core::{DT, Tuning, Vec3};

use super::air::Flight;
use super::ground::along_floor;
use super::{Button, Footing, Move, Mover, Step, wedge};
use crate::terrain::{Solid, Stop};
use crate::{Capsule, Terrain};

/// Closer than this, two things touch.
const TOUCHING: f64 = 1e-4;
/// A change of height smaller than this is not worth reporting as a step.
const NOTICEABLE_STEP: f64 = 0.06;

/// The plane of a floor, and how far a capsule must rise to rest on it. Below 0, it must drop.
#[derive(Debug, Clone, Copy)]
struct Tread {
    rise: f64,
    normal: Vec3,
}

/// What a capsule can stand on.
#[derive(Debug, Clone, Copy)]
enum Support {
    Floor(Tread),
    /// Steep faces or edges, which act as one floor.
    Wedge(Tread),
}

impl Support {
    fn tread(self) -> Tread {
        let (Self::Floor(tread) | Self::Wedge(tread)) = self;
        tread
    }

    /// Whether a body in the air that touches it at `velocity` lands on it.
    fn stops(self, velocity: Vec3) -> bool {
        match self {
            Self::Floor(tread) => velocity.dot(&tread.normal) < 0.0,
            // The faces have already taken all of the fall.
            Self::Wedge(tread) => velocity.dot(&tread.normal) < 1e-6,
        }
    }
}

impl Mover {
    pub(super) fn start_on_floor(&mut self, terrain: &Terrain, tuning: &Tuning) {
        const REACH: f64 = 0.02;
        let Some(tread) = support(&self.capsule(tuning), REACH, terrain, tuning).map(Support::tread) else { return };
        // A level velocity, or one within rounding of the slope, is meant to lie along it.
        if self.velocity.y == 0.0 || self.velocity.dot(&tread.normal).abs() <= REACH * self.velocity.norm() {
            self.position.y += tread.rise;
            self.stand_on(tread.normal);
        }
    }

    /// Covers one tick at `pace`, the tick's mean velocity.
    pub(super) fn travel(&mut self, mut pace: Vec3, step: &mut Step) {
        const MOST_CONTACTS: usize = 8;
        let mut time = DT;
        let mut climbed = 0.0;
        let mut last_wall = None;
        for _ in 0..MOST_CONTACTS {
            let Some(stop) = step.terrain.sweep(&self.capsule(step.tuning), pace * time) else {
                self.position += pace * time;
                break;
            };
            self.position = stop.capsule.feet;
            time *= 1.0 - stop.share;

            if let Some(tread) = self.way_onto(&stop, climbed, step) {
                climbed += tread.rise;
                self.position.y += tread.rise;
                pace = self.meet_floor(pace, tread.normal, step);
            } else {
                pace = self.meet_wall(pace, &stop, last_wall.replace(stop.normal), step);
            }
        }
        let rise = climbed + self.find_floor(pace, step);
        if rise.abs() > NOTICEABLE_STEP {
            (step.report)(Move::Stepped { rise });
        }
    }

    /// The floor of the solid that was hit, if it is the surface itself or a step or ledge within reach.
    fn way_onto(&self, stop: &Stop, climbed: f64, step: &Step) -> Option<Tread> {
        const TOEHOLD: f64 = 0.05;
        let carry = &step.tuning.carry;
        let reach = if self.floor().is_some() { carry.step } else { carry.ledge } - climbed;
        let tread = tread_of(stop.solid, &stop.capsule, step.tuning)?;
        if tread.rise <= TOUCHING {
            return Some(Tread { rise: tread.rise.max(0.0), ..tread });
        }
        if tread.rise > reach + TOUCHING {
            return None;
        }
        // A seam in a wall looks like a ledge from below; only a real one has room above it.
        let inward = along_floor(with_length(-horizontal(stop.normal), TOEHOLD), tread.normal);
        let blocked = step.terrain.sweep(&stop.capsule, UP * tread.rise).is_some()
            || (step.terrain.sweep(&stop.capsule.moved(UP * tread.rise), inward))
                .is_some_and(|next| !is_floor(next.normal, step.tuning));
        (!blocked).then_some(tread)
    }

    fn meet_floor(&mut self, pace: Vec3, normal: Vec3, step: &mut Step) -> Vec3 {
        if pace.dot(&normal) >= 0.0 {
            return pace;
        }
        if self.floor().is_some() {
            self.stand_on(normal);
            along_floor(pace, normal)
        } else {
            self.land(normal, step);
            self.velocity
        }
    }

    fn meet_wall(&mut self, pace: Vec3, stop: &Stop, last_wall: Option<Vec3>, step: &mut Step) -> Vec3 {
        let (tuning, floor, normal) = (step.tuning, self.floor(), stop.normal);
        let speed = -self.velocity.dot(&normal);
        if speed > tuning.speeds().base / 2.0 {
            (step.report)(Move::Bumped { speed, normal, barrier: stop.solid.barrier });
        }

        // On the ground a wall only steers along the floor, however it leans.
        let upright = |wall: Vec3| floor.and_then(|floor| direction(reject(wall, floor))).unwrap_or(wall);
        let deflect = |velocity| deflect(velocity, upright(normal), last_wall.map(upright), tuning);
        let deflected = deflect(self.velocity);
        if let Footing::Air(flight) = &mut self.footing {
            let kept = (horizontal(deflected).norm() / horizontal(self.velocity).norm().max(1e-9)).min(1.0);
            flight.lent_to_jump *= kept;
            flight.lent_to_slope *= kept;
            self.boost *= kept;
            flight.arc.iter_mut().flat_map(|arc| &mut arc.boost).for_each(|share| *share *= kept);
            // Only an upright wall leaves a jump's height alone.
            flight.arc = flight.arc.filter(|_| normal.y.abs() < 0.1);
        }
        self.velocity = deflected;
        deflect(pace)
    }

    /// Keeps a grounded body on the floor over crests and down steps, and lands one that ends its tick on a floor.
    /// Returns the change of height.
    fn find_floor(&mut self, pace: Vec3, step: &mut Step) -> f64 {
        let tuning = step.tuning;
        let grounded = self.floor().is_some();
        let reach = if grounded { tuning.carry.step.max(pace.norm() * DT) + NOTICEABLE_STEP } else { TOUCHING };
        match support(&self.capsule(tuning), reach, step.terrain, tuning) {
            Some(support) if grounded => {
                let tread = support.tread();
                self.position.y += tread.rise;
                self.stand_on(tread.normal);
                return tread.rise;
            }
            Some(support) if support.stops(self.velocity) => {
                self.position.y += support.tread().rise;
                self.land(support.tread().normal, step);
            }
            None if grounded => self.footing = Footing::Air(Flight::leaving_ground(self.velocity, tuning.jump.coyote)),
            _ => {}
        }
        0.0
    }

    fn stand_on(&mut self, normal: Vec3) {
        if self.floor() != Some(normal) {
            self.velocity = along_floor(self.velocity, normal);
            self.footing = Footing::Ground { normal };
        }
    }

    fn land(&mut self, normal: Vec3, step: &mut Step) {
        let Footing::Air(flight) = self.footing else { return };
        (step.report)(Move::Landed { speed: (-self.velocity.dot(&normal)).max(0.0) });

        let level = horizontal(self.velocity);
        let heading = with_length(along_floor(level, normal), 1.0);
        let carried = (level.norm() + flight.lent_to_slope).min(self.velocity.norm()) + flight.lent_to_jump;
        // Landing down a slope turns some of the fall into speed.
        let speed = carried.max(self.velocity.dot(&heading)).min(step.tuning.terminal);
        let glanced = reject(self.velocity, normal);
        let sliding = step.intent.slide != Button::Up;
        // A fall that is straight down has no heading to carry speed along.
        let onward = heading * speed;
        self.velocity = if sliding && glanced.norm() > onward.norm() { glanced } else { onward };
        self.footing = Footing::Ground { normal };
        self.grace = step.tuning.carry.grace;
    }
}

fn is_floor(normal: Vec3, tuning: &Tuning) -> bool {
    normal.y > 0.0 && normal.y >= libm::cos(tuning.carry.steepest_floor.to_radians())
}

/// The solid's floor that is the least way up. A capsule on or above that plane is clear of the whole solid.
fn tread_of(solid: &Solid, capsule: &Capsule, tuning: &Tuning) -> Option<Tread> {
    let [heel, _] = capsule.core();
    (solid.planes.iter().filter(|plane| is_floor(plane.normal, tuning)))
        .map(|plane| Tread { rise: (capsule.radius - plane.height_of(heel)) / plane.normal.y, normal: plane.normal })
        .min_by(|a, b| a.rise.total_cmp(&b.rise))
}

/// The floor within `reach` below. Over an edge the capsule stays level with the floor, as if it had a flat sole.
fn support(capsule: &Capsule, reach: f64, terrain: &Terrain, tuning: &Tuning) -> Option<Support> {
    let stop = terrain.sweep(capsule, UP * -reach)?;
    let most_drop = reach * stop.share + TOUCHING;
    // Most of the time the body is already flat on a face, and no other floor can be higher.
    if let Some(tread) = tread_of(stop.solid, capsule, tuning)
        && tread.normal == stop.normal
        && tread.rise.abs() <= TOUCHING
    {
        return Some(Support::Floor(tread));
    }
    let contacts = || terrain.gaps(&stop.capsule).filter(|(_, gap)| gap.width < TOUCHING);
    let floor = (contacts().filter(|(_, gap)| gap.normal.y > 0.0))
        .filter_map(|(solid, _)| tread_of(solid, capsule, tuning))
        .filter(|tread| (-most_drop..=TOUCHING).contains(&tread.rise))
        .max_by(|a, b| a.rise.total_cmp(&b.rise));
    if let Some(tread) = floor {
        return Some(Support::Floor(tread));
    }
    let normals: Vec<Vec3> = contacts().map(|(_, gap)| gap.normal).collect();
    let normal = wedge::combined_normal(&normals).filter(|normal| is_floor(*normal, tuning))?;
    Some(Support::Wedge(Tread { rise: stop.capsule.feet.y - capsule.feet.y, normal }))
}

/// `velocity` after meeting a wall, perhaps the second of a corner. A graze keeps all of its speed.
fn deflect(velocity: Vec3, wall: Vec3, last_wall: Option<Vec3>, tuning: &Tuning) -> Vec3 {
    if velocity.dot(&wall) >= 0.0 {
        return velocity;
    }
    let mut along = reject(velocity, wall);
    if let Some(other) = last_wall.filter(|other| along.dot(other) < -1e-9) {
        along = direction(wall.cross(&other)).map_or(Vec3::zeros(), |crease| crease * crease.dot(&velocity));
    }
    // An upright wall turns only level speed, so pushing into one never becomes a climb.
    let untouched = if wall.y.abs() < 1e-9 && last_wall.is_none() { UP * velocity.y } else { Vec3::zeros() };
    let (velocity, along) = (velocity - untouched, along - untouched);
    let Some(way) = direction(along) else { return untouched };
    let kept = progress(angle_between(velocity, along).to_degrees(), tuning.carry.head_on, tuning.carry.graze);
    untouched + way * (along.norm() + (velocity.norm() - along.norm()) * kept)
}
