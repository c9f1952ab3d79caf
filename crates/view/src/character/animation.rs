//! Picks and mixes a figure's stances, and eases its bones toward the result.

use systemflare_core::math::{Rotation, UP, direction, horizontal, inverse_lerp, smoothstep};
use systemflare_core::{Aim, AimTween, DT, Tuning, Vec3, damp, damp_toward};
use systemflare_physics::skeleton::{BONE_COUNT, HIP_HEIGHT, Pose, forward_kinematics, local_rotations};
use systemflare_sim::{Event, Player, PlayerState, Reaction, World};

use super::key_pose::{KeyPose, hip_height};
use super::{Side, key_poses};
use crate::{from_euler, lerp, nlerp};

/// How fast bones follow their stance, per second. Coming up from the floor is slower.
const LIMB_RATE: f64 = 24.0;
const STAND_UP_RATE: f64 = 11.0;
/// Radians of stride a second at Base.
const CADENCE: f64 = 11.5;

/// Something that shows for a moment, from 1 as it happens down to 0.
#[derive(Debug, Clone, Copy, Default)]
struct TriggeredBlend(f64);

impl TriggeredBlend {
    /// Runs one tick of a beat that lasts `seconds`, and returns how much of its stance to show.
    fn update(&mut self, seconds: f64) -> f64 {
        self.0 = (self.0 - DT / seconds).max(0.0);
        smoothstep(self.0, 0.0, 0.7)
    }
}

pub(super) struct Animation {
    facing: AimTween,
    rotations: [Rotation; BONE_COUNT],
    /// From the feet.
    hips: Vec3,
    back_height: f64,
    stride_phase: f64,
    /// A lagging copy of the velocity. The body banks toward the difference.
    lagged_velocity: Vec3,
    /// Which way a hit has just rocked it.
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
            // So that a crowd is not in step.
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

    /// From the feet to where a trail leaves the back.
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
                (self.flinch, self.stagger) = (Vec3::from(direction) * force, TriggeredBlend(force));
            }
            _ => {}
        }
    }

    /// Takes on a ragdoll's pose, so that standing up starts from wherever it lies.
    pub(super) fn follow_ragdoll(&mut self, pose: &Pose, player: &Player) {
        (self.rotations, self.hips) = (local_rotations(pose), pose[0].translation.vector - player.position());
        (self.stand_up, self.stagger, self.flinch) = (TriggeredBlend(1.0), TriggeredBlend::default(), Vec3::zeros());
        self.back_height = damp_toward(self.back_height, self.hips.y, STAND_UP_RATE, DT);
    }

    pub(super) fn update(&mut self, player: &Player, world: &World) {
        let tuning = world.level().tuning();
        self.facing.update(heading(player), tuning.view.turn_time);
        self.lagged_velocity = damp_toward(self.lagged_velocity, player.velocity(), 6.0, DT);
        self.flinch = damp(self.flinch, 6.0, DT);

        let (turns, hips) = self.next_target(player, world);
        let rate = lerp(LIMB_RATE, STAND_UP_RATE, self.stand_up.0);
        for (turn, target) in self.rotations.iter_mut().zip(&turns) {
            *turn = nlerp(target, turn, damp(1.0, rate, DT));
        }
        self.hips = damp_toward(self.hips, hips, rate, DT).cap_magnitude(2.0 * HIP_HEIGHT);
        self.back_height = damp_toward(self.back_height, self.hips.y + 0.35, 7.0, DT);
    }

    /// Each bone's turn and the hips' place from the feet, as they should be after one more tick.
    fn next_target(&mut self, player: &Player, world: &World) -> ([Rotation; BONE_COUNT], Vec3) {
        let (tuning, facing) = (world.level().tuning(), self.facing.aim());
        let rope = world.rope_end(player.id()).and_then(|end| direction(end - player.chest(tuning)));
        let is_airborne = player.state() == PlayerState::Air;

        // The legs run the way that the body is going, and backward if that is behind it.
        let level = horizontal(player.velocity());
        let off_course = direction(level).map_or(0.0, |way| facing.delta_to(Aim::from_direction(way))[0]);
        let backward = off_course.abs() > 110.0;
        let course = if backward { off_course - 180.0_f64.copysign(off_course) } else { off_course };
        let pace = level.norm() / tuning.speeds().base;
        self.stride_phase += pace.powf(0.4) * CADENCE * DT * if backward { -1.0 } else { 1.0 };
        let stride_yaw =
            if player.state() == PlayerState::Ground { course.to_radians() * 0.8 * pace.min(1.0) } else { 0.0 };

        let stance = self.next_key_pose(player, if backward { pace.min(1.0) } else { pace }, rope.is_some(), world);
        let bank =
            (horizontal(player.velocity() - self.lagged_velocity) / tuning.speeds().base * 0.5).cap_magnitude(0.3);
        let tilt = rope.filter(|_| is_airborne).map_or(bank, |toward| horizontal(toward) * 0.7);
        let frame = Rotation::from_scaled_axis(UP.cross(&(tilt + self.flinch * 0.75))) * facing.rotation();

        let mut turns = stance.bone_rotations(frame, stride_yaw, player.aim().pitch().to_radians());
        aim_arms(&mut turns, player, rope, tuning);
        (turns, UP * if is_airborne { HIP_HEIGHT } else { hip_height(&turns) + stance.lift })
    }

    fn next_key_pose(&mut self, player: &Player, pace: f64, has_rope: bool, world: &World) -> KeyPose {
        let (dash, landing, stand_up) = (self.dash.update(0.36), self.landing.update(0.4), self.stand_up.update(0.55));
        let base = world.level().tuning().speeds().base;
        let mut stance = match player.state() {
            PlayerState::Slide => key_poses::SLIDE,
            PlayerState::Skid => key_poses::SKID,
            PlayerState::Line => key_poses::GRIND,
            PlayerState::Ground if player.body().is_braking() => key_poses::LANDING,
            PlayerState::Air if has_rope => key_poses::SWING,
            PlayerState::Air => {
                // Only a steep drop is a fall. The rest is a leap, which flattens into a dive with speed.
                let falling = smoothstep(player.velocity().y + 0.4 * pace * base, 0.0, -base);
                let dash = dash.max(smoothstep(pace, 2.5, 4.5) * 0.85);
                key_poses::LEAP.lerp(key_poses::FALL, falling).lerp(key_poses::DASH, dash)
            }
            _ => key_poses::on_foot(self.stride_phase, pace, world.next_tick().seconds() * 2.2)
                .lerp(key_poses::DASH, dash)
                .lerp(key_poses::LANDING, landing)
                .lerp(key_poses::KNEEL, stand_up),
        };
        if player.is_winding_up() {
            stance = key_poses::wind_up(stance);
        } else if player.held_prop().is_some() && player.state() != PlayerState::Skid {
            stance = key_poses::carry(stance);
        }
        stance.lerp(key_poses::follow_through(stance), self.throw.update(0.35)).lerp(
            key_poses::STAGGER,
            self.stagger.update(0.4) * if player.state() == PlayerState::Slide { 0.2 } else { 0.9 },
        )
    }
}

/// A slide goes feet first; otherwise the body faces where the player looks.
fn heading(player: &Player) -> Aim {
    let slide = direction(horizontal(player.velocity())).filter(|_| player.state() == PlayerState::Slide);
    Aim::new(slide.map_or(player.aim(), Aim::from_direction).yaw(), 0.0)
}

/// Arms that have a job point at it, whatever the rest of the body does.
fn aim_arms(turns: &mut [Rotation; BONE_COUNT], player: &Player, rope: Option<Vec3>, tuning: &Tuning) {
    let (look, right, is_catching) = (player.aim().look(), player.aim().right(), player.catch_window().is_open());
    let catching = |side: Side| is_catching.then(|| (look + right * side.sign() * 0.45 - UP * 0.15, 0.8));
    let charging = player.rail().charge(tuning).map(|_| (look, 0.1));
    let jobs = [rope.map(|toward| (toward, 0.1)).or(catching(Side::Left)), catching(Side::Right).or(charging)];
    for (side, job) in Side::BOTH.into_iter().zip(jobs) {
        let Some((way, bend)) = job else { continue };
        let local = turns[0].inverse() * way.normalize();
        turns[side.upper_arm()] = from_euler((-local.z).atan2(-local.y), 0.0, local.x.clamp(-1.0, 1.0).asin());
        turns[side.upper_arm() + 1] = from_euler(bend, 0.0, 0.0);
    }
}
