//! Routes: A* over the regions, filled in with cells as far as the first leap.

use pathfinding::prelude::astar;
use systemflare_core::Vec3;
use systemflare_physics::Terrain;

use super::NavGrid;
use super::heightfield::Cell;
use super::leaps::LeapId;
use super::regions::{Edge, Way};
use super::zones::ZoneKind;

/// After expanding this many regions, A* settles for the way to the most promising one.
const SEARCH_BUDGET: usize = 3000;
/// Costs are in tenths of an AU.
const COST_SCALE: f64 = 10.0;
/// Weighted A*: overestimating finds a good path several times sooner than an exact search finds the best.
const HEURISTIC_WEIGHT: f64 = 1.6;
/// The heuristic allows for this many of the pads and portals that lead nearest to the goal.
const SHORTCUTS: usize = 4;
/// The detours, in AU, that a bot makes to avoid each of these.
const PANE_COST: f64 = 20.0;
const TRAP_COST: f64 = 40.0;
const FAILED_LEAP_COST: f64 = 60.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Route {
    /// The cells to walk, the next one last. They end at the goal, or at the leap's start.
    pub(crate) trail: Vec<Cell>,
    pub(crate) leap: Option<LeapId>,
    /// The cost of the whole way, in AU of open floor.
    pub(crate) cost: f64,
}

impl NavGrid {
    /// `None` if nothing leads there. The `failed` leaps are taken only where the way round is long.
    pub(crate) fn find_route(&self, from: Cell, to: Cell, failed: &[LeapId], terrain: &Terrain) -> Option<Route> {
        let [start, goal] = [from, to].map(|cell| self.field.span(cell).region);
        if self.reach[start as usize].from_main && !self.reach[goal as usize].from_main {
            return None;
        }
        let cost = |edge: &Edge| {
            let extra = match (edge.way, self.field.floor_zone(self.regions[edge.to as usize].hub)) {
                (Way::Leap(leap), _) if failed.contains(&leap) => FAILED_LEAP_COST,
                (_, zone) if zone.is_plain(terrain) => 0.0,
                (_, ZoneKind::Deck(_)) => return None,
                (_, ZoneKind::Pane(_)) => PANE_COST,
                (_, ZoneKind::Trap) => TRAP_COST,
                (_, ZoneKind::None | ZoneKind::Lift(_) | ZoneKind::Carrier(_)) => 0.0,
            };
            Some(((f64::from(edge.cost) + extra) * COST_SCALE) as u64 + 1)
        };
        let target = self.regions[goal as usize].position;
        let shortcuts = self.shortcuts_toward(target);
        let heuristic = |region: &u32| {
            let position = self.regions[*region as usize].position;
            let by_shortcut = shortcuts.iter().map(|(entry, beyond)| (entry - position).norm() + beyond);
            (by_shortcut.fold((target - position).norm(), f64::min) * HEURISTIC_WEIGHT * COST_SCALE) as u64
        };
        let successors =
            |region: &u32| self.regions[*region as usize].edges.iter().filter_map(|edge| Some((edge.to, cost(edge)?)));
        let mut expanded = 0;
        let is_done = |region: &u32| {
            expanded += 1;
            *region == goal || expanded > SEARCH_BUDGET
        };
        let (regions, total) = astar(&start, successors, heuristic, is_done)?;

        let (mut route, mut at) = (Route { cost: total as f64 / COST_SCALE, ..Route::default() }, from);
        for pair in regions.windows(2) {
            let edges = self.regions[pair[0] as usize].edges.iter().filter(|edge| edge.to == pair[1]);
            match edges.min_by_key(|edge| cost(edge))?.way {
                Way::Walk { from: exit, dir, is_diagonal } => {
                    self.walk_within_region(at, exit, &mut route.trail);
                    let mut steps = (usize::from(dir)..).take(1 + usize::from(is_diagonal));
                    at = steps.try_fold(exit, |cell, dir| self.field.neighbour(cell, dir % 4))?;
                }
                Way::Leap(id) => {
                    self.walk_within_region(at, self.leap(id).border, &mut route.trail);
                    route.trail.push(self.leap(id).start);
                    route.leap = Some(id);
                    break;
                }
            }
        }
        if route.leap.is_none() && self.field.span(at).region == goal {
            self.walk_within_region(at, to, &mut route.trail);
        }
        route.trail.reverse();
        Some(route)
    }

    /// Each one's entry, and the distance that is left after it.
    fn shortcuts_toward(&self, target: Vec3) -> Vec<(Vec3, f64)> {
        let shortcut = |(entry, exit): &(Vec3, Vec3)| (*entry, (exit - target).norm());
        let mut shortcuts: Vec<_> = self.carried.iter().map(shortcut).collect();
        shortcuts.retain(|(entry, beyond)| *beyond < (entry - target).norm());
        shortcuts.sort_by(|a, b| a.1.total_cmp(&b.1));
        shortcuts.truncate(SHORTCUTS);
        shortcuts
    }

    /// Appends the cells from `from` toward the region's hub, and from there to `to`.
    fn walk_within_region(&self, from: Cell, to: Cell, trail: &mut Vec<Cell>) {
        let hub = self.regions[self.field.span(from).region as usize].hub;
        let toward_hub = |cell: &Cell| {
            self.field.neighbour(*cell, usize::from(self.field.span(*cell).to_hub)).filter(|_| *cell != hub)
        };
        let [mut inward, mut outward] =
            [from, to].map(|end| std::iter::successors(Some(end), toward_hub).collect::<Vec<_>>());
        // Where the two ways share their last cells, the hub is a detour.
        while let ([.., a, _], [.., b, _]) = (&inward[..], &outward[..])
            && a == b
        {
            inward.pop();
            outward.pop();
        }
        outward.pop();
        trail.extend(inward.into_iter().chain(outward.into_iter().rev()));
    }
}
