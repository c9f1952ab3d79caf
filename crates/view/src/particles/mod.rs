//! Sparks, dust, shockwaves and the burst of a kill.

mod effects;
mod particle;

use particle::{Particle, Shape};
use systemflare_core::math::reject;
use systemflare_core::{Chance, PlayerId, Seed, Stream, Vec3};
use systemflare_sim::World;

use super::flashes::Flashes;
use super::palette::Ink;
use super::sketch::Sketch;

/// Past this many, the oldest make way.
const MOST_PARTICLES: usize = 600;

/// A handful of particles that fly apart. Each has a size, a speed and a life up to those given.
#[derive(Debug, Clone, Copy)]
struct Spray {
    shape: Shape,
    ink: Ink,
    count: usize,
    size: f64,
    speed: f64,
    seconds: f64,
}

pub(super) struct Particles {
    list: Vec<Particle>,
    chance: Chance,
}

impl Particles {
    pub(super) fn new(seed: Seed) -> Self {
        Self { list: Vec::new(), chance: seed.stream(Stream::Effects) }
    }

    pub(super) fn observe(&mut self, world: &World, viewer: Option<PlayerId>, flashes: &mut Flashes) {
        let tuning = world.level().tuning();
        for event in world.events() {
            self.show_event(event, world, viewer, flashes);
        }
        for player in world.players().iter().filter(|player| player.is_present()) {
            self.show_friction(player, tuning, Some(player.id()) == viewer);
        }
        self.list.retain_mut(|particle| particle.advance(tuning.scale(tuning.gravity)));
        self.list.drain(..self.list.len().saturating_sub(MOST_PARTICLES));
    }

    /// `flashes` is how much of each sudden brightening to show.
    pub(super) fn draw(&self, sketch: &mut Sketch, flashes: f64) {
        for particle in &self.list {
            particle.draw(sketch, flashes);
        }
    }

    /// Scatters in every direction, or only square to `flat` if that is given. All of it drifts at `carried`.
    fn spray(&mut self, spray: Spray, position: Vec3, flat: Option<Vec3>, carried: Vec3) {
        for _ in 0..spray.count {
            let scatter = Vec3::from_fn(|_, _| self.chance.between(-1.0, 1.0));
            let way = flat.map_or(scatter, |normal| reject(scatter, normal)).try_normalize(1e-9).unwrap_or_default();
            let [size, speed, seconds] = [(spray.size, 0.55), (spray.speed, 0.3), (spray.seconds, 0.55)]
                .map(|(most, least)| most * self.chance.between(least, 1.0));
            self.list.push(Particle::new(spray.shape, spray.ink, position, size, seconds).moving(way * speed, carried));
        }
    }
}
