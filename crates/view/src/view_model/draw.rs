//! Draws the arms and what they hold.

use nalgebra::{Isometry3, Matrix4, Point3};
use systemflare_core::Vec3;
use systemflare_core::math::look_rotation;
use systemflare_scene::{Color, Instance, Layer};

use super::ViewModel;
use super::arm_pose::ArmPose;
use crate::character::Side;
use crate::models::{FINGER_BONE, MUZZLE, Model};
use crate::palette::SignalColor;
use crate::rope::RopeAnimations;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;
use crate::{from_euler, isometry, props};

/// The arms are drawn this much smaller and closer than life, inside the capsule, so they never pass through a wall.
const SCALE: f64 = 0.3;
/// Half the picture's height one unit ahead, at the 68 degrees that they were posed for.
const REFERENCE_HALF_HEIGHT: f64 = 0.6745;
/// Where the rail-shard hovers, from the eye.
const RAIL_POSITION: Vec3 = Vec3::new(0.33, -0.17, -0.72);
/// From the wrist to the middle of a prop that floats over the palm.
const OVER_PALM: Point3<f64> = Point3::new(0.0, -0.095, -0.075);
/// Each knuckle, from the thumb's side: how far across and along the hand it is, and the finger's size.
const KNUCKLES: [[f64; 3]; 4] = [[-0.029, 0.086, 0.98], [-0.01, 0.09, 1.06], [0.009, 0.087, 0.98], [0.027, 0.08, 0.8]];

/// The space in which the arms are posed. It is squeezed in depth by as much as the view is wider than they were
/// posed for, which leaves their picture the same at any field of view.
struct ViewModelSpace {
    to_world: Matrix4<f64>,
    rim: Color,
}

impl ViewModelSpace {
    fn to_world_point(&self, local: Vec3) -> Vec3 {
        self.to_world.transform_point(&local.into()).coords
    }

    fn instance(&self, model: Model, place: &Isometry3<f64>, scale: f64, glow: f64) -> Instance {
        let mut instance = model.instance(Layer::Shadowless, place);
        instance.transform = (self.to_world * place.to_homogeneous().prepend_scaling(scale)).cast();
        (instance.glow, instance.rim) = (glow as f32, self.rim);
        instance
    }
}

impl ViewModel {
    /// Returns where the rope leaves the launcher, unless the player is down and has no arms in view.
    pub(crate) fn draw(&self, sketch: &mut SceneBuilder, ropes: &RopeAnimations) -> Option<Vec3> {
        let player = Some(sketch.world.player(self.player)).filter(|player| player.is_standing())?;
        let tuning = sketch.world.level().tuning();
        let squeeze = Vec3::new(1.0, 1.0, REFERENCE_HALF_HEIGHT / sketch.half_height) * SCALE;
        let rim = match () {
            () if player.is_protected() => sketch.color(SignalColor::Go, 1.2),
            () if player.speed() >= tuning.speeds().high => sketch.color(SignalColor::Throw, 0.45),
            () => Color::zeros(),
        };
        let stage =
            ViewModelSpace { to_world: sketch.camera.to_homogeneous().prepend_nonuniform_scaling(&squeeze), rim };

        // An arm's lights go out while it refuses.
        let lights = self.arms.map(|arm| 1.0 - arm.refusal.sqrt());
        let [(forearm, _), (_, palm)] = Side::BOTH.map(|side| {
            draw_arm(sketch, &stage, side, self.arms[side as usize].pose(sketch.alpha), lights[side as usize])
        });
        let is_out = ropes.is_out(self.player);
        sketch.add_instance(stage.instance(Model::Launcher, &forearm, 1.0, lights[0] * if is_out { 1.8 } else { 1.0 }));
        if !is_out {
            sketch.add_instance(stage.instance(Model::Claw, &forearm, 1.0, lights[0]));
        }

        let held = player.held_prop().and_then(|id| sketch.world.actors().prop(id));
        if let Some(prop) = held.filter(|prop| props::holder(prop).is_some()) {
            let (model, time) = (props::model(prop), sketch.time());
            let wound = player.swing().speed(tuning) / tuning.scale(tuning.tiers.whip_cap);
            let (turn, size) = match model {
                Model::Crate => (from_euler(0.35, time * 0.5 + 0.3, 0.15), 0.15),
                _ => (from_euler(0.55, 0.1, time * 0.8), 0.24),
            };
            let (place, scale) =
                (isometry((palm * OVER_PALM).coords, turn), size / props::diagonal(prop, sketch.world));
            sketch.add_instance(stage.instance(model, &place, scale, 1.0 + 2.0 * wound));
        }
        if let Some(charge) = player.rail().charge(tuning) {
            draw_rail(sketch, &stage, charge, player.rail().is_loaded());
        }
        Some(stage.to_world_point((forearm * Point3::from(MUZZLE)).coords))
    }
}

/// Returns the places of the forearm and the hand.
fn draw_arm(
    sketch: &mut SceneBuilder,
    stage: &ViewModelSpace,
    side: Side,
    posture: ArmPose,
    glow: f64,
) -> (Isometry3<f64>, Isometry3<f64>) {
    let (ArmPose { wrist, angles: turn, bend, grip }, sign) = (posture, side.sign());
    let forearm =
        isometry(Vec3::new(wrist.x * sign, wrist.y, wrist.z), from_euler(turn.x, turn.y * sign, -turn.z * sign));
    let hand = forearm * isometry(Vec3::zeros(), from_euler(bend, 0.0, 0.0));
    sketch.add_instance(stage.instance(Model::Forearm, &forearm, 1.0, glow));
    sketch.add_instance(stage.instance(Model::Palm, &hand, 1.0, glow));

    let mut finger = |mut joint: Isometry3<f64>, size: f64, curls: &[f64]| {
        for (curl, taper) in curls.iter().zip([1.0, 0.84, 0.7]) {
            joint *= from_euler(-curl, 0.0, 0.0);
            sketch.add_instance(stage.instance(Model::Finger, &joint, size * taper, glow));
            joint *= Isometry3::translation(0.0, 0.0, -FINGER_BONE * size * taper);
        }
    };
    for [across, along, size] in KNUCKLES {
        // The little finger closes first, as a real one does.
        let curl = (grip * (1.0 + across * 7.0 * (1.0 - grip))).min(1.0);
        let splay = from_euler(0.0, -across * 9.0 * (1.0 - grip) * sign, 0.0);
        finger(hand * isometry(Vec3::new(across * sign, 0.0, -along), splay), size, &[1.25 * curl, 1.6 * curl, curl]);
    }
    let thumb =
        isometry(Vec3::new(-0.026 * sign, -0.008, -0.022), from_euler(-0.25, (0.95 - 0.45 * grip) * sign, 1.1 * sign));
    finger(hand * thumb, 1.2, &[0.0, 0.25 + 0.7 * grip]);
    (forearm, hand)
}

/// The shard grows as it charges, and splinters close in on it until it is full.
fn draw_rail(sketch: &mut SceneBuilder, stage: &ViewModelSpace, charge: f64, is_loaded: bool) {
    let (time, is_full) = (sketch.time(), charge == 1.0 && is_loaded);
    let ahead = (Vec3::new(0.0, 0.0, -1.3) - RAIL_POSITION).normalize();
    let place = isometry(RAIL_POSITION, look_rotation(ahead) * from_euler(0.0, 0.0, time * 7.0));
    let mut shard =
        stage.instance(Model::Shard, &place, 0.12 + 0.11 * charge, if is_full { 2.2 } else { 0.5 + charge });
    shard.opacity = if is_loaded { 1.0 } else { 0.5 };
    sketch.add_instance(shard);

    let pen = StrokeStyle::solid(SignalColor::Throw, if is_full { 3.5 } else { 1.6 });
    for spoke in spokes(ahead, 3, time * -4.0) {
        let out = spoke * (0.07 - 0.032 * charge);
        let ends = [RAIL_POSITION + out - ahead * 0.07, RAIL_POSITION + out * 0.75 + ahead * 0.03]
            .map(|end| stage.to_world_point(end));
        sketch.line(ends, [0.003 * SCALE, 0.0], pen);
    }
    if is_full {
        sketch.star(
            stage.to_world_point(RAIL_POSITION + ahead * 0.14),
            0.022 * SCALE,
            StrokeStyle::solid(SignalColor::White, 3.0),
        );
    }
}
