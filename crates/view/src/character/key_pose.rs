//! A key pose: a whole body as a few joint angles that can be interpolated, and its conversion to bone rotations.

use systemflare_core::Vec3;
use systemflare_core::math::{Rotation, UP};
use systemflare_physics::skeleton::{BONE_COUNT, BONES};

use crate::bones::{HEAD, Side, TORSO};
use crate::math::{from_euler, lerp};

/// An arm or a leg, in radians: forward swing, sideways spread, and the bend of the elbow or knee.
pub(super) type LimbAngles = [f64; 3];

/// Pairs are left, then right.
#[derive(Debug, Clone, Copy)]
pub(super) struct KeyPose {
    /// In radians: forward lean, twist to the left, and tilt to the left.
    pub(super) torso: [f64; 3],
    /// Relative to the torso.
    pub(super) arms: [LimbAngles; 2],
    /// Relative to straight down, however the torso leans.
    pub(super) legs: [LimbAngles; 2],
    /// The height of the lower foot above the floor.
    pub(super) lift: f64,
}

impl KeyPose {
    pub(super) fn lerp(self, other: Self, t: f64) -> Self {
        let lerp_angles = |from: [f64; 3], to: [f64; 3]| [0, 1, 2].map(|index| lerp(from[index], to[index], t));
        let lerp_limbs =
            |from: [LimbAngles; 2], to: [LimbAngles; 2]| [0, 1].map(|side| lerp_angles(from[side], to[side]));
        Self {
            torso: lerp_angles(self.torso, other.torso),
            arms: lerp_limbs(self.arms, other.arms),
            legs: lerp_limbs(self.legs, other.legs),
            lift: lerp(self.lift, other.lift, t),
        }
    }

    /// Each bone's rotation relative to its parent. `root` rotates the whole body, `stride_yaw` turns the legs left and
    /// `pitch` raises the head, both in radians.
    pub(super) fn bone_rotations(&self, root: Rotation, stride_yaw: f64, pitch: f64) -> [Rotation; BONE_COUNT] {
        let [lean, twist, tilt] = self.torso;
        let torso = from_euler(-lean, 0.0, tilt) * from_euler(0.0, twist + stride_yaw * 0.3, 0.0);
        let mut rotations = [root * torso; BONE_COUNT];
        rotations[HEAD] = from_euler((pitch + lean).clamp(-0.7, 0.8), -twist - stride_yaw * 0.3, -tilt * 0.5);
        for side in Side::BOTH {
            let upper = |[swing, spread, _]: LimbAngles| from_euler(swing, 0.0, spread * side.sign());
            let (arm, leg) = (self.arms[side as usize], self.legs[side as usize]);
            rotations[side.upper_arm()] = upper(arm);
            rotations[side.forearm()] = from_euler(arm[2], 0.0, 0.0);
            rotations[side.thigh()] = torso.inverse() * from_euler(0.0, stride_yaw, 0.0) * upper(leg);
            rotations[side.shin()] = from_euler(-leg[2], 0.0, 0.0);
        }
        rotations
    }
}

/// The height of the hips that puts the lowest knee or foot on the floor.
pub(super) fn hip_height(rotations: &[Rotation; BONE_COUNT]) -> f64 {
    const MIN_HEIGHT: f64 = 0.17;
    const KNEE_RADIUS: f64 = 0.06;
    let depth = |side: Side| {
        let (upper, lower) = (side.thigh(), side.shin());
        let thigh = rotations[TORSO] * rotations[upper];
        let knee: Vec3 = rotations[TORSO] * BONES[upper].joint_offset + thigh * BONES[lower].joint_offset;
        let foot = knee + thigh * rotations[lower] * UP * BONES[lower].length;
        (KNEE_RADIUS - knee.y).max(-foot.y)
    };
    Side::BOTH.map(depth).into_iter().fold(MIN_HEIGHT, f64::max)
}
