//! Where each arm is held for each job, from the eye and at life size. All are written for the right arm.

use systemflare_core::{Tuning, Vec3};
use systemflare_sim::{Player, PlayerState};

use crate::lerp;

#[derive(Debug, Clone, Copy)]
pub(super) struct ArmPose {
    pub(super) wrist: Vec3,
    /// The forearm's pitch, its yaw toward the middle, and its roll from palm down toward palm up, in radians.
    pub(super) angles: Vec3,
    /// How far the hand is bent back, in radians.
    pub(super) bend: f64,
    /// From 0 with the fingers spread to 1 in a fist.
    pub(super) grip: f64,
}

const fn arm_pose([x, y, z]: [f64; 3], [pitch, yaw, roll]: [f64; 3], bend: f64, grip: f64) -> ArmPose {
    ArmPose { wrist: Vec3::new(x, y, z), angles: Vec3::new(pitch, yaw, roll), bend, grip }
}

/// Out of sight.
pub(super) const LOWERED: ArmPose = arm_pose([0.42, -0.62, -0.5], [0.1, 0.1, 0.5], 0.0, 0.5);
const LAUNCHER_READY: ArmPose = arm_pose([0.385, -0.29, -0.62], [0.4, 0.12, -0.25], -0.2, 0.95);
const LAUNCHER_FIRED: ArmPose = arm_pose([0.34, -0.235, -0.65], [0.42, 0.16, -0.25], -0.35, 1.0);
const BALANCING: ArmPose = arm_pose([0.46, -0.275, -0.62], [0.5, 0.0, -0.2], 0.1, 0.15);
const EMPTY: ArmPose = arm_pose([0.42, -0.35, -0.62], [0.5, 0.15, -0.1], 0.1, 0.3);
const CARRYING: ArmPose = arm_pose([0.42, -0.32, -0.61], [0.45, 0.22, 2.7], 0.3, 0.36);
const WOUND_UP: ArmPose = arm_pose([0.47, -0.17, -0.53], [0.95, 0.0, 2.9], 0.75, 0.42);
pub(super) const THROWN: ArmPose = arm_pose([0.27, -0.26, -0.72], [0.4, 0.35, -0.1], 0.3, 0.0);
const REACHING: ArmPose = arm_pose([0.3, -0.22, -0.62], [0.6, 0.2, -0.1], 0.7, 0.08);
const BRACING: ArmPose = arm_pose([0.3, -0.25, -0.52], [0.7, 0.45, 0.5], 0.4, 0.55);
const CHARGING: ArmPose = arm_pose([0.38, -0.32, -0.62], [0.4, 0.22, 2.65], 0.3, 0.3);

impl ArmPose {
    /// This posture, `share` of the way to `other`.
    pub(super) fn lerp(self, other: Self, share: f64) -> Self {
        Self {
            wrist: self.wrist.lerp(&other.wrist, share),
            angles: self.angles.lerp(&other.angles, share),
            bend: lerp(self.bend, other.bend, share),
            grip: lerp(self.grip, other.grip, share),
        }
    }

    /// What the arm with the launcher should be doing.
    pub(super) fn left_target(player: &Player) -> Self {
        match player.state() {
            PlayerState::Stunned | PlayerState::Dead => LOWERED,
            _ if player.tether().is_some() => LAUNCHER_FIRED,
            PlayerState::Skid => BRACING,
            PlayerState::Slide | PlayerState::Line => LAUNCHER_READY.lerp(BALANCING, 0.8),
            _ => LAUNCHER_READY,
        }
    }

    /// What the throwing arm should be doing.
    pub(super) fn right_target(player: &Player, tuning: &Tuning) -> Self {
        let is_full = player.held_prop().is_some();
        match player.state() {
            PlayerState::Stunned | PlayerState::Dead => LOWERED,
            _ if player.catch_window().is_open() && !is_full => REACHING,
            _ if player.rail().charge(tuning).is_some() => {
                if is_full {
                    CARRYING.lerp(LOWERED, 0.12)
                } else {
                    CHARGING
                }
            }
            _ if player.is_winding_up() => {
                let wound = player.swing().speed(tuning) / tuning.scale(tuning.tiers.whip_cap);
                Self { grip: if is_full { WOUND_UP.grip } else { 1.0 }, ..CARRYING.lerp(WOUND_UP, 0.7 + 0.3 * wound) }
            }
            _ if is_full => CARRYING,
            PlayerState::Skid => BRACING,
            PlayerState::Slide | PlayerState::Line => EMPTY.lerp(BALANCING, 0.6),
            _ => EMPTY,
        }
    }
}
