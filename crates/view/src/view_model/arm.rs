//! One arm's motion: damping toward a target pose, recoil, and the shake of a refused action.

use systemflare_core::{DT, Vec3, damp};

use super::arm_pose::ArmPose;

/// The damping rate of an arm toward its target pose, per second.
const RATE: f64 = 15.0;
const REFUSAL_TIME: f64 = 0.3;

#[derive(Debug, Clone, Copy)]
pub(super) struct Arm {
    /// The previous tick's and the current tick's.
    poses: [ArmPose; 2],
    /// The same without sway, bob or bracing. The comfort setting blends between the two when a frame is drawn.
    steady_poses: [ArmPose; 2],
    /// Decays from 1 to 0 after a refused action, while the arm shakes and dims.
    refusal: f64,
}

impl Arm {
    pub(super) fn new(pose: ArmPose, steady_pose: ArmPose) -> Self {
        Self { poses: [pose; 2], steady_poses: [steady_pose; 2], refusal: 0.0 }
    }

    pub(super) fn update(&mut self, target: ArmPose, steady_target: ArmPose) {
        for (poses, target) in [(&mut self.poses, target), (&mut self.steady_poses, steady_target)] {
            *poses = [poses[1], target.lerp(poses[1], damp(1.0, RATE, DT))];
        }
        self.refusal = (self.refusal - DT / REFUSAL_TIME).max(0.0);
    }

    /// Offsets both ticks' poses, so that interpolation does not delay the recoil.
    pub(super) fn recoil(&mut self, offset: Vec3) {
        for pose in self.poses.iter_mut().chain(&mut self.steady_poses) {
            pose.wrist += offset;
            pose.angles.x += offset.z * 1.5;
        }
    }

    /// Moves `fraction` of the way to `target` at once.
    pub(super) fn snap_toward(&mut self, target: ArmPose, fraction: f64) {
        for poses in [&mut self.poses, &mut self.steady_poses] {
            *poses = [poses[1].lerp(target, fraction); 2];
        }
    }

    pub(super) fn refuse(&mut self) {
        self.refusal = 1.0;
    }

    /// An arm's lights go out when its action is refused.
    pub(super) fn glow(&self) -> f64 {
        1.0 - self.refusal.sqrt()
    }

    /// `motion` is the comfort setting that scales sway, bob and bracing, from 0 to 1.
    pub(super) fn pose(&self, alpha: f64, motion: f64) -> ArmPose {
        let [steady, full] = [self.steady_poses, self.poses].map(|[from, to]| from.lerp(to, alpha));
        let mut pose = steady.lerp(full, motion);
        let shake = ((1.0 - self.refusal) * 16.0).cos() * self.refusal;
        pose.angles.z += 0.3 * shake;
        pose.wrist.x += 0.008 * shake;
        pose
    }
}
