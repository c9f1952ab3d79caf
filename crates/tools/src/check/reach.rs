//! Where a player could get to. The hook goes nearly anywhere, so whatever is in doubt counts as within reach.

use std::collections::{BinaryHeap, HashSet};

use systemflare_core::Vec3;
use systemflare_core::math::UP;
use systemflare_physics::{BoxIndex, Terrain};
use systemflare_sim::Level;

/// The cubic AU that one arena's floods may fill between them. A space that outlasts this is taken to be open.
const MOST_FLOODED: usize = 600_000;
/// What each flood may fill, whatever those before it have used.
const LEAST_FLOODED: usize = 8000;
/// A cell counts once more for each this many faces near it, since the rays from it test them all.
const FACES_PER_CELL: usize = 100;
/// Low enough to pass wherever a slide does.
const KNEE: f64 = 0.6;
/// Further than any arena is tall.
const LONGEST_DROP: f64 = 4e6;

/// The lowest and the highest corner of a box.
type Extent = (Vec3, Vec3);

/// Where somebody who appears at `feet` comes down, if they do inside the bounds.
pub(super) fn landing(feet: Vec3, level: &Level) -> Option<Vec3> {
    let rim = level.tuning().body.radius * 0.9;
    let spots = [Vec3::zeros(), Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()].map(|way| feet + way * rim + UP * KNEE);
    let mut floors = spots.into_iter().filter_map(|spot| level.terrain().ray(spot, -UP, LONGEST_DROP));
    floors.find(|floor| is_in_bounds(floor.point + UP * 1e-6, level)).map(|floor| floor.point)
}

fn is_in_bounds(point: Vec3, level: &Level) -> bool {
    level.arena().bounds.is_none_or(|bounds| bounds.contains(point))
}

/// Fills the space round a spawn, an AU at a time, with every barrier broken.
pub(super) struct Flood<'a> {
    level: &'a Level,
    terrain: Terrain,
    /// Above this there is only sky.
    roof: f64,
    allowance: usize,
    /// Whether one closed space has been found to hold every spawn.
    is_one_room: bool,
}

impl<'a> Flood<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let mut terrain = level.terrain().clone();
        level.solids().filter_map(|(_, barrier)| barrier).for_each(|barrier| terrain.set_open(barrier, true));
        let roof = level.solids().map(|(shape, _)| shape.bounds().1.y).fold(f64::MIN, f64::max);
        Self { level, terrain, roof, allowance: MOST_FLOODED, is_one_room: level.arena().spawns.len() < 2 }
    }

    /// Whether the space round `feet` ends short of the sky, and of some spawn.
    pub(super) fn is_shut_in(&mut self, feet: Vec3) -> bool {
        let start = feet + UP * KNEE;
        let Some(cells) = (!self.is_one_room).then(|| self.closed_space(start)).flatten() else { return false };
        let holds = |place: Vec3| {
            let middle = <[f64; 3]>::from(place - start).map(|part| part.round() as i32);
            let mut near = (0..27).map(|n| [middle[0] + n % 3 - 1, middle[1] + n / 3 % 3 - 1, middle[2] + n / 9 - 1]);
            near.any(|cell| cells.contains(&cell) && self.terrain.sees(point(start, cell), place))
        };
        self.is_one_room = self.level.arena().spawns.iter().all(|spawn| holds(spawn.position + UP * KNEE));
        !self.is_one_room
    }

    /// It goes upward first, and so is soon done in the open.
    fn closed_space(&mut self, start: Vec3) -> Option<HashSet<[i32; 3]>> {
        self.allowance = self.allowance.max(LEAST_FLOODED);
        let (mut flooded, mut frontier) = (HashSet::from([[0; 3]]), BinaryHeap::from([(0, 0, [0; 3])]));
        while let Some((_, _, cell)) = frontier.pop() {
            let from = point(start, cell);
            let faces = self.terrain.faces_near((from.add_scalar(-1.0), from.add_scalar(1.0)));
            self.allowance = self.allowance.checked_sub(1 + faces / FACES_PER_CELL).filter(|_| from.y <= self.roof)?;
            for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                let mut next = cell;
                next[axis] += step;
                let to = point(start, next);
                if !flooded.contains(&next) && is_in_bounds(to, self.level) && self.terrain.sees(from, to) {
                    flooded.insert(next);
                    frontier.push((next[1], next[0].abs() + next[2].abs(), next));
                }
            }
        }
        Some(flooded)
    }
}

fn point(start: Vec3, cell: [i32; 3]) -> Vec3 {
    start + Vec3::from(cell.map(f64::from))
}

/// Blocks and speed lines that are each within a leap of another.
pub(super) struct Land(Vec<Extent>);

impl Land {
    /// All that is joined to the ground under `feet`.
    pub(super) fn round(feet: Vec3, level: &Level) -> Self {
        let (tuning, ground) = (level.tuning(), landing(feet, level).unwrap_or(feet));
        // Terminal, for as long as a launch straight up at Terminal stays in the air, and then the hook.
        let leap = 2.0 * tuning.terminal * tuning.terminal / tuning.scale(tuning.gravity) + tuning.hook.range;
        let grown = |(min, max): Extent, point: Vec3| (min.inf(&point), max.sup(&point));
        let lines = level.arena().lines.iter().map(|line| line.points().fold((line.at(0.0).0, line.at(0.0).0), grown));
        let parts: Vec<Extent> = level.solids().map(|(shape, _)| shape.bounds()).chain(lines).collect();
        let mut beyond = BoxIndex::new(parts.iter().copied());
        let (mut joined, mut next) = (vec![(ground, ground)], 0);
        while let Some(&from) = joined.get(next) {
            for index in beyond.search(|to| gap(from, to) <= leap).collect::<Vec<_>>() {
                beyond.remove(index);
                joined.push(parts[index]);
            }
            next += 1;
        }
        Self(joined)
    }

    /// Whether the ground under `feet` is part of it.
    pub(super) fn holds(&self, feet: Vec3, level: &Level) -> bool {
        landing(feet, level).is_some_and(|ground| self.0.iter().any(|&part| gap(part, (ground, ground)) < KNEE))
    }
}

fn gap(a: Extent, b: Extent) -> f64 {
    (a.0 - b.1).sup(&(b.0 - a.1)).sup(&Vec3::zeros()).norm()
}
