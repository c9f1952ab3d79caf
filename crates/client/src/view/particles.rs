//! Sparks and dust.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Chance, DT, Seed, Stream, Vec3, damp};
use systemflare_scene::{Color, Scene, Stroke, linear};
use systemflare_sim::{Event, Player, PlayerState, World};

use super::models::{AMBER, CYAN};
use super::narrow;

const MOST_PARTICLES: usize = 1500;

#[derive(Debug, Clone, Copy)]
enum Kind {
    /// A short bright line that falls.
    Spark(Color),
    /// A soft puff that grows.
    Dust,
}

#[derive(Debug, Clone, Copy)]
struct Particle {
    kind: Kind,
    position: Vec3,
    /// Its own motion, which also sets the way that a spark points.
    velocity: Vec3,
    /// The motion of whatever threw it off.
    carried: Vec3,
    /// From 1 down to 0.
    life: f64,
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

    pub(super) fn observe(&mut self, world: &World) {
        let tuning = world.level().tuning();
        self.list.retain_mut(|particle| particle.advance(tuning.scale(tuning.gravity)));
        for event in world.events() {
            let player = world.player(event.player());
            match *event {
                Event::Hook { anchor, .. } => {
                    self.burst(Kind::Spark(linear(CYAN)), 14, anchor.into(), 9.0, Vec3::zeros())
                }
                Event::Land { speed, .. } if speed > tuning.speeds().base => {
                    self.burst(Kind::Dust, 12, player.position() + UP * 0.2, speed * 0.3, player.velocity() * 0.8);
                }
                Event::Kick { .. } => {
                    self.burst(Kind::Spark(linear(AMBER)), 6, player.position() + UP * 0.4, 6.0, player.velocity());
                }
                _ => {}
            }
        }
        for player in world.players().iter().filter(|player| player.state() == PlayerState::Slide) {
            if self.chance.between(0.0, tuning.speeds().high) < player.speed() - tuning.speeds().base {
                self.slide_spark(player);
            }
        }
    }

    /// From the leading foot, where the slider can see it.
    fn slide_spark(&mut self, player: &Player) {
        let Some(ahead) = direction(player.velocity()) else { return };
        let side = horizontal(ahead).cross(&UP) * self.chance.between(-1.0, 1.0);
        let position = player.position() + ahead * 1.5 + side * 0.35 + UP * 0.03;
        let velocity = side * 5.0 + UP * self.chance.between(0.8, 2.8) - ahead * self.chance.between(0.0, 3.0);
        self.add(Kind::Spark(linear(AMBER)), position, velocity, player.velocity());
    }

    fn burst(&mut self, kind: Kind, count: u32, position: Vec3, speed: f64, carried: Vec3) {
        for _ in 0..count {
            let scatter = Vec3::from_fn(|_, _| self.chance.between(-1.0, 1.0));
            let scatter = if matches!(kind, Kind::Dust) { horizontal(scatter) } else { scatter };
            self.add(kind, position, scatter * speed, carried);
        }
    }

    fn add(&mut self, kind: Kind, position: Vec3, velocity: Vec3, carried: Vec3) {
        if self.list.len() < MOST_PARTICLES {
            self.list.push(Particle {
                kind,
                position,
                velocity,
                carried,
                life: 1.0,
                seconds: self.chance.between(0.2, 0.45),
            });
        }
    }

    pub(super) fn draw(&self, scene: &mut Scene, blend: f64) {
        scene.strokes.extend(self.list.iter().map(|particle| particle.stroke(blend)));
    }
}

impl Particle {
    /// Returns whether it lives on.
    fn advance(&mut self, gravity: f64) -> bool {
        self.velocity = match self.kind {
            Kind::Spark(_) => self.velocity - UP * gravity * 0.5 * DT,
            Kind::Dust => damp(self.velocity, 5.0, DT),
        };
        self.carried = damp(self.carried, 0.6, DT);
        self.position += (self.velocity + self.carried) * DT;
        self.life -= DT / self.seconds;
        self.life > 0.0
    }

    fn stroke(&self, blend: f64) -> Stroke {
        let position = self.position + (self.velocity + self.carried) * (blend - 1.0) * DT;
        let life = self.life as f32;
        let (tail, radius, color, opacity, softness) = match self.kind {
            Kind::Spark(color) => (self.velocity * 0.03, 0.005, color * 5.0 * life, life, 0.0),
            Kind::Dust => (Vec3::zeros(), 0.7 - 0.45 * life, Color::new(0.25, 0.21, 0.22) * life, 0.25 * life, 1.0),
        };
        let mut stroke = Stroke::new([position, position - tail].map(narrow), radius, color);
        (stroke.opacity, stroke.softness) = (opacity, softness);
        stroke
    }
}
