//! The orbit camera behind the main menu. It swings along an arc round the arena's centre and turns toward the fight.
//!
//! The arc is chosen once, from circles that are clear of every block, so the camera needs no collision.

use std::f64::consts::TAU;

use systemflare_core::math::{UP, horizontal, smoothstep};
use systemflare_core::{Aim, DT, Vec3, damp_toward};
use systemflare_physics::{Capsule, Terrain};
use systemflare_sim::{Level, World};

use crate::math::lerp;

/// Candidate half-angles of the arc, in degrees, in order of preference.
const SWEEPS: [f64; 2] = [22.0, 14.0];
/// Seconds for one swing there and back.
const PERIOD: f64 = 80.0;
/// Candidate heights, in order of preference, as fractions of the spread: the distance to the furthest spawn.
const HEIGHTS: [f64; 5] = [0.12, 0.18, 0.25, 0.4, 0.6];
/// Candidate radii, in order of preference, as fractions of the spread.
const RADII: [f64; 5] = [0.82, 0.74, 0.66, 1.0, 1.3];
/// The lower bound on the spread, in AU.
const MIN_SPREAD: f64 = 30.0;
/// The minimum distance from any block, in AU.
const CLEARANCE: f64 = 1.5;
/// A block within this fraction of the radius obstructs a ray toward the centre.
const CENTER_FOREGROUND: f64 = 0.45;
/// A block within this fraction of the radius obstructs any other ray.
const SIDE_FOREGROUND: f64 = 0.2;
/// Candidate midpoints of the arc, in degrees from the first spawn, which has the arena's best view.
const SHIFTS: [f64; 7] = [0.0, 10.0, -10.0, 20.0, -20.0, 30.0, -30.0];
/// How far the camera may turn from the centre toward the fight, in degrees.
const MAX_YAW_OFFSET: f64 = 7.0;
/// How far right of the screen's middle the arena's centre appears, in half heights. The menu covers the left.
const OFF_CENTER: f64 = 0.62;

#[derive(Debug, Clone, Copy)]
struct OrbitPath {
    center: Vec3,
    radius: f64,
    /// The bearing of the arc's midpoint, in degrees.
    mid_bearing: f64,
    /// The arc's half-angle, in degrees.
    sweep: f64,
}

pub(crate) struct OrbitCamera {
    path: OrbitPath,
    seconds: f64,
    /// Degrees round the circle, at the previous tick and the current one.
    bearings: [f64; 2],
    /// Degrees left of the arena's centre, at the same two ticks.
    yaw_offsets: [f64; 2],
    /// What `yaw_offsets` follows. Smoothing twice hides the jump when a player spawns or dies.
    target_yaw_offset: f64,
}

impl OrbitCamera {
    pub(super) fn new(world: &World) -> Self {
        let path = OrbitPath::find(world.level());
        Self { path, seconds: 0.0, bearings: [path.bearing_at(0.0); 2], yaw_offsets: [0.0; 2], target_yaw_offset: 0.0 }
    }

    pub(super) fn update(&mut self, world: &World) {
        self.seconds += DT;
        self.bearings = [self.bearings[1], self.path.bearing_at(self.seconds)];
        self.target_yaw_offset = damp_toward(self.target_yaw_offset, self.yaw_toward_fight(world), 0.6, DT);
        self.yaw_offsets = [self.yaw_offsets[1], damp_toward(self.yaw_offsets[1], self.target_yaw_offset, 0.6, DT)];
    }

    /// The mean angle from the centre to the players in front, in degrees, weighted toward the near and the fast.
    fn yaw_toward_fight(&self, world: &World) -> f64 {
        let (eye, inward) = (self.path.position_at(self.bearings[1]), Aim::new(self.bearings[1] + 180.0, 0.0));
        let (mut sum, mut weights) = (0.0, 1e-9);
        for player in world.players().iter().filter(|player| player.is_alive()) {
            let offset = player.position() - eye;
            let [left, _] = inward.delta_to(Aim::from_direction(offset));
            let weight = smoothstep(left.abs(), 75.0, 45.0) * (player.speed() + 5.0) / (offset.norm() + 20.0);
            sum += left * weight;
            weights += weight;
        }
        (sum / weights).clamp(-MAX_YAW_OFFSET, MAX_YAW_OFFSET)
    }

    /// `fov` is the vertical field of view, in degrees.
    pub(super) fn position_and_aim(&self, alpha: f64, fov: f64) -> (Vec3, Aim) {
        let [bearing, yaw_offset] = [self.bearings, self.yaw_offsets].map(|[from, to]| lerp(from, to, alpha));
        let tan_half_fov = (fov.to_radians() / 2.0).tan();
        // Tilted up, so that the horizon lies on the lower third.
        let [left, up] = [OFF_CENTER, 0.23].map(|fraction: f64| (fraction * tan_half_fov).atan().to_degrees());
        (self.path.position_at(bearing), Aim::new(bearing + 180.0 + left + yaw_offset, up))
    }
}

impl OrbitPath {
    /// The clear arc round the spawns' centroid with the least obstructed view, or else one above every block.
    fn find(level: &Level) -> Self {
        let arena = level.arena();
        let spawns = || arena.spawns.iter().map(|spawn| spawn.position);
        let centroid = spawns().sum::<Vec3>() / arena.spawns.len().max(1) as f64;
        let spread = spawns().map(|spawn| horizontal(spawn - centroid).norm()).fold(MIN_SPREAD, f64::max);
        let mid_bearing =
            Aim::from_direction(arena.spawns.first().map_or(Vec3::z(), |spawn| spawn.position - centroid)).yaw();
        let circle = |height: f64, radius: f64| Self {
            center: centroid + UP * height,
            radius: radius * spread,
            mid_bearing,
            sweep: SWEEPS[0],
        };

        // Includes scenery, which has no collision but would still fill the screen.
        let blocks = Terrain::new(arena.blocks.iter().map(|block| (&block.shape, None)));
        let candidates = HEIGHTS.iter().flat_map(|height| RADII.map(|radius| circle(height * spread, radius)));
        // The arc with the fewest blocked rays so far, and their number.
        let mut best: Option<(usize, Self)> = None;
        for circle in candidates {
            if matches!(best, Some((0, _))) || !circle.is_clear(&blocks) {
                continue;
            }
            for (sweep, shift) in SWEEPS.into_iter().flat_map(|sweep| SHIFTS.map(|shift| (sweep, shift))) {
                let arc = Self { mid_bearing: mid_bearing + shift, sweep, ..circle };
                let fewest = best.map_or(usize::MAX, |(blocked, _)| blocked);
                let blocked = arc.blocked_rays(&blocks).take(fewest).count();
                if blocked < fewest {
                    best = Some((blocked, arc));
                }
            }
        }
        best.map(|(_, arc)| arc).unwrap_or_else(|| {
            let top = arena.blocks.iter().map(|block| block.shape.bounds().1.y).fold(centroid.y, f64::max);
            circle(top - centroid.y + 2.0 * CLEARANCE, RADII[0])
        })
    }

    /// The phase offset makes the camera start in motion, toward the arc's midpoint.
    fn bearing_at(&self, seconds: f64) -> f64 {
        self.mid_bearing + self.sweep * (seconds / PERIOD * TAU - 0.6).sin()
    }

    fn position_at(&self, bearing: f64) -> Vec3 {
        self.center + Aim::new(bearing, 0.0).forward() * self.radius
    }

    /// Casts a fan of rays from points along the arc, and yields those that hit the foreground.
    fn blocked_rays(self, terrain: &Terrain) -> impl Iterator<Item = (Vec3, Vec3)> {
        let bearings = (-8..=8).map(move |step| self.mid_bearing + self.sweep * f64::from(step) / 8.0);
        let rays = bearings.flat_map(move |bearing| {
            let fan = (-5..=7).flat_map(|left| [-8.0, 0.0, 8.0].map(|up| (5.0 * f64::from(left), up)));
            fan.map(move |(left, up)| {
                let is_aside = left.abs() > 5.0 || up < 0.0;
                let length = self.radius * if is_aside { SIDE_FOREGROUND } else { CENTER_FOREGROUND };
                (self.position_at(bearing), Aim::new(bearing + 180.0 + left, up).look() * length)
            })
        });
        rays.filter(|(eye, ray)| !terrain.has_line_of_sight(*eye, eye + ray))
    }

    fn is_clear(&self, terrain: &Terrain) -> bool {
        let is_open = |from: Vec3, to: Vec3| terrain.sweep_sphere(from, CLEARANCE, to - from).is_none();
        terrain.is_clear(&Capsule::sphere(self.position_at(0.0), CLEARANCE))
            && (0..180)
                .map(|step| f64::from(step) * 2.0)
                .all(|from| is_open(self.position_at(from), self.position_at(from + 2.0)))
    }
}
