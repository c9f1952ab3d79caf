//! A ghost: a figure drawn in light, which nobody could take for an enemy.

use nalgebra::Point3;
use systemflare_core::math::{UP, horizontal, progress};
use systemflare_core::{Aim, Vec3};
use systemflare_course::{Ghost, Glimpse, Posture};
use systemflare_physics::skeleton::{BONES, HIP_HEIGHT, Pose, posed};

use super::stance::{Stance, leg_reach};
use super::{Side, stances};
use crate::palette::Ink;
use crate::sketch::{Pen, Sketch};

/// Seconds over which it changes stance and its velocity is taken.
const LAG: f64 = 0.1;
/// Its wake: how many strokes, and the seconds in each.
const WAKE: (u32, f64) = (16, 0.04);
/// Radians of stride a second.
const CADENCE: f64 = 12.0;

impl Sketch<'_> {
    pub(crate) fn ghost(&mut self, ghost: &Ghost, seconds: f64, ink: Ink) {
        let Some(now) = ghost.at(seconds) else { return };
        let before = ghost.at(seconds - LAG).unwrap_or(now);
        let pace = horizontal(now.position - before.position).norm() / LAG / self.world.level().tuning().speeds().base;
        let stance = stance(&now, seconds, pace).toward(stance(&before, seconds, pace), 0.4);
        let turns = stance.turns(Aim::new(now.yaw, 0.0).rotation(), 0.0, 0.0);
        let hips = if now.posture == Posture::Airborne { HIP_HEIGHT } else { leg_reach(&turns) + stance.lift };
        let pose = posed(now.position + UP * hips, &turns);

        // In a close race it would otherwise fill the picture.
        let shown = progress(self.distance(now.position + UP), 1.5, 5.0);
        self.wake(ghost, seconds, ink);
        self.hologram(&pose, shown, ink);
        if let Some(end) = now.rope {
            let hand = end_of(&pose, Side::Left.arm() + 1);
            let radii = [hand, end].map(|at| self.dot_at(at).max(0.015));
            self.line([hand, end], radii, Pen::solid(Ink::White, 1.2).faded(0.7 * shown));
        }
        if let Some(prop) = now.prop {
            let (dot, shown) = (self.dot_at(prop), progress(self.distance(prop), 1.5, 5.0));
            self.ring(prop, self.look, (dot * 5.0).max(0.45), dot * 1.6, Pen::solid(Ink::White, 1.6).faded(shown));
        }
    }

    fn hologram(&mut self, pose: &Pose, shown: f64, ink: Ink) {
        let dot = self.dot_at(pose[0].translation.vector);
        let layers = [
            (Pen::solid(Ink::Dark, 1.0).faded(0.55), 1.0, 2.2),
            (Pen::solid(ink, 1.5).faded(0.85), 0.9, 0.9),
            (Pen::solid(Ink::White, 1.5).faded(0.8), 0.35, 0.2),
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

    fn wake(&mut self, ghost: &Ghost, seconds: f64, ink: Ink) {
        let place = |step: u32| ghost.at(seconds - f64::from(step) * WAKE.1).map(|then| then.position + UP * 0.5);
        for step in 0..WAKE.0 {
            let (Some(from), Some(to)) = (place(step), place(step + 1)) else { return };
            let left = (1.0 - f64::from(step) / f64::from(WAKE.0)) * progress(self.distance(to), 2.0, 6.0);
            let radii = [from, to].map(|at| (self.dot_at(at) * 1.5).max(0.05) * left);
            self.line([from, to], radii, Pen::solid(ink, 1.8).faded(0.7 * left));
        }
    }
}

fn stance(glimpse: &Glimpse, seconds: f64, pace: f64) -> Stance {
    let stance = match glimpse.posture {
        Posture::Low => stances::SLIDE,
        Posture::Airborne if glimpse.rope.is_some() => stances::SWING,
        Posture::Airborne => stances::LEAP,
        _ => stances::on_foot(seconds * CADENCE, pace, 0.0),
    };
    if glimpse.prop.is_some() { stances::carry(stance) } else { stance }
}

fn end_of(pose: &Pose, bone: usize) -> Vec3 {
    (pose[bone] * Point3::new(0.0, BONES[bone].length, 0.0)).coords
}
