//! The looping poses of the characters on the podium.

use std::f64::consts::{PI, TAU};

use systemflare_core::math::{Rotation, UP, inverse_lerp, smoothstep};
use systemflare_core::{BodyClass, Vec3};
use systemflare_physics::skeleton::{Pose, forward_kinematics};

use super::key_pose::{KeyPose, LimbAngles, hip_height};
use super::key_poses;
use crate::math::from_euler;

const WIDE_STANCE: [LimbAngles; 2] = [[0.12, 0.2, 0.2], [0.02, 0.2, 0.1]];
const AT_EASE: [LimbAngles; 2] = [[0.0, 0.07, 0.03], [0.22, 0.2, 0.3]];
const AT_ATTENTION: [LimbAngles; 2] = [[0.0, 0.0, 0.0]; 2];
const ARM_DOWN: LimbAngles = [-0.15, 0.25, 0.55];
const HAND_ON_HIP: LimbAngles = [-0.9, 0.8, 1.7];
/// The seconds from one backflip to the next, and those into each at which the feet leave the ground and meet it.
const FLIP_PERIOD: f64 = 2.8;
const FLIP_FLIGHT: [f64; 2] = [0.5, 1.25];

/// What a character does on the podium.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Celebration {
    /// Each frame has its own way to win.
    Victory(BodyClass),
    Wave,
    Applause,
    Salute,
    Bow,
    Flex,
    Disco,
    Levitate,
    Backflip,
}

impl Celebration {
    /// The pose at `seconds` into the loop. `stood_up` blends it in from one knee, from 0 to 1.
    pub(crate) fn pose(self, feet: Vec3, facing: Rotation, seconds: f64, stood_up: f64) -> Pose {
        let key_pose = key_poses::KNEEL.lerp(self.key_pose(seconds), stood_up);
        // The head stays level whatever the torso does, except in a bow.
        let pitch = stood_up * if self == Self::Bow { -1.2 * key_pose.torso[0] } else { 0.1 };
        let rotations = key_pose.bone_rotations(facing, 0.0, pitch);
        let hips = feet + UP * (hip_height(&rotations) + key_pose.lift);
        if self != Self::Backflip {
            return forward_kinematics(hips, &rotations);
        }
        // A whole turn is no turn, so one that is under way as they stand up is scaled by the shorter way round.
        let turn = (TAU * smoothstep(flight(seconds), 0.0, 1.0) + PI).rem_euclid(TAU) - PI;
        forward_kinematics(hips, &key_pose.bone_rotations(facing * from_euler(turn * stood_up, 0.0, 0.0), 0.0, pitch))
    }

    fn key_pose(self, seconds: f64) -> KeyPose {
        // A beat from 0 to 1 that lingers near 1, so that a gesture is held.
        let beat = |rate: f64| 1.0 - (0.5 + 0.5 * (seconds * rate).cos()).powi(3);
        let stand = |torso, arms, legs| KeyPose { torso, arms, legs, lift: 0.0 };
        let crouch = |pose: KeyPose, depth: f64| KeyPose { legs: pose.lerp(key_poses::LANDING, depth).legs, ..pose };
        let sway = (seconds * 1.3).sin();
        match self {
            Self::Victory(BodyClass::Light) => {
                let wound = stand([0.15, -0.3, 0.0], [[0.2, 0.4, 0.9], [1.0, 0.5, 2.1]], WIDE_STANCE);
                let punch = stand([-0.12, 0.2, 0.12], [[-0.4, 0.6, 1.1], [3.0, 0.3, 0.05]], AT_EASE);
                crouch(wound, 0.25).lerp(punch, beat(3.4))
            }
            Self::Victory(BodyClass::Standard) => {
                let wound = stand([0.08, 0.0, 0.0], [[0.5, 0.3, 2.0]; 2], WIDE_STANCE);
                let raised = stand([-0.14, 0.12 * sway, 0.0], [[2.6, 1.25, 0.25]; 2], WIDE_STANCE);
                crouch(wound, 0.2).lerp(raised, beat(2.8))
            }
            Self::Victory(BodyClass::Heavy) => {
                let wound = stand([0.3, 0.0, 0.0], [[1.6, 1.3, 1.5]; 2], WIDE_STANCE);
                let raised = stand([-0.08, 0.2 * sway, 0.0], [[2.75, 0.45, 0.2]; 2], WIDE_STANCE);
                crouch(wound, 0.25).lerp(raised, beat(2.2))
            }
            Self::Wave => {
                let waving = [1.65, 1.15, 1.25 + 0.35 * (seconds * 6.0).sin()];
                stand([-0.03, 0.1 * sway, 0.05], [ARM_DOWN, waving], AT_EASE)
            }
            Self::Applause => {
                let clapping = [0.75, -0.32 + 0.22 * (seconds * 5.0).sin().abs(), 1.0];
                stand([0.04, 0.08 * sway, 0.0], [clapping; 2], AT_EASE)
            }
            Self::Salute => {
                let straight = [0.0, 0.14, 0.08];
                let saluting = stand([-0.06, 0.0, 0.0], [straight, [1.85, 1.05, 2.4]], AT_ATTENTION);
                stand([0.0; 3], [straight; 2], AT_ATTENTION).lerp(saluting, beat(1.5).sqrt())
            }
            Self::Bow => {
                let open = stand([-0.1, 0.0, 0.0], [[0.5, 1.25, 0.3]; 2], AT_EASE);
                let legs = [[0.35, 0.05, 0.15], [-0.15, 0.0, 0.7]];
                let low = stand([0.95, 0.3, 0.0], [[-0.5, 1.5, 0.15], [0.6, -0.7, 1.3]], legs);
                open.lerp(low, smoothstep(-(seconds * 1.7).cos(), -0.6, 0.5))
            }
            Self::Flex => {
                let curl = [1.6, 1.5, 1.75 + 0.25 * beat(5.0)];
                let both = crouch(stand([-0.05, 0.0, 0.0], [curl; 2], WIDE_STANCE), 0.15);
                let one = stand([0.0, 0.15, -0.2], [[0.0, 2.2, 0.05], curl], [[0.1, 0.45, 0.05], [0.55, 0.25, 0.9]]);
                both.lerp(one, smoothstep(-(seconds * 1.5).cos(), -0.3, 0.3))
            }
            Self::Disco => {
                let legs = [[0.0, 0.05, 0.05], [0.35, 0.35, 0.55]];
                let up = stand([-0.05, -0.15, 0.2], [HAND_ON_HIP, [0.0, 2.55, 0.0]], legs);
                let down = stand([0.25, 0.45, -0.15], [HAND_ON_HIP, [0.6, -0.55, 0.05]], [legs[1], legs[0]]);
                down.lerp(up, smoothstep((seconds * 5.2).sin(), -0.7, 0.7))
            }
            Self::Levitate => {
                let seated = stand([0.0, 0.12 * sway, 0.0], [[0.35, 0.55, 1.0]; 2], [[1.5, 0.95, 2.65]; 2]);
                KeyPose { lift: 0.62 + 0.08 * (seconds * 1.8).sin(), ..seated }
            }
            Self::Backflip => {
                let (time, [take_off, landing]) = (seconds.rem_euclid(FLIP_PERIOD), FLIP_FLIGHT);
                let cheer = stand([-0.1, 0.0, 0.0], [[2.7, 0.7, 0.1]; 2], WIDE_STANCE);
                let wound = crouch(stand([0.5, 0.0, 0.0], [[-0.7, 0.3, 0.3]; 2], WIDE_STANCE), 0.6);
                let tuck = stand([0.45, 0.0, 0.0], [[0.9, 0.2, 1.3]; 2], [[1.7, 0.12, 2.3]; 2]);
                let bent = smoothstep(time, 0.0, take_off - 0.12) * smoothstep(time, landing + 0.5, landing + 0.1);
                let arc = (PI * flight(seconds)).sin().max(0.0);
                KeyPose { lift: 1.25 * arc, ..cheer.lerp(wound, bent).lerp(tuck, arc.sqrt()) }
            }
        }
    }
}

/// How far a backflip is through its flight, from 0 to 1.
fn flight(seconds: f64) -> f64 {
    inverse_lerp(seconds.rem_euclid(FLIP_PERIOD), FLIP_FLIGHT[0], FLIP_FLIGHT[1])
}
