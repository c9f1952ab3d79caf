//! Regions: the floors of each tile of the heightfield, split into parts that can be walked within it.
//!
//! As in hierarchical A*, a route is searched over regions, and then filled in with cells.

use systemflare_core::Vec3;

use super::heightfield::{Cell, Heightfield, Span};
use super::leaps::LeapId;
use super::zones::ZoneKind;

/// A tile's side, in cells.
const TILE: i32 = 8;
/// In AU. More room than this makes no difference to a route.
pub(super) const AMPLE_CLEARANCE: f64 = 3.0;
/// Walking with no clearance costs this much more, which keeps routes on open floor.
const CRAMPED_PENALTY: f64 = 1.0;
/// Marks a cell that has not been reached, in `clearance` and `to_hub`.
const UNSET: u8 = u8::MAX;

/// A set of regions that are all joined on foot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FloorId(pub(super) u32);

#[derive(Debug)]
pub(super) struct Region {
    /// The cell that routes pass through: one with room, near the middle.
    pub(super) hub: Cell,
    pub(super) position: Vec3,
    pub(super) cell_count: u32,
    pub(super) floor: FloorId,
    /// Its cells that a wall, a ledge, a pad or a portal is beside. Emptied once the leaps from them are found.
    pub(super) border: Vec<Cell>,
    pub(super) edges: Vec<Edge>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// In AU of open floor.
    pub(super) cost: f32,
    pub(super) way: Way,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Way {
    /// From a cell of one region by a step, and across a corner by the step after that too.
    Walk {
        from: Cell,
        dir: u8,
        is_diagonal: bool,
    },
    Leap(LeapId),
}

/// Splits the floors into regions, and joins those that can be walked between.
pub(super) fn build_regions(field: &mut Heightfield) -> Vec<Region> {
    measure_clearance(field);
    let (mut regions, mut cells) = (Vec::new(), Vec::new());
    // The steps that leave each region, until the regions that they enter are known.
    let mut crossings: Vec<Vec<(Cell, u8)>> = Vec::new();
    let tile_rows = (0..field.rows.len() as i32).step_by(TILE as usize);
    for top in tile_rows {
        let above = regions.len();
        for left in (0..field.width).step_by(TILE as usize) {
            for (x, z) in (top..top + TILE).flat_map(|z| (left..left + TILE).map(move |x| (x, z))) {
                for seed in field.column(x, z) {
                    if field.span(seed).is_floor() && field.span(seed).region == Span::NO_REGION {
                        crossings.push(flood_region(field, seed, regions.len() as u32, &mut cells));
                        regions.push(new_region(field, &cells));
                    }
                }
            }
        }
        // Every neighbour of the row of tiles before this one now has its regions.
        add_walks(field, &mut regions, &mut crossings[..above]);
    }
    add_walks(field, &mut regions, &mut crossings);
    label_floors(&mut regions);
    regions
}

/// Whether a step from one cell to the next changes what can happen to a body. A deck is a floor like any other.
fn is_zone_edge(field: &Heightfield, from: Cell, to: Cell) -> bool {
    let is_plain = |cell: Cell| matches!(field.floor_zone(cell), ZoneKind::None | ZoneKind::Deck(_));
    field.span(from).floor_zone() != field.span(to).floor_zone() && !(is_plain(from) && is_plain(to))
}

/// A distance transform, breadth first from the borders.
fn measure_clearance(field: &mut Heightfield) {
    let limit = (AMPLE_CLEARANCE / field.spacing).ceil() as u8;
    let mut ring = Vec::new();
    for z in 0..field.rows.len() as i32 {
        for x in 0..field.width {
            for cell in field.column(x, z) {
                let span = field.span(cell);
                if !span.is_floor() {
                    continue;
                }
                if span.is_zone_underfoot {
                    let beside = (0..4).filter_map(|dir| field.neighbour(cell, dir));
                    ring.extend(beside.filter(|&next| is_zone_edge(field, cell, next)).flat_map(|next| [cell, next]));
                }
                if span.exits != 0b1111 {
                    ring.push(cell);
                }
                let span = field.span_mut(cell);
                (span.clearance, span.to_hub) = (limit, UNSET);
            }
        }
    }
    for &cell in &ring {
        field.span_mut(cell).clearance = 0;
    }
    for clearance in 1..limit {
        for cell in std::mem::take(&mut ring) {
            for dir in 0..4 {
                if let Some(next) = field.neighbour(cell, dir).filter(|&next| field.span(next).clearance == limit) {
                    field.span_mut(next).clearance = clearance;
                    ring.push(next);
                }
            }
        }
    }
}

/// Gives `region` to the cells that can be walked to from `seed` within its tile and zone, and lists them in `cells`.
/// Returns the steps that leave them.
fn flood_region(field: &mut Heightfield, seed: Cell, region: u32, cells: &mut Vec<Cell>) -> Vec<(Cell, u8)> {
    let (zone, mut crossings, mut visited) = (field.span(seed).floor_zone(), Vec::new(), 0);
    field.span_mut(seed).region = region;
    cells.clear();
    cells.push(seed);
    while let Some(&cell) = cells.get(visited) {
        visited += 1;
        for dir in 0..4 {
            let Some(next) = field.neighbour(cell, dir) else { continue };
            let span = field.span_mut(next);
            if (next.x / TILE, next.z / TILE) != (seed.x / TILE, seed.z / TILE) || span.floor_zone() != zone {
                crossings.push((cell, dir as u8));
            } else if span.region == Span::NO_REGION {
                span.region = region;
                cells.push(next);
            }
        }
    }
    crossings.shrink_to_fit();
    crossings
}

/// Picks the hub of the region that has `cells`, and points each of them toward it.
fn new_region(field: &mut Heightfield, cells: &[Cell]) -> Region {
    let count = cells.len() as i64;
    let sum = cells.iter().fold((0, 0), |(x, z), cell| (x + i64::from(cell.x), z + i64::from(cell.z)));
    let badness = |cell: &&Cell| {
        let off_centre = (i64::from(cell.x) * count - sum.0).abs() + (i64::from(cell.z) * count - sum.1).abs();
        off_centre - 3 * count * i64::from(field.span(**cell).clearance)
    };
    let hub = *cells.iter().min_by_key(badness).unwrap_or(&cells[0]);
    let (region, mut queue, mut visited) = (field.span(hub).region, Vec::with_capacity(cells.len()), 0);
    field.span_mut(hub).to_hub = 0;
    queue.push(hub);
    while let Some(&cell) = queue.get(visited).filter(|_| queue.len() < cells.len()) {
        visited += 1;
        for dir in 0..4 {
            let Some(next) = field.neighbour(cell, dir) else { continue };
            let span = field.span_mut(next);
            if span.region == region && span.to_hub == UNSET {
                span.to_hub = dir as u8 ^ 2;
                queue.push(next);
            }
        }
    }
    let mut border: Vec<Cell> = cells.iter().copied().filter(|&cell| field.span(cell).clearance == 0).collect();
    border.shrink_to_fit();
    let position = field.position(hub);
    Region { hub, position, cell_count: count as u32, floor: FloorId(0), border, edges: Vec::new() }
}

/// Turns each region's crossings into one edge for each neighbour, by the cheapest. Nothing walks into a trigger.
fn add_walks(field: &Heightfield, regions: &mut [Region], crossings: &mut [Vec<(Cell, u8)>]) {
    for (index, crossings) in crossings.iter_mut().enumerate().filter(|(_, crossings)| !crossings.is_empty()) {
        let mut edges: Vec<Edge> = Vec::with_capacity(8);
        let mut offer = |from: Cell, to: Cell, dir: usize, is_diagonal: bool| {
            let region = field.span(to).region;
            let (here, there) = (&regions[index], &regions[region as usize]);
            let between = field.position(from).lerp(&field.position(to), 0.5);
            let length = (between - here.position).norm() + (there.position - between).norm();
            let clearance = [from, to, there.hub].map(|cell| f64::from(field.span(cell).clearance));
            let room = (clearance.iter().sum::<f64>() / 3.0 * field.spacing / AMPLE_CLEARANCE).min(1.0);
            let cost = (length * (1.0 + CRAMPED_PENALTY * (1.0 - room))) as f32;
            let edge = Edge { to: region, cost, way: Way::Walk { from, dir: dir as u8, is_diagonal } };
            match edges.iter_mut().find(|other| other.to == region) {
                Some(other) if cost < other.cost => *other = edge,
                Some(_) => {}
                None => edges.push(edge),
            }
        };
        for (from, dir) in std::mem::take(crossings) {
            let dir = usize::from(dir);
            let Some(to) = field.neighbour(from, dir).filter(|&to| !field.floor_zone(to).is_trigger()) else {
                continue;
            };
            offer(from, to, dir, false);
            // At a tile's corner on open floor, the tile across it is a neighbour too.
            let is_corner = [from.x, from.z].iter().all(|index| (index + 1) % TILE <= 1);
            if is_corner
                && field.span(from).clearance >= 2
                && let Some(across) = field.neighbour(to, (dir + 1) % 4)
                && across.x / TILE != from.x / TILE
                && across.z / TILE != from.z / TILE
            {
                offer(from, across, dir, true);
            }
        }
        edges.shrink_to_fit();
        regions[index].edges = edges;
    }
}

/// Numbers the connected components. A trigger's region, which can only be walked out of, is a floor of its own.
fn label_floors(regions: &mut [Region]) {
    let mut is_labelled = vec![false; regions.len()];
    for first in 0..regions.len() {
        let mut stack = vec![first];
        while let Some(index) = stack.pop() {
            if !std::mem::replace(&mut is_labelled[index], true) {
                regions[index].floor = FloorId(first as u32);
                let has_way_back = |to: &usize| regions[*to].edges.iter().any(|edge| edge.to as usize == index);
                stack.extend(regions[index].edges.iter().map(|edge| edge.to as usize).filter(has_way_back));
            }
        }
    }
}
