//! Faults of a spawn that only the geometry round it can show.

use std::collections::{BTreeSet, VecDeque};

use serde::Deserialize;
use systemflare_arena::Spawn;
use systemflare_core::Vec3;
use systemflare_core::math::UP;
use systemflare_datafile::value::Numbers;
use systemflare_datafile::{Document, Error, Spanned};
use systemflare_physics::{Capsule, Terrain};
use systemflare_sim::Level;

/// A spawn may be sunk this far into a surface, as one written on a slope is.
const SLACK: f64 = 0.15;
/// A space of more cubic AU than this is taken to be open.
const LARGEST_CELL: usize = 8000;

#[derive(Deserialize)]
struct Written {
    spawn: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
struct Entry {
    position: Numbers<3>,
}

/// Refuses a spawn that is inside a block.
pub(super) fn check_clear(spawns: &[Spawn], level: &Level, file: &Document<'_>) -> Result<(), Error> {
    let body = &level.tuning().body;
    let is_buried =
        |feet| level.terrain().penetration(&Capsule { feet, height: body.height, radius: body.radius }) > SLACK;
    blame(spawns, file, "is inside a block", is_buried)
}

/// Refuses a spawn that has no way out to some other. The hook goes nearly anywhere, so any opening counts.
pub(super) fn check_connected(level: &Level, file: &Document<'_>) -> Result<(), Error> {
    let (spawns, mut terrain) = (&level.arena().spawns, level.terrain().clone());
    level.solids().filter_map(|(_, barrier)| barrier).for_each(|barrier| terrain.set_open(barrier, true));
    let places: Vec<Vec3> = spawns.iter().map(|spawn| spawn.position + UP * 0.6).collect();
    blame(spawns, file, "is walled off from the others", |feet| is_shut_in(feet + UP * 0.6, &places, &terrain))
}

/// Floods the space round `start`, an AU at a time, to see whether it ends short of any of `places`.
fn is_shut_in(start: Vec3, places: &[Vec3], terrain: &Terrain) -> bool {
    let point = |cell: [i32; 3]| start + Vec3::from(cell.map(f64::from));
    let (mut flooded, mut frontier) = (BTreeSet::from([[0; 3]]), VecDeque::from([[0; 3]]));
    while let Some(cell) = frontier.pop_front() {
        for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
            let mut next = cell;
            next[axis] += step;
            if !flooded.contains(&next) && terrain.sees(point(cell), point(next)) {
                flooded.insert(next);
                frontier.push_back(next);
            }
        }
        if flooded.len() > LARGEST_CELL {
            return false;
        }
    }
    let is_within = |place: &Vec3| {
        flooded.iter().any(|&cell| (point(cell) - place).norm() < 2.0 && terrain.sees(point(cell), *place))
    };
    !places.iter().all(is_within)
}

fn blame(spawns: &[Spawn], file: &Document<'_>, fault: &str, has_fault: impl Fn(Vec3) -> bool) -> Result<(), Error> {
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
