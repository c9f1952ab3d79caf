//! Draws the view model: the arms, the hook's launcher, the held prop and the rail-shard.

use nalgebra::{Isometry3, Matrix4, Point3};
use systemflare_core::Vec3;
use systemflare_core::math::look_rotation;
use systemflare_scene::{Color, Instance, Layer};
use systemflare_sim::Player;

use super::arm_pose::{ArmPose, swing_charge};
use super::{ViewModel, flames};
use crate::bones::Side;
use crate::math::{from_euler, isometry};
use crate::models::{FINGER_BONE, MUZZLE, Model};
use crate::palette::SignalColor;
use crate::props::appearance::{PropAppearance, diagonal, holder};
use crate::rope::RopeAnimations;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;

/// The arms are scaled toward the camera by this, to fit inside the player's capsule and never clip into a wall.
const SCALE: f64 = 0.3;
/// The tangent of half the 68 degree field of view that the arms were posed for.
const REFERENCE_TAN_HALF_FOV: f64 = 0.6745;
/// Where the rail-shard hovers, in view model space.
const RAIL_POSITION: Vec3 = Vec3::new(0.33, -0.17, -0.72);
/// The offset from the wrist to the centre of a held prop.
const OVER_PALM: Point3<f64> = Point3::new(0.0, -0.095, -0.075);
/// Each knuckle, starting beside the thumb: its offset across and along the hand, and the finger's scale.
const KNUCKLES: [[f64; 3]; 4] = [[-0.029, 0.086, 0.98], [-0.01, 0.09, 1.06], [0.009, 0.087, 0.98], [0.027, 0.08, 0.8]];

/// The camera-relative space that the arms are posed in. Its depth is scaled to cancel the field of view, so the
/// arms cover the same pixels at any setting.
pub(super) struct ViewModelSpace {
    to_world: Matrix4<f64>,
    /// The rim light on everything in it, which shows spawn protection and lethal speed.
    rim: Color,
    /// The forearm, the palm and a finger.
    arm_models: [Model; 3],
}

impl ViewModelSpace {
    fn new(builder: &SceneBuilder, player: &Player, is_lethal: bool) -> Self {
        let scale = Vec3::new(1.0, 1.0, REFERENCE_TAN_HALF_FOV / builder.tan_half_fov) * SCALE;
        let rim = if player.is_protected() {
            builder.color(SignalColor::Go, 1.2)
        } else if is_lethal {
            builder.color(SignalColor::Throw, 0.45)
        } else {
            Color::zeros()
        };
        let arm_models = if is_lethal {
            [Model::GlowingForearm, Model::GlowingPalm, Model::GlowingFinger]
        } else {
            [Model::Forearm, Model::Palm, Model::Finger]
        };
        Self { to_world: builder.camera.to_homogeneous().prepend_nonuniform_scaling(&scale), rim, arm_models }
    }

    pub(super) fn line(&self, builder: &mut SceneBuilder, ends: [Vec3; 2], radii: [f64; 2], style: StrokeStyle) {
        builder.line(ends.map(|end| self.to_world_point(end)), radii.map(|radius| radius * SCALE), style);
    }

    fn to_world_point(&self, local: Vec3) -> Vec3 {
        self.to_world.transform_point(&local.into()).coords
    }

    fn instance(&self, model: Model, transform: &Isometry3<f64>, scale: f64, glow: f64) -> Instance {
        let mut instance = model.instance(Layer::Shadowless, transform);
        instance.transform = (self.to_world * transform.to_homogeneous().prepend_scaling(scale)).cast();
        instance.glow = glow as f32;
        instance.rim = self.rim;
        instance
    }
}

impl ViewModel {
    /// Returns the muzzle's position, where the rope starts. A stunned or dead player has no arms, so none.
    /// `motion` is the comfort setting for the hands, from 0 to 1.
    pub(crate) fn draw(&self, builder: &mut SceneBuilder, ropes: &RopeAnimations, motion: f64) -> Option<Vec3> {
        let player = builder.world.player(self.player);
        if !player.is_standing() {
            return None;
        }
        let space = ViewModelSpace::new(builder, player, self.lethal.is_lethal());

        let glows = self.arms.map(|arm| arm.glow());
        let [(forearm, _), (_, palm)] = Side::BOTH.map(|side| {
            let pose = self.arms[side as usize].pose(builder.alpha, motion);
            let (forearm, hand) = draw_arm(builder, &space, side, pose, glows[side as usize]);
            flames::draw(builder, &space, &forearm, self.flames * motion);
            (forearm, hand)
        });
        let is_hook_out = ropes.is_out(self.player);
        let launcher_glow = glows[0] * if is_hook_out { 1.8 } else { 1.0 };
        builder.add_instance(space.instance(Model::HookLauncher, &forearm, 1.0, launcher_glow));
        if !is_hook_out {
            builder.add_instance(space.instance(Model::Claw, &forearm, 1.0, glows[0]));
        }

        draw_held_prop(builder, &space, player, &palm);
        if let Some(charge) = player.rail().charge(builder.tuning()) {
            draw_charging_shard(builder, &space, charge, player.rail().is_loaded());
        }
        Some(space.to_world_point((forearm * Point3::from(MUZZLE)).coords))
    }
}

/// Returns the transforms of the forearm and the hand.
fn draw_arm(
    builder: &mut SceneBuilder,
    space: &ViewModelSpace,
    side: Side,
    pose: ArmPose,
    glow: f64,
) -> (Isometry3<f64>, Isometry3<f64>) {
    let (ArmPose { wrist, angles, bend, grip }, sign) = (pose, side.sign());
    let forearm =
        isometry(Vec3::new(wrist.x * sign, wrist.y, wrist.z), from_euler(angles.x, angles.y * sign, -angles.z * sign));
    let hand = forearm * isometry(Vec3::zeros(), from_euler(bend, 0.0, 0.0));
    let [forearm_model, palm_model, finger_model] = space.arm_models;
    builder.add_instance(space.instance(forearm_model, &forearm, 1.0, glow));
    builder.add_instance(space.instance(palm_model, &hand, 1.0, glow));

    let mut draw_finger = |mut joint: Isometry3<f64>, size: f64, curls: &[f64]| {
        for (curl, taper) in curls.iter().zip([1.0, 0.84, 0.7]) {
            joint *= from_euler(-curl, 0.0, 0.0);
            builder.add_instance(space.instance(finger_model, &joint, size * taper, glow));
            joint *= Isometry3::translation(0.0, 0.0, -FINGER_BONE * size * taper);
        }
    };
    for [across, along, size] in KNUCKLES {
        // The little finger closes first.
        let curl = (grip * (1.0 + across * 7.0 * (1.0 - grip))).min(1.0);
        let splay = from_euler(0.0, -across * 9.0 * (1.0 - grip) * sign, 0.0);
        draw_finger(
            hand * isometry(Vec3::new(across * sign, 0.0, -along), splay),
            size,
            &[1.25 * curl, 1.6 * curl, curl],
        );
    }
    let thumb =
        isometry(Vec3::new(-0.026 * sign, -0.008, -0.022), from_euler(-0.25, (0.95 - 0.45 * grip) * sign, 1.1 * sign));
    draw_finger(hand * thumb, 1.2, &[0.0, 0.25 + 0.7 * grip]);
    (forearm, hand)
}

fn draw_held_prop(builder: &mut SceneBuilder, space: &ViewModelSpace, player: &Player, palm: &Isometry3<f64>) {
    let held = player.held_prop().and_then(|id| builder.world.actors().prop(id));
    let Some(prop) = held.filter(|prop| holder(prop).is_some()) else { return };
    let appearance = PropAppearance::of(prop);
    let (rotation, size) = appearance.held_pose.rotation_and_size(builder.time());
    let transform = isometry((palm * OVER_PALM).coords, rotation);
    let glow = 1.0 + 2.0 * swing_charge(player, builder.tuning());
    builder.add_instance(space.instance(appearance.model, &transform, size / diagonal(prop, builder.world), glow));
}

/// The shard grows as it charges, and splinters close in on it until it is full.
fn draw_charging_shard(builder: &mut SceneBuilder, space: &ViewModelSpace, charge: f64, is_loaded: bool) {
    let (time, is_full) = (builder.time(), charge == 1.0 && is_loaded);
    let ahead = (Vec3::new(0.0, 0.0, -1.3) - RAIL_POSITION).normalize();
    let transform = isometry(RAIL_POSITION, look_rotation(ahead) * from_euler(0.0, 0.0, time * 7.0));
    let mut shard =
        space.instance(Model::Shard, &transform, 0.12 + 0.11 * charge, if is_full { 2.2 } else { 0.5 + charge });
    shard.opacity = if is_loaded { 1.0 } else { 0.5 };
    builder.add_instance(shard);

    let style = StrokeStyle::solid(SignalColor::Throw, if is_full { 3.5 } else { 1.6 });
    for spoke in spokes(ahead, 3, time * -4.0) {
        let out = spoke * (0.07 - 0.032 * charge);
        let ends = [RAIL_POSITION + out - ahead * 0.07, RAIL_POSITION + out * 0.75 + ahead * 0.03];
        space.line(builder, ends, [0.003, 0.0], style);
    }
    if is_full {
        let tip = space.to_world_point(RAIL_POSITION + ahead * 0.14);
        builder.star(tip, 0.022 * SCALE, StrokeStyle::solid(SignalColor::White, 3.0));
    }
}
