//! Where a body can lie in an arena, and whether it can get there.

use std::collections::BTreeSet;

use systemflare_core::math::UP;
use systemflare_core::{Aim, BarrierId, BodyClass, Rng, Vec3};
use systemflare_physics::{Capsule, MoveInput, Mover, Stance, Terrain};
use systemflare_sim::Level;

/// Floors are sampled this many AU apart, or further where that would make more than about `MAX_SAMPLES`.
const MIN_SPACING: f64 = 1.0;
const MAX_SAMPLES: f64 = 40_000.0;
/// How many bodies are dropped on the solids, and for how many ticks each may settle.
const DROPS: usize = 600;
const SETTLING_TICKS: usize = 300;
/// How many straight moves the search for a way out tries, and the longest of them in AU.
const ESCAPE_MOVES: usize = 3000;
const MAX_MOVE: f64 = 30.0;
/// How far in AU a body is taken to crawl under something low.
const MAX_CRAWL: u32 = 16;
/// A body is tried this many AU higher, since on a slope its round foot reaches below the point that it stands over.
const SLOPE_ALLOWANCE: f64 = 0.24;

/// The feet of bodies that lie on every floor, ledge and roof, and in the notches between steep faces.
pub(super) fn resting_places(level: &Level, rng: &mut Rng) -> Vec<Vec3> {
    let (body, floors) = (&level.tuning().body, floors(level));
    let area: f64 = floors.iter().map(|floor| floor.area()).sum();
    let spacing = (area / MAX_SAMPLES).sqrt().max(MIN_SPACING);
    let has_room = |feet: &Vec3| {
        let lying = Capsule { feet: feet + UP * SLOPE_ALLOWANCE, height: body.slide_height, radius: body.radius };
        let on_the_flat = Capsule { feet: *feet, ..lying };
        level.terrain().is_clear(&on_the_flat) || level.terrain().is_clear(&lying)
    };
    let on_floors = floors.iter().flat_map(|floor| floor.samples(spacing)).filter(has_room);
    let in_notches = (0..DROPS).filter_map(|_| drop_body(level, rng));
    let mut taken = BTreeSet::new();
    (on_floors.chain(in_notches))
        .filter(|feet| level.arena().bounds.is_none_or(|bounds| bounds.contains(*feet)))
        .filter(|feet| taken.insert(<[i64; 3]>::from(feet.map(|along| (along / MIN_SPACING).floor() as i64))))
        .collect()
}

/// A convex face that is flat enough to stand on.
struct Floor {
    corners: Vec<Vec3>,
    normal: Vec3,
}

fn floors(level: &Level) -> Vec<Floor> {
    let steepest = libm::cos(level.tuning().carry.steepest_floor.to_radians());
    let faces = level.solids().flat_map(|(shape, _)| {
        shape.faces.iter().map(|face| Floor {
            corners: face.iter().map(|&corner| shape.vertices[corner]).collect(),
            normal: shape.face_normal(face),
        })
    });
    faces.filter(|face| face.normal.y >= steepest).collect()
}

impl Floor {
    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// As seen from above.
    fn area(&self) -> f64 {
        self.edges().map(|(from, to)| from.cross(&to).y).sum::<f64>().abs() / 2.0
    }

    /// Its middle, so that the smallest ledge has a sample, and the points of a grid that lie on it.
    fn samples(&self, spacing: f64) -> impl Iterator<Item = Vec3> {
        let middle = self.corners.iter().sum::<Vec3>() / self.corners.len() as f64;
        let (min, max) = self.corners.iter().fold((middle, middle), |(min, max), at| (min.inf(at), max.sup(at)));
        let lines = move |axis: usize| {
            let [first, last] = [min, max].map(|corner| (corner[axis] / spacing).floor() as i64);
            (first..=last).map(move |line| (line as f64 + 0.5) * spacing)
        };
        let on_plane = move |x: f64, z: f64| {
            let rise = -((x - middle.x) * self.normal.x + (z - middle.z) * self.normal.z) / self.normal.y;
            Vec3::new(x, middle.y + rise, z)
        };
        let grid = lines(0).flat_map(move |x| lines(2).map(move |z| on_plane(x, z)));
        let is_inside = |at: &Vec3| self.edges().all(|(from, to)| (to - from).cross(&(at - from)).y >= 0.0);
        std::iter::once(middle).chain(grid.filter(is_inside))
    }
}

/// Where a body that is let go over a random solid comes to rest, if it does.
fn drop_body(level: &Level, rng: &mut Rng) -> Option<Vec3> {
    let (terrain, tuning) = (level.terrain(), level.tuning());
    let corners = &rng.choose(&level.arena().blocks).filter(|block| block.solid)?.shape.vertices;
    let start = rng.choose(corners)?.lerp(rng.choose(corners)?, rng.range(0.0, 1.0)) + UP;
    let mut body = Mover::new(start, Vec3::zeros(), BodyClass::Standard, terrain, tuning);
    (0..SETTLING_TICKS).find_map(|_| {
        body.step(&MoveInput::default(), terrain, tuning, &mut |_| ());
        (body.stance() == Stance::Ground && body.velocity().norm() < 0.01).then(|| body.position())
    })
}

/// Whether a sliding body fits through the air from `feet` to one of the `visited` points, with every barrier broken.
///
/// With the hook, a player can get wherever that is so. It grows a random tree of straight moves out from the place.
pub(super) fn is_reachable(feet: Vec3, visited: &[Vec3], level: &Level, rng: &mut Rng) -> bool {
    let (terrain, body) = (without_barriers(level), &level.tuning().body);
    let free_share =
        |from: Vec3, path: Vec3| terrain.sweep_sphere(from, body.radius * 0.95, path).map_or(1.0, |hit| hit.fraction);
    let mut tree = vec![feet + UP * body.slide_height * 0.55];
    for _ in 0..ESCAPE_MOVES {
        let (Some(&from), Some(&goal)) = (rng.choose(&tree), rng.choose(visited)) else { break };
        if terrain.has_line_of_sight(from, goal) && free_share(from, goal - from) == 1.0 {
            return true;
        }
        // Half of the moves are level, since only those pass through a slot along the floor.
        let pitch = if rng.chance(0.5) { 0.0 } else { rng.range(-89.0, 89.0) };
        let path = Aim::new(rng.range(-180.0, 180.0), pitch).look() * MAX_MOVE;
        let to = from + path * free_share(from, path) * rng.range(0.3, 0.95);
        if (to - from).norm() > body.radius && level.arena().bounds.is_none_or(|bounds| bounds.contains(to)) {
            tree.push(to);
        }
    }
    false
}

/// The nearest spot with room to stand from which a body can crawl straight to `feet`.
pub(super) fn entrance(feet: Vec3, level: &Level) -> Vec3 {
    let (terrain, body) = (level.terrain(), &level.tuning().body);
    let ring = |away: u32| (0..16).map(move |way| Aim::new(22.5 * f64::from(way), 0.0).forward() * f64::from(away));
    let can_stand = |at: Vec3| {
        terrain.is_clear(&Capsule { feet: at + UP * SLOPE_ALLOWANCE, height: body.height, radius: body.radius })
    };
    let can_crawl =
        |path: Vec3| terrain.sweep_sphere(feet + UP * body.slide_height * 0.55, body.radius * 0.95, path).is_none();
    let mut path = std::iter::once(Vec3::zeros()).chain((1..=MAX_CRAWL).flat_map(ring));
    feet + path.find(|&path| can_stand(feet + path) && can_crawl(path)).unwrap_or_default()
}

fn without_barriers(level: &Level) -> Terrain {
    let mut terrain = level.terrain().clone();
    for barrier in (0..).map(BarrierId).take(level.barriers().len()) {
        terrain.set_barrier_open(barrier, true);
    }
    terrain
}
