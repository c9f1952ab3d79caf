//! Straight runs over the heightfield's floors, by grid traversal (DDA).

use systemflare_core::Vec3;
use systemflare_core::math::{direction, horizontal};
use systemflare_physics::Terrain;

use super::NavGrid;
use super::heightfield::{Cell, STEPS};
use super::zones::ZoneKind;

/// A wall met with no more than this share of a run's direction is slid along.
const MAX_GLANCE: f64 = 0.45;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Wall,
    /// The floor ends, or becomes something that hurts.
    Ledge,
    /// A pad or a portal.
    Trigger,
}

/// How far a straight run gets.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stride {
    /// The last cell that it reached.
    pub(crate) cell: Cell,
    pub(crate) distance: f64,
    /// `None` if it went the whole way, or left the grid.
    pub(crate) obstacle: Option<Obstacle>,
}

/// A place on the floors: `feet`, which may be a little outside `cell`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Footing {
    pub(crate) cell: Cell,
    pub(crate) feet: Vec3,
}

impl NavGrid {
    /// Runs up to `reach` along the level unit vector `dir`, sliding along walls that it only glances.
    pub(crate) fn stride(&self, from: Footing, dir: Vec3, reach: f64, terrain: &Terrain) -> Stride {
        self.traverse(from, dir, reach, MAX_GLANCE, terrain, |_, _| true)
    }

    /// Whether a straight line on foot leads to `to`, and keeps `margin` AU from walls and ledges but near its ends.
    pub(crate) fn is_straight_walk(&self, from: Footing, to: Cell, margin: f64, terrain: &Terrain) -> bool {
        let offset = horizontal(self.position(to) - self.inside(from));
        let Some(dir) = direction(offset) else { return from.cell == to };
        let (length, start, end) = (offset.norm(), self.clearance(from.cell), self.clearance(to));
        let has_room = |cell: Cell, distance: f64| {
            let needed = margin.min(start + distance * 0.2).min(end + (length - distance) * 0.2);
            self.clearance(cell) + self.field.spacing > needed
        };
        self.traverse(from, dir, length, 0.0, terrain, has_room).cell == to
    }

    /// The point of the cell that is nearest to the feet.
    fn inside(&self, footing: Footing) -> Vec3 {
        let (middle, half) = (self.position(footing.cell), self.field.spacing * 0.49);
        middle + horizontal(footing.feet - middle).map(|part| part.clamp(-half, half))
    }

    /// A cell that `accepts` refuses, given the distance to it, counts as a wall.
    fn traverse(
        &self,
        from: Footing,
        dir: Vec3,
        reach: f64,
        max_glance: f64,
        terrain: &Terrain,
        accepts: impl Fn(Cell, f64) -> bool,
    ) -> Stride {
        let (field, mut cell) = (&self.field, from.cell);
        let (offset, start_zone) = (self.inside(from) - self.position(cell), field.span(cell).floor_zone());
        let (parts, exits) = ([dir.x, dir.z], [if dir.x > 0.0 { 0 } else { 2 }, if dir.z > 0.0 { 1 } else { 3 }]);
        // For each axis, the distance between one cell's side and the next, and the distance to the next side.
        let between = parts.map(|part| field.spacing / part.abs().max(1e-9));
        let mut next_side = [0, 1]
            .map(|axis| (0.5 - [offset.x, offset.z][axis] * parts[axis].signum() / field.spacing) * between[axis]);
        loop {
            let axis = usize::from(next_side[1] < next_side[0]);
            let distance = next_side[axis];
            next_side[axis] += between[axis];
            if distance >= reach || distance.is_nan() {
                return Stride { cell, distance: reach, obstacle: None };
            }
            let obstacle = match field.neighbour(cell, exits[axis]) {
                Some(next) if !accepts(next, distance) => Obstacle::Wall,
                Some(next) => match self.zone_obstacle(next, start_zone, terrain) {
                    Some(obstacle) => obstacle,
                    None => {
                        cell = next;
                        continue;
                    }
                },
                None if !field.has_column(cell.x + STEPS[exits[axis]].0, cell.z + STEPS[exits[axis]].1) => {
                    return Stride { cell, distance: reach, obstacle: None };
                }
                None => self.obstacle_beside(cell, exits[axis]),
            };
            if obstacle != Obstacle::Wall || parts[axis].abs() >= max_glance {
                return Stride { cell, distance, obstacle: Some(obstacle) };
            }
        }
    }

    /// What the zone of `cell` is to a body that walks in from `start_zone`.
    fn zone_obstacle(&self, cell: Cell, start_zone: u16, terrain: &Terrain) -> Option<Obstacle> {
        let zone = self.field.span(cell).floor_zone();
        match self.field.floor_zone(cell) {
            kind if zone == 0 || zone == start_zone || kind.is_plain(terrain) => None,
            ZoneKind::None | ZoneKind::Pane(_) => Some(Obstacle::Wall),
            ZoneKind::Deck(_) | ZoneKind::Trap => Some(Obstacle::Ledge),
            ZoneKind::Lift(_) | ZoneKind::Carrier(_) => Some(Obstacle::Trigger),
        }
    }

    /// For a direction in which `cell` has no exit.
    pub(super) fn obstacle_beside(&self, cell: Cell, dir: usize) -> Obstacle {
        if self.field.is_ledge(cell, dir) { Obstacle::Ledge } else { Obstacle::Wall }
    }
}
