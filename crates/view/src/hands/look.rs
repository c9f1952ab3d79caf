//! Draws the arms and what they hold.

use nalgebra::{Isometry3, Matrix4, Point3};
use systemflare_core::Vec3;
use systemflare_core::math::pointing;
use systemflare_scene::{Color, Instance, Layer};

use super::Hands;
use super::posture::Posture;
use crate::figure::Side;
use crate::marks::spokes;
use crate::models::{FINGER_BONE, MUZZLE, Model};
use crate::palette::Ink;
use crate::rope::Ropes;
use crate::sketch::{Pen, Sketch};
use crate::{pose, props, turned};

/// The arms are drawn this much smaller and closer than life, inside the capsule, so they never pass through a wall.
const SHRINK: f64 = 0.3;
/// Half the picture's height one unit ahead, at the 68 degrees that they were posed for.
const POSED_FOR: f64 = 0.6745;
/// Where the rail-shard hovers, from the eye.
const RAIL: Vec3 = Vec3::new(0.33, -0.17, -0.72);
/// From the wrist to the middle of a prop that floats over the palm.
const OVER_PALM: Point3<f64> = Point3::new(0.0, -0.095, -0.075);
/// Each knuckle, from the thumb's side: how far across and along the hand it is, and the finger's size.
const KNUCKLES: [[f64; 3]; 4] = [[-0.029, 0.086, 0.98], [-0.01, 0.09, 1.06], [0.009, 0.087, 0.98], [0.027, 0.08, 0.8]];

/// The space in which the arms are posed. It is squeezed in depth by as much as the view is wider than they were
/// posed for, which leaves their picture the same at any field of view.
struct Stage {
    to_world: Matrix4<f64>,
    rim: Color,
}

impl Stage {
    fn point(&self, local: Vec3) -> Vec3 {
        self.to_world.transform_point(&local.into()).coords
    }

    fn instance(&self, model: Model, place: &Isometry3<f64>, scale: f64, glow: f64) -> Instance {
        let mut instance = model.at(Layer::Shadowless, place);
        instance.transform = (self.to_world * place.to_homogeneous().prepend_scaling(scale)).cast();
        (instance.glow, instance.rim) = (glow as f32, self.rim);
        instance
    }
}

impl Hands {
    /// Returns where the rope leaves the launcher, unless the player is down and has no arms in view.
    pub(crate) fn draw(&self, sketch: &mut Sketch, ropes: &Ropes) -> Option<Vec3> {
        let player = Some(sketch.world.player(self.player)).filter(|player| player.is_standing())?;
        let tuning = sketch.world.level().tuning();
        let squeeze = Vec3::new(1.0, 1.0, POSED_FOR / sketch.half_height) * SHRINK;
        let rim = match () {
            () if player.is_protected() => sketch.color(Ink::Go, 1.2),
            () if player.speed() >= tuning.speeds().high => sketch.color(Ink::Throw, 0.45),
            () => Color::zeros(),
        };
        let stage = Stage { to_world: sketch.eye.to_homogeneous().prepend_nonuniform_scaling(&squeeze), rim };

        // An arm's lights go out while it refuses.
        let lights = self.arms.map(|arm| 1.0 - arm.refusal.sqrt());
        let [(forearm, _), (_, palm)] = Side::BOTH.map(|side| {
            draw_arm(sketch, &stage, side, self.arms[side as usize].posture(sketch.blend), lights[side as usize])
        });
        let is_out = ropes.is_out(self.player);
        sketch.add(stage.instance(Model::Launcher, &forearm, 1.0, lights[0] * if is_out { 1.8 } else { 1.0 }));
        if !is_out {
            sketch.add(stage.instance(Model::Claw, &forearm, 1.0, lights[0]));
        }

        let held = player.holding().and_then(|id| sketch.world.actors().prop(id));
        if let Some(prop) = held.filter(|prop| props::holder(prop).is_some()) {
            let (model, time) = (props::model(prop), sketch.time());
            let wound = player.swing().speed(tuning) / tuning.scale(tuning.tiers.whip_cap);
            let (turn, size) = match model {
                Model::Crate => (turned(0.35, time * 0.5 + 0.3, 0.15), 0.15),
                _ => (turned(0.55, 0.1, time * 0.8), 0.24),
            };
            let (place, scale) = (pose((palm * OVER_PALM).coords, turn), size / props::diagonal(prop, sketch.world));
            sketch.add(stage.instance(model, &place, scale, 1.0 + 2.0 * wound));
        }
        if let Some(charge) = player.rail().charge(tuning) {
            draw_rail(sketch, &stage, charge, player.rail().is_loaded());
        }
        Some(stage.point((forearm * Point3::from(MUZZLE)).coords))
    }
}

/// Returns the places of the forearm and the hand.
fn draw_arm(
    sketch: &mut Sketch,
    stage: &Stage,
    side: Side,
    posture: Posture,
    glow: f64,
) -> (Isometry3<f64>, Isometry3<f64>) {
    let (Posture { wrist, turn, bend, grip }, sign) = (posture, side.sign());
    let forearm = pose(Vec3::new(wrist.x * sign, wrist.y, wrist.z), turned(turn.x, turn.y * sign, -turn.z * sign));
    let hand = forearm * pose(Vec3::zeros(), turned(bend, 0.0, 0.0));
    sketch.add(stage.instance(Model::Forearm, &forearm, 1.0, glow));
    sketch.add(stage.instance(Model::Palm, &hand, 1.0, glow));

    let mut finger = |mut joint: Isometry3<f64>, size: f64, curls: &[f64]| {
        for (curl, taper) in curls.iter().zip([1.0, 0.84, 0.7]) {
            joint *= turned(-curl, 0.0, 0.0);
            sketch.add(stage.instance(Model::Finger, &joint, size * taper, glow));
            joint *= Isometry3::translation(0.0, 0.0, -FINGER_BONE * size * taper);
        }
    };
    for [across, along, size] in KNUCKLES {
        // The little finger closes first, as a real one does.
        let curl = (grip * (1.0 + across * 7.0 * (1.0 - grip))).min(1.0);
        let splay = turned(0.0, -across * 9.0 * (1.0 - grip) * sign, 0.0);
        finger(hand * pose(Vec3::new(across * sign, 0.0, -along), splay), size, &[1.25 * curl, 1.6 * curl, curl]);
    }
    let thumb = pose(Vec3::new(-0.026 * sign, -0.008, -0.022), turned(-0.25, (0.95 - 0.45 * grip) * sign, 1.1 * sign));
    finger(hand * thumb, 1.2, &[0.0, 0.25 + 0.7 * grip]);
    (forearm, hand)
}

/// The shard grows as it charges, and splinters close in on it until it is full.
fn draw_rail(sketch: &mut Sketch, stage: &Stage, charge: f64, is_loaded: bool) {
    let (time, is_full) = (sketch.time(), charge == 1.0 && is_loaded);
    let ahead = (Vec3::new(0.0, 0.0, -1.3) - RAIL).normalize();
    let place = pose(RAIL, pointing(ahead) * turned(0.0, 0.0, time * 7.0));
    let mut shard =
        stage.instance(Model::Shard, &place, 0.12 + 0.11 * charge, if is_full { 2.2 } else { 0.5 + charge });
    shard.opacity = if is_loaded { 1.0 } else { 0.5 };
    sketch.add(shard);

    let pen = Pen::solid(Ink::Throw, if is_full { 3.5 } else { 1.6 });
    for spoke in spokes(ahead, 3, time * -4.0) {
        let out = spoke * (0.07 - 0.032 * charge);
        let ends = [RAIL + out - ahead * 0.07, RAIL + out * 0.75 + ahead * 0.03].map(|end| stage.point(end));
        sketch.line(ends, [0.003 * SHRINK, 0.0], pen);
    }
    if is_full {
        sketch.star(stage.point(RAIL + ahead * 0.14), 0.022 * SHRINK, Pen::solid(Ink::White, 3.0));
    }
}
