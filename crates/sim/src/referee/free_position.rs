//! Finds a free position near a spawn point that is occupied or on a trap, by searching rings around it.

use systemflare_core::math::{UP, angle_between};
use systemflare_core::{Aim, Vec3};

use crate::{Actors, Level};

/// The distance kept from other players, in body widths. Each is tried in turn.
const SPACINGS: [f64; 2] = [4.0, 1.1];
/// The rings are one spacing apart. Ring n has 6n positions, so four give 60.
const RINGS: u32 = 4;
/// How far down a floor is looked for, in AU.
const MAX_DROP: f64 = 50.0;

/// `spawn` if it is free, or else the nearest free position that can be walked to from it.
pub(crate) fn find_free_position(spawn: Vec3, actors: &Actors, level: &Level) -> Vec3 {
    let body = &level.tuning.body;
    let standing = |feet: Vec3| level.standing_capsule(feet);
    let is_free = |feet: Vec3, spacing: f64| {
        let (capsule, half) = (standing(feet), Vec3::new(body.radius, body.height / 2.0, body.radius));
        let mut others = actors.players.iter().filter(|other| other.is_alive());
        others.all(|other| capsule.offset_to(&standing(other.position())).norm() >= spacing * 0.99)
            && level.arena.traps.iter().all(|trap| trap.sweep_box(capsule.center(), half, Vec3::zeros()).is_none())
    };
    let floor_under = |center: Vec3, reach: f64| {
        // The ray rejects an edge, which the sphere alone would balance on.
        let floor = actors.terrain.raycast(center, -UP, reach + body.radius)?;
        let contact = actors.terrain.sweep_sphere(center, body.radius, UP * -reach)?;
        (angle_between(floor.normal, UP).to_degrees() <= level.tuning.carry.steepest_floor)
            .then(|| contact.center - UP * body.radius)
    };
    let center = standing(spawn).center();
    let floor = floor_under(center, MAX_DROP);
    let position_at = |offset: Vec3| {
        let feet = match floor {
            Some(floor) => floor_under(center + offset, center.y - floor.y + body.height)?,
            None => spawn + offset,
        };
        let has_room = actors.terrain.sweep_sphere(center, body.radius, offset).is_none()
            && actors.terrain.is_clear(&standing(feet))
            && !level.is_out_of_bounds(feet);
        has_room.then_some(feet)
    };

    for spacing in SPACINGS.map(|widths| widths * 2.0 * body.radius) {
        if is_free(spawn, spacing) {
            return spawn;
        }
        for ring in 1..=RINGS {
            for step in 0..6 * ring {
                let dir = Aim::new(60.0 * f64::from(step) / f64::from(ring), 0.0).right();
                if let Some(feet) = position_at(dir * spacing * f64::from(ring)).filter(|feet| is_free(*feet, spacing))
                {
                    return feet;
                }
            }
        }
    }
    // There is no room, but overlapping bodies push each other apart.
    spawn
}
