//! Faults of a spawn that only the geometry round it can show.

use serde::Deserialize;
use systemflare_arena::Spawn;
use systemflare_core::Vec3;
use systemflare_core::math::UP;
use systemflare_datafile::value::Numbers;
use systemflare_datafile::{Document, Error, Spanned};
use systemflare_physics::Capsule;
use systemflare_sim::Level;

use super::reach::{self, Flood, Land};

/// A spawn may be sunk this far into a surface, as one written on a slope is.
const SLACK: f64 = 0.15;

#[derive(Deserialize)]
struct Written {
    spawn: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
struct Entry {
    position: Numbers<3>,
}

/// Refuses a spawn that is inside a block, or whose player would start in a trap or drop into one.
pub(super) fn check_clear(spawns: &[Spawn], level: &Level, file: &Document<'_>) -> Result<(), Error> {
    let body = &level.tuning().body;
    let is_buried =
        |feet| level.terrain().penetration(&Capsule { feet, height: body.height, radius: body.radius }) > SLACK;
    blame(spawns, file, "is inside a block", is_buried)?;
    let half = Vec3::new(body.radius, body.height / 2.0, body.radius);
    let is_trapped = |feet: Vec3| {
        let drop = reach::landing(feet, level).map_or(0.0, |ground| (feet.y - ground.y).max(0.0));
        level.arena().traps.iter().any(|trap| trap.first_touch(feet + UP * half.y, half, -UP * drop).is_some())
    };
    blame(spawns, file, "is on a trap", is_trapped)
}

/// Refuses a spawn that is over nothing, or that is cut off from some other by walls or by distance.
pub(super) fn check_reachable(level: &Level, file: &Document<'_>) -> Result<(), Error> {
    let spawns = &level.arena().spawns;
    // With no block at all, as in `void`, falling is what the arena is for.
    if level.solids().next().is_none() {
        return Ok(());
    }
    blame(spawns, file, "has no ground under it", |feet| reach::landing(feet, level).is_none())?;
    let mut flood = Flood::new(level);
    blame(spawns, file, "is walled off from the others", |feet| flood.is_shut_in(feet))?;
    let mainland = Land::round(spawns[0].position, level);
    blame(spawns, file, "is too far from the first for any jump or hook", |feet| !mainland.holds(feet, level))
}

fn blame(
    spawns: &[Spawn],
    file: &Document<'_>,
    fault: &str,
    mut has_fault: impl FnMut(Vec3) -> bool,
) -> Result<(), Error> {
    let (mut entries, mut span) = (file.decode::<Written>()?.spawn.into_iter().peekable(), 0..0);
    for &Spawn { position: at, .. } in spawns {
        // An entry's copies follow it, so each is blamed on the last entry that was met.
        span = entries.next_if(|entry| Vec3::from(entry.get_ref().position.0) == at).map_or(span, |entry| entry.span());
        if has_fault(at) {
            return Err(file.error(span, format!("the spawn at [{:.1}, {:.1}, {:.1}] {fault}", at.x, at.y, at.z)));
        }
    }
    Ok(())
}
