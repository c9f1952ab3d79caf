//! Quake's doors, lifts and trains. Nothing moves here, so each is left where it lets a player by.

use systemflare_core::Vec3;
use systemflare_core::math::UP;

use super::Translation;
use crate::brush::bounds_of;
use crate::classes::Role;
use crate::entity::Entity;
use crate::writer::{Point, Toml, rounded};

/// How much of a door or a lift stays showing, in map units, unless it says.
const LIP: f64 = 8.0;
/// How far a lift's pad throws a player above where the lift would stop, in AU.
const PAD_CLEARANCE: f64 = 1.5;
const PAD_HEIGHT: f64 = 0.5;
/// The share of a lift's width that its pad covers.
const PAD_SHARE: f64 = 0.6;

/// A lift that has been lowered.
pub(super) struct Lift {
    line: usize,
    /// The middle of its top.
    top: Vec3,
    size: Vec3,
    travel: f64,
}

impl Translation<'_> {
    /// How far from where they are drawn an entity's brushes are put. A lift is added to `lifts`.
    pub(super) fn resting_offset(&self, entity: &Entity, lifts: &mut Vec<Lift>) -> Vec3 {
        if !matches!(entity.role, Role::Door | Role::Lift | Role::Train) {
            return Vec3::zeros();
        }
        let solids = entity.brushes.iter().filter_map(|brush| brush.solid(self.space, Vec3::zeros()).ok());
        let corners: Vec<Vec3> = solids.flat_map(|solid| solid.corners).collect();
        if corners.is_empty() {
            return Vec3::zeros();
        }
        let (min, max) = bounds_of(&corners);
        let size = max - min;
        if entity.role == Role::Door {
            self.door_offset(entity, size)
        } else if entity.role == Role::Train {
            // A train's lowest corner on the map's axes starts at its first `path_corner`.
            let start = self.point_referred_to(entity, "target").ok().flatten();
            start.map_or(Vec3::zeros(), |start| start - Vec3::new(min.x, min.y, max.z))
        } else {
            let height = Some(self.space.length(entity.number_or("height", 0.0))).filter(|height| *height > 0.0);
            let travel = height.unwrap_or(size.y - self.space.length(LIP)).max(0.0);
            let top = (min + max) / 2.0 + UP * (size.y / 2.0 - travel);
            lifts.push(Lift { line: entity.line, top, size, travel });
            -UP * travel
        }
    }

    /// A door is open, unless it is a slab that slides sideways: that is a floor or a bridge.
    fn door_offset(&self, door: &Entity, size: Vec3) -> Vec3 {
        let direction = door.facing().unwrap_or_default().forward();
        if direction.y.abs() < 0.5 && 2.0 * size.y <= size.x.min(size.z) {
            return Vec3::zeros();
        }
        direction * (direction.abs().dot(&size) - self.space.length(door.number_or("lip", LIP)))
    }

    /// Puts a pad on each lift that rose by more than a step.
    pub(super) fn lift_pads(&self, lifts: &[Lift], toml: &mut Toml) {
        let gravity = self.tuning.scale(self.tuning.gravity);
        for lift in lifts.iter().filter(|lift| lift.travel > self.tuning.carry.step) {
            let speed = (2.0 * gravity * (lift.travel + PAD_CLEARANCE)).sqrt() / self.tuning.terminal;
            toml.table("[[pad]]", lift.line)
                .key("center", Point(lift.top + UP * PAD_HEIGHT / 2.0))
                .key("size", Point(Vec3::new(lift.size.x * PAD_SHARE, PAD_HEIGHT, lift.size.z * PAD_SHARE)))
                .key("velocity", Point(UP * rounded(speed.min(super::triggers::MAX_PUSH), 4)));
        }
    }
}
