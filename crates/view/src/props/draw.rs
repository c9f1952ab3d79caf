//! Draws props and barriers for one viewer, with the markers that show which are lethal and which lie ready to use.

use nalgebra::Isometry3;
use systemflare_core::math::{UP, inverse_lerp, smoothstep};
use systemflare_core::{BarrierId, Vec3};
use systemflare_scene::Layer;
use systemflare_sim::{Prop, PropState};

use super::appearance::{PropAppearance, diagonal, holder};
use super::{PropAnimations, find};
use crate::bones::Side;
use crate::character::draw::CharactersInView;
use crate::math::lerp;
use crate::models::Model;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::trail::Trail;

/// A prop with a diagonal of at least this many AU counts toward the overdraw budget.
const OVERSIZED: f64 = 4.0;
/// How many times over oversized props may fill the screen. A tuning file can make every prop fill it.
const MAX_OVERDRAW: f64 = 16.0;

impl PropAnimations {
    pub(crate) fn draw(&self, builder: &mut SceneBuilder, characters: CharactersInView) {
        for (&opacity, id) in self.barrier_opacities.iter().zip((0..).map(BarrierId)) {
            draw_translucent(builder, Model::Barrier(id), &Isometry3::identity(), opacity);
        }
        for (id, trail) in &self.trails {
            if let Some(prop) = find(&self.current, *id) {
                draw_trail(builder, prop, trail);
            }
        }
        let mut budget = OverdrawBudget::default();
        for prop in &self.current {
            if budget.try_spend(builder, prop) {
                draw_prop(builder, prop, self.transform(prop, builder.alpha), characters);
            }
        }
        for (prop, opacity) in &self.fading {
            if budget.try_spend(builder, prop) {
                draw_translucent(builder, PropAppearance::of(prop).model, &self.transform(prop, 1.0), *opacity);
            }
        }
    }
}

/// Bounds the pixels that oversized props fill in one frame.
#[derive(Default)]
struct OverdrawBudget {
    screens_filled: f64,
}

impl OverdrawBudget {
    /// Charges a prop's rough share of the screen. Returns whether to draw it.
    fn try_spend(&mut self, builder: &SceneBuilder, prop: &Prop) -> bool {
        if prop.piece.is_some() || diagonal(prop, builder.world) < OVERSIZED {
            return true;
        }
        let angular_size = diagonal(prop, builder.world) / builder.distance(prop.motion.position);
        self.screens_filled += (angular_size / 3.0).powi(2).min(1.0);
        self.screens_filled <= MAX_OVERDRAW
    }
}

fn draw_translucent(builder: &mut SceneBuilder, model: Model, transform: &Isometry3<f64>, opacity: f64) {
    let mut instance = model.instance(Layer::Moving, transform);
    instance.opacity = opacity as f32;
    builder.add_instance(instance);
}

fn draw_trail(builder: &mut SceneBuilder, prop: &Prop, trail: &Trail) {
    if prop.is_whipped() {
        // A whipped prop cannot be caught, so it must not look like a throw.
        let color = if belongs_to_viewer(builder, prop) { SignalColor::Go } else { SignalColor::Enemy };
        trail.draw(builder, 0.3, color);
    }
    let appearance = PropAppearance::of(prop);
    if appearance.bow_wave_radius.is_some() && has_lethal_speed(builder, prop) {
        trail.draw_lethal(builder, 0.13);
    } else {
        let speeds = builder.tuning().speeds();
        let by_speed = 0.05 * inverse_lerp(prop.motion.velocity.norm(), speeds.base, speeds.chained);
        trail.draw(builder, appearance.fixed_trail_radius.unwrap_or(by_speed), SignalColor::Throw);
    }
}

fn draw_prop(builder: &mut SceneBuilder, prop: &Prop, mut transform: Isometry3<f64>, characters: CharactersInView) {
    let mut scale = 1.0;
    if let Some(holder) = holder(prop) {
        // The view model draws the viewer's own.
        if builder.viewer == Some(holder) {
            return;
        }
        transform.translation.vector = characters.hand(builder, holder, Side::Right) + UP * 0.12;
        scale = (0.9 / diagonal(prop, builder.world)).min(1.0);
    }
    let appearance = PropAppearance::of(prop);
    let (center, is_own) = (transform.translation.vector, belongs_to_viewer(builder, prop));
    let mut instance = appearance.model.scaled_instance(Layer::Moving, &transform, scale);
    if let Some(radius) = appearance.bow_wave_radius
        && has_lethal_speed(builder, prop)
    {
        instance.glow = 3.0;
        instance.rim = builder.color(SignalColor::White, 2.0);
        if !is_own || builder.distance(center) > 8.0 {
            builder.bow_wave(center, prop.motion.velocity, radius);
        }
    } else if prop.is_loose() && !prop.is_spent && builder.depth(center) > 0.0 {
        draw_glint(builder, prop, center, appearance.glint_distance);
    }
    if prop.is_whipped() && !is_own {
        draw_whip_warning(builder, center);
    }
    if !prop.is_loose() {
        instance.opacity = opacity_near_camera(builder, center, is_own) as f32;
    }
    builder.add_instance(instance);
}

fn has_lethal_speed(builder: &SceneBuilder, prop: &Prop) -> bool {
    prop.has_lethal_speed(builder.tuning())
}

/// Whether the viewer holds, swings or threw `prop`.
fn belongs_to_viewer(builder: &SceneBuilder, prop: &Prop) -> bool {
    let owner = match prop.state {
        PropState::Held { by, .. } | PropState::Flail { by } => Some(by),
        PropState::Flying { by, .. } => by,
        PropState::Loose { .. } => None,
    };
    owner.is_some() && owner == builder.viewer
}

/// A moving prop fades as it passes the camera. The viewer's own also fades while it is close and on the crosshair.
fn opacity_near_camera(builder: &SceneBuilder, center: Vec3, is_own: bool) -> f64 {
    let distance = builder.distance(center);
    if !is_own {
        return inverse_lerp(distance, 0.4, 1.0);
    }
    let off_crosshair = smoothstep(builder.depth(center) / distance.max(1e-6), 0.99, 0.93);
    lerp(0.25, 1.0, off_crosshair.max(inverse_lerp(distance, 4.0, 8.0))) * inverse_lerp(distance, 0.9, 2.2)
}

/// A ring round a whipped prop, since its target sees it head on and cannot see the trail.
fn draw_whip_warning(builder: &mut SceneBuilder, center: Vec3) {
    let axis = builder.offset_to(center) / builder.distance(center).max(1e-6);
    let pixel = builder.pixel_size_at(center);
    builder.ring(center, axis, (pixel * 22.0).max(1.3), pixel * 4.0, StrokeStyle::solid(SignalColor::Enemy, 2.6));
}

/// A dot and a twinkling star over a loose prop that is further than `min_distance`.
fn draw_glint(builder: &mut SceneBuilder, prop: &Prop, center: Vec3, min_distance: f64) {
    let distance = builder.distance(center);
    // A shattered barrier is easy to see with a glint on only every fourth piece.
    let has_glint = prop.piece.is_none_or(|piece| piece.index % 4 == 0);
    let strength = inverse_lerp(distance, min_distance, min_distance * 1.5) * inverse_lerp(distance, 100.0, 80.0);
    if strength == 0.0 || !has_glint {
        return;
    }
    let twinkle = (builder.time() * 2.4 + f64::from(prop.id.0) * 2.4).sin().max(0.0).powi(3);
    let size = builder.pixel_size_at(center) * lerp(9.0, 6.0, inverse_lerp(distance, 5.0, 70.0)) * strength;
    let position = center + UP * size * 0.8 - builder.offset_to(center) / distance * 0.5;
    // A camera with no player has no need to find props, so it gets only the star.
    if builder.viewer.is_some() {
        let radius = size * inverse_lerp(distance, 7.0, 13.0);
        builder.disc(position, radius * 0.75, StrokeStyle::haze(SignalColor::Dark, 1.0, 0.25).faded(0.85));
        builder.disc(position, radius * 0.42, StrokeStyle::solid(SignalColor::Throw, 2.4));
    }
    if twinkle > 0.05 {
        builder.star(position, size * 2.2 * twinkle, StrokeStyle::solid(SignalColor::Throw, 2.0 + 5.0 * twinkle));
    }
}
