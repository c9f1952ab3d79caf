//! One particle: how it moves and how it looks.

use systemflare_core::math::{Rotation, UP, inverse_lerp};
use systemflare_core::{DT, Vec3, damp};
use systemflare_scene::Layer;

use crate::isometry;
use crate::models::Model;
use crate::palette::SignalColor;
use crate::props::scaled;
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
    /// A circle that spreads round this axis, or facing the camera.
    Ring(Option<Vec3>),
    /// A shaft of light that rises.
    Beam,
    /// A star of light. It counts as a flash.
    Blast,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Particle {
    shape: ParticleShape,
    color: SignalColor,
    position: Vec3,
    /// Its own motion, which also sets the way that it points.
    velocity: Vec3,
    /// The motion of whatever threw it off.
    inherited: Vec3,
    size: f64,
    age: f64,
    lifetime: f64,
}

impl Particle {
    pub(super) fn new(shape: ParticleShape, ink: SignalColor, position: Vec3, size: f64, seconds: f64) -> Self {
        Self {
            shape,
            color: ink,
            position,
            velocity: Vec3::zeros(),
            inherited: Vec3::zeros(),
            size,
            age: 0.0,
            lifetime: seconds,
        }
    }

    pub(super) fn with_velocity(self, velocity: Vec3, carried: Vec3) -> Self {
        Self { velocity, inherited: carried, ..self }
    }

    /// Returns whether it lives on.
    pub(super) fn update(&mut self, gravity: f64) -> bool {
        self.velocity = match self.shape {
            ParticleShape::Spark | ParticleShape::Chip(_) => damp(self.velocity, 2.0, DT) - UP * gravity * 0.5 * DT,
            ParticleShape::Dust => damp(self.velocity, 5.0, DT) + UP * 2.5 * DT,
            _ => self.velocity,
        };
        self.inherited = damp(self.inherited, 0.8, DT);
        self.position += (self.velocity + self.inherited) * DT;
        self.age += DT;
        self.age < self.lifetime
    }

    pub(super) fn draw(&self, sketch: &mut SceneBuilder, flashes: f64) {
        let at = self.position - (self.velocity + self.inherited) * sketch.lag();
        let Self { color: ink, size, .. } = *self;
        if sketch.depth(at) < -size {
            return;
        }
        let left = inverse_lerp(self.age - sketch.lag(), self.lifetime, 0.0);
        // Fast at first, then slowing.
        let spread = 1.0 - left * left * left;
        let (dot, distance) = (sketch.pixel_size_at(at), sketch.distance(at));
        match self.shape {
            ParticleShape::Spark if distance < 90.0 => {
                let width = (size * left.sqrt()).min(dot * 2.4) * inverse_lerp(distance, 0.4, 1.0);
                let tail = (self.velocity * 0.045).cap_magnitude(distance * 0.12);
                sketch.line([at, at - tail], [width, 0.0], StrokeStyle::solid(ink, 1.2 + 2.2 * left));
            }
            // Small on screen, since soft strokes are what a software rasteriser pays most for.
            ParticleShape::Dust if distance < 70.0 => {
                let radius = (size * (0.35 + 0.65 * spread)).min(dot * 46.0);
                let smear = (self.velocity * 0.09).cap_magnitude(radius * 3.0);
                let pen = StrokeStyle::haze(ink, 1.15, 1.0).faded(0.42 * left * sketch.near_fade(at));
                sketch.line([at + UP * radius * 0.4, at - smear], [radius, radius * 0.45], pen);
            }
            ParticleShape::Spark | ParticleShape::Dust => {}
            ParticleShape::Chip(model) => {
                let tumble =
                    Rotation::from_scaled_axis(self.velocity.zxy() * 0.25 + Vec3::new(9.0, 5.0, 0.0) * self.age);
                let scale = size * left.sqrt() * sketch.near_fade(at);
                if scale > 1e-3 {
                    sketch.add_instance(scaled(model.instance(Layer::Moving, &isometry(at, tumble)), scale));
                }
            }
            ParticleShape::Ring(axis) => {
                let width = (size * 0.016).max(dot * 1.5) * left;
                let shown = axis.map_or(sketch.near_fade(at), |_| 1.0);
                sketch.ring(
                    at,
                    axis.unwrap_or(sketch.forward),
                    size * spread,
                    width * shown,
                    StrokeStyle::solid(ink, 1.3 + 2.0 * left),
                );
            }
            ParticleShape::Beam => {
                let width = (0.4 * left * left).min(dot * 14.0) * inverse_lerp(distance, 2.0, 5.0);
                sketch.line([at, at + UP * size * spread], [width, 0.0], StrokeStyle::haze(ink, 2.5, 0.6));
            }
            ParticleShape::Blast => draw_blast(sketch, at, size, left, flashes),
        }
    }
}

/// A white heart in a star of long and short spikes, `left` of the way from its end to its start.
fn draw_blast(sketch: &mut SceneBuilder, at: Vec3, size: f64, left: f64, strength: f64) {
    let (dot, spread) = (sketch.pixel_size_at(at), 1.0 - left.powi(3));
    // Drawn smaller and closer, so that neither the body nor the floor hides it.
    let closer = (1.0 - 3.0 / sketch.distance(at)).max(0.6);
    let radius = size.clamp(dot * 50.0, dot * 280.0) * sketch.near_fade(at) * closer;
    let center = at - sketch.offset_to(at) * (1.0 - closer);

    sketch.disc(center, radius * 0.5, StrokeStyle::glow(SignalColor::Throw, 2.4 * left * left * strength));
    for (ink, count, length, width) in [(SignalColor::Throw, 14, 1.0, 0.036), (SignalColor::White, 9, 0.62, 0.026)] {
        for (index, spoke) in spokes(sketch.forward, count, at.x + at.z).enumerate() {
            let reach = spoke * radius * length * [1.0, 0.55, 0.8, 0.45][index % 4];
            let ends = [center + reach * 0.55 * (1.0 - left).powi(2), center + reach * (0.4 + 0.6 * spread)];
            sketch.line(ends, [radius * width * left, 0.0], StrokeStyle::solid(ink, 2.4).faded(strength));
        }
    }
    sketch.disc(center, radius * 0.17 * left * left, StrokeStyle::haze(SignalColor::White, 5.0, 0.3).faded(strength));
}
