//! A third-person camera that keeps pace with a kill's victim, and stays out of the walls.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, DT, PlayerId, Vec3, damp_toward};
use systemflare_sim::World;
use systemflare_view::Viewpoint;

/// From the victim, in AU.
const DISTANCE: f64 = 5.0;
/// The minimum distance from any block, in AU.
const CLEARANCE: f64 = 0.35;
/// Candidate bearings in order of preference, in degrees from where the hit sends the victim. The first ones look back
/// past the victim at what is coming.
const BEARINGS: [f64; 8] = [60.0, -60.0, 90.0, -90.0, 35.0, -35.0, 140.0, -140.0];
/// Degrees above the victim, for a hit and for a fall.
const HIT_PITCH: f64 = 7.0;
const FALL_PITCH: f64 = 38.0;
/// The damping rate at which it matches the victim's motion, per second. It lags enough for a hit to show.
const FOLLOW_RATE: f64 = 7.0;
/// The damping rate at which it backs away again after a wall has pushed it in, per second.
const RECOVERY_RATE: f64 = 4.0;
/// In AU. A victim who is further from the pivot has respawned.
const MAX_LAG: f64 = 15.0;

pub(super) struct ChaseCamera {
    victim: PlayerId,
    /// The point that trails the victim, and the camera's offset from it.
    pivot: Vec3,
    offset: Vec3,
    velocity: Vec3,
    /// The fraction of the way out from the victim that is clear of walls.
    reach: f64,
    /// The camera and the victim's chest, at the previous tick and the current one.
    samples: [(Vec3, Vec3); 2],
}

impl ChaseCamera {
    /// `hit` is the direction of the hit that is about to land. Without one, it looks down from behind.
    pub(super) fn new(world: &World, victim: PlayerId, hit: Option<Vec3>) -> Self {
        let player = world.player(victim);
        let chest = player.chest(world.level().tuning());
        let (along, pitch) = hit.map_or((-player.velocity(), FALL_PITCH), |hit| (hit, HIT_PITCH));
        let yaw = direction(horizontal(along)).map_or(player.aim(), Aim::from_direction).yaw();
        let offsets = BEARINGS.map(|bearing| Aim::new(yaw + bearing, pitch).look() * DISTANCE);
        let room = |offset: &Vec3| {
            let ahead = chest + player.velocity() * 0.1;
            clear_fraction(world, chest, *offset).min(clear_fraction(world, ahead, *offset))
        };
        // The last of equal maxima is taken, so the most preferred goes last.
        let offset = offsets.into_iter().rev().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(UP * DISTANCE);
        let reach = clear_fraction(world, chest, offset);
        let samples = [(chest + offset * reach, chest); 2];
        Self { victim, pivot: chest, offset, velocity: player.velocity(), reach, samples }
    }

    /// Call after every tick.
    pub(super) fn update(&mut self, world: &World) {
        let player = world.player(self.victim);
        let chest = player.chest(world.level().tuning());
        self.velocity = damp_toward(self.velocity, player.velocity(), FOLLOW_RATE, DT);
        self.pivot = damp_toward(self.pivot + self.velocity * DT, chest, FOLLOW_RATE, DT);
        if (self.pivot - chest).norm() > MAX_LAG {
            self.pivot = chest;
        }
        let boom = self.pivot + self.offset - chest;
        self.reach = damp_toward(self.reach, 1.0, RECOVERY_RATE, DT).min(clear_fraction(world, chest, boom));
        self.samples = [self.samples[1], (chest + boom * self.reach, chest)];
    }

    /// Interpolates `alpha` of the way from the tick before last to the last.
    pub(super) fn viewpoint(&self, alpha: f64) -> Viewpoint {
        let [(from, from_target), (to, to_target)] = self.samples;
        let position = from.lerp(&to, alpha);
        let look = direction(from_target.lerp(&to_target, alpha) - position).unwrap_or(-self.offset);
        Viewpoint::Free(position, Aim::from_direction(look))
    }
}

fn clear_fraction(world: &World, from: Vec3, offset: Vec3) -> f64 {
    world.terrain().sweep_sphere(from, CLEARANCE, offset).map_or(1.0, |hit| hit.fraction)
}
