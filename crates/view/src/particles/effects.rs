//! Which particles each thing that happens throws off.

use systemflare_core::math::{UP, direction, horizontal, progress};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_sim::{Event, PieceId, Player, PlayerState, Reaction, Trick, World};

use super::particle::{Particle, Shape};
use super::{Particles, Spray};
use crate::flashes::Flashes;
use crate::models::Model;
use crate::palette::Ink;

const STILL: Vec3 = Vec3::new(0.0, 0.0, 0.0);

const fn sparks(ink: Ink, count: usize, speed: f64) -> Spray {
    Spray { shape: Shape::Spark, ink, count, size: 0.035, speed, seconds: 0.45 }
}

const fn dust(count: usize, speed: f64) -> Spray {
    Spray { shape: Shape::Dust, ink: Ink::White, count, size: 0.75, speed, seconds: 0.6 }
}

const fn chips(model: Model, count: usize, size: f64, speed: f64) -> Spray {
    Spray { shape: Shape::Chip(model), ink: Ink::White, count, size, speed, seconds: 0.9 }
}

impl Particles {
    pub(super) fn show_event(&mut self, event: &Event, world: &World, viewer: Option<PlayerId>, flashes: &mut Flashes) {
        let (tuning, at) = (world.level().tuning(), event.position(world));
        let (speeds, player) = (tuning.speeds(), event.player().map(|id| world.player(id)));
        let (feet, carried) = player.map_or((at, STILL), |player| (player.position() + UP * 0.1, player.velocity()));
        let is_own = viewer.is_some() && event.player() == viewer;
        match *event {
            Event::Hook { anchor, .. } => {
                let is_friend =
                    player.zip(viewer).is_some_and(|(player, viewer)| !player.is_enemy_of(world.player(viewer)));
                self.spray(sparks(if is_friend { Ink::Go } else { Ink::Enemy }, 10, 11.0), anchor.into(), None, STILL);
            }
            Event::Jump { .. } if !is_own => self.spray(dust(3, 3.0), feet, Some(UP), carried * 0.2),
            Event::Dash { .. } if !is_own => {
                self.ring(Ink::White, at, direction(carried), 1.0, 0.25);
                self.spray(dust(4, 3.0), feet, Some(UP), carried * 0.15);
            }
            Event::Trick { kind: Trick::BoostJump, .. } => {
                // The jumper's own would be left behind at once.
                let ahead = if is_own { horizontal(carried) * 0.2 } else { STILL };
                self.ring(Ink::Go, feet + ahead, Some(UP), 4.0, 0.35);
                self.spray(sparks(Ink::Go, 14, 7.0), feet, Some(UP), carried * 1.1);
            }
            Event::Trick { kind: Trick::Line | Trick::Disarm, .. } => {
                self.spray(sparks(Ink::Go, 24, 9.0), feet + carried * 0.06, None, carried);
            }
            Event::Scuff { .. } => {
                let ahead = if is_own { horizontal(carried) * 0.07 } else { STILL };
                self.spray(sparks(Ink::Throw, 18, 7.0), feet + ahead, Some(UP), carried);
                self.spray(dust(3, 4.0), feet, Some(UP), carried * 0.3);
            }
            Event::Trip { .. } => self.spray(sparks(Ink::Throw, 24, 10.0), feet, None, carried * 0.8),
            Event::Turbo { .. } => {
                for (lead, radius) in [(0.12, 2.2), (0.24, 2.8)] {
                    self.ring(
                        Ink::Go,
                        at + carried * if is_own { lead } else { 0.12 - lead },
                        direction(carried),
                        radius,
                        0.3,
                    );
                }
            }
            Event::Land { speed, .. } if speed > speeds.base * 0.6 => {
                let force = progress(speed, 0.0, speeds.chained);
                self.spray(dust(4 + (10.0 * force) as usize, 5.0 + 13.0 * force), feet, Some(UP), carried * 0.6);
            }
            Event::Bump { speed, .. } if speed >= speeds.chained => {
                self.spray(sparks(Ink::Throw, 14, 12.0), at, None, carried);
                self.spray(dust(5, 6.0), at, None, STILL);
            }
            Event::Kick { .. } => self.spray(sparks(Ink::Throw, 6, 7.0), feet + UP * 0.3, None, carried),
            Event::Throw { velocity, .. } if Vec3::from(velocity).norm() >= speeds.chained && !is_own => {
                let way = Vec3::from(velocity).normalize();
                self.ring(Ink::Throw, at + way * 1.5, Some(way), 0.9, 0.22);
            }
            Event::Catch { player, .. } => {
                let aim = world.player(player).aim();
                let hand = at + aim.look() * 1.3 + aim.right() * 0.6;
                self.spray(sparks(Ink::Go, 18, 6.0), hand, Some(aim.look()), carried);
            }
            Event::Clatter { speed, .. } => {
                let force = progress(speed, 0.0, tuning.terminal);
                self.spray(sparks(Ink::Throw, 4 + (20.0 * force) as usize, 6.0 + 14.0 * force), at, None, STILL);
                self.spray(dust((5.0 * force) as usize, 5.0), at, None, STILL);
            }
            Event::Hit { damage, direction, reaction, .. } if !is_own && reaction != Reaction::Kill => {
                let (force, onward) = (progress(damage, 0.0, tuning.body.health), Vec3::from(direction) * 5.0);
                self.spray(sparks(Ink::Throw, 10 + (14.0 * force) as usize, 15.0), at, None, onward);
                self.spray(chips(Model::Chip, 3 + (7.0 * force) as usize, 0.8, 8.0), at, None, onward);
                self.ring(Ink::White, at, None, 0.9 + force, 0.18);
            }
            Event::Death { .. } => self.lethal_burst(at, carried, flashes),
            Event::Respawn { .. } => {
                self.ring(Ink::Go, feet, Some(UP), 5.0, 0.6);
                self.list.push(Particle::new(Shape::Beam, Ink::Go, feet, 14.0, 0.6));
                self.spray(sparks(Ink::Go, 16, 5.0), feet, Some(UP), UP * 7.0);
            }
            Event::Shockwave { .. } => {
                let (at, reach) = (at + UP * 0.12, tuning.debris.shockwave_reach);
                self.ring(Ink::Throw, at, Some(UP), reach, 0.5);
                self.ring(Ink::White, at, Some(UP), reach * 0.6, 0.4);
            }
            Event::Shatter { .. } => {
                // The first piece is one of those at the point of impact.
                let is_first = |piece: PieceId| {
                    piece.index == 0 && (world.level().barriers()[piece.barrier.index()].center - at).norm() < 0.1
                };
                let first = world.props().iter().rfind(|prop| prop.piece.is_some_and(is_first));
                let at = first.map_or(at, |prop| prop.motion.position);
                self.spray(sparks(Ink::Throw, 36, 24.0), at, None, STILL);
                self.spray(chips(Model::Shard, 18, 0.45, 15.0), at, None, STILL);
                self.spray(dust(6, 12.0), at, None, STILL);
                self.ring(Ink::Throw, at, None, 4.5, 0.3);
            }
            _ => {}
        }
    }

    fn lethal_burst(&mut self, at: Vec3, carried: Vec3, flashes: &mut Flashes) {
        self.spray(chips(Model::Chip, 30, 2.8, 24.0), at, None, carried * 0.06 + UP * 4.0);
        self.spray(sparks(Ink::Throw, 28, 32.0), at, None, STILL);
        self.ring(Ink::Throw, at, None, 3.6, 0.32);
        if flashes.allow_burst() {
            self.list.push(Particle::new(Shape::Blast, Ink::Throw, at, 5.0, 0.28));
        }
    }

    fn ring(&mut self, ink: Ink, at: Vec3, axis: Option<Vec3>, radius: f64, seconds: f64) {
        self.list.push(Particle::new(Shape::Ring(axis), ink, at, radius, seconds));
    }

    /// Sparks under a slide, a ride or a jet, and sparks and dust from a skid or a brake.
    pub(super) fn show_friction(&mut self, player: &Player, tuning: &Tuning, is_own: bool) {
        let (speeds, velocity) = (tuning.speeds(), player.velocity());
        let Some(ahead) = direction(velocity) else { return };
        let is_jetting = player.is_burning() || player.body().turbo_left().is_running();
        let ink = if is_jetting || player.state() == PlayerState::Line { Ink::Go } else { Ink::Throw };
        let (spark_rate, dust_rate, lead) = match player.state() {
            // The slider's own start ahead and keep up, or they would never come into view.
            PlayerState::Slide if is_own => (progress(player.speed(), speeds.base * 0.5, speeds.chained), 0.0, 1.6),
            PlayerState::Slide => (progress(player.speed(), speeds.base * 0.5, speeds.high), 0.06, 0.8),
            PlayerState::Line => (0.8, 0.0, if is_own { 3.2 } else { 0.0 }),
            PlayerState::Ground if player.body().is_braking() => (0.5, 0.1, if is_own { 2.3 } else { 0.0 }),
            PlayerState::Ground if is_jetting => (0.4, 0.0, if is_own { 3.0 } else { -0.3 }),
            PlayerState::Skid if is_own => (0.7, 0.25, -2.4),
            PlayerState::Skid => (0.7, 0.2, 0.0),
            _ => return,
        };
        let side = horizontal(ahead).cross(&UP) * self.chance.between(-1.0, 1.0);
        let at = player.position() + ahead * lead + side * if is_own { 0.7 } else { 0.35 } + UP * 0.04;
        if self.chance.happens(spark_rate) {
            let thrown = side * 5.0 + UP * self.chance.between(1.0, 3.4) - ahead * self.chance.between(1.0, 5.0);
            let spark = Particle::new(Shape::Spark, ink, at, 0.025, self.chance.between(0.2, 0.4));
            self.list.push(spark.moving(thrown, velocity * if is_own { 1.0 } else { 0.7 }));
        }
        if self.chance.happens(dust_rate) {
            self.spray(dust(1, 7.0), at + UP * 0.1, Some(UP), velocity * 0.3);
        }
    }
}
