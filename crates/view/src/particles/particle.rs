//! One particle: its integration and how each shape is drawn.

use systemflare_core::math::{Rotation, UP, inverse_lerp};
use systemflare_core::{DT, Vec3, damp};
use systemflare_scene::Layer;

use crate::math::isometry;
use crate::models::Model;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum ParticleShape {
    /// A short bright line that falls.
    Spark,
    /// A soft puff that grows.
    Dust,
    /// A solid splinter that tumbles.
    Chip(Model),
    /// An expanding circle round this axis, or facing the camera if there is none.
    Ring(Option<Vec3>),
    /// A shaft of light that rises.
    Beam,
    /// A star of light. It counts toward the flash limit.
    Blast,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Particle {
    shape: ParticleShape,
    color: SignalColor,
    position: Vec3,
    /// Its own velocity, which also orients it.
    velocity: Vec3,
    /// The velocity inherited from its emitter.
    inherited: Vec3,
    size: f64,
    age: f64,
    lifetime: f64,
}

impl Particle {
    pub(super) fn new(shape: ParticleShape, color: SignalColor, position: Vec3, size: f64, lifetime: f64) -> Self {
        Self { shape, color, position, velocity: Vec3::zeros(), inherited: Vec3::zeros(), size, age: 0.0, lifetime }
    }

    pub(super) fn with_velocity(self, velocity: Vec3, inherited: Vec3) -> Self {
        Self { velocity, inherited, ..self }
    }

    /// Advances one tick. Returns whether it is still alive.
    pub(super) fn update(&mut self, gravity: f64) -> bool {
        self.velocity = match self.shape {
            ParticleShape::Spark | ParticleShape::Chip(_) => damp(self.velocity, 2.0, DT) - UP * gravity * 0.5 * DT,
            ParticleShape::Dust => damp(self.velocity, 5.0, DT) + UP * 2.5 * DT,
            ParticleShape::Ring(_) | ParticleShape::Beam | ParticleShape::Blast => self.velocity,
        };
        self.inherited = damp(self.inherited, 0.8, DT);
        self.position += (self.velocity + self.inherited) * DT;
        self.age += DT;
        self.age < self.lifetime
    }

    pub(super) fn draw(&self, builder: &mut SceneBuilder, flash_strength: f64) {
        // Stepped back along its velocity to the frame's time, which saves keeping the previous position.
        let position = self.position - (self.velocity + self.inherited) * builder.seconds_behind_tick();
        let Self { color, size, .. } = *self;
        if builder.depth(position) < -size {
            return;
        }
        // From 1 at its birth to 0 at its death.
        let life = inverse_lerp(self.age - builder.seconds_behind_tick(), self.lifetime, 0.0);
        // Cubic ease-out.
        let growth = 1.0 - life * life * life;
        let (pixel, distance) = (builder.pixel_size_at(position), builder.distance(position));
        match self.shape {
            ParticleShape::Spark if distance < 90.0 => {
                let width = (size * life.sqrt()).min(pixel * 2.4) * inverse_lerp(distance, 0.4, 1.0);
                let tail = (self.velocity * 0.045).cap_magnitude(distance * 0.12);
                builder.line([position, position - tail], [width, 0.0], StrokeStyle::solid(color, 1.2 + 2.2 * life));
            }
            // Capped on screen, since soft strokes cost a software rasteriser the most.
            ParticleShape::Dust if distance < 70.0 => {
                let radius = (size * (0.35 + 0.65 * growth)).min(pixel * 46.0);
                let smear = (self.velocity * 0.09).cap_magnitude(radius * 3.0);
                let style = StrokeStyle::haze(color, 1.15, 1.0).faded(0.42 * life * builder.near_fade(position));
                builder.line([position + UP * radius * 0.4, position - smear], [radius, radius * 0.45], style);
            }
            ParticleShape::Spark | ParticleShape::Dust => {}
            ParticleShape::Chip(model) => {
                let tumble =
                    Rotation::from_scaled_axis(self.velocity.zxy() * 0.25 + Vec3::new(9.0, 5.0, 0.0) * self.age);
                let scale = size * life.sqrt() * builder.near_fade(position);
                if scale > 1e-3 {
                    builder.add_instance(model.scaled_instance(Layer::Moving, &isometry(position, tumble), scale));
                }
            }
            ParticleShape::Ring(axis) => {
                let width = (size * 0.016).max(pixel * 1.5) * life;
                let fade = if axis.is_some() { 1.0 } else { builder.near_fade(position) };
                let style = StrokeStyle::solid(color, 1.3 + 2.0 * life);
                builder.ring(position, axis.unwrap_or(builder.forward), size * growth, width * fade, style);
            }
            ParticleShape::Beam => {
                let width = (0.4 * life * life).min(pixel * 14.0) * inverse_lerp(distance, 2.0, 5.0);
                let top = position + UP * size * growth;
                builder.line([position, top], [width, 0.0], StrokeStyle::haze(color, 2.5, 0.6));
            }
            ParticleShape::Blast => draw_blast(builder, position, size, life, flash_strength),
        }
    }
}

/// A white centre in a star of spikes. `life` runs from 1 at its start to 0 at its end.
fn draw_blast(builder: &mut SceneBuilder, position: Vec3, size: f64, life: f64, strength: f64) {
    let (pixel, growth) = (builder.pixel_size_at(position), 1.0 - life.powi(3));
    // Scaled toward the camera, so that neither the body nor the floor hides it.
    let depth_scale = (1.0 - 3.0 / builder.distance(position)).max(0.6);
    let radius = size.clamp(pixel * 50.0, pixel * 280.0) * builder.near_fade(position) * depth_scale;
    let center = position - builder.offset_to(position) * (1.0 - depth_scale);

    builder.disc(center, radius * 0.5, StrokeStyle::glow(SignalColor::Throw, 2.4 * life * life * strength));
    for (color, count, length, width) in [(SignalColor::Throw, 14, 1.0, 0.036), (SignalColor::White, 9, 0.62, 0.026)] {
        for (index, spoke) in spokes(builder.forward, count, position.x + position.z).enumerate() {
            let spike = spoke * radius * length * [1.0, 0.55, 0.8, 0.45][index % 4];
            let ends = [center + spike * 0.55 * (1.0 - life).powi(2), center + spike * (0.4 + 0.6 * growth)];
            builder.line(ends, [radius * width * life, 0.0], StrokeStyle::solid(color, 2.4).faded(strength));
        }
    }
    builder.disc(center, radius * 0.17 * life * life, StrokeStyle::haze(SignalColor::White, 5.0, 0.3).faded(strength));
}
