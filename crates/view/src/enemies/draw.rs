//! Draws the enemies' bodies for one viewer, with their arrival, their stun and their wounds.

use nalgebra::{Isometry3, Point3};
use systemflare_analysis::emphasis;
use systemflare_core::Vec3;
use systemflare_core::math::{UP, inverse_lerp, smoothstep};
use systemflare_scene::{Color, Layer};
use systemflare_sim::{Enemy, EnemyState, Weapon};

use super::{EnemyAnimations, Pose, telegraphs};
use crate::math::{from_euler, isometry};
use crate::models::{EnemyCoat, EnemyPart, EnemyShape, Model};
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;

/// A body this far behind the camera, in AU, is not drawn, since not even its shadow is likely to show.
const CULL_DEPTH: f64 = 20.0;
/// Where a thrower holds its crate, from between its shoulders, in its radii.
const GRIP: Vec3 = Vec3::new(0.0, 1.75, 0.0);

/// An enemy as it is drawn in one frame.
pub(super) struct Figure<'a> {
    pub(super) enemy: &'a Enemy,
    pose: Pose,
    /// Its interpolated position.
    pub(super) position: Vec3,
    /// From its own space, whose unit is `size` AU.
    transform: Isometry3<f64>,
    /// Its radius, enlarged if it is far.
    pub(super) size: f64,
    /// How much of its state is over, from 0 to 1.
    pub(super) progress: f64,
    /// From 0 when it is near to 1 when it is far.
    emphasis: f64,
}

impl EnemyAnimations {
    pub(crate) fn draw(&self, builder: &mut SceneBuilder) {
        for animation in &self.0 {
            let figure = Figure::new(&animation.enemy, animation.pose(builder.alpha), builder);
            if builder.depth(figure.position) > -CULL_DEPTH {
                figure.draw_body(builder);
            }
            if builder.depth(figure.position) > 0.0 {
                figure.draw_marks(builder);
            }
            telegraphs::draw(builder, &figure);
        }
    }
}

impl<'a> Figure<'a> {
    fn new(enemy: &'a Enemy, pose: Pose, builder: &SceneBuilder) -> Self {
        let (position, rotation, tuning) =
            (pose.transform.translation.vector, pose.transform.rotation, builder.tuning());
        let (radius, emphasis) = (enemy.radius(tuning), emphasis::strength(builder.distance(position)));
        let size = radius * if enemy.kind.properties().is_boss { 1.0 } else { emphasis::scale(emphasis) };
        // It grows upward, and not into the floor.
        let center = position + UP * (size - radius) + rotation * pose.stance.offset * size;
        let elapsed = enemy.since.seconds() - builder.seconds_behind_tick();
        let progress = enemy.duration(tuning).map_or(0.0, |duration| inverse_lerp(elapsed, 0.0, duration.seconds()));
        Self { enemy, pose, position, transform: isometry(center, rotation), size, progress, emphasis }
    }

    /// A point of its own space, in the world.
    pub(super) fn point(&self, local: impl Into<Vec3>) -> Vec3 {
        (self.transform * Point3::from(local.into() * self.size)).coords
    }

    pub(super) fn center(&self) -> Vec3 {
        self.transform.translation.vector
    }

    fn draw_body(&self, builder: &mut SceneBuilder) {
        let (kind, stance, shape) = (self.enemy.kind, &self.pose.stance, EnemyShape::of(self.enemy.kind));
        // It forms from a point, with its parts closing in on it.
        let formed = if self.enemy.state == EnemyState::Arriving { smoothstep(self.progress, 0.15, 0.85) } else { 1.0 };
        let clearance = builder.distance(self.center()) - self.size;
        let opacity = inverse_lerp(clearance, 0.1, 0.7) * inverse_lerp(formed, 0.0, 0.2);
        let (glow, rim) = self.light(builder, formed);
        let is_hot = matches!(self.enemy.state, EnemyState::WindingUp | EnemyState::Attacking);
        let coat = if is_hot { EnemyCoat::Hot } else { EnemyCoat::Plain };
        for part in EnemyPart::of(kind) {
            let mirror = Vec3::new(part.mirror(), 1.0, 1.0);
            let (joint, rotation, scale) = match part {
                EnemyPart::Body => (Vec3::zeros(), from_euler(0.0, 0.0, 0.0), 1.0),
                EnemyPart::LeftLimb | EnemyPart::RightLimb => {
                    let rotation = from_euler(stance.limb.x, stance.limb.y * mirror.x, stance.limb.z * mirror.x);
                    (Vec3::from(shape.limb_joint).component_mul(&mirror), rotation, 1.0)
                }
                EnemyPart::Rotor => (shape.rotor_hub.into(), from_euler(0.0, 0.0, self.pose.spin), stance.flare),
            };
            let transform = isometry(self.point(joint * (2.0 - formed)), self.transform.rotation * rotation);
            let mut instance =
                Model::Enemy(kind, part, coat).scaled_instance(Layer::Moving, &transform, self.size * scale * formed);
            (instance.glow, instance.rim, instance.opacity) = (glow as f32, rim, opacity as f32);
            builder.add_instance(instance);
        }
        if self.enemy.state == EnemyState::WindingUp && kind.properties().weapon == Weapon::Crate {
            let grip = UP * shape.limb_joint[1] + from_euler(stance.limb.x, 0.0, 0.0) * GRIP;
            let transform =
                isometry(self.point(grip), self.transform.rotation * from_euler(0.5, 5.0 * self.progress, 0.0));
            let scale = (0.1 + 0.9 * smoothstep(self.progress, 0.0, 0.5)) * emphasis::scale(self.emphasis);
            let mut held = Model::Crate.scaled_instance(Layer::Moving, &transform, scale);
            held.glow = 1.0 + self.progress as f32;
            builder.add_instance(held);
        }
    }

    /// Its glow, and its rim: amber before it strikes, white as it forms or is hit, and cyan on a hook.
    fn light(&self, builder: &SceneBuilder, formed: f64) -> (f64, Color) {
        let (heat, flinch) = (self.pose.stance.heat, self.enemy.flinch.seconds());
        let white = inverse_lerp(flinch, 0.0, builder.tuning().survival.flinch.seconds().max(1e-6)).max(1.0 - formed);
        let hooked = f64::from(self.enemy.state == EnemyState::Hooked);
        let rim = builder.color(SignalColor::Throw, 1.6 * heat.max(0.0))
            + builder.color(SignalColor::White, 3.0 * white)
            + builder.color(SignalColor::Go, 0.8 * hooked);
        ((1.4 + 2.2 * self.emphasis) * (1.0 + heat.min(0.0)) + 4.0 * heat.max(0.0) + 5.0 * white, rim)
    }

    fn draw_marks(&self, builder: &mut SceneBuilder) {
        let (enemy, center) = (self.enemy, self.center());
        let (pixel, near) = (builder.pixel_size_at(center), builder.near_fade(center));
        let top = center + UP * self.size * EnemyShape::of(enemy.kind).top;
        if enemy.state == EnemyState::Arriving {
            self.draw_arrival(builder);
        } else if enemy.state == EnemyState::Stunned {
            for spoke in spokes(UP, 3, builder.time() * 4.0) {
                let (at, size) = (center + (UP * 1.5 + spoke) * self.size, (0.3 * self.size).max(7.0 * pixel) * near);
                builder.disc(at, size * 0.35, StrokeStyle::OUTLINE);
                builder.star(at, size, StrokeStyle::solid(SignalColor::White, 2.0));
            }
        }
        if enemy.velocity.norm() > builder.tuning().speeds().base {
            let tail = center - enemy.velocity * 0.14;
            let width = (0.4 * self.size).min(14.0 * pixel) * near * builder.near_fade(tail);
            builder.line([center, tail], [width, 0.0], StrokeStyle::solid(SignalColor::Enemy, 2.6));
        }
        // The HUD has a boss's health.
        let health = enemy.health / enemy.kind.tuning(builder.tuning()).health;
        if health < 1.0 && !enemy.kind.properties().is_boss {
            let [right, up] = builder.screen_axes().map(|axis| axis * builder.pixel_size_at(top) * near);
            let (start, width) = (top + up * 12.0 - right * 18.0, right.norm());
            builder.line([start, start + right * 36.0], [4.0 * width; 2], StrokeStyle::OUTLINE);
            let style = StrokeStyle::solid(SignalColor::White, 1.6);
            builder.line([start, start + right * 36.0 * health.max(0.0)], [2.2 * width; 2], style);
        }
    }

    /// A shaft of light, which shows over cover, and for all but the smallest a ring that closes on it.
    fn draw_arrival(&self, builder: &mut SceneBuilder) {
        let (center, swell) = (self.center(), (self.progress * std::f64::consts::PI).sin());
        let (pixel, near) = (builder.pixel_size_at(center), builder.near_fade(center));
        let ends = [center - UP * self.size, center + UP * self.size * 16.0];
        let width = (0.35 * self.size).min(16.0 * pixel) * swell * near;
        builder.line(ends, [width, 0.0], StrokeStyle::solid(SignalColor::Enemy, 2.6));
        builder.line(ends, [0.35 * width, 0.0], StrokeStyle::solid(SignalColor::White, 2.2));
        if !self.enemy.kind.properties().is_light {
            let (radius, style) =
                (self.size * (4.0 - 2.6 * self.progress), StrokeStyle::solid(SignalColor::Enemy, 2.6));
            builder.ring(ends[0], UP, radius, 2.5 * pixel * swell, style);
        }
    }
}
