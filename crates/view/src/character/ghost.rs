//! A ghost: a figure drawn in light, which nobody could take for an enemy.

use nalgebra::Point3;
use systemflare_core::math::{UP, horizontal, inverse_lerp};
use systemflare_core::{Aim, Vec3};
use systemflare_course::{Ghost, GhostFrame, GhostPosture};
use systemflare_physics::skeleton::{BONES, HIP_HEIGHT, Pose, forward_kinematics};

use super::key_pose::{KeyPose, hip_height};
use super::{Side, key_poses};
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// Seconds over which it changes stance and its velocity is taken.
const SMOOTHING_TIME: f64 = 0.1;
/// Its wake: how many strokes, and the seconds in each.
const WAKE: (u32, f64) = (16, 0.04);
/// Radians of stride a second.
const CADENCE: f64 = 12.0;

impl SceneBuilder<'_> {
    pub(crate) fn ghost(&mut self, ghost: &Ghost, seconds: f64, ink: SignalColor) {
        let Some(now) = ghost.sample(seconds) else { return };
        let before = ghost.sample(seconds - SMOOTHING_TIME).unwrap_or(now);
        let pace = horizontal(now.position - before.position).norm()
            / SMOOTHING_TIME
            / self.world.level().tuning().speeds().base;
        let stance = stance(&now, seconds, pace).lerp(stance(&before, seconds, pace), 0.4);
        let turns = stance.bone_rotations(Aim::new(now.yaw, 0.0).rotation(), 0.0, 0.0);
        let hips = if now.posture == GhostPosture::Airborne { HIP_HEIGHT } else { hip_height(&turns) + stance.lift };
        let pose = forward_kinematics(now.position + UP * hips, &turns);

        // In a close race it would otherwise fill the picture.
        let shown = inverse_lerp(self.distance(now.position + UP), 1.5, 5.0);
        self.wake(ghost, seconds, ink);
        self.hologram(&pose, shown, ink);
        if let Some(end) = now.rope {
            let hand = end_of(&pose, Side::Left.upper_arm() + 1);
            let radii = [hand, end].map(|at| self.pixel_size_at(at).max(0.015));
            self.line([hand, end], radii, StrokeStyle::solid(SignalColor::White, 1.2).faded(0.7 * shown));
        }
        if let Some(prop) = now.prop {
            let (dot, shown) = (self.pixel_size_at(prop), inverse_lerp(self.distance(prop), 1.5, 5.0));
            self.ring(
                prop,
                self.forward,
                (dot * 5.0).max(0.45),
                dot * 1.6,
                StrokeStyle::solid(SignalColor::White, 1.6).faded(shown),
            );
        }
    }

    fn hologram(&mut self, pose: &Pose, shown: f64, ink: SignalColor) {
        let dot = self.pixel_size_at(pose[0].translation.vector);
        let layers = [
            (StrokeStyle::solid(SignalColor::Dark, 1.0).faded(0.55), 1.0, 2.2),
            (StrokeStyle::solid(ink, 1.5).faded(0.85), 0.9, 0.9),
            (StrokeStyle::solid(SignalColor::White, 1.5).faded(0.8), 0.35, 0.2),
        ];
        for (pen, girth, outline) in layers {
            for (index, bone) in BONES.iter().enumerate() {
                let (joint, end) = (pose[index].translation.vector, end_of(pose, index));
                // The torso widens to the shoulders, the head is a ball, and limbs taper.
                let (ends, widths) = match index {
                    0 => ([joint, joint.lerp(&end, 0.72)], [0.7, 1.1]),
                    1 => ([joint.lerp(&end, 0.6); 2], [0.95; 2]),
                    _ => ([joint, end], [1.0, 0.65]),
                };
                self.line(ends, widths.map(|width| bone.radius * width * girth + dot * outline), pen.faded(shown));
            }
        }
    }

    fn wake(&mut self, ghost: &Ghost, seconds: f64, ink: SignalColor) {
        let place = |step: u32| ghost.sample(seconds - f64::from(step) * WAKE.1).map(|then| then.position + UP * 0.5);
        for step in 0..WAKE.0 {
            let (Some(from), Some(to)) = (place(step), place(step + 1)) else { return };
            let left = (1.0 - f64::from(step) / f64::from(WAKE.0)) * inverse_lerp(self.distance(to), 2.0, 6.0);
            let radii = [from, to].map(|at| (self.pixel_size_at(at) * 1.5).max(0.05) * left);
            self.line([from, to], radii, StrokeStyle::solid(ink, 1.8).faded(0.7 * left));
        }
    }
}

fn stance(glimpse: &GhostFrame, seconds: f64, pace: f64) -> KeyPose {
    let stance = match glimpse.posture {
        GhostPosture::Low => key_poses::SLIDE,
        GhostPosture::Airborne if glimpse.rope.is_some() => key_poses::SWING,
        GhostPosture::Airborne => key_poses::LEAP,
        _ => key_poses::on_foot(seconds * CADENCE, pace, 0.0),
    };
    if glimpse.prop.is_some() { key_poses::carry(stance) } else { stance }
}

fn end_of(pose: &Pose, bone: usize) -> Vec3 {
    (pose[bone] * Point3::new(0.0, BONES[bone].length, 0.0)).coords
}
