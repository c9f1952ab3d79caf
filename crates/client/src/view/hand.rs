//! The player's own left arm, with the hook's launcher on it.

use nalgebra::{Isometry3, Point3};
use systemflare_core::math::Rotation;
use systemflare_core::{DT, Tuning, Vec3, damp, damp_toward};
use systemflare_scene::{Layer, Scene};
use systemflare_sim::{Event, Player, PlayerState};

use super::models::{MUZZLE, Model};
use super::pose;

/// Where the wrist rests and where it goes on a rope, from the eye. The arm is modelled small and held close, inside
/// the capsule, so that it can never pass through a wall.
const RESTING: Vec3 = Vec3::new(-0.15, -0.122, -0.225);
const RAISED: Vec3 = Vec3::new(-0.128, -0.095, -0.235);

#[derive(Debug, Clone, Copy, Default)]
struct Posture {
    /// From 0 at rest to 1 on a rope.
    raised: f64,
    sway: Vec3,
}

#[derive(Debug, Default)]
pub(super) struct Hand {
    /// On the tick before last, and on the last.
    postures: [Posture; 2],
    jolt: Vec3,
    stride: f64,
}

impl Hand {
    pub(super) fn observe(&mut self, player: &Player, events: &[Event], tuning: &Tuning) {
        for event in events {
            self.jolt += match *event {
                Event::Hook { .. } | Event::HookMiss { .. } => Vec3::new(0.0, 0.012, 0.045),
                Event::Dash { .. } => Vec3::new(-0.012, -0.012, 0.035),
                Event::Jump { .. } => Vec3::new(0.0, -0.014, 0.0),
                Event::Land { speed, .. } => Vec3::new(0.0, -0.01 - 0.05 * speed / tuning.terminal, 0.0),
                _ => Vec3::zeros(),
            };
        }
        self.jolt = damp(self.jolt, 11.0, DT);

        let on_foot =
            if player.state() == PlayerState::Ground { (player.speed() / tuning.speeds().base).sqrt() } else { 0.0 };
        self.stride += on_foot * 10.7 * DT;
        let run = Vec3::new(self.stride.sin() * 0.003, (self.stride * 2.0).sin() * 0.002, 0.0) * on_foot.min(1.2);
        let drag = player.aim().rotation().inverse() * player.velocity() / tuning.terminal * -0.012;

        let last = self.postures[1];
        let next = Posture {
            raised: damp_toward(last.raised, f64::from(player.body().anchor().is_some()), 16.0, DT),
            sway: damp_toward(last.sway, self.jolt + run + drag, 28.0, DT),
        };
        self.postures = [last, next];
    }

    /// Draws the arm, and returns where the rope leaves it.
    pub(super) fn draw(&self, scene: &mut Scene, eye: &Isometry3<f64>, blend: f64, hook_is_out: bool) -> Vec3 {
        let [from, to] = self.postures;
        let raised = from.raised + (to.raised - from.raised) * blend;
        let wrist = RESTING.lerp(&RAISED, raised) + from.sway.lerp(&to.sway, blend);
        let arm = eye * pose(wrist, Rotation::from_euler_angles(0.2 + 0.1 * raised, -0.2, -0.38));
        let mut gauntlet = Model::Gauntlet.at(Layer::Shadowless, &arm);
        gauntlet.glow += raised as f32 * 0.6;
        scene.instances.push(gauntlet);
        if !hook_is_out {
            scene.instances.push(Model::Claw.at(Layer::Shadowless, &arm));
        }
        (arm * Point3::from(MUZZLE)).coords
    }
}
