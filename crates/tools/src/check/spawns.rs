//! Spawn validation that needs the level's geometry.

use serde::Deserialize;
use systemflare_arena::SpawnPoint;
use systemflare_core::Vec3;
use systemflare_core::math::UP;
use systemflare_datafile::value::Numbers;
use systemflare_datafile::{Document, FileError, Spanned};
use systemflare_physics::Capsule;
use systemflare_sim::Level;

use super::reachability::{self, FloodFill, Landmass};

/// A spawn may be sunk this far into a surface, as one written on a slope is.
const MAX_PENETRATION: f64 = 0.15;

#[derive(Deserialize)]
struct SpawnList {
    spawn: Vec<Spanned<SpawnPosition>>,
}

#[derive(Deserialize)]
struct SpawnPosition {
    position: Numbers<3>,
}

/// Rejects a spawn that is inside a block, or whose player would start in a trap or a deadly block, or drop into one.
pub(super) fn check_clear(spawns: &[SpawnPoint], level: &Level, file: &Document<'_>) -> Result<(), FileError> {
    let body = &level.tuning().body;
    let is_buried = |feet| {
        level.terrain().penetration(&Capsule { feet, height: body.height, radius: body.radius }) > MAX_PENETRATION
    };
    reject_spawn_if(spawns, file, "is inside a block", is_buried)?;
    let is_doomed = |feet| level.is_out_of_bounds(reachability::landing_point(feet, level).unwrap_or(feet));
    reject_spawn_if(spawns, file, "is on a deadly block", is_doomed)?;
    let half = Vec3::new(body.radius, body.height / 2.0, body.radius);
    let is_trapped = |feet: Vec3| {
        let drop = reachability::landing_point(feet, level).map_or(0.0, |ground| (feet.y - ground.y).max(0.0));
        level.arena().traps.iter().any(|trap| trap.sweep_box(feet + UP * half.y, half, -UP * drop).is_some())
    };
    reject_spawn_if(spawns, file, "is on a trap", is_trapped)
}

/// Rejects a spawn that is over nothing, or that is cut off from another by walls or by distance.
pub(super) fn check_reachable(level: &Level, file: &Document<'_>) -> Result<(), FileError> {
    let spawns = &level.arena().spawns;
    // With no block at all, as in `void`, falling is what the arena is for.
    if level.solids().next().is_none() {
        return Ok(());
    }
    reject_spawn_if(spawns, file, "has no ground under it", |feet| reachability::landing_point(feet, level).is_none())?;
    let mut flood = FloodFill::new(level);
    reject_spawn_if(spawns, file, "is walled off from the others", |feet| flood.is_enclosed(feet))?;
    let mainland = Landmass::around(spawns[0].position, level);
    reject_spawn_if(spawns, file, "is too far from the first for any jump or hook", |feet| {
        !mainland.contains(feet, level)
    })
}

fn reject_spawn_if(
    spawns: &[SpawnPoint],
    file: &Document<'_>,
    fault: &str,
    mut has_fault: impl FnMut(Vec3) -> bool,
) -> Result<(), FileError> {
    let Some(faulty) = spawns.iter().position(|spawn| has_fault(spawn.position)) else { return Ok(()) };
    let (mut entries, mut span) = (file.decode::<SpawnList>()?.spawn.into_iter().peekable(), 0..0);
    for &SpawnPoint { position: at, .. } in &spawns[..=faulty] {
        // Mirrored and repeated copies follow their entry, so each is reported at the last entry that matched.
        span = entries.next_if(|entry| Vec3::from(entry.get_ref().position.0) == at).map_or(span, |entry| entry.span());
    }
    let at = spawns[faulty].position;
    Err(file.error(span, format!("the spawn at [{:.1}, {:.1}, {:.1}] {fault}", at.x, at.y, at.z)))
}
