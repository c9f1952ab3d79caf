//! Finding room to spawn, when a spawn is taken or is on a trap.

use systemflare_core::math::{UP, angle_between};
use systemflare_core::{Aim, Vec3};
use systemflare_physics::Capsule;

use crate::{Actors, Level};

/// The distance kept from other players, in body widths. Each is tried in turn.
const SPACINGS: [f64; 2] = [4.0, 1.1];
/// Rings of spots are tried round the spawn, one spacing apart. Four have room for 60 more players.
const RINGS: u32 = 4;
/// How far down a floor is looked for, in AU.
const MAX_DROP: f64 = 50.0;

/// The feet of a player who comes in at `spawn`: there, or else at the nearest free spot that can be walked to from it.
pub(crate) fn find_free_position(spawn: Vec3, actors: &Actors, level: &Level) -> Vec3 {
    let body = &level.tuning.body;
    let standing = |feet: Vec3| Capsule { feet, height: body.height, radius: body.radius };
    let is_free = |feet: Vec3, spacing: f64| {
        let (capsule, half) = (standing(feet), Vec3::new(body.radius, body.height / 2.0, body.radius));
        let mut others = actors.players.iter().filter(|other| other.is_alive());
        others.all(|other| capsule.offset_to(&standing(other.position())).norm() >= spacing * 0.99)
            && level.arena.traps.iter().all(|trap| trap.sweep_box(capsule.center(), half, Vec3::zeros()).is_none())
    };
    let floor_under = |middle: Vec3, reach: f64| {
        // The ray passes by an edge that the ball would balance on.
        let floor = actors.terrain.raycast(middle, -UP, reach + body.radius)?;
        let stop = actors.terrain.sweep_sphere(middle, body.radius, UP * -reach)?;
        (angle_between(floor.normal, UP).to_degrees() <= level.tuning.carry.steepest_floor)
            .then(|| stop.center - UP * body.radius)
    };
    let middle = standing(spawn).center();
    let floor = floor_under(middle, MAX_DROP);
    let spot_at = |offset: Vec3| {
        let feet = match floor {
            Some(floor) => floor_under(middle + offset, middle.y - floor.y + body.height)?,
            None => spawn + offset,
        };
        let has_room = actors.terrain.sweep_sphere(middle, body.radius, offset).is_none()
            && actors.terrain.is_clear(&standing(feet))
            && level.arena.bounds.is_none_or(|bounds| bounds.contains(feet));
        has_room.then_some(feet)
    };

    for spacing in SPACINGS.map(|widths| widths * 2.0 * body.radius) {
        if is_free(spawn, spacing) {
            return spawn;
        }
        for ring in 1..=RINGS {
            for step in 0..6 * ring {
                let way = Aim::new(60.0 * f64::from(step) / f64::from(ring), 0.0).right();
                if let Some(feet) = spot_at(way * spacing * f64::from(ring)).filter(|feet| is_free(*feet, spacing)) {
                    return feet;
                }
            }
        }
    }
    // Bodies that overlap ease apart.
    spawn
}
