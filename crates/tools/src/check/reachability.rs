//! Reachability tests: a flood fill for sealed spaces, and connected components for distant islands.
//!
//! The hook goes nearly anywhere, so both are conservative: whatever is in doubt counts as reachable.

mod flood_fill;

pub(super) use flood_fill::FloodFill;
use systemflare_arena::TriggerBox;
use systemflare_core::Vec3;
use systemflare_core::math::UP;
use systemflare_physics::AabbTree;
use systemflare_sim::{Level, PlayerStart};

/// Low enough to pass wherever a slide does.
const KNEE_HEIGHT: f64 = 0.6;
/// Further than any arena is tall.
const MAX_DROP: f64 = 4e6;

/// An axis-aligned box, as its lowest and highest corners.
type Corners = (Vec3, Vec3);

/// The floor under `feet`, if there is one inside the bounds, or else the one that a pad or a portal takes a body to.
pub(super) fn landing_point(feet: Vec3, level: &Level) -> Option<Vec3> {
    let rim = level.tuning().body.radius * 0.9;
    let probes =
        [Vec3::zeros(), Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()].map(|dir| feet + dir * rim + UP * KNEE_HEIGHT);
    let mut floors = probes.into_iter().filter_map(|spot| level.terrain().raycast(spot, -UP, MAX_DROP));
    let below = floors.find(|floor| is_in_bounds(floor.point + UP * 1e-6, level)).map(|floor| floor.point);
    below.or_else(|| Some(level.coast(PlayerStart { position: feet, ..PlayerStart::default() })?.position))
}

fn is_in_bounds(point: Vec3, level: &Level) -> bool {
    level.arena().bounds.is_none_or(|bounds| bounds.contains(point))
}

/// The two ends of each portal: a point in its opening, and one where it leaves a player.
fn portal_ends(level: &Level) -> impl Iterator<Item = [Vec3; 2]> {
    let portals = level.arena().portals.iter().enumerate();
    portals.map(|(index, portal)| {
        let TriggerBox { frame, size } = portal.volume;
        // It may be sunk into a wall or a floor, up to its middle and beyond.
        let sides = [-frame.forward * size.z, frame.up * size.y, frame.right * size.x];
        let points = [0.51, -0.51].into_iter().flat_map(|share| sides.map(|side| frame.center + side * share));
        let is_clear = |point: &Vec3| level.terrain().has_line_of_sight(*point, point + UP * 1e-3);
        let opening = [frame.center].into_iter().chain(points).find(is_clear).unwrap_or(frame.center);
        [opening, level.portal_exit(index) + UP * KNEE_HEIGHT]
    })
}

/// The bounds of a connected set of blocks, speed lines, pads and portals, each within a leap of another or at the
/// other end of its portal.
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
        let pads = level.arena().pads.iter().map(|pad| pad.volume.bounds());
        // The ends of portals come first, so that each one's other end has its index with the lowest bit flipped.
        let mut parts: Vec<Corners> = portal_ends(level).flatten().map(|end| (end, end)).collect();
        let end_count = parts.len();
        parts.extend(level.solids().map(|(shape, _)| shape.bounds()).chain(lines).chain(pads));
        let mut unvisited = AabbTree::new(parts.iter().copied());
        let (mut joined, mut next) = (vec![(ground, ground)], 0);
        while let Some(&from) = joined.get(next) {
            for index in unvisited.query(|to| gap(from, to) <= leap).collect::<Vec<_>>() {
                unvisited.remove(index);
                joined.push(parts[index]);
                joined.extend((index < end_count).then(|| parts[index ^ 1]));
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
