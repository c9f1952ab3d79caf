//! The navigation grid: a multi-floor graph sampled from the arena's geometry, and A* over it.

use std::ops::Range;

use pathfinding::prelude::astar;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Rng, Tuning, Vec3};
use systemflare_physics::{Capsule, Terrain};
use systemflare_sim::Level;

/// The target number of columns along the grid's longer side.
const COLUMNS: f64 = 64.0;
const MIN_SPACING: f64 = 1.5;
/// Only this many AU round the spawns are sampled, which bounds the grid on a huge floor.
const SPAWN_MARGIN: f64 = 140.0;
/// The grid is coarsened until its rays cross at most about this many faces, and it has at most `MAX_NODES`.
const MAX_FACES_CROSSED: f64 = 4e6;
const MAX_NODES: usize = 30_000;
const COARSENING: f64 = 1.25;
/// A node connects to at most this many floors above it in each adjacent column, and as many below.
const MAX_ADJACENT_FLOORS: usize = 3;
/// A* gives up after expanding this many nodes.
const SEARCH_BUDGET: usize = 1500;
/// Edge costs are in tenths of an AU.
const COST_SCALE: f64 = 10.0;
/// Factors on an edge's length, which keep paths on open floor.
const JUMP_PENALTY: f64 = 5.0;
const NEAR_HAZARD_PENALTY: f64 = 2.5;
/// Weighted A*: overestimating finds a good path several times sooner than an exact search finds the best.
const HEURISTIC_WEIGHT: f64 = 1.6;

#[derive(Debug, Clone)]
struct NavNode {
    feet: Vec3,
    /// Each neighbour's index, and the cost of walking, jumping or dropping to it.
    edges: Vec<(usize, u32)>,
    /// Whether all eight neighbours can be walked to, so no wall or ledge is near.
    open: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct NavGrid {
    origin: Vec3,
    spacing: f64,
    width: usize,
    /// Each column's range of `nodes`, from the highest floor down.
    columns: Vec<Range<usize>>,
    nodes: Vec<NavNode>,
    /// The spawns, and the open nodes that can be reached from one.
    destinations: Vec<Vec3>,
}

impl NavGrid {
    pub(crate) fn new(level: &Level) -> Self {
        let union = |a: (Vec3, Vec3), b: (Vec3, Vec3)| (a.0.inf(&b.0), a.1.sup(&b.1));
        let spawns = level
            .arena()
            .spawns
            .iter()
            .map(|spawn| (spawn.position.add_scalar(-SPAWN_MARGIN), spawn.position.add_scalar(SPAWN_MARGIN)));
        let (near, solid) = (
            spawns.reduce(union).unwrap_or_default(),
            level.solids().map(|(shape, _)| shape.bounds()).reduce(union).unwrap_or_default(),
        );
        let (min, max) = (near.0.sup(&solid.0), near.1.inf(&solid.1));
        let mut spacing = ((max - min).xz().max() / COLUMNS).max(MIN_SPACING);
        while faces_crossed(level, (min, max), spacing) > MAX_FACES_CROSSED {
            spacing *= COARSENING;
        }
        let mut grid = loop {
            match Self::sample(level, (min, max), spacing) {
                Some(grid) => break grid,
                None => spacing *= COARSENING,
            }
        };
        grid.connect(level);
        grid.destinations = grid.reachable_from_spawns(level);
        grid
    }

    /// The nodes in a box, with no edges yet. `None` if there are too many.
    fn sample(level: &Level, (min, max): (Vec3, Vec3), spacing: f64) -> Option<Self> {
        let [width, depth] = [max.x - min.x, max.z - min.z].map(|extent| (extent / spacing) as usize + 1);
        let mut grid = Self { origin: min, spacing, width, ..Self::default() };
        for column in 0..width * depth {
            let [x, z] = [column % width, column / width].map(|index| (index as f64 + 0.5) * spacing);
            let (top, start) = (Vec3::new(min.x + x, max.y + 1.0, min.z + z), grid.nodes.len());
            let floors = floors_under(top, max.y - min.y + 2.0, level);
            grid.nodes.extend(floors.into_iter().map(|feet| NavNode { feet, edges: Vec::new(), open: false }));
            grid.columns.push(start..grid.nodes.len());
            if grid.nodes.len() > MAX_NODES {
                return None;
            }
        }
        Some(grid)
    }

    fn connect(&mut self, level: &Level) {
        for index in 0..self.nodes.len() {
            let from = self.nodes[index].feet;
            let nearest_floors = |column: Range<usize>| {
                let below = column.start + self.nodes[column.clone()].partition_point(|node| node.feet.y > from.y);
                below.saturating_sub(MAX_ADJACENT_FLOORS).max(column.start)
                    ..(below + MAX_ADJACENT_FLOORS).min(column.end)
            };
            let edges: Vec<(usize, EdgeKind)> = (self.columns_around(from, 1).flat_map(nearest_floors))
                .filter(|&other| self.nodes[other].feet.xz() != from.xz())
                .filter_map(|other| {
                    Some((other, edge_between(from, self.nodes[other].feet, level.terrain(), level.tuning())?))
                })
                .collect();
            let open = edges.iter().filter(|(_, kind)| *kind == EdgeKind::Walk).count() >= 8;
            let cost = |other: usize, kind: EdgeKind| {
                let penalty = match kind {
                    EdgeKind::Jump => JUMP_PENALTY,
                    EdgeKind::Walk | EdgeKind::Drop if open => 1.0,
                    EdgeKind::Walk | EdgeKind::Drop => NEAR_HAZARD_PENALTY,
                };
                ((self.nodes[other].feet - from).norm() * penalty * COST_SCALE).ceil() as u32
            };
            let edges = edges.into_iter().map(|(other, kind)| (other, cost(other, kind))).collect();
            self.nodes[index] = NavNode { feet: from, edges, open };
        }
    }

    fn reachable_from_spawns(&self, level: &Level) -> Vec<Vec3> {
        let spawns = || level.arena().spawns.iter().map(|spawn| spawn.position);
        let (mut seen, mut stack) =
            (vec![false; self.nodes.len()], spawns().filter_map(|at| self.node_at(at)).collect::<Vec<_>>());
        while let Some(index) = stack.pop() {
            if !std::mem::replace(&mut seen[index], true) {
                stack.extend(self.nodes[index].edges.iter().map(|(other, _)| *other));
            }
        }
        self.nodes
            .iter()
            .zip(seen)
            .filter(|(node, seen)| *seen && node.open)
            .map(|(node, _)| node.feet)
            .chain(spawns())
            .collect()
    }

    /// The nodes in the columns up to `rings` away from the point's own.
    fn nodes_around(&self, point: Vec3, rings: isize) -> impl Iterator<Item = usize> {
        self.columns_around(point, rings).flatten()
    }

    fn columns_around(&self, point: Vec3, rings: isize) -> impl Iterator<Item = Range<usize>> {
        let [x, z] =
            [point.x - self.origin.x, point.z - self.origin.z].map(|offset| (offset / self.spacing).floor() as isize);
        let cells = (z - rings..=z + rings).flat_map(move |z| (x - rings..=x + rings).map(move |x| (x, z)));
        (cells.filter(|&(x, z)| (0..self.width as isize).contains(&x) && z >= 0))
            .filter_map(|(x, z)| self.columns.get(z as usize * self.width + x as usize))
            .cloned()
    }

    /// The node that a body at `point` stands on, or would land on.
    fn node_at(&self, point: Vec3) -> Option<usize> {
        let distance = |index: &usize| {
            let offset = self.nodes[*index].feet - point;
            offset.xz().norm() + offset.y.abs()
        };
        self.nodes_around(point, 1)
            .filter(|&index| self.nodes[index].feet.y <= point.y + self.spacing * 0.6)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(crate) fn random_destination(&self, rng: &mut Rng) -> Vec3 {
        rng.choose(&self.destinations).copied().unwrap_or_default()
    }

    /// The nearest of an even sample of the destinations.
    pub(crate) fn nearest_destination(&self, point: Vec3) -> Vec3 {
        const SAMPLES: usize = 300;
        let samples = self.destinations.iter().step_by(1 + self.destinations.len() / SAMPLES);
        samples
            .min_by(|a, b| (*a - point).norm_squared().total_cmp(&(*b - point).norm_squared()))
            .copied()
            .unwrap_or(point)
    }

    /// Whether there is open floor at about the height of `feet`.
    pub(crate) fn is_open(&self, feet: Vec3) -> bool {
        self.nodes_around(feet, 0)
            .any(|index| self.nodes[index].open && (self.nodes[index].feet.y - feet.y).abs() < self.spacing)
    }

    /// The waypoints in reverse order, so the next is last. `None` if no path was found within the budget.
    pub(crate) fn find_path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let (start, goal) = (self.node_at(from)?, self.node_at(to)?);
        let mut budget = SEARCH_BUDGET;
        let successors = |index: &usize| {
            // Once the budget is spent no node has successors, which ends the search.
            budget = budget.saturating_sub(1);
            self.nodes[*index].edges.iter().copied().take(if budget > 0 { usize::MAX } else { 0 })
        };
        let heuristic = |index: &usize| {
            ((self.nodes[*index].feet - self.nodes[goal].feet).norm() * COST_SCALE * HEURISTIC_WEIGHT) as u32
        };
        let (path, _) = astar(&start, successors, heuristic, |index| *index == goal)?;
        Some(path.into_iter().rev().map(|index| self.nodes[index].feet).collect())
    }
}

/// An estimate of the ray-face tests that sampling at `spacing` would take.
fn faces_crossed(level: &Level, (min, max): (Vec3, Vec3), spacing: f64) -> f64 {
    let crossed = level.solids().filter_map(|(shape, _)| {
        let (low, high) = shape.bounds();
        let size = high.inf(&max) - low.sup(&min);
        (size.min() >= 0.0).then(|| shape.faces.len() as f64 * (size.x / spacing + 1.0) * (size.z / spacing + 1.0))
    });
    crossed.sum()
}

/// Where a body can stand in one column, from the highest down.
fn floors_under(top: Vec3, depth: f64, level: &Level) -> Vec<Vec3> {
    let (terrain, tuning) = (level.terrain(), level.tuning());
    let standing_capsule = |feet: Vec3| Capsule {
        feet: feet + UP * tuning.carry.step,
        height: tuning.body.height - tuning.carry.step,
        radius: tuning.body.radius,
    };
    let steepest = libm::cos(tuning.carry.steepest_floor.to_radians());
    let mut tops: Vec<Vec3> =
        terrain.raycast_all(top, -UP, depth).filter(|hit| hit.normal.y >= steepest).map(|hit| hit.point).collect();
    tops.sort_by(|a, b| b.y.total_cmp(&a.y));
    // Blocks that overlap often share a top, which needs only one test.
    tops.dedup_by(|a, b| b.y - a.y < 1e-6);
    let mut floors: Vec<Vec3> = Vec::new();
    for feet in tops {
        if floors.last().is_none_or(|above| above.y - feet.y >= tuning.body.height)
            && level.arena().bounds.is_none_or(|bounds| bounds.contains(feet))
            && terrain.is_clear(&standing_capsule(feet))
        {
            floors.push(feet);
        }
    }
    floors
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum EdgeKind {
    Walk,
    Jump,
    Drop,
}

/// How a body gets from one node to an adjacent one, if it can.
fn edge_between(from: Vec3, to: Vec3, terrain: &Terrain, tuning: &Tuning) -> Option<EdgeKind> {
    const MAX_DROP: f64 = 20.0;
    let (rise, run, knee) = (to.y - from.y, horizontal(to - from).norm(), UP * (tuning.carry.step + 0.2));
    if rise.abs() <= run + tuning.carry.step && terrain.has_line_of_sight(from + knee, to + knee) {
        let has_floor = |fraction: f64| terrain.raycast(from.lerp(&to, fraction) + knee, -UP, 2.0 * knee.y).is_some();
        if has_floor(1.0 / 3.0) && has_floor(2.0 / 3.0) {
            return Some(EdgeKind::Walk);
        }
    }
    let is_clear_at = |height: f64| {
        let (above_from, above_to) = (from + UP * height, to + UP * (height - rise));
        terrain.has_line_of_sight(from + knee, above_from)
            && terrain.has_line_of_sight(above_from, above_to)
            && terrain.has_line_of_sight(above_to, to + knee)
    };
    if (-MAX_DROP..-tuning.carry.step).contains(&rise) && is_clear_at(knee.y) {
        Some(EdgeKind::Drop)
    } else {
        (rise.abs() < tuning.jump.height && is_clear_at(tuning.jump.height + 0.1)).then_some(EdgeKind::Jump)
    }
}
