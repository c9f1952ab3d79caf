//! The player's own arms: the hook's launcher on the left, and debris or the rail-shard in the right.

use nalgebra::{Isometry3, Point3};
use systemflare_core::math::Rotation;
use systemflare_core::{DT, Tuning, Vec3, damp, damp_toward};
use systemflare_scene::{Layer, Scene};
use systemflare_sim::{Event, Player, PlayerState, PropState, World};

use super::models::{MUZZLE, Model};
use super::{pose, props};

/// Where the wrist rests and where it goes on a rope, from the eye. The arm is modelled small and held close, inside
/// the capsule, so that it can never pass through a wall.
const RESTING: Vec3 = Vec3::new(-0.15, -0.122, -0.225);
const RAISED: Vec3 = Vec3::new(-0.128, -0.095, -0.235);

const RIGHT_HIDDEN: Vec3 = Vec3::new(0.19, -0.27, -0.16);

#[derive(Debug, Clone, Copy, Default)]
struct Posture {
    /// From 0 at rest to 1 on a rope.
    raised: f64,
    sway: Vec3,
    /// Where the right wrist is, from its place out of sight.
    right: Vec3,
}

#[derive(Debug, Default)]
pub(super) struct Hands {
    /// On the tick before last, and on the last.
    postures: [Posture; 2],
    jolt: Vec3,
    stride: f64,
}

impl Hands {
    pub(super) fn observe(&mut self, player: &Player, events: &[Event], tuning: &Tuning) {
        for event in events {
            self.jolt += match *event {
                Event::Hook { .. } | Event::HookMiss { .. } => Vec3::new(0.0, 0.012, 0.045),
                Event::Dash { .. } => Vec3::new(-0.012, -0.012, 0.035),
                Event::Jump { .. } => Vec3::new(0.0, -0.014, 0.0),
                Event::Land { speed, .. } => Vec3::new(0.0, -0.01 - 0.05 * speed / tuning.terminal, 0.0),
                _ => Vec3::zeros(),
            };
            if matches!(event, Event::Throw { .. } | Event::Hurl { .. }) {
                self.postures[1].right = Vec3::new(0.08, -0.07, -0.3) - RIGHT_HIDDEN;
            }
        }
        self.jolt = damp(self.jolt, 11.0, DT);

        let on_foot =
            if player.state() == PlayerState::Ground { (player.speed() / tuning.speeds().base).sqrt() } else { 0.0 };
        self.stride += on_foot * 10.7 * DT;
        let run = Vec3::new(self.stride.sin() * 0.003, (self.stride * 2.0).sin() * 0.002, 0.0) * on_foot.min(1.2);
        let drag = player.aim().rotation().inverse() * player.velocity() / tuning.terminal * -0.012;

        let last = self.postures[1];
        let next = Posture {
            raised: damp_toward(last.raised, f64::from(player.tether().is_some()), 16.0, DT),
            right: damp_toward(last.right, right_wrist(player, tuning) - RIGHT_HIDDEN, 18.0, DT),
            sway: damp_toward(last.sway, self.jolt + run + drag, 28.0, DT),
        };
        self.postures = [last, next];
    }

    /// Draws both arms, and returns where the rope leaves the left.
    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        eye: &Isometry3<f64>,
        player: &Player,
        world: &World,
        blend: f64,
        hook_is_out: bool,
    ) -> Vec3 {
        let [from, to] = self.postures;
        let right = RIGHT_HIDDEN + from.right.lerp(&to.right, blend) + from.sway.lerp(&to.sway, blend) * 0.6;
        draw_right(scene, eye, right, player, world);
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

fn right_wrist(player: &Player, tuning: &Tuning) -> Vec3 {
    if player.catch_window().is_open() {
        Vec3::new(0.08, -0.06, -0.26)
    } else if player.rail().charge(tuning).is_some() {
        Vec3::new(0.125, -0.115, -0.23)
    } else if player.holding().is_none() {
        RIGHT_HIDDEN
    } else if player.is_winding_up() {
        Vec3::new(0.2, -0.07, -0.2)
    } else {
        Vec3::new(0.16, -0.14, -0.23)
    }
}

fn draw_right(scene: &mut Scene, eye: &Isometry3<f64>, wrist: Vec3, player: &Player, world: &World) {
    scene
        .instances
        .push(Model::Glove.at(Layer::Shadowless, &(eye * pose(wrist, Rotation::from_euler_angles(0.3, 0.2, 0.5)))));
    let (time, held) = (f64::from(scene.time), player.holding().and_then(|id| world.actors().prop(id)));
    if let Some(charge) = player.rail().charge(world.level().tuning()) {
        let spin = Rotation::from_euler_angles(0.1, 0.14, 0.0) * Rotation::from_euler_angles(0.0, 0.0, time * 9.0);
        let mut shard =
            Model::Shard.at(Layer::Shadowless, &(eye * pose(wrist + Vec3::new(-0.035, 0.045, -0.08), spin)));
        shard.transform = shard.transform.prepend_scaling(0.05 + 0.08 * charge as f32);
        shard.glow = if charge == 1.0 && player.rail().is_loaded() { 2.2 } else { 0.4 + charge as f32 * 0.6 };
        scene.instances.push(shard);
    } else if let Some(prop) =
        held.filter(|prop| matches!(prop.state, PropState::Held { lag, .. } if lag == Vec3::zeros()))
    {
        let place =
            eye * pose(wrist + Vec3::new(-0.012, 0.045, -0.05), Rotation::from_euler_angles(0.35, 0.45, time * 0.5));
        scene.instances.push(props::instance(
            prop,
            &place,
            props::fit_to_hand(prop, world) * 0.17,
            Layer::Shadowless,
            world,
        ));
    }
}
