//! The view model's key poses, relative to the camera and at life size. The left arm mirrors them.

use systemflare_core::{Tuning, Vec3};
use systemflare_sim::{Player, PlayerState};

use crate::math::lerp;

#[derive(Debug, Clone, Copy)]
pub(super) struct ArmPose {
    pub(super) wrist: Vec3,
    /// The forearm's pitch, its yaw toward the middle, and its roll from palm down toward palm up, in radians.
    pub(super) angles: Vec3,
    /// How far the hand is bent back, in radians.
    pub(super) bend: f64,
    /// From 0 for an open hand to 1 for a fist.
    pub(super) grip: f64,
}

const fn arm_pose([x, y, z]: [f64; 3], [pitch, yaw, roll]: [f64; 3], bend: f64, grip: f64) -> ArmPose {
    ArmPose { wrist: Vec3::new(x, y, z), angles: Vec3::new(pitch, yaw, roll), bend, grip }
}

/// Off screen.
pub(super) const LOWERED: ArmPose = arm_pose([0.42, -0.62, -0.5], [0.1, 0.1, 0.5], 0.0, 0.5);
const LAUNCHER_READY: ArmPose = arm_pose([0.385, -0.29, -0.62], [0.4, 0.12, -0.25], -0.2, 0.95);
const LAUNCHER_FIRED: ArmPose = arm_pose([0.34, -0.235, -0.65], [0.42, 0.16, -0.25], -0.35, 1.0);
const BALANCING: ArmPose = arm_pose([0.46, -0.275, -0.62], [0.5, 0.0, -0.2], 0.1, 0.15);
const EMPTY: ArmPose = arm_pose([0.42, -0.35, -0.62], [0.5, 0.15, -0.1], 0.1, 0.3);
const CARRYING: ArmPose = arm_pose([0.42, -0.32, -0.61], [0.45, 0.22, 2.7], 0.3, 0.36);
const WOUND_UP: ArmPose = arm_pose([0.47, -0.17, -0.53], [0.95, 0.0, 2.9], 0.75, 0.42);
pub(super) const THROWN: ArmPose = arm_pose([0.27, -0.26, -0.72], [0.4, 0.35, -0.1], 0.3, 0.0);
const REACHING: ArmPose = arm_pose([0.3, -0.22, -0.62], [0.6, 0.2, -0.1], 0.7, 0.08);
const SKIDDING: ArmPose = arm_pose([0.3, -0.25, -0.52], [0.7, 0.45, 0.5], 0.4, 0.55);
/// A fist held up and ahead, for a collision at speed.
const BRACED: ArmPose = arm_pose([0.345, -0.215, -0.57], [0.8, 0.3, -0.45], -0.1, 1.0);
const CHARGING: ArmPose = arm_pose([0.38, -0.32, -0.62], [0.4, 0.22, 2.65], 0.3, 0.3);

impl ArmPose {
    pub(super) fn lerp(self, other: Self, t: f64) -> Self {
        Self {
            wrist: self.wrist.lerp(&other.wrist, t),
            angles: self.angles.lerp(&other.angles, t),
            bend: lerp(self.bend, other.bend, t),
            grip: lerp(self.grip, other.grip, t),
        }
    }

    /// The launcher arm's target while it braces by `amount`, from 0 to 1. It braces less while the rope is out.
    pub(super) fn braced_left(self, player: &Player, amount: f64) -> Self {
        self.lerp(BRACED, if player.tether().is_none() { amount } else { amount * 0.35 })
    }

    /// The throwing arm's target while it braces by `amount`. It does not brace while it is in use.
    pub(super) fn braced_right(self, player: &Player, tuning: &Tuning, amount: f64) -> Self {
        let is_in_use = player.held_prop().is_some()
            || player.is_winding_up()
            || player.catch_window().is_open()
            || player.rail().charge(tuning).is_some();
        if is_in_use { self } else { self.lerp(BRACED, amount) }
    }

    /// The pose that the launcher arm moves toward.
    pub(super) fn left_target(player: &Player) -> Self {
        match player.state() {
            PlayerState::Stunned | PlayerState::Dead => LOWERED,
            _ if player.tether().is_some() => LAUNCHER_FIRED,
            PlayerState::Skid => SKIDDING,
            PlayerState::Slide | PlayerState::Line => LAUNCHER_READY.lerp(BALANCING, 0.8),
            PlayerState::Ground | PlayerState::Air => LAUNCHER_READY,
        }
    }

    /// The pose that the throwing arm moves toward.
    pub(super) fn right_target(player: &Player, tuning: &Tuning) -> Self {
        let is_holding = player.held_prop().is_some();
        match player.state() {
            PlayerState::Stunned | PlayerState::Dead => LOWERED,
            _ if player.catch_window().is_open() && !is_holding => REACHING,
            _ if player.rail().charge(tuning).is_some() => {
                if is_holding {
                    CARRYING.lerp(LOWERED, 0.12)
                } else {
                    CHARGING
                }
            }
            _ if player.is_winding_up() => {
                let grip = if is_holding { WOUND_UP.grip } else { 1.0 };
                Self { grip, ..CARRYING.lerp(WOUND_UP, 0.7 + 0.3 * swing_charge(player, tuning)) }
            }
            _ if is_holding => CARRYING,
            PlayerState::Skid => SKIDDING,
            PlayerState::Slide | PlayerState::Line => EMPTY.lerp(BALANCING, 0.6),
            PlayerState::Ground | PlayerState::Air => EMPTY,
        }
    }
}

/// The speed that a wind-up has built, as a fraction of its cap.
pub(super) fn swing_charge(player: &Player, tuning: &Tuning) -> f64 {
    player.swing().speed(tuning) / tuning.scale(tuning.tiers.whip_cap)
}
