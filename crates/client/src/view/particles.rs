//! Sparks, dust, shockwaves and the burst of a kill.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, Chance, DT, Seed, Stream, Vec3, damp};
use systemflare_scene::{Color, Scene, Stroke, linear};
use systemflare_sim::{Event, Player, PlayerState, World};

use super::flashes::Flashes;
use super::models::{AMBER, CYAN, PINK};
use super::narrow;

const MOST_PARTICLES: usize = 1500;

#[derive(Debug, Clone, Copy)]
enum Kind {
    /// A short bright line that falls.
    Spark(Color),
    /// A soft puff that grows.
    Dust,
    /// A ball of light.
    Blast,
    /// A level circle that spreads to this radius.
    Ring(f64),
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

    pub(super) fn observe(&mut self, world: &World, flashes: &mut Flashes) {
        let tuning = world.level().tuning();
        self.list.retain_mut(|particle| particle.advance(tuning.scale(tuning.gravity)));
        for event in world.events() {
            let (at, carried) =
                (event.position(world), event.player().map_or(Vec3::zeros(), |id| world.player(id).velocity()));
            let [amber, cyan, pink] = [AMBER, CYAN, PINK].map(|color| Kind::Spark(linear(color)));
            match *event {
                Event::Hook { anchor, .. } => self.burst(cyan, 14, anchor.into(), 9.0, Vec3::zeros()),
                Event::Land { speed, .. } if speed > tuning.speeds().base => {
                    self.burst(Kind::Dust, 12, at - UP, speed * 0.3, carried * 0.8)
                }
                Event::Kick { .. } => self.burst(amber, 6, at - UP * 0.8, 6.0, carried),
                Event::Catch { .. } => self.burst(cyan, 20, at, 10.0, carried),
                Event::Clatter { speed, .. } => {
                    self.burst(amber, 4 + speed as u32 / 4, at, 4.0 + speed * 0.15, Vec3::zeros())
                }
                Event::Hit { damage, direction, .. } => {
                    self.burst(pink, 10 + damage as u32 / 3, at, 14.0, Vec3::from(direction) * 8.0)
                }
                Event::Death { .. } => {
                    self.burst(amber, 70, at, 30.0, Vec3::zeros());
                    if flashes.allow_burst() {
                        self.add(Kind::Blast, at, Vec3::zeros(), Vec3::zeros());
                    }
                }
                Event::Shockwave { .. } => {
                    self.add(Kind::Ring(tuning.debris.shockwave_reach), at + UP * 0.15, Vec3::zeros(), Vec3::zeros())
                }
                Event::Shatter { .. } => self.burst(amber, 60, at, 20.0, Vec3::zeros()),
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
        for particle in &self.list {
            match particle.kind {
                Kind::Ring(radius) => scene.strokes.extend(particle.ring(radius)),
                _ => scene.strokes.push(particle.stroke(blend, scene.camera.position.cast())),
            }
        }
    }
}

impl Particle {
    /// Returns whether it lives on.
    fn advance(&mut self, gravity: f64) -> bool {
        self.velocity = match self.kind {
            Kind::Spark(_) => self.velocity - UP * gravity * 0.5 * DT,
            _ => damp(self.velocity, 5.0, DT),
        };
        self.carried = damp(self.carried, 0.6, DT);
        self.position += (self.velocity + self.carried) * DT;
        self.life -= DT / self.seconds;
        self.life > 0.0
    }

    fn ring(&self, radius: f64) -> impl Iterator<Item = Stroke> {
        const SIDES: u32 = 24;
        let (center, life) = (self.position, self.life);
        let corner = move |index: u32| {
            narrow(
                center
                    + Aim::new(360.0 * f64::from(index) / f64::from(SIDES), 0.0).forward()
                        * radius
                        * (1.0 - life * life),
            )
        };
        (0..SIDES).map(move |index| {
            let mut stroke =
                Stroke::new([corner(index), corner(index + 1)], 0.16 * life as f32, linear(AMBER) * 3.0 * life as f32);
            (stroke.opacity, stroke.softness) = (life as f32, 0.5);
            stroke
        })
    }

    fn stroke(&self, blend: f64, eye: Vec3) -> Stroke {
        let position = self.position + (self.velocity + self.carried) * (blend - 1.0) * DT;
        let (life, distance) = (self.life as f32, (position - eye).norm() as f32);
        let (tail, radius, color, opacity, softness) = match self.kind {
            Kind::Spark(color) => (self.velocity * 0.03, 0.003 * distance.powf(0.8), color * 5.0 * life, life, 0.0),
            // Close up it would fill the screen, so it is kept from there.
            Kind::Blast => (
                Vec3::zeros(),
                (3.2 - 2.4 * life).min(distance * 0.3),
                linear(AMBER).add_scalar(life * 0.5) * 5.0 * life * life,
                0.0,
                1.0,
            ),
            _ => (Vec3::zeros(), 0.7 - 0.45 * life, Color::new(0.25, 0.21, 0.22) * life, 0.25 * life, 1.0),
        };
        let mut stroke = Stroke::new([position, position - tail].map(narrow), radius, color);
        (stroke.opacity, stroke.softness) = (opacity, softness);
        stroke
    }
}
