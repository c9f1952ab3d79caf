//! A whole body as a few angles that can be mixed.

use systemflare_core::Vec3;
use systemflare_core::math::{Rotation, UP};
use systemflare_physics::skeleton::{BONE_COUNT, BONES};

use super::Side;
use crate::{from_euler, lerp};

/// An arm or a leg, in radians: its swing forward, its spread to the side, and the bend of its middle joint.
pub(super) type LimbAngles = [f64; 3];

/// Pairs are left, then right.
#[derive(Debug, Clone, Copy)]
pub(super) struct KeyPose {
    /// In radians: its lean forward, its twist to the left, and its tilt to the left.
    pub(super) torso: [f64; 3],
    /// From the torso.
    pub(super) arms: [LimbAngles; 2],
    /// From straight down, however the torso leans.
    pub(super) legs: [LimbAngles; 2],
    /// How far the lower foot is off the floor.
    pub(super) lift: f64,
}

impl KeyPose {
    /// This stance, `share` of the way to `other`.
    pub(super) fn lerp(self, other: Self, share: f64) -> Self {
        let three = |from: [f64; 3], to: [f64; 3]| [0, 1, 2].map(|index| lerp(from[index], to[index], share));
        let pair = |from: [LimbAngles; 2], to: [LimbAngles; 2]| [0, 1].map(|side| three(from[side], to[side]));
        Self {
            torso: three(self.torso, other.torso),
            arms: pair(self.arms, other.arms),
            legs: pair(self.legs, other.legs),
            lift: lerp(self.lift, other.lift, share),
        }
    }

    /// Each bone's turn, for a body that `frame` turns as a whole, whose legs work `stride_yaw` radians to the left
    /// and whose head looks `pitch` radians up.
    pub(super) fn bone_rotations(&self, frame: Rotation, stride_yaw: f64, pitch: f64) -> [Rotation; BONE_COUNT] {
        let [lean, twist, tilt] = self.torso;
        let torso = from_euler(-lean, 0.0, tilt) * from_euler(0.0, twist + stride_yaw * 0.3, 0.0);
        let mut turns = [frame * torso; BONE_COUNT];
        turns[1] = from_euler((pitch + lean).clamp(-0.7, 0.8), -twist - stride_yaw * 0.3, -tilt * 0.5);
        for side in Side::BOTH {
            let upper = |[swing, spread, _]: LimbAngles| from_euler(swing, 0.0, spread * side.sign());
            let (arm, leg) = (self.arms[side as usize], self.legs[side as usize]);
            (turns[side.upper_arm()], turns[side.upper_arm() + 1]) = (upper(arm), from_euler(arm[2], 0.0, 0.0));
            turns[side.thigh()] = torso.inverse() * from_euler(0.0, stride_yaw, 0.0) * upper(leg);
            turns[side.thigh() + 1] = from_euler(-leg[2], 0.0, 0.0);
        }
        turns
    }
}

/// How far the lowest knee or foot is below the hips.
pub(super) fn hip_height(turns: &[Rotation; BONE_COUNT]) -> f64 {
    const SEAT: f64 = 0.17;
    const KNEE: f64 = 0.06;
    let reach = |side: Side| {
        let (upper, lower) = (side.thigh(), side.thigh() + 1);
        let thigh = turns[0] * turns[upper];
        let knee: Vec3 = turns[0] * BONES[upper].joint_offset + thigh * BONES[lower].joint_offset;
        let foot = knee + thigh * turns[lower] * UP * BONES[lower].length;
        (KNEE - knee.y).max(-foot.y)
    };
    Side::BOTH.map(reach).into_iter().fold(SEAT, f64::max)
}
