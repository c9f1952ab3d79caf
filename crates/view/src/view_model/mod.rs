//! The player's own arms: the hook's launcher on the left, and debris or the rail-shard in the right.

mod arm_pose;
mod draw;

use arm_pose::{ArmPose, LOWERED, THROWN};
use systemflare_core::{Aim, DT, PlayerId, Tuning, Vec3, damp, damp_toward};
use systemflare_sim::{Action, Event, Player, PlayerState, ThrowKind, World};

use super::character::Side;

/// How fast an arm follows its posture, per second.
const ARM_RATE: f64 = 15.0;
/// Seconds for which the arm stays out after a throw.
const FOLLOW_THROUGH: f64 = 0.14;

/// What each press does to the left and the right wrist, before anything has come of it. X is outward.
const PRESS_KICKS: [(Action, [Vec3; 2]); 7] = {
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
    /// On the tick before last, and on the last.
    poses: [ArmPose; 2],
    /// From 1 down to 0 as it shakes off something that could not be done.
    refusal: f64,
}

pub(super) struct ViewModel {
    player: PlayerId,
    /// Left and right.
    arms: [Arm; 2],
    /// How far both arms trail the body's motion and the turning of the view.
    sway: Vec3,
    aim: Aim,
    stride_phase: f64,
    /// Seconds left of a throw.
    follow_through_left: f64,
}

impl ViewModel {
    pub(super) fn new(player: &Player, tuning: &Tuning) -> Self {
        let arms = [ArmPose::left_target(player), ArmPose::right_target(player, tuning)]
            .map(|posture| Arm { poses: [posture; 2], refusal: 0.0 });
        Self {
            player: player.id(),
            arms,
            sway: Vec3::zeros(),
            aim: player.aim(),
            stride_phase: 0.0,
            follow_through_left: 0.0,
        }
    }

    pub(super) fn update(&mut self, world: &World) {
        let (player, tuning) = (world.player(self.player), world.level().tuning());
        self.follow_through_left -= DT;
        let right = if self.follow_through_left > 0.0 { THROWN } else { ArmPose::right_target(player, tuning) };
        let swing = self.update_sway(player, tuning);
        for (side, mut target) in Side::BOTH.into_iter().zip([ArmPose::left_target(player), right]) {
            let sign = side.sign();
            target.wrist += Vec3::new(self.sway.x * sign, self.sway.y, self.sway.z) + swing * sign;
            target.angles += Vec3::new(self.sway.y, -self.sway.x * sign, 0.0) * 1.5;
            let arm = &mut self.arms[side as usize];
            arm.poses = [arm.poses[1], target.lerp(arm.poses[1], damp(1.0, ARM_RATE, DT))];
            arm.refusal = (arm.refusal - DT / 0.3).max(0.0);
        }
        for (_, kicks) in PRESS_KICKS.iter().filter(|(action, _)| player.has_pressed(*action)) {
            self.arms.iter_mut().zip(kicks).for_each(|(arm, kick)| arm.kick(*kick));
        }
        for event in world.events().iter().filter(|event| event.player() == Some(player.id())) {
            self.handle_event(event, player, tuning);
        }
    }

    /// Updates the sway, and returns how far a stride has swung the right arm. The left swings against it.
    fn update_sway(&mut self, player: &Player, tuning: &Tuning) -> Vec3 {
        let [left, up] = std::mem::replace(&mut self.aim, player.aim()).delta_to(player.aim());
        let turning = (Vec3::new(left, -up, 0.0) / DT * 0.00016).cap_magnitude(0.05);
        let drag = player.aim().rotation().inverse() * player.velocity() / tuning.terminal * -0.04;
        self.sway = damp_toward(self.sway, turning + drag, 20.0, DT);

        let pace = if player.state() == PlayerState::Ground { player.speed() / tuning.speeds().base } else { 0.0 };
        self.stride_phase += pace.powf(0.4) * 11.5 * DT;
        Vec3::new(0.0, 0.006, -0.016) * self.stride_phase.sin() * pace.min(1.2)
    }

    fn handle_event(&mut self, event: &Event, player: &Player, tuning: &Tuning) {
        let [left, right] = &mut self.arms;
        match *event {
            Event::Hook { .. } => left.kick(Vec3::new(-0.01, 0.025, 0.06)),
            Event::HookMiss { .. } => left.refuse(),
            Event::Unhook { .. } => left.kick(Vec3::new(0.0, 0.015, 0.03)),
            Event::TetherBreak { .. } => left.kick(Vec3::new(0.03, 0.04, 0.07)),
            Event::Throw { kind: ThrowKind::Rail, .. } => right.kick(Vec3::new(0.02, 0.05, 0.12)),
            Event::Throw { kind: ThrowKind::Tangential, .. } => left.kick(Vec3::new(-0.05, 0.02, -0.04)),
            Event::Throw { .. } | Event::Hurl { .. } => {
                (right.poses, self.follow_through_left) = ([right.poses[1].lerp(THROWN, 0.55); 2], FOLLOW_THROUGH);
            }
            Event::Catch { .. } => right.kick(Vec3::new(0.03, 0.0, 0.12)),
            Event::Pickup { .. } => right.kick(Vec3::new(0.0, -0.02, 0.03)),
            Event::Refused { .. } => right.refuse(),
            Event::DashRefused { .. } => self.arms.iter_mut().for_each(Arm::refuse),
            Event::Brake { .. } => self.kick_both(Vec3::new(0.0, 0.0, -0.06)),
            Event::Dash { .. } | Event::Turbo { .. } => self.kick_both(Vec3::new(0.03, -0.025, 0.06)),
            Event::Land { speed, .. } => self.kick_both(Vec3::new(0.0, -0.015 - 0.12 * speed / tuning.terminal, 0.0)),
            Event::Hit { .. } => self.kick_both(Vec3::new(0.02, 0.035, 0.04)),
            Event::Respawn { .. } => {
                *self = Self::new(player, tuning);
                self.arms.iter_mut().for_each(|arm| arm.poses = [LOWERED; 2]);
            }
            _ => {}
        }
    }

    fn kick_both(&mut self, kick: Vec3) {
        self.arms.iter_mut().for_each(|arm| arm.kick(kick));
    }
}

impl Arm {
    /// Moves both of the last ticks, so that it shows in full in the very next frame.
    fn kick(&mut self, kick: Vec3) {
        for posture in &mut self.poses {
            posture.wrist += kick;
            posture.angles.x += kick.z * 1.5;
        }
    }

    fn refuse(&mut self) {
        self.refusal = 1.0;
    }

    fn pose(&self, blend: f64) -> ArmPose {
        let mut posture = self.poses[0].lerp(self.poses[1], blend);
        let shake = ((1.0 - self.refusal) * 16.0).cos() * self.refusal;
        posture.angles.z += 0.3 * shake;
        posture.wrist.x += 0.008 * shake;
        posture
    }
}
