//! The humanoid skeleton shared by ragdolls and character animation, and its forward kinematics.
//!
//! Each bone starts at its joint and extends along its local -Y, except the torso and the head, which extend along +Y.
//! In the rest pose the character stands facing -Z with its arms down.

use nalgebra::Isometry3;
use systemflare_core::Vec3;
use systemflare_core::math::Rotation;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bone {
    /// The parent's index in [`BONES`]. The torso, which is the root, is its own parent.
    pub parent: usize,
    /// The joint's position in the parent's space.
    pub joint_offset: Vec3,
    /// From the joint to the far end, along local Y. Negative for a limb.
    pub length: f64,
    pub radius: f64,
    /// The joint's range about X, in radians. Positive swings a hanging limb forward.
    pub(crate) swing_limits: [f64; 2],
    /// The joint's range either way about Y and Z, in radians. 0 makes it a hinge.
    pub(crate) spread_limit: f64,
}

pub const BONE_COUNT: usize = 10;
/// The index of the root bone, whose joint is at the hips.
pub(crate) const TORSO: usize = 0;
/// The hips' height when standing.
pub const HIP_HEIGHT: f64 = 0.94;

/// The torso and the head, then the upper and lower bone of the left arm, right arm, left leg and right leg.
pub const BONES: [Bone; BONE_COUNT] = {
    const fn bone(parent: usize, [x, y]: [f64; 2], length: f64, radius: f64, swing: [f64; 2], spread: f64) -> Bone {
        Bone { parent, joint_offset: Vec3::new(x, y, 0.0), length, radius, swing_limits: swing, spread_limit: spread }
    }
    [
        bone(0, [0.0, 0.0], 0.56, 0.17, [0.0; 2], 0.0),
        bone(0, [0.0, 0.58], 0.28, 0.13, [-0.6, 0.5], 0.5),
        bone(0, [-0.27, 0.49], -0.3, 0.07, [-0.9, 2.6], 1.2),
        bone(2, [0.0, -0.3], -0.34, 0.06, [0.0, 2.3], 0.0),
        bone(0, [0.27, 0.49], -0.3, 0.07, [-0.9, 2.6], 1.2),
        bone(4, [0.0, -0.3], -0.34, 0.06, [0.0, 2.3], 0.0),
        bone(0, [-0.12, 0.0], -0.45, 0.09, [-0.5, 1.9], 0.6),
        bone(6, [0.0, -0.45], -0.49, 0.075, [-2.3, 0.0], 0.0),
        bone(0, [0.12, 0.0], -0.45, 0.09, [-0.5, 1.9], 0.6),
        bone(8, [0.0, -0.45], -0.49, 0.075, [-2.3, 0.0], 0.0),
    ]
};

/// Each bone's transform in world space.
pub type Pose = [Isometry3<f64>; BONE_COUNT];

/// The pose with the hips at `hips`, from each bone's rotation relative to its parent. The torso's is in world space.
pub fn forward_kinematics(hips: Vec3, rotations: &[Rotation; BONE_COUNT]) -> Pose {
    let mut pose = [Isometry3::from_parts(hips.into(), rotations[TORSO]); BONE_COUNT];
    for (index, bone) in BONES.iter().enumerate().skip(1) {
        pose[index] = pose[bone.parent] * Isometry3::from_parts(bone.joint_offset.into(), rotations[index]);
    }
    pose
}

/// Each bone's rotation relative to its parent: the inverse of [`forward_kinematics`].
pub fn local_rotations(pose: &Pose) -> [Rotation; BONE_COUNT] {
    std::array::from_fn(|index| match index {
        TORSO => pose[TORSO].rotation,
        _ => pose[BONES[index].parent].rotation.inverse() * pose[index].rotation,
    })
}
