//! Sparks, dust, shockwaves and the burst of a kill.

mod emitters;
mod particle;

use particle::{Particle, ParticleShape};
use systemflare_core::math::reject;
use systemflare_core::{PlayerId, Rng, RngStream, Seed, Vec3};
use systemflare_sim::World;

use super::flash_limiter::FlashLimiter;
use super::palette::SignalColor;
use super::scene_builder::SceneBuilder;

/// Past this many, the oldest make way.
const MAX_PARTICLES: usize = 600;

/// A handful of particles that fly apart. Each has a size, a speed and a life up to those given.
#[derive(Debug, Clone, Copy)]
struct Burst {
    shape: ParticleShape,
    color: SignalColor,
    count: usize,
    size: f64,
    speed: f64,
    lifetime: f64,
}

pub(super) struct ParticleSystem {
    particles: Vec<Particle>,
    rng: Rng,
}

impl ParticleSystem {
    pub(super) fn new(seed: Seed) -> Self {
        Self { particles: Vec::new(), rng: seed.stream(RngStream::Effects) }
    }

    pub(super) fn update(&mut self, world: &World, viewer: Option<PlayerId>, flashes: &mut FlashLimiter) {
        let tuning = world.level().tuning();
        for event in world.events() {
            self.emit_for_event(event, world, viewer, flashes);
        }
        for player in world.players().iter().filter(|player| player.is_present()) {
            self.emit_for_movement(player, tuning, Some(player.id()) == viewer);
        }
        self.particles.retain_mut(|particle| particle.update(tuning.scale(tuning.gravity)));
        self.particles.drain(..self.particles.len().saturating_sub(MAX_PARTICLES));
    }

    /// `flashes` is how much of each sudden brightening to show.
    pub(super) fn draw(&self, sketch: &mut SceneBuilder, flashes: f64) {
        for particle in &self.particles {
            particle.draw(sketch, flashes);
        }
    }

    /// Scatters in every direction, or only square to `flat` if that is given. All of it drifts at `carried`.
    fn emit(&mut self, spray: Burst, position: Vec3, flat: Option<Vec3>, carried: Vec3) {
        for _ in 0..spray.count {
            let scatter = Vec3::from_fn(|_, _| self.rng.range(-1.0, 1.0));
            let way = flat.map_or(scatter, |normal| reject(scatter, normal)).try_normalize(1e-9).unwrap_or_default();
            let [size, speed, seconds] = [(spray.size, 0.55), (spray.speed, 0.3), (spray.lifetime, 0.55)]
                .map(|(most, least)| most * self.rng.range(least, 1.0));
            self.particles.push(
                Particle::new(spray.shape, spray.color, position, size, seconds).with_velocity(way * speed, carried),
            );
        }
    }
}
