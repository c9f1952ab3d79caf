//! Draws one posed body: its armour, its accents and the outline that lifts it off the background.

use nalgebra::Point3;
use systemflare_core::{BodyClass, Vec3};
use systemflare_physics::skeleton::{BONE_COUNT, Pose};
use systemflare_scene::{Color, Layer};
use systemflare_settings::Accent;
use systemflare_sim::{Player, World};

use crate::bones::{BodyPart, Side, TORSO};
use crate::models::{FrameShape, LIMB_OUTLINES, Model, OutlineCapsule};
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// How far behind the body its outline is, in AU at scale 1. It clears a limb's thickness, and little more, since a
/// wall behind the body would hide it.
const OUTLINE_DEPTH: f64 = 0.4;

/// What one viewer sees a player wear.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Appearance {
    pub(crate) body_class: BodyClass,
    pub(crate) accent: Accent,
    pub(crate) is_friend: bool,
}

impl Appearance {
    pub(crate) fn of(world: &World, player: &Player, is_friend: bool) -> Self {
        Self { body_class: player.body().body_class(), accent: Accent::worn_by(world, player.id()), is_friend }
    }
}

/// How the armour is lit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BodyLight {
    pub(crate) glow: f64,
    pub(crate) rim: Color,
    /// The accents' glow. It does not rise with distance as the armour's does, so the side's colour always dominates.
    pub(crate) accent_glow: f64,
    pub(crate) opacity: f64,
}

/// A body where it is drawn.
pub(crate) struct Body {
    appearance: Appearance,
    pose: Pose,
    scale: f64,
}

impl Body {
    /// Fits a skeleton's pose to the frame's width, and enlarges it by `scale` about `feet`.
    pub(crate) fn new(appearance: Appearance, mut pose: Pose, feet: Vec3, scale: f64) -> Self {
        let [arms, legs] = FrameShape::of(appearance.body_class).limb_offsets;
        let right = pose[TORSO].rotation * Vec3::x();
        for side in Side::BOTH {
            for (bone, offset) in
                [(side.upper_arm(), arms), (side.forearm(), arms), (side.thigh(), legs), (side.shin(), legs)]
            {
                pose[bone].translation.vector += right * offset * side.sign();
            }
        }
        for joint in &mut pose {
            joint.translation.vector = feet + (joint.translation.vector - feet) * scale;
        }
        Self { appearance, pose, scale }
    }

    /// Where a point in a bone's space is drawn.
    pub(crate) fn point(&self, bone: usize, local: Point3<f64>) -> Vec3 {
        (self.pose[bone] * (local * self.scale)).coords
    }

    pub(crate) fn draw(&self, builder: &mut SceneBuilder, light: BodyLight) {
        let Appearance { body_class, accent, is_friend } = self.appearance;
        let armour = if is_friend { Model::FriendArmour } else { Model::EnemyArmour };
        for (bone, joint) in self.pose.iter().enumerate() {
            let part = BodyPart::of_bone(bone);
            let mut instance = armour(body_class, part).scaled_instance(Layer::Moving, joint, self.scale);
            instance.glow = light.glow as f32;
            instance.rim = light.rim;
            instance.opacity = light.opacity as f32;
            builder.add_instance(instance);
            if BodyPart::accented(accent).contains(&part) {
                instance.mesh = Model::Accents(body_class, part, accent).id();
                instance.glow = light.accent_glow as f32;
                instance.rim = Color::zeros();
                builder.add_instance(instance);
            }
        }
    }

    /// Draws strokes behind the body that reach `width` AU beyond its silhouette. A negative width shrinks them out of
    /// sight, which fades the outline without the overlaps that translucent strokes would show.
    pub(crate) fn draw_outline(&self, builder: &mut SceneBuilder, width: f64, style: StrokeStyle) {
        let shape = FrameShape::of(self.appearance.body_class);
        // Scaling about the camera moves the strokes back without moving them on screen.
        let camera = builder.camera.translation.vector;
        let push = 1.0 + OUTLINE_DEPTH * self.scale / builder.distance(self.pose[TORSO].translation.vector).max(1.0);
        let mut draw_capsule = |bone: usize, capsule: &OutlineCapsule, sign: f64, girth: f64| {
            let ends =
                capsule.map(|[x, y, z, _]| camera + (self.point(bone, Point3::new(x * sign, y, z)) - camera) * push);
            let radii = capsule.map(|[.., radius]| (radius * girth * self.scale + width).max(0.0) * push);
            builder.line(ends, radii, style);
        };
        for bone in 0..BONE_COUNT {
            let (capsules, girth) = match BodyPart::of_bone(bone) {
                BodyPart::Torso => (shape.torso_outline, 1.0),
                BodyPart::Head => (shape.head_outline, 1.0),
                BodyPart::Limb(limb) => (&LIMB_OUTLINES[limb..=limb], shape.limb_girths[limb]),
            };
            for capsule in capsules {
                draw_capsule(bone, capsule, 1.0, girth);
                if capsule[1][0] > 0.0 {
                    draw_capsule(bone, capsule, -1.0, girth);
                }
            }
        }
    }
}
