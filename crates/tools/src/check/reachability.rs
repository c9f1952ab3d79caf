//! Reachability tests: a flood fill for sealed spaces, and connected components for distant islands.
//!
//! The hook goes nearly anywhere, so both are conservative: whatever is in doubt counts as reachable.

use std::collections::{BinaryHeap, HashSet};

use systemflare_core::Vec3;
use systemflare_core::math::UP;
use systemflare_physics::{AabbTree, Terrain};
use systemflare_sim::Level;

/// The cells that all of one arena's fills may visit. A space that exhausts the budget counts as open.
const TOTAL_CELL_BUDGET: usize = 600_000;
/// The budget that each fill gets, whatever earlier ones have used.
const MIN_CELL_BUDGET: usize = 8000;
/// A cell costs 1, plus 1 for this many nearby faces, since its rays test them all.
const FACES_PER_CELL: usize = 100;
/// Low enough to pass wherever a slide does.
const KNEE_HEIGHT: f64 = 0.6;
/// Further than any arena is tall.
const MAX_DROP: f64 = 4e6;

/// An axis-aligned box, as its lowest and highest corners.
type Corners = (Vec3, Vec3);

/// The floor under `feet`, if there is one inside the bounds.
pub(super) fn landing_point(feet: Vec3, level: &Level) -> Option<Vec3> {
    let rim = level.tuning().body.radius * 0.9;
    let probes =
        [Vec3::zeros(), Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()].map(|dir| feet + dir * rim + UP * KNEE_HEIGHT);
    let mut floors = probes.into_iter().filter_map(|spot| level.terrain().raycast(spot, -UP, MAX_DROP));
    floors.find(|floor| is_in_bounds(floor.point + UP * 1e-6, level)).map(|floor| floor.point)
}

fn is_in_bounds(point: Vec3, level: &Level) -> bool {
    level.arena().bounds.is_none_or(|bounds| bounds.contains(point))
}

/// Fills the space round a spawn in cells of 1 AU, with every barrier broken.
pub(super) struct FloodFill<'a> {
    level: &'a Level,
    terrain: Terrain,
    /// Above this there is only sky.
    roof: f64,
    budget: usize,
    /// Whether one enclosed space has been found to hold every spawn.
    is_one_room: bool,
}

impl<'a> FloodFill<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let mut terrain = level.terrain().clone();
        for barrier in level.solids().filter_map(|(_, barrier)| barrier) {
            terrain.set_barrier_open(barrier, true);
        }
        let roof = level.solids().map(|(shape, _)| shape.bounds().1.y).fold(f64::MIN, f64::max);
        Self { level, terrain, roof, budget: TOTAL_CELL_BUDGET, is_one_room: level.arena().spawns.len() < 2 }
    }

    /// Whether the space round `feet` reaches neither the sky nor all the other spawns.
    pub(super) fn is_enclosed(&mut self, feet: Vec3) -> bool {
        let start = feet + UP * KNEE_HEIGHT;
        let Some(cells) = (!self.is_one_room).then(|| self.closed_space(start)).flatten() else { return false };
        let is_inside = |point: Vec3| {
            let middle = <[f64; 3]>::from(point - start).map(|part| part.round() as i32);
            let mut near = (0..27).map(|n| [middle[0] + n % 3 - 1, middle[1] + n / 3 % 3 - 1, middle[2] + n / 9 - 1]);
            near.any(|cell| cells.contains(&cell) && self.terrain.has_line_of_sight(cell_center(start, cell), point))
        };
        self.is_one_room = self.level.arena().spawns.iter().all(|spawn| is_inside(spawn.position + UP * KNEE_HEIGHT));
        !self.is_one_room
    }

    /// `None` if the space is open. The fill goes upward first, so it ends quickly under the sky.
    fn closed_space(&mut self, start: Vec3) -> Option<HashSet<[i32; 3]>> {
        self.budget = self.budget.max(MIN_CELL_BUDGET);
        let (mut flooded, mut frontier) = (HashSet::from([[0; 3]]), BinaryHeap::from([(0, 0, [0; 3])]));
        while let Some((_, _, cell)) = frontier.pop() {
            let from = cell_center(start, cell);
            let faces = self.terrain.face_count_in((from.add_scalar(-1.0), from.add_scalar(1.0)));
            self.budget = self.budget.checked_sub(1 + faces / FACES_PER_CELL).filter(|_| from.y <= self.roof)?;
            for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                let mut next = cell;
                next[axis] += step;
                let to = cell_center(start, next);
                if !flooded.contains(&next) && is_in_bounds(to, self.level) && self.terrain.has_line_of_sight(from, to)
                {
                    flooded.insert(next);
                    // The highest cell first, and then the furthest out.
                    frontier.push((next[1], next[0].abs() + next[2].abs(), next));
                }
            }
        }
        Some(flooded)
    }
}

fn cell_center(start: Vec3, cell: [i32; 3]) -> Vec3 {
    start + Vec3::from(cell.map(f64::from))
}

/// The bounds of a connected set of blocks and speed lines, each within a leap of another.
pub(super) struct Landmass(Vec<Corners>);

impl Landmass {
    /// The component that holds the ground under `feet`.
    pub(super) fn around(feet: Vec3, level: &Level) -> Self {
        let (tuning, ground) = (level.tuning(), landing_point(feet, level).unwrap_or(feet));
        // The range at Terminal over the air time of a vertical launch at Terminal, plus the hook's range.
        let leap = 2.0 * tuning.terminal * tuning.terminal / tuning.scale(tuning.gravity) + tuning.hook.range;
        let grown = |(min, max): Corners, point: Vec3| (min.inf(&point), max.sup(&point));
        let lines =
            level.arena().lines.iter().map(|line| line.points().fold((line.sample(0.0).0, line.sample(0.0).0), grown));
        let parts: Vec<Corners> = level.solids().map(|(shape, _)| shape.bounds()).chain(lines).collect();
        let mut unvisited = AabbTree::new(parts.iter().copied());
        let (mut joined, mut next) = (vec![(ground, ground)], 0);
        while let Some(&from) = joined.get(next) {
            for index in unvisited.query(|to| gap(from, to) <= leap).collect::<Vec<_>>() {
                unvisited.remove(index);
                joined.push(parts[index]);
            }
            next += 1;
        }
        Self(joined)
    }

    /// Whether the ground under `feet` is part of it.
    pub(super) fn contains(&self, feet: Vec3, level: &Level) -> bool {
        landing_point(feet, level)
            .is_some_and(|ground| self.0.iter().any(|&part| gap(part, (ground, ground)) < KNEE_HEIGHT))
    }
}

fn gap(a: Corners, b: Corners) -> f64 {
    (a.0 - b.1).sup(&(b.0 - a.1)).sup(&Vec3::zeros()).norm()
}
