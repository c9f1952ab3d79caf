//! A third-person camera that keeps pace with a kill's victim, and stays out of the walls.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, DT, PlayerId, Vec3, damp_toward};
use systemflare_sim::World;
use systemflare_view::{Viewpoint, WorldView};

/// From the victim, in AU.
const DISTANCE: f64 = 6.0;
/// The minimum distance from any block, in AU.
const CLEARANCE: f64 = 0.35;
/// Candidate bearings in order of preference, in degrees from where the hit sends the victim. The first ones look back
/// past the victim at what is coming.
const BEARINGS: [f64; 8] = [60.0, -60.0, 90.0, -90.0, 35.0, -35.0, 140.0, -140.0];
/// Degrees above the victim, for a hit and for a fall.
const HIT_PITCH: f64 = 7.0;
const FALL_PITCH: f64 = 38.0;
/// The least in survival, so that it looks over a swarm.
const SWARM_PITCH: f64 = 27.0;
/// The damping rate at which it matches the victim's motion, per second. It lags enough for a hit to show.
const FOLLOW_RATE: f64 = 7.0;
/// The damping rate at which it turns to the victim's body, per second.
const AIM_RATE: f64 = 20.0;
/// The damping rate at which it backs away again after a wall has pushed it in, per second.
const RECOVERY_RATE: f64 = 4.0;
/// The share of the lag that counts upward, so that a victim who is slammed down is not seen from overhead.
const VERTICAL_LAG: f64 = 0.25;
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
    /// The camera and the point that it looks at, at the previous tick and the current one.
    samples: [(Vec3, Vec3); 2],
}

impl ChaseCamera {
    /// `hit` is the direction of the hit that is about to land. Without one, it looks down from behind.
    pub(super) fn new(world: &World, view: &WorldView, victim: PlayerId, hit: Option<Vec3>) -> Self {
        let player = world.player(victim);
        let chest = player.chest(world.level().tuning());
        let (along, pitch) = hit.map_or((-player.velocity(), FALL_PITCH), |hit| (hit, HIT_PITCH));
        let pitch = if world.enemies().is_empty() { pitch } else { pitch.max(SWARM_PITCH) };
        let yaw = direction(horizontal(along)).map_or(player.aim(), Aim::from_direction).yaw();
        let offsets = BEARINGS.map(|bearing| Aim::new(yaw + bearing, pitch).look() * DISTANCE);
        let room = |offset: &Vec3| {
            let ahead = chest + player.velocity() * 0.1;
            clear_fraction(world, chest, *offset).min(clear_fraction(world, ahead, *offset))
        };
        // The last of equal maxima is taken, so the most preferred goes last.
        let offset = offsets.into_iter().rev().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(UP * DISTANCE);
        let reach = clear_fraction(world, chest, offset);
        let samples = [(chest + offset * reach, drawn_center(view, victim)); 2];
        Self { victim, pivot: chest, offset, velocity: player.velocity(), reach, samples }
    }

    /// Call after every tick, once `view` has been updated.
    pub(super) fn update(&mut self, world: &World, view: &WorldView) {
        let player = world.player(self.victim);
        let chest = player.chest(world.level().tuning());
        self.velocity = damp_toward(self.velocity, player.velocity(), FOLLOW_RATE, DT);
        self.pivot = damp_toward(self.pivot + self.velocity * DT, chest, FOLLOW_RATE, DT);
        if (self.pivot - chest).norm() > MAX_LAG {
            self.pivot = chest;
        }
        let lag = self.pivot - chest;
        let boom = self.offset + horizontal(lag) + UP * lag.y * VERTICAL_LAG;
        self.reach = damp_toward(self.reach, 1.0, RECOVERY_RATE, DT).min(clear_fraction(world, chest, boom));
        // Smoothed, or the view would bob with the run cycle.
        let (last_target, center) = (self.samples[1].1 + player.velocity() * DT, drawn_center(view, self.victim));
        let is_lost = (last_target - center).norm() > MAX_LAG;
        let target = if is_lost { center } else { damp_toward(last_target, center, AIM_RATE, DT) };
        self.samples = [self.samples[1], (chest + boom * self.reach, target)];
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

/// A little above the hips. A ragdoll is drawn some way from its player's position.
fn drawn_center(view: &WorldView, player: PlayerId) -> Vec3 {
    view.pose_of(player)[0].translation.vector + UP * 0.1
}
