//! A flood fill that finds the spawns which are walled off from the others. Whatever is in doubt counts as open.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use systemflare_core::Vec3;
use systemflare_core::math::UP;
use systemflare_physics::Terrain;
use systemflare_sim::Level;

use super::{KNEE_HEIGHT, is_in_bounds, portal_ends};

/// The cells that all of one arena's fills may visit. A space that exhausts the budget counts as open.
const TOTAL_CELL_BUDGET: usize = 600_000;
/// The budget that each fill gets, whatever earlier ones have used.
const MIN_CELL_BUDGET: usize = 8000;
/// A cell costs 1, plus 1 for this many nearby faces, since its rays test them all.
const FACES_PER_CELL: usize = 100;
/// The fill looks for the sky and for its spawn from about one cell in this many.
const CELLS_PER_LOOK: usize = 8;

/// Fills the space round a spawn in cells of 1 AU, with every barrier broken. A portal joins its ends both ways, since
/// players meet if either can get to the other.
pub(in crate::check) struct FloodFill<'a> {
    level: &'a Level,
    terrain: Terrain,
    /// Above this there is only sky.
    roof: f64,
    portals: Vec<[Vec3; 2]>,
    budget: usize,
    /// Each spawn at knee height, and whether it is known not to be walled off.
    spawns: Vec<(Vec3, bool)>,
}

impl<'a> FloodFill<'a> {
    pub(in crate::check) fn new(level: &'a Level) -> Self {
        let mut terrain = level.terrain().clone();
        for barrier in level.solids().filter_map(|(_, barrier)| barrier) {
            terrain.set_barrier_open(barrier, true);
        }
        let roof = level.solids().map(|(shape, _)| shape.bounds().1.y).fold(f64::MIN, f64::max);
        let spawns = level.arena().spawns.iter().map(|spawn| (spawn.position + UP * KNEE_HEIGHT, false)).collect();
        Self { level, terrain, roof, portals: portal_ends(level).collect(), budget: TOTAL_CELL_BUDGET, spawns }
    }

    /// Whether the space round `feet` reaches neither the sky nor all the other spawns.
    pub(in crate::check) fn is_enclosed(&mut self, feet: Vec3) -> bool {
        let mut fill = Fill::new(feet + UP * KNEE_HEIGHT);
        let mut missing: Vec<usize> = (0..self.spawns.len()).collect();
        self.budget = self.budget.max(MIN_CELL_BUDGET);
        // It makes for one spawn at a time, which in most arenas finds them all long before the space is full.
        let is_enclosed = loop {
            let distance = |index: &usize| (self.spawns[*index].0 - fill.last).norm();
            let Some(next) = missing.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
                break false;
            };
            match self.spread_toward(self.spawns[next].0, &mut fill) {
                Found::Spawn if !self.spawns[next].1 => missing.retain(|index| *index != next),
                Found::Spawn | Found::Sky => break false,
                Found::Nothing => break true,
            }
        };
        for (index, (_, is_joined)) in self.spawns.iter_mut().enumerate() {
            *is_joined |= !is_enclosed && !missing.contains(&index);
        }
        is_enclosed
    }

    fn spread_toward(&mut self, spawn: Vec3, fill: &mut Fill) -> Found {
        if self.terrain.has_line_of_sight(fill.last, spawn) || fill.reaches(spawn, &self.terrain) {
            return Found::Spawn;
        }
        fill.aim_at(spawn);
        loop {
            while let Some((_, cell)) = fill.frontier.pop() {
                let from = fill.center(cell);
                let faces = self.terrain.face_count_in((from.add_scalar(-1.0), from.add_scalar(1.0)));
                let Some(budget) = self.budget.checked_sub(1 + faces / FACES_PER_CELL) else { return Found::Sky };
                (self.budget, fill.last) = (budget, from);
                for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                    let mut next = cell;
                    next[axis] += step;
                    let to = fill.center(next);
                    if !fill.flooded.contains(&next)
                        && is_in_bounds(to, self.level)
                        && self.terrain.has_line_of_sight(from, to)
                    {
                        fill.add(next);
                    }
                }
                if (from - spawn).amax() < 2.0 || budget.is_multiple_of(CELLS_PER_LOOK) {
                    if self.terrain.has_line_of_sight(from, spawn) {
                        return Found::Spawn;
                    }
                    let sky = Vec3::new(from.x, from.y.max(self.roof + 1e-3), from.z);
                    if is_in_bounds(sky, self.level) && self.terrain.has_line_of_sight(from, sky) {
                        return Found::Sky;
                    }
                }
                if from.y > self.roof {
                    return Found::Sky;
                }
            }
            fill.pass_portals(&self.portals, &self.terrain);
            if fill.frontier.is_empty() {
                return Found::Nothing;
            }
        }
    }
}

enum Found {
    Spawn,
    /// Or else the budget ran out, which counts the same.
    Sky,
    Nothing,
}

/// One flood fill, as a greedy best-first search.
struct Fill {
    origin: Vec3,
    /// The cell that it makes for.
    target: [i64; 3],
    /// The middle of the cell that it visited last.
    last: Vec3,
    flooded: HashSet<[i64; 3]>,
    /// The indices of the portals that it has been through.
    passed: HashSet<usize>,
    /// The nearest to the target first.
    frontier: BinaryHeap<(Reverse<i64>, [i64; 3])>,
}

impl Fill {
    fn new(origin: Vec3) -> Self {
        let mut fill = Self {
            origin,
            target: [0; 3],
            last: origin,
            flooded: HashSet::new(),
            passed: HashSet::new(),
            frontier: BinaryHeap::new(),
        };
        fill.add([0; 3]);
        fill
    }

    fn center(&self, cell: [i64; 3]) -> Vec3 {
        self.origin + Vec3::from(cell.map(|index| index as f64))
    }

    fn cell_at(&self, point: Vec3) -> [i64; 3] {
        <[f64; 3]>::from(point - self.origin).map(|part| part.round() as i64)
    }

    fn add(&mut self, cell: [i64; 3]) {
        if self.flooded.insert(cell) {
            self.enqueue(cell);
        }
    }

    fn enqueue(&mut self, cell: [i64; 3]) {
        let distance = (0..3).map(|axis| (cell[axis] - self.target[axis]).pow(2)).sum();
        self.frontier.push((Reverse(distance), cell));
    }

    fn aim_at(&mut self, point: Vec3) {
        self.target = self.cell_at(point);
        for (_, cell) in std::mem::take(&mut self.frontier) {
            self.enqueue(cell);
        }
    }

    /// The cells round `point` that are in sight of it.
    fn cells_seen_from(&self, point: Vec3, terrain: &Terrain) -> impl Iterator<Item = [i64; 3]> {
        let [x, y, z] = self.cell_at(point);
        let near = (0..27).map(move |n| [x + n % 3 - 1, y + n / 3 % 3 - 1, z + n / 9 - 1]);
        near.filter(move |cell| terrain.has_line_of_sight(self.center(*cell), point))
    }

    /// Goes on from the other end of each portal that it has come to.
    fn pass_portals(&mut self, portals: &[[Vec3; 2]], terrain: &Terrain) {
        for (index, ends) in portals.iter().enumerate() {
            if !self.passed.contains(&index) && ends.iter().any(|end| self.reaches(*end, terrain)) {
                self.passed.insert(index);
                for cell in ends.iter().flat_map(|end| self.cells_seen_from(*end, terrain)).collect::<Vec<_>>() {
                    self.add(cell);
                }
            }
        }
    }

    fn reaches(&self, point: Vec3, terrain: &Terrain) -> bool {
        self.cells_seen_from(point, terrain).any(|cell| self.flooded.contains(&cell))
    }
}
