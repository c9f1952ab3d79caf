//! Automatic framing, for a level whose file has no `camera`: candidate views are scored by casting rays.

use systemflare_arena::Arena;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, Vec3};
use systemflare_course::{Course, GoalKind};
use systemflare_physics::{Capsule, Terrain};

use crate::Viewpoint;

/// At most this many spawns are looked at or from, so that the cost does not follow their number.
const MAX_SPAWNS: usize = 16;
const EYE_HEIGHT: f64 = 1.5;
/// How far the camera keeps from a wall or a ceiling, in AU.
const CLEARANCE: f64 = 0.8;
/// The least radius that a view from the air takes in, in AU.
const MIN_RADIUS: f64 = 12.0;
/// Candidate angles above the horizon, in degrees, in order of preference.
const ELEVATIONS: [f64; 2] = [20.0, 38.0];
/// The share of the spawns that must be in sight from the air. With fewer, the level is indoors.
const MIN_SEEN_FROM_AIR: f64 = 0.5;
/// Indoors, a wall further off than this makes a view no better, in AU.
const DEEP_VIEW: f64 = 50.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Framing {
    pub(super) position: Vec3,
    pub(super) target: Vec3,
}

impl Framing {
    /// From the air, unless walls and roofs would hide the places where people play.
    pub(super) fn of_arena(arena: &Arena) -> Self {
        let blocks = all_blocks(arena);
        Self::if_indoors(arena, &blocks).unwrap_or_else(|| Self::from_air(&eyes_at_spawns(arena), &blocks).1)
    }

    /// The best view from inside, if `blocks` hide most of the spawns from the air.
    pub(super) fn if_indoors(arena: &Arena, blocks: &Terrain) -> Option<Self> {
        let eyes = eyes_at_spawns(arena);
        if Self::from_air(&eyes, blocks).0 as f64 >= MIN_SEEN_FROM_AIR * eyes.len() as f64 {
            return None;
        }
        let views = eyes.iter().flat_map(|&eye| (0..12).map(move |turn| (eye, 30.0 * f64::from(turn))));
        let views = views.map(|(eye, yaw)| Self::indoors(eye, yaw, blocks));
        let clear = views.filter(|view| blocks.is_clear(&Capsule::sphere(view.position, CLEARANCE / 2.0)));
        let scored = clear.map(|view| (view.depth_score(blocks), view));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view)
    }

    pub(super) fn viewpoint(self) -> Viewpoint {
        Viewpoint::Free(self.position, Aim::from_direction(self.target - self.position))
    }

    /// From behind the start and above it, toward the first gates.
    pub(super) fn of_course(course: &Course) -> Self {
        let start = course.start.position + UP * EYE_HEIGHT;
        let gates = course
            .goals
            .iter()
            .filter_map(|goal| if let GoalKind::Pass(gate) = goal.kind { Some(gate.center - start) } else { None });
        let to_gates = gates.take(3).filter_map(|offset| offset.try_normalize(1e-3)).sum::<Vec3>();
        let ahead = to_gates.try_normalize(1e-3).unwrap_or(Aim::new(course.start.yaw, 0.0).forward());
        let heading = Aim::from_direction(ahead);
        let offset = UP * 11.0 - heading.forward() * 16.0 + heading.right() * 9.0;
        Self { position: moved(start, offset, &all_blocks(course.level.arena())), target: start + ahead * 40.0 }
    }

    /// The view round `eyes` that has the most of them in sight, and their number.
    fn from_air(eyes: &[Vec3], blocks: &Terrain) -> (usize, Self) {
        let center = eyes.iter().sum::<Vec3>() / eyes.len().max(1) as f64;
        let radius = eyes.iter().map(|eye| (eye - center).norm()).fold(MIN_RADIUS, f64::max);
        let first_bearing = eyes.first().map_or(0.0, |eye| Aim::from_direction(horizontal(eye - center)).yaw());
        let views = ELEVATIONS.into_iter().flat_map(|elevation| {
            (0..8).map(move |turn| Aim::new(first_bearing + 25.0 + 45.0 * f64::from(turn), elevation))
        });
        let counted = views.map(|from| {
            let view = Self { position: center + from.look() * radius * 1.9, target: center };
            (eyes.iter().filter(|&&eye| blocks.has_line_of_sight(eye, view.position)).count(), view)
        });
        // A steeper view sees more, and shows no sky. So it must see a good deal more.
        let best = counted.reduce(|best, next| if next.0 * 4 > best.0 * 5 { next } else { best });
        best.unwrap_or((0, Self { position: center + UP * radius, target: center }))
    }

    /// Along `yaw`, from as high above `eye` and as far behind it as the room allows.
    fn indoors(eye: Vec3, yaw: f64, blocks: &Terrain) -> Self {
        let aim = Aim::new(yaw, -7.0);
        let position = moved(moved(eye, UP * 3.0, blocks), aim.forward() * -4.0, blocks);
        Self { position, target: position + aim.look() }
    }

    /// Higher for a view that reaches far, in which nothing looms close.
    fn depth_score(self, blocks: &Terrain) -> f64 {
        let aim = Aim::from_direction(self.target - self.position);
        let fan = (-4..=4).flat_map(|across| [-14.0, 0.0, 14.0].map(|up| aim.turned(10.0 * f64::from(across), up)));
        // A ray that leaves the level shows only sky.
        let depth = |ray: Aim| blocks.raycast(self.position, ray.look(), 4.0 * DEEP_VIEW).map(|hit| hit.distance);
        fan.map(|ray| depth(ray).unwrap_or(DEEP_VIEW / 4.0).clamp(0.1, DEEP_VIEW).ln()).sum()
    }
}

fn eyes_at_spawns(arena: &Arena) -> Vec<Vec3> {
    let spawns = arena.spawns.iter().step_by(arena.spawns.len().div_ceil(MAX_SPAWNS).max(1));
    spawns.map(|spawn| spawn.position + UP * EYE_HEIGHT).collect()
}

/// All that is drawn. Scenery has no collision, but would still fill the picture.
fn all_blocks(arena: &Arena) -> Terrain {
    Terrain::new(arena.blocks.iter().filter(|block| block.visible).map(|block| (&block.shape, None)))
}

/// `from + offset`, or short of the first block on the way.
fn moved(from: Vec3, offset: Vec3, blocks: &Terrain) -> Vec3 {
    let (direction, length) = (offset.normalize(), offset.norm());
    let room = blocks.raycast(from, direction, length + CLEARANCE).map_or(length, |hit| hit.distance - CLEARANCE);
    from + direction * room.max(0.0)
}
