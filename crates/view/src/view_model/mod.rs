//! The view model: the first-person arms, with their sway, bob, bracing and recoil.
//!
//! The left arm carries the hook's launcher. The right holds a prop or the rail-shard.

mod arm;
mod arm_pose;
mod draw;
mod flames;

use arm::Arm;
use arm_pose::{ArmPose, LOWERED, THROWN};
use systemflare_analysis::condition::{LethalCrossing, LethalState};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{Aim, DT, PlayerId, Tuning, Vec3, damp_toward};
use systemflare_sim::{Action, Event, Player, PlayerState, ThrowKind, World};

use crate::bones::Side;

/// Radians of the bob cycle per second at Base.
const BOB_CADENCE: f64 = 11.5;
/// The seconds for which the arm stays extended after a throw.
const THROW_POSE_TIME: f64 = 0.14;
/// How far the arms brace just below lethal speed, which leaves most of the move for the crossing.
const BRACE_BELOW_LETHAL: f64 = 0.3;
/// How far the wrists shake at Terminal, and how fast, in radians per second.
const TREMBLE: f64 = 0.0035;
const TREMBLE_RATE: f64 = 47.0;
/// The damping rate at which the flames grow and die down.
const FLAME_RATE: f64 = 14.0;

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
    lethal: LethalState,
    /// The length of the flames, which is 1 at High.
    flames: f64,
}

impl ViewModel {
    pub(crate) fn new(player: &Player, tuning: &Tuning) -> Self {
        let (lethal, steady) = (LethalState::new(player, tuning), steady_targets(player, tuning));
        let braced = braced_targets(steady, player, tuning, lethal);
        Self {
            player: player.id(),
            arms: [0, 1].map(|side| Arm::new(braced[side], steady[side])),
            sway: Vec3::zeros(),
            aim: player.aim(),
            stride_phase: 0.0,
            throw_pose_timer: 0.0,
            lethal,
            flames: flame_target(player, tuning, lethal),
        }
    }

    pub(crate) fn update(&mut self, world: &World) {
        let (player, tuning) = (world.player(self.player), world.level().tuning());
        if self.lethal.observe(player, tuning) == Some(LethalCrossing::Entered) {
            self.flames = 2.0;
        }
        self.flames = damp_toward(self.flames, flame_target(player, tuning, self.lethal), FLAME_RATE, DT);
        if world.has_relocated(self.player) {
            self.aim = player.aim();
        }
        self.move_arms(player, tuning, world.next_tick().seconds());
        for (_, offsets) in PRESS_RECOILS.iter().filter(|(action, _)| player.has_pressed(*action)) {
            for (arm, offset) in self.arms.iter_mut().zip(offsets) {
                arm.recoil(*offset);
            }
        }
        for event in world.events().iter().filter(|event| event.player() == Some(player.id())) {
            self.handle_event(event, player, tuning);
        }
    }

    fn move_arms(&mut self, player: &Player, tuning: &Tuning, seconds: f64) {
        let mut steady = steady_targets(player, tuning);
        let mut braced = braced_targets(steady, player, tuning, self.lethal);
        self.throw_pose_timer -= DT;
        if self.throw_pose_timer > 0.0 {
            (steady[Side::Right as usize], braced[Side::Right as usize]) = (THROWN, THROWN);
        }
        let bob = self.update_sway(player, tuning) * if self.lethal.is_lethal() { 0.0 } else { 1.0 };
        let tremble = inverse_lerp(player.speed(), tuning.speeds().chained, tuning.terminal).powi(2) * TREMBLE;
        for (side, (steady, mut target)) in Side::BOTH.into_iter().zip(steady.into_iter().zip(braced)) {
            let (sign, phase) = (side.sign(), seconds * TREMBLE_RATE + side.sign());
            // The arm's damping takes off about two thirds at this rate.
            let shake = Vec3::new(phase.sin(), (phase * 1.37).sin(), 0.0) * tremble * 3.0;
            target.wrist += Vec3::new(self.sway.x * sign, self.sway.y, self.sway.z) + bob * sign + shake;
            target.angles += Vec3::new(self.sway.y, -self.sway.x * sign, 0.0) * 1.5;
            self.arms[side as usize].update(target, steady);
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
                right.snap_toward(THROWN, 0.55);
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
            Event::Launch { .. } => self.recoil_both(Vec3::new(0.02, -0.07, 0.03)),
            Event::Hit { .. } => self.recoil_both(Vec3::new(0.02, 0.035, 0.04)),
            Event::Respawn { .. } => {
                *self = Self::new(player, tuning);
                for arm in &mut self.arms {
                    arm.snap_toward(LOWERED, 1.0);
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
            | Event::Teleport { .. }
            | Event::PropTeleport { .. }
            | Event::Survival(_)
            | Event::RopeSpent { .. } => {}
        }
    }

    fn recoil_both(&mut self, offset: Vec3) {
        for arm in &mut self.arms {
            arm.recoil(offset);
        }
    }
}

/// Left and right.
fn steady_targets(player: &Player, tuning: &Tuning) -> [ArmPose; 2] {
    [ArmPose::left_target(player), ArmPose::right_target(player, tuning)]
}

fn braced_targets([left, right]: [ArmPose; 2], player: &Player, tuning: &Tuning, lethal: LethalState) -> [ArmPose; 2] {
    let speeds = tuning.speeds();
    let approaching = BRACE_BELOW_LETHAL * inverse_lerp(player.speed(), speeds.chained, speeds.high);
    let amount = if lethal.is_lethal() { 1.0 } else { approaching * f64::from(player.is_standing()) };
    [left.braced_left(player, amount), right.braced_right(player, tuning, amount)]
}

fn flame_target(player: &Player, tuning: &Tuning, lethal: LethalState) -> f64 {
    let speeds = tuning.speeds();
    if lethal.is_lethal() { 1.0 + 0.4 * inverse_lerp(player.speed(), speeds.high, speeds.terminal) } else { 0.0 }
}
