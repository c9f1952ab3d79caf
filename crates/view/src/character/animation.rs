//! Procedural character animation: blends key poses by the player's state, then damps each bone toward the result.

use systemflare_core::math::{Rotation, UP, direction, horizontal, inverse_lerp, smoothstep};
use systemflare_core::{Aim, AimTween, DT, Tuning, Vec3, damp, damp_toward};
use systemflare_physics::skeleton::{BONE_COUNT, HIP_HEIGHT, Pose, forward_kinematics, local_rotations};
use systemflare_sim::{Event, Player, PlayerState, Reaction, World};

use super::key_pose::{KeyPose, hip_height};
use super::key_poses;
use crate::bones::{Side, TORSO};
use crate::math::{from_euler, lerp, nlerp};

/// The bones' damping rate, per second. It is lower while standing up from a ragdoll.
const LIMB_RATE: f64 = 24.0;
const STAND_UP_RATE: f64 = 11.0;
/// Radians of the run cycle per second at Base.
const CADENCE: f64 = 11.5;

/// The timer of a one-shot pose. An event sets it to at most 1, and it decays to 0.
#[derive(Debug, Clone, Copy, Default)]
struct TriggeredBlend(f64);

impl TriggeredBlend {
    /// Advances one tick of a decay that takes `seconds` from 1. Returns the pose's blend weight.
    fn update(&mut self, seconds: f64) -> f64 {
        self.0 = (self.0 - DT / seconds).max(0.0);
        smoothstep(self.0, 0.0, 0.7)
    }
}

pub(super) struct Animation {
    facing: AimTween,
    rotations: [Rotation; BONE_COUNT],
    /// The hips' offset from the feet.
    hips: Vec3,
    /// Where the trails leave the body, above the feet.
    back_height: f64,
    stride_phase: f64,
    /// The velocity, low-pass filtered. The body banks toward the difference, which stands for acceleration.
    lagged_velocity: Vec3,
    /// The direction and strength of the latest hit, decaying.
    flinch: Vec3,
    dash: TriggeredBlend,
    landing: TriggeredBlend,
    throw: TriggeredBlend,
    stagger: TriggeredBlend,
    stand_up: TriggeredBlend,
}

impl Animation {
    pub(super) fn new(player: &Player, world: &World) -> Self {
        let mut animation = Self {
            facing: AimTween::new(heading(player)),
            rotations: [Rotation::identity(); BONE_COUNT],
            hips: Vec3::zeros(),
            back_height: player.chest(world.level().tuning()).y - player.position().y,
            // Offset by player, so that a crowd does not run in step.
            stride_phase: f64::from(player.id().0) * 2.4,
            lagged_velocity: player.velocity(),
            flinch: Vec3::zeros(),
            dash: TriggeredBlend::default(),
            landing: TriggeredBlend::default(),
            throw: TriggeredBlend::default(),
            stagger: TriggeredBlend::default(),
            stand_up: TriggeredBlend::default(),
        };
        (animation.rotations, animation.hips) = animation.next_target(player, world);
        animation
    }

    pub(super) fn pose(&self, player: &Player) -> Pose {
        forward_kinematics(player.position() + self.hips, &self.rotations)
    }

    /// The offset from the feet to where a trail leaves the back.
    pub(super) fn trail_offset(&self, side: Side) -> Vec3 {
        UP * (self.back_height + 0.1 * side.sign()) + self.facing.aim().right() * 0.22 * side.sign()
    }

    pub(super) fn handle_event(&mut self, event: &Event, tuning: &Tuning) {
        match *event {
            Event::Dash { .. } => self.dash = TriggeredBlend(1.0),
            Event::Land { speed, .. } => {
                self.landing = TriggeredBlend(inverse_lerp(speed, 0.0, tuning.speeds().chained).sqrt() * 0.7)
            }
            Event::Throw { .. } | Event::Hurl { .. } => self.throw = TriggeredBlend(1.0),
            Event::Hit { direction, reaction, .. } => {
                let force = if reaction == Reaction::MicroStagger { 0.45 } else { 1.0 };
                self.flinch = Vec3::from(direction) * force;
                self.stagger = TriggeredBlend(force);
            }
            Event::Jump { .. }
            | Event::Bump { .. }
            | Event::Step { .. }
            | Event::DashRefused { .. }
            | Event::Slide { .. }
            | Event::Brake { .. }
            | Event::Turbo { .. }
            | Event::TurboCancel { .. }
            | Event::Trick { .. }
            | Event::Trip { .. }
            | Event::Hook { .. }
            | Event::HookMiss { .. }
            | Event::Unhook { .. }
            | Event::TetherBreak { .. }
            | Event::Kick { .. }
            | Event::Pickup { .. }
            | Event::Charge { .. }
            | Event::Reach { .. }
            | Event::Refused { .. }
            | Event::Catch { .. }
            | Event::Knockdown { .. }
            | Event::Recover { .. }
            | Event::Death { .. }
            | Event::Respawn { .. }
            | Event::CoreTake { .. }
            | Event::CoreReturn { .. }
            | Event::Clatter { .. }
            | Event::Shockwave { .. }
            | Event::Shatter { .. }
            | Event::Scuff { .. }
            | Event::Launch { .. }
            | Event::Teleport { .. }
            | Event::PropTeleport { .. }
            | Event::Survival(_)
            | Event::RopeSpent { .. } => {}
        }
    }

    /// Copies a ragdoll's pose, so that standing up blends from wherever it lies.
    pub(super) fn follow_ragdoll(&mut self, pose: &Pose, player: &Player) {
        self.rotations = local_rotations(pose);
        self.hips = pose[TORSO].translation.vector - player.position();
        self.stand_up = TriggeredBlend(1.0);
        self.stagger = TriggeredBlend::default();
        self.flinch = Vec3::zeros();
        self.back_height = damp_toward(self.back_height, self.hips.y, STAND_UP_RATE, DT);
    }

    pub(super) fn update(&mut self, player: &Player, world: &World) {
        let tuning = world.level().tuning();
        self.facing.update(heading(player), tuning.view.turn_time);
        self.lagged_velocity = damp_toward(self.lagged_velocity, player.velocity(), 6.0, DT);
        self.flinch = damp(self.flinch, 6.0, DT);

        let (rotations, hips) = self.next_target(player, world);
        let rate = lerp(LIMB_RATE, STAND_UP_RATE, self.stand_up.0);
        for (rotation, target) in self.rotations.iter_mut().zip(&rotations) {
            *rotation = nlerp(target, rotation, damp(1.0, rate, DT));
        }
        self.hips = damp_toward(self.hips, hips, rate, DT).cap_magnitude(2.0 * HIP_HEIGHT);
        self.back_height = damp_toward(self.back_height, self.hips.y + 0.35, 7.0, DT);
    }

    /// Advances the run cycle and the one-shot poses by a tick. Returns the target bone rotations and hip offset.
    fn next_target(&mut self, player: &Player, world: &World) -> ([Rotation; BONE_COUNT], Vec3) {
        let (tuning, facing) = (world.level().tuning(), self.facing.aim());
        let rope = world.rope_end(player.id()).and_then(|end| direction(end - player.chest(tuning)));
        let is_airborne = player.state() == PlayerState::Air;

        // The legs point along the velocity, and run backward if that is behind the body.
        let ground_velocity = horizontal(player.velocity());
        let velocity_yaw =
            direction(ground_velocity).map_or(0.0, |toward| facing.delta_to(Aim::from_direction(toward))[0]);
        let backward = velocity_yaw.abs() > 110.0;
        let leg_yaw = if backward { velocity_yaw - 180.0_f64.copysign(velocity_yaw) } else { velocity_yaw };
        let pace = ground_velocity.norm() / tuning.speeds().base;
        self.stride_phase += pace.powf(0.4) * CADENCE * DT * if backward { -1.0 } else { 1.0 };
        let stride_yaw =
            if player.state() == PlayerState::Ground { leg_yaw.to_radians() * 0.8 * pace.min(1.0) } else { 0.0 };

        let key_pose = self.next_key_pose(player, if backward { pace.min(1.0) } else { pace }, rope.is_some(), world);
        let bank =
            (horizontal(player.velocity() - self.lagged_velocity) / tuning.speeds().base * 0.5).cap_magnitude(0.3);
        let tilt = rope.filter(|_| is_airborne).map_or(bank, |toward| horizontal(toward) * 0.7);
        let root = Rotation::from_scaled_axis(UP.cross(&(tilt + self.flinch * 0.75))) * facing.rotation();

        let mut rotations = key_pose.bone_rotations(root, stride_yaw, player.aim().pitch().to_radians());
        aim_arms(&mut rotations, player, rope, tuning);
        (rotations, UP * if is_airborne { HIP_HEIGHT } else { hip_height(&rotations) + key_pose.lift })
    }

    /// `pace` is the horizontal speed as a multiple of Base.
    fn next_key_pose(&mut self, player: &Player, pace: f64, has_rope: bool, world: &World) -> KeyPose {
        let (dash, landing, stand_up) = (self.dash.update(0.36), self.landing.update(0.4), self.stand_up.update(0.55));
        let base = world.level().tuning().speeds().base;
        let mut key_pose = match player.state() {
            PlayerState::Slide => key_poses::SLIDE,
            PlayerState::Skid => key_poses::SKID,
            PlayerState::Line => key_poses::GRIND,
            PlayerState::Ground if player.body().is_braking() => key_poses::LANDING,
            PlayerState::Air if has_rope => key_poses::SWING,
            PlayerState::Air => {
                // Only a steep descent is a fall. Anything else is a leap, which flattens into a dive with speed.
                let falling = smoothstep(player.velocity().y + 0.4 * pace * base, 0.0, -base);
                let dash = dash.max(smoothstep(pace, 2.5, 4.5) * 0.85);
                key_poses::LEAP.lerp(key_poses::FALL, falling).lerp(key_poses::DASH, dash)
            }
            PlayerState::Ground | PlayerState::Stunned | PlayerState::Dead => {
                key_poses::on_foot(self.stride_phase, pace, world.next_tick().seconds() * 2.2)
                    .lerp(key_poses::DASH, dash)
                    .lerp(key_poses::LANDING, landing)
                    .lerp(key_poses::KNEEL, stand_up)
            }
        };
        if player.is_winding_up() {
            key_pose = key_poses::wind_up(key_pose);
        } else if player.held_prop().is_some() && player.state() != PlayerState::Skid {
            key_pose = key_poses::carry(key_pose);
        }
        let throw = self.throw.update(0.35);
        let stagger = self.stagger.update(0.4) * if player.state() == PlayerState::Slide { 0.2 } else { 0.9 };
        key_pose.lerp(key_poses::follow_through(key_pose), throw).lerp(key_poses::STAGGER, stagger)
    }
}

/// The body faces along the velocity in a slide, and along the aim otherwise.
fn heading(player: &Player) -> Aim {
    let slide = direction(horizontal(player.velocity())).filter(|_| player.state() == PlayerState::Slide);
    Aim::new(slide.map_or(player.aim(), Aim::from_direction).yaw(), 0.0)
}

/// Overrides the arms' rotations to point at the rope's anchor, a catch or the rail's target.
fn aim_arms(rotations: &mut [Rotation; BONE_COUNT], player: &Player, rope: Option<Vec3>, tuning: &Tuning) {
    let (look, right, is_catching) = (player.aim().look(), player.aim().right(), player.catch_window().is_open());
    // Each is the direction to point in, and the elbow's bend.
    let catching = |side: Side| is_catching.then(|| (look + right * side.sign() * 0.45 - UP * 0.15, 0.8));
    let charging = player.rail().charge(tuning).map(|_| (look, 0.1));
    let aims = [rope.map(|toward| (toward, 0.1)).or(catching(Side::Left)), catching(Side::Right).or(charging)];
    for (side, aim) in Side::BOTH.into_iter().zip(aims) {
        let Some((toward, bend)) = aim else { continue };
        let local = rotations[TORSO].inverse() * toward.normalize();
        rotations[side.upper_arm()] = from_euler((-local.z).atan2(-local.y), 0.0, local.x.clamp(-1.0, 1.0).asin());
        rotations[side.forearm()] = from_euler(bend, 0.0, 0.0);
    }
}
