//! The view model: the first-person arms, with their sway, bob and recoil.
//!
//! The left arm carries the hook's launcher. The right holds a prop or the rail-shard.

mod arm_pose;
mod draw;

use arm_pose::{ArmPose, LOWERED, THROWN};
use systemflare_core::{Aim, DT, PlayerId, Tuning, Vec3, damp, damp_toward};
use systemflare_sim::{Action, Event, Player, PlayerState, ThrowKind, World};

use crate::bones::Side;

/// The damping rate of an arm toward its target pose, per second.
const ARM_RATE: f64 = 15.0;
/// Radians of the bob cycle per second at Base.
const BOB_CADENCE: f64 = 11.5;
/// The seconds for which the arm stays extended after a throw.
const THROW_POSE_TIME: f64 = 0.14;

/// The recoil that each button gives the left and the right wrist, so that every press shows at once. X is outward.
const PRESS_RECOILS: [(Action, [Vec3; 2]); 7] = {
    const STILL: Vec3 = Vec3::new(0.0, 0.0, 0.0);
    [
        (Action::Jump, [Vec3::new(0.0, -0.016, 0.0); 2]),
        (Action::Slide, [Vec3::new(0.012, 0.01, 0.0); 2]),
        (Action::Dash, [Vec3::new(0.006, -0.006, 0.015); 2]),
        (Action::Hook, [Vec3::new(0.0, 0.012, 0.02), STILL]),
        (Action::Primary, [STILL, Vec3::new(0.01, 0.03, 0.015)]),
        (Action::Secondary, [STILL, Vec3::new(-0.015, 0.025, 0.0)]),
        (Action::Catch, [STILL, Vec3::new(-0.03, 0.04, -0.01)]),
    ]
};

#[derive(Debug, Clone, Copy)]
struct Arm {
    /// The previous tick's and the current tick's.
    poses: [ArmPose; 2],
    /// Decays from 1 to 0 after a refused action, while the arm shakes and dims.
    refusal: f64,
}

pub(crate) struct ViewModel {
    player: PlayerId,
    /// Left and right.
    arms: [Arm; 2],
    /// The offset by which both arms lag the player's movement and turning.
    sway: Vec3,
    /// The aim at the previous tick.
    aim: Aim,
    stride_phase: f64,
    /// The seconds left of [`THROW_POSE_TIME`].
    throw_pose_timer: f64,
}

impl ViewModel {
    pub(crate) fn new(player: &Player, tuning: &Tuning) -> Self {
        let arms = [ArmPose::left_target(player), ArmPose::right_target(player, tuning)]
            .map(|pose| Arm { poses: [pose; 2], refusal: 0.0 });
        Self {
            player: player.id(),
            arms,
            sway: Vec3::zeros(),
            aim: player.aim(),
            stride_phase: 0.0,
            throw_pose_timer: 0.0,
        }
    }

    pub(crate) fn update(&mut self, world: &World) {
        let (player, tuning) = (world.player(self.player), world.level().tuning());
        self.throw_pose_timer -= DT;
        let right = if self.throw_pose_timer > 0.0 { THROWN } else { ArmPose::right_target(player, tuning) };
        let bob = self.update_sway(player, tuning);
        for (side, mut target) in Side::BOTH.into_iter().zip([ArmPose::left_target(player), right]) {
            let sign = side.sign();
            target.wrist += Vec3::new(self.sway.x * sign, self.sway.y, self.sway.z) + bob * sign;
            target.angles += Vec3::new(self.sway.y, -self.sway.x * sign, 0.0) * 1.5;
            let arm = &mut self.arms[side as usize];
            arm.poses = [arm.poses[1], target.lerp(arm.poses[1], damp(1.0, ARM_RATE, DT))];
            arm.refusal = (arm.refusal - DT / 0.3).max(0.0);
        }
        for (_, offsets) in PRESS_RECOILS.iter().filter(|(action, _)| player.has_pressed(*action)) {
            for (arm, offset) in self.arms.iter_mut().zip(offsets) {
                arm.recoil(*offset);
            }
        }
        for event in world.events().iter().filter(|event| event.player() == Some(player.id())) {
            self.handle_event(event, player, tuning);
        }
    }

    /// Returns the right arm's bob offset. The left arm's is the opposite.
    fn update_sway(&mut self, player: &Player, tuning: &Tuning) -> Vec3 {
        let [left, up] = std::mem::replace(&mut self.aim, player.aim()).delta_to(player.aim());
        let turning = (Vec3::new(left, -up, 0.0) / DT * 0.00016).cap_magnitude(0.05);
        let drag = player.aim().rotation().inverse() * player.velocity() / tuning.terminal * -0.04;
        self.sway = damp_toward(self.sway, turning + drag, 20.0, DT);

        let pace = if player.state() == PlayerState::Ground { player.speed() / tuning.speeds().base } else { 0.0 };
        self.stride_phase += pace.powf(0.4) * BOB_CADENCE * DT;
        Vec3::new(0.0, 0.006, -0.016) * self.stride_phase.sin() * pace.min(1.2)
    }

    fn handle_event(&mut self, event: &Event, player: &Player, tuning: &Tuning) {
        let [left, right] = &mut self.arms;
        match *event {
            Event::Hook { .. } => left.recoil(Vec3::new(-0.01, 0.025, 0.06)),
            Event::HookMiss { .. } => left.refuse(),
            Event::Unhook { .. } => left.recoil(Vec3::new(0.0, 0.015, 0.03)),
            Event::TetherBreak { .. } => left.recoil(Vec3::new(0.03, 0.04, 0.07)),
            Event::Throw { kind: ThrowKind::Rail, .. } => right.recoil(Vec3::new(0.02, 0.05, 0.12)),
            Event::Throw { kind: ThrowKind::Tangential, .. } => left.recoil(Vec3::new(-0.05, 0.02, -0.04)),
            Event::Throw { .. } | Event::Hurl { .. } => {
                right.poses = [right.poses[1].lerp(THROWN, 0.55); 2];
                self.throw_pose_timer = THROW_POSE_TIME;
            }
            Event::Catch { .. } => right.recoil(Vec3::new(0.03, 0.0, 0.12)),
            Event::Pickup { .. } => right.recoil(Vec3::new(0.0, -0.02, 0.03)),
            Event::Refused { .. } => right.refuse(),
            Event::DashRefused { .. } => {
                left.refuse();
                right.refuse();
            }
            Event::Brake { .. } => self.recoil_both(Vec3::new(0.0, 0.0, -0.06)),
            Event::Dash { .. } | Event::Turbo { .. } => self.recoil_both(Vec3::new(0.03, -0.025, 0.06)),
            Event::Land { speed, .. } => self.recoil_both(Vec3::new(0.0, -0.015 - 0.12 * speed / tuning.terminal, 0.0)),
            Event::Hit { .. } => self.recoil_both(Vec3::new(0.02, 0.035, 0.04)),
            Event::Respawn { .. } => {
                *self = Self::new(player, tuning);
                for arm in &mut self.arms {
                    arm.poses = [LOWERED; 2];
                }
            }
            Event::Jump { .. }
            | Event::Bump { .. }
            | Event::Step { .. }
            | Event::Slide { .. }
            | Event::TurboCancel { .. }
            | Event::Trick { .. }
            | Event::Trip { .. }
            | Event::Kick { .. }
            | Event::Charge { .. }
            | Event::Reach { .. }
            | Event::Knockdown { .. }
            | Event::Recover { .. }
            | Event::Death { .. }
            | Event::CoreTake { .. }
            | Event::CoreReturn { .. }
            | Event::Clatter { .. }
            | Event::Shockwave { .. }
            | Event::Shatter { .. }
            | Event::Scuff { .. }
            | Event::RopeSpent { .. } => {}
        }
    }

    fn recoil_both(&mut self, offset: Vec3) {
        for arm in &mut self.arms {
            arm.recoil(offset);
        }
    }
}

impl Arm {
    /// Offsets both ticks' poses, so that interpolation does not delay the recoil.
    fn recoil(&mut self, offset: Vec3) {
        for pose in &mut self.poses {
            pose.wrist += offset;
            pose.angles.x += offset.z * 1.5;
        }
    }

    fn refuse(&mut self) {
        self.refusal = 1.0;
    }

    fn pose(&self, alpha: f64) -> ArmPose {
        let mut pose = self.poses[0].lerp(self.poses[1], alpha);
        let shake = ((1.0 - self.refusal) * 16.0).cos() * self.refusal;
        pose.angles.z += 0.3 * shake;
        pose.wrist.x += 0.008 * shake;
        pose
    }
}
