//! The particle system: a bounded list of particles, simulated once a tick, and the random bursts that fill it.

use systemflare_core::math::reject;
use systemflare_core::{Rng, RngStream, Seed, Tuning, Vec3};

use super::particle::{Particle, ParticleShape};
use crate::models::Model;
use crate::palette::SignalColor;
use crate::scene_builder::SceneBuilder;

/// Beyond this many, the oldest are dropped.
const MAX_PARTICLES: usize = 600;

/// Particles emitted at once in random directions. `size`, `speed` and `lifetime` are each one's maximum.
#[derive(Debug, Clone, Copy)]
pub(super) struct Burst {
    shape: ParticleShape,
    color: SignalColor,
    count: usize,
    size: f64,
    speed: f64,
    lifetime: f64,
    plane_normal: Option<Vec3>,
    inherited_velocity: Vec3,
}

impl Burst {
    pub(super) fn sparks(color: SignalColor, count: usize, speed: f64) -> Self {
        Self { color, ..Self::new(ParticleShape::Spark, count, 0.035, speed, 0.45) }
    }

    pub(super) fn dust(count: usize, speed: f64) -> Self {
        Self::new(ParticleShape::Dust, count, 0.75, speed, 0.6)
    }

    pub(super) fn chips(model: Model, count: usize, size: f64, speed: f64) -> Self {
        Self::new(ParticleShape::Chip(model), count, size, speed, 0.9)
    }

    /// Confines the directions to the plane that has this normal.
    pub(super) fn in_plane(self, normal: Vec3) -> Self {
        Self { plane_normal: Some(normal), ..self }
    }

    /// Adds `velocity` to every particle's own.
    pub(super) fn inheriting(self, velocity: Vec3) -> Self {
        Self { inherited_velocity: velocity, ..self }
    }

    fn new(shape: ParticleShape, count: usize, size: f64, speed: f64, lifetime: f64) -> Self {
        let color = SignalColor::White;
        Self { shape, color, count, size, speed, lifetime, plane_normal: None, inherited_velocity: Vec3::zeros() }
    }
}

pub(crate) struct ParticleSystem {
    /// Oldest first.
    particles: Vec<Particle>,
    /// Seeded by the match, so that a scenario's screenshot is the same on every run.
    pub(super) rng: Rng,
}

impl ParticleSystem {
    pub(crate) fn new(seed: Seed) -> Self {
        Self { particles: Vec::new(), rng: seed.stream(RngStream::Effects) }
    }

    /// Advances every particle by a tick.
    pub(crate) fn update(&mut self, tuning: &Tuning) {
        let gravity = tuning.scale(tuning.gravity);
        self.particles.retain_mut(|particle| particle.update(gravity));
        self.particles.drain(..self.particles.len().saturating_sub(MAX_PARTICLES));
    }

    /// `flash_strength` is the comfort setting that scales flashes, from 0 to 1.
    pub(crate) fn draw(&self, builder: &mut SceneBuilder, flash_strength: f64) {
        for particle in &self.particles {
            particle.draw(builder, flash_strength);
        }
    }

    pub(super) fn add(&mut self, particle: Particle) {
        self.particles.push(particle);
    }

    /// Adds a ring that expands to `radius` round `axis`, or facing the camera if there is none.
    pub(super) fn ring(&mut self, center: Vec3, axis: Option<Vec3>, color: SignalColor, radius: f64, lifetime: f64) {
        self.add(Particle::new(ParticleShape::Ring(axis), color, center, radius, lifetime));
    }

    pub(super) fn burst(&mut self, position: Vec3, burst: Burst) {
        for _ in 0..burst.count {
            let random = Vec3::from_fn(|_, _| self.rng.range(-1.0, 1.0));
            let confined = burst.plane_normal.map_or(random, |normal| reject(random, normal));
            let direction = confined.try_normalize(1e-9).unwrap_or_default();
            let size = burst.size * self.rng.range(0.55, 1.0);
            let speed = burst.speed * self.rng.range(0.3, 1.0);
            let lifetime = burst.lifetime * self.rng.range(0.55, 1.0);
            let particle = Particle::new(burst.shape, burst.color, position, size, lifetime);
            self.add(particle.with_velocity(direction * speed, burst.inherited_velocity));
        }
    }
}
