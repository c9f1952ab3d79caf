//! One particle: how it moves and how it looks.

use systemflare_core::math::{Rotation, UP, progress};
use systemflare_core::{DT, Vec3, damp};
use systemflare_scene::Layer;

use crate::marks::spokes;
use crate::models::Model;
use crate::palette::Ink;
use crate::pose;
use crate::props::scaled;
use crate::sketch::{Pen, Sketch};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Shape {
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
    shape: Shape,
    ink: Ink,
    position: Vec3,
    /// Its own motion, which also sets the way that it points.
    velocity: Vec3,
    /// The motion of whatever threw it off.
    carried: Vec3,
    size: f64,
    age: f64,
    seconds: f64,
}

impl Particle {
    pub(super) fn new(shape: Shape, ink: Ink, position: Vec3, size: f64, seconds: f64) -> Self {
        Self { shape, ink, position, velocity: Vec3::zeros(), carried: Vec3::zeros(), size, age: 0.0, seconds }
    }

    pub(super) fn moving(self, velocity: Vec3, carried: Vec3) -> Self {
        Self { velocity, carried, ..self }
    }

    /// Returns whether it lives on.
    pub(super) fn advance(&mut self, gravity: f64) -> bool {
        self.velocity = match self.shape {
            Shape::Spark | Shape::Chip(_) => damp(self.velocity, 2.0, DT) - UP * gravity * 0.5 * DT,
            Shape::Dust => damp(self.velocity, 5.0, DT) + UP * 2.5 * DT,
            _ => self.velocity,
        };
        self.carried = damp(self.carried, 0.8, DT);
        self.position += (self.velocity + self.carried) * DT;
        self.age += DT;
        self.age < self.seconds
    }

    pub(super) fn draw(&self, sketch: &mut Sketch, flashes: f64) {
        let at = self.position - (self.velocity + self.carried) * sketch.lag();
        let Self { ink, size, .. } = *self;
        if sketch.depth(at) < -size {
            return;
        }
        let left = progress(self.age - sketch.lag(), self.seconds, 0.0);
        // Fast at first, then slowing.
        let spread = 1.0 - left * left * left;
        let (dot, distance) = (sketch.dot_at(at), sketch.distance(at));
        match self.shape {
            Shape::Spark if distance < 90.0 => {
                let width = (size * left.sqrt()).min(dot * 2.4) * progress(distance, 0.4, 1.0);
                let tail = (self.velocity * 0.045).cap_magnitude(distance * 0.12);
                sketch.line([at, at - tail], [width, 0.0], Pen::solid(ink, 1.2 + 2.2 * left));
            }
            // Small on screen, since soft strokes are what a software rasteriser pays most for.
            Shape::Dust if distance < 70.0 => {
                let radius = (size * (0.35 + 0.65 * spread)).min(dot * 46.0);
                let smear = (self.velocity * 0.09).cap_magnitude(radius * 3.0);
                let pen = Pen::haze(ink, 1.15, 1.0).faded(0.42 * left * sketch.clear_of_eye(at));
                sketch.line([at + UP * radius * 0.4, at - smear], [radius, radius * 0.45], pen);
            }
            Shape::Spark | Shape::Dust => {}
            Shape::Chip(model) => {
                let tumble =
                    Rotation::from_scaled_axis(self.velocity.zxy() * 0.25 + Vec3::new(9.0, 5.0, 0.0) * self.age);
                let scale = size * left.sqrt() * sketch.clear_of_eye(at);
                if scale > 1e-3 {
                    sketch.add(scaled(model.at(Layer::Moving, &pose(at, tumble)), scale));
                }
            }
            Shape::Ring(axis) => {
                let width = (size * 0.016).max(dot * 1.5) * left;
                let shown = axis.map_or(sketch.clear_of_eye(at), |_| 1.0);
                sketch.ring(
                    at,
                    axis.unwrap_or(sketch.look),
                    size * spread,
                    width * shown,
                    Pen::solid(ink, 1.3 + 2.0 * left),
                );
            }
            Shape::Beam => {
                let width = (0.4 * left * left).min(dot * 14.0) * progress(distance, 2.0, 5.0);
                sketch.line([at, at + UP * size * spread], [width, 0.0], Pen::haze(ink, 2.5, 0.6));
            }
            Shape::Blast => blast(sketch, at, size, left, flashes),
        }
    }
}

/// A white heart in a star of long and short spikes, `left` of the way from its end to its start.
fn blast(sketch: &mut Sketch, at: Vec3, size: f64, left: f64, strength: f64) {
    let (dot, spread) = (sketch.dot_at(at), 1.0 - left.powi(3));
    // Drawn smaller and closer, so that neither the body nor the floor hides it.
    let closer = (1.0 - 3.0 / sketch.distance(at)).max(0.6);
    let radius = size.clamp(dot * 50.0, dot * 280.0) * sketch.clear_of_eye(at) * closer;
    let center = at - sketch.offset_to(at) * (1.0 - closer);

    sketch.spot(center, radius * 0.5, Pen::glow(Ink::Throw, 2.4 * left * left * strength));
    for (ink, count, length, width) in [(Ink::Throw, 14, 1.0, 0.036), (Ink::White, 9, 0.62, 0.026)] {
        for (index, spoke) in spokes(sketch.look, count, at.x + at.z).enumerate() {
            let reach = spoke * radius * length * [1.0, 0.55, 0.8, 0.45][index % 4];
            let ends = [center + reach * 0.55 * (1.0 - left).powi(2), center + reach * (0.4 + 0.6 * spread)];
            sketch.line(ends, [radius * width * left, 0.0], Pen::solid(ink, 2.4).faded(strength));
        }
    }
    sketch.spot(center, radius * 0.17 * left * left, Pen::haze(Ink::White, 5.0, 0.3).faded(strength));
}
