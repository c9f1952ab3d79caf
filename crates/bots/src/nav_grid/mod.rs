//! The navigation grid: where a body can stand, and how it gets from there to anywhere else.
//!
//! It is built as Recast's is. `raster` turns the solids into a `heightfield`, `regions` groups its floors, and
//! `leaps` joins those by drops, jumps, pads and portals. `search` finds routes over the result, and `stride` and
//! `flight` predict where a body that runs or flies will end up.

mod column;
mod exits;
mod flight;
mod footprint;
mod heightfield;
mod leaps;
mod raster;
mod regions;
mod search;
mod stride;
mod zones;

pub(crate) use flight::{Flight, Jump, Touchdown};
pub(crate) use heightfield::Cell;
use heightfield::{Heightfield, Surface};
pub(crate) use leaps::{COMPASS, Leap, LeapId};
use pathfinding::prelude::bfs_reach;
use regions::{AMPLE_CLEARANCE, FloorId, Region};
pub(crate) use search::Route;
pub(crate) use stride::{Footing, Obstacle, Stride};
use systemflare_core::math::direction;
use systemflare_core::{BarrierId, Rng, Vec3};
use systemflare_physics::Terrain;
use systemflare_sim::Level;
use zones::ZoneKind;

/// In AU a second squared: a little less than the heaviest body's running thrust.
pub(crate) const BRAKING: f64 = 50.0;
/// The most destinations that a search for a near one looks at.
const DESTINATION_SAMPLES: usize = 300;

/// How well a flight ends, from the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Safety {
    /// On no floor.
    Void,
    /// Too fast to stop before a fatal ledge, or in a trap.
    Brink,
    /// On a floor from which no route leads back to the others.
    DeadEnd,
    Firm,
}

/// How a region is joined to the main floor, which is the one with the most room and spawns.
#[derive(Debug, Clone, Copy)]
struct Reach {
    from_main: bool,
    to_main: bool,
}

#[derive(Debug)]
pub(crate) struct NavGrid {
    field: Heightfield,
    regions: Vec<Region>,
    leaps: Vec<Leap>,
    /// For each zone that carries a body, the cell that it lands on.
    destinations_by_zone: Vec<Option<Cell>>,
    /// The entry and the exit of each such zone.
    carried: Vec<(Vec3, Vec3)>,
    /// For each region.
    reach: Vec<Reach>,
    /// The spawns, and the roomy hubs that routes lead to and from.
    destinations: Vec<Vec3>,
    /// The middle of each block that is marked as an anchor.
    marked_anchors: Vec<Vec3>,
}

impl NavGrid {
    pub(crate) fn new(level: &Level) -> Self {
        let mut field = raster::build_heightfield(level);
        let regions = regions::build_regions(&mut field);
        let (mut destinations_by_zone, mut carried) = (Vec::new(), Vec::new());
        for zone in &field.zones {
            let trip = if let ZoneKind::Carrier(carrier) = &zone.kind {
                carrier.destination.map(|exit| (carrier.volume.frame.center, exit))
            } else {
                None
            };
            destinations_by_zone.push(trip.and_then(|(_, exit)| field.floor_near(exit, 2)));
            carried.extend(trip);
        }
        let reach = vec![Reach { from_main: true, to_main: true }; regions.len()];
        let anchors = level.arena().blocks.iter().filter(|block| block.solid && block.material.anchor);
        let (leaps, destinations, marked_anchors) =
            (Vec::new(), Vec::new(), anchors.map(|it| it.shape.center()).collect());
        let mut grid =
            Self { field, regions, leaps, destinations_by_zone, carried, reach, destinations, marked_anchors };
        let spawns = level.arena().spawns.iter().map(|spawn| spawn.position);
        let spawn_regions: Vec<u32> =
            spawns.clone().filter_map(|feet| Some(grid.field.span(grid.ground(feet)?).region)).collect();
        grid.add_leaps(&spawn_regions, level);
        grid.reach = grid.measure_reach(&spawn_regions);
        grid.destinations = grid.roomy_hubs().into_iter().chain(spawns).collect();
        grid
    }

    fn measure_reach(&self, spawns: &[u32]) -> Vec<Reach> {
        let count = self.regions.len();
        let flood = |seeds: &[u32], neighbours: &dyn Fn(usize, &mut Vec<u32>)| {
            let (mut is_reached, mut stack) = (vec![false; count], seeds.to_vec());
            while let Some(region) = stack.pop() {
                if !std::mem::replace(&mut is_reached[region as usize], true) {
                    neighbours(region as usize, &mut stack);
                }
            }
            is_reached
        };
        let onward =
            |region: usize, next: &mut Vec<u32>| next.extend(self.regions[region].edges.iter().map(|it| it.to));
        let mut sources = vec![Vec::new(); count];
        let (mut areas, mut spawn_counts) = (vec![0_u64; count], vec![0; count]);
        for (index, region) in self.regions.iter().enumerate() {
            areas[region.floor.0 as usize] += u64::from(region.cell_count);
            for edge in &region.edges {
                sources[edge.to as usize].push(index as u32);
            }
        }
        for &spawn in spawns {
            spawn_counts[self.regions[spawn as usize].floor.0 as usize] += 1;
        }
        // A floor has the number of its first region. One with no spawn may be only a pit, however large.
        let from_spawns = flood(spawns, &onward);
        let weight = |floor: &usize| areas[*floor] * (1 + 8 * spawn_counts[*floor]);
        let main: Vec<u32> =
            (0..count).filter(|&it| from_spawns[it]).max_by_key(weight).map(|it| it as u32).into_iter().collect();
        let to_main = flood(&main, &|region, next| next.extend(&sources[region]));
        flood(&main, &onward)
            .into_iter()
            .zip(to_main)
            .map(|(from_main, to_main)| Reach { from_main, to_main })
            .collect()
    }

    /// The hubs that are joined to the main floor both ways, and have at least half the room of the roomiest.
    fn roomy_hubs(&self) -> Vec<Vec3> {
        let joined = self.regions.iter().zip(&self.reach).filter(|(_, reach)| reach.from_main && reach.to_main);
        let plain = joined.map(|(region, _)| region).filter(|region| self.is_restful(region.hub));
        let most = plain.clone().map(|region| self.clearance(region.hub)).fold(0.0, f64::max);
        plain.filter(|region| self.clearance(region.hub) >= most / 2.0).map(|region| region.position).collect()
    }

    /// Whether a bot can stay on `cell`: it is not in a pad, a portal, a trap or a wall that may be there.
    fn is_restful(&self, cell: Cell) -> bool {
        matches!(self.field.floor_zone(cell), ZoneKind::None | ZoneKind::Deck(_))
    }

    /// The floor that a body at `feet` stands on or is above.
    pub(crate) fn ground(&self, feet: Vec3) -> Option<Cell> {
        self.field.floor_near(feet, 1)
    }

    /// A floor a few AU from a place that has none, such as a wall's inside or a crawlway.
    pub(crate) fn ground_nearby(&self, feet: Vec3) -> Option<Cell> {
        self.field.floor_near(feet, 5)
    }

    /// The floor to make for, to get to `point`. It is beside any pad, portal or wall that is there.
    pub(crate) fn goal_cell(&self, point: Vec3) -> Option<Cell> {
        let cell = self.ground(point).or_else(|| self.ground_nearby(point))?;
        let edges = &self.regions[self.field.span(cell).region as usize].edges;
        let beside = edges.iter().map(|edge| self.regions[edge.to as usize].hub);
        [cell].into_iter().chain(beside).find(|&cell| self.is_restful(cell))
    }

    pub(crate) fn covers(&self, point: Vec3) -> bool {
        let (x, z) = self.field.column_at(point);
        self.field.has_column(x, z)
    }

    pub(crate) fn position(&self, cell: Cell) -> Vec3 {
        self.field.position(cell)
    }

    pub(crate) fn footing_on(&self, cell: Cell) -> Footing {
        Footing { cell, feet: self.position(cell) }
    }

    pub(crate) fn marked_anchors(&self) -> &[Vec3] {
        &self.marked_anchors
    }

    pub(crate) fn spacing(&self) -> f64 {
        self.field.spacing
    }

    /// About how far, in AU, a body on `cell` can go every way, up to a few.
    pub(crate) fn clearance(&self, cell: Cell) -> f64 {
        f64::from(self.field.span(cell).clearance) * self.field.spacing
    }

    pub(crate) fn floor(&self, cell: Cell) -> FloorId {
        self.regions[self.field.span(cell).region as usize].floor
    }

    /// The barrier that stands on `cell`, whether or not it is broken.
    pub(crate) fn pane(&self, cell: Cell) -> Option<BarrierId> {
        if let ZoneKind::Pane(barrier) = self.field.floor_zone(cell) { Some(*barrier) } else { None }
    }

    /// Whether there is open floor at about the height of `feet`.
    pub(crate) fn is_open(&self, feet: Vec3) -> bool {
        const HEIGHT_TOLERANCE: f64 = 3.0;
        let (x, z) = self.field.column_at(feet);
        self.field.reaching(x, z, feet.y - 0.5).is_some_and(|cell| {
            self.field.span(cell).is_floor()
                && (self.field.height(cell) - feet.y).abs() < HEIGHT_TOLERANCE
                && self.clearance(cell) >= AMPLE_CLEARANCE
                && self.is_restful(cell)
        })
    }

    pub(crate) fn safety(&self, touchdown: Option<Touchdown>, terrain: &Terrain) -> Safety {
        let Some(Touchdown { cell, velocity, .. }) = touchdown else { return Safety::Void };
        let speed = velocity.norm();
        let overruns = direction(velocity).is_some_and(|dir| {
            let stride = self.stride(self.footing_on(cell), dir, 0.3 + speed * (0.05 + speed / BRAKING / 2.0), terrain);
            stride.obstacle == Some(Obstacle::Ledge) && self.is_beside_void(stride.cell)
        });
        if overruns || matches!(self.field.floor_zone(cell), ZoneKind::Trap) {
            Safety::Brink
        } else if self.reach[self.field.span(cell).region as usize].to_main {
            Safety::Firm
        } else {
            Safety::DeadEnd
        }
    }

    /// Whether a step off `cell` could be a fall onto no floor.
    pub(crate) fn is_beside_void(&self, cell: Cell) -> bool {
        let mut beside = (0..4).filter_map(|dir| Some((dir, self.field.facing(cell, dir)?)));
        beside.any(|(dir, next)| {
            matches!(self.field.span(next).surface, Surface::Void | Surface::Brink) && self.field.is_ledge(cell, dir)
        })
    }

    pub(crate) fn random_destination(&self, rng: &mut Rng) -> Vec3 {
        rng.choose(&self.destinations).copied().unwrap_or_default()
    }

    fn sampled_destinations(&self) -> impl Iterator<Item = Vec3> {
        self.destinations.iter().copied().step_by(1 + self.destinations.len() / DESTINATION_SAMPLES)
    }

    /// The nearest of an even sample of the destinations.
    pub(crate) fn nearest_destination(&self, point: Vec3) -> Vec3 {
        let distance = |other: &Vec3| (other - point).norm_squared();
        self.sampled_destinations().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(point)
    }

    /// Places that routes from `cell` lead to: the nearest hubs, and a sample of the rest.
    pub(crate) fn places_in_reach(&self, cell: Cell) -> impl Iterator<Item = Vec3> {
        const NEAR_REGIONS: usize = 100;
        let start = self.field.span(cell).region as usize;
        let near = bfs_reach(start, |region| self.regions[*region].edges.iter().map(|edge| edge.to as usize));
        let near = near.take(NEAR_REGIONS).map(|region| &self.regions[region]).filter(|it| self.is_restful(it.hub));
        let has_way_out = self.reach[start].to_main;
        near.map(|region| region.position).chain(self.sampled_destinations().filter(move |_| has_way_out))
    }
}
