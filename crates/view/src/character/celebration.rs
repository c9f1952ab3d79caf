//! The looping poses of the characters on the podium.

use systemflare_core::math::{Rotation, UP};
use systemflare_core::{BodyClass, Vec3};
use systemflare_physics::skeleton::{Pose, forward_kinematics};

use super::key_pose::{KeyPose, LimbAngles, hip_height};
use super::key_poses;

const WIDE_STANCE: [LimbAngles; 2] = [[0.12, 0.2, 0.2], [0.02, 0.2, 0.1]];
const AT_EASE: [LimbAngles; 2] = [[0.0, 0.07, 0.03], [0.22, 0.2, 0.3]];
const ARM_DOWN: LimbAngles = [-0.15, 0.25, 0.55];

/// What a character does on the podium.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Celebration {
    /// Each frame has its own way to win.
    Victory(BodyClass),
    Wave,
    Applause,
}

impl Celebration {
    /// The pose at `seconds` into the loop. `stood_up` blends it in from one knee, from 0 to 1.
    pub(crate) fn pose(self, feet: Vec3, facing: Rotation, seconds: f64, stood_up: f64) -> Pose {
        let key_pose = key_poses::KNEEL.lerp(self.key_pose(seconds), stood_up);
        let rotations = key_pose.bone_rotations(facing, 0.0, 0.1 * stood_up);
        forward_kinematics(feet + UP * (hip_height(&rotations) + key_pose.lift), &rotations)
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
        }
    }
}
