//! Which particles each thing that happens throws off.

use systemflare_core::math::{UP, direction, horizontal, inverse_lerp};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_sim::{Event, PieceId, Player, PlayerState, Reaction, Trick, World};

use super::particle::{Particle, ParticleShape};
use super::{Burst, ParticleSystem};
use crate::flash_limiter::FlashLimiter;
use crate::models::Model;
use crate::palette::SignalColor;

const AT_REST: Vec3 = Vec3::new(0.0, 0.0, 0.0);

const fn sparks(ink: SignalColor, count: usize, speed: f64) -> Burst {
    Burst { shape: ParticleShape::Spark, color: ink, count, size: 0.035, speed, lifetime: 0.45 }
}

const fn dust(count: usize, speed: f64) -> Burst {
    Burst { shape: ParticleShape::Dust, color: SignalColor::White, count, size: 0.75, speed, lifetime: 0.6 }
}

const fn chips(model: Model, count: usize, size: f64, speed: f64) -> Burst {
    Burst { shape: ParticleShape::Chip(model), color: SignalColor::White, count, size, speed, lifetime: 0.9 }
}

impl ParticleSystem {
    pub(super) fn emit_for_event(
        &mut self,
        event: &Event,
        world: &World,
        viewer: Option<PlayerId>,
        flashes: &mut FlashLimiter,
    ) {
        let (tuning, at) = (world.level().tuning(), event.position(world));
        let (speeds, player) = (tuning.speeds(), event.player().map(|id| world.player(id)));
        let (feet, carried) = player.map_or((at, AT_REST), |player| (player.position() + UP * 0.1, player.velocity()));
        let is_own = viewer.is_some() && event.player() == viewer;
        match *event {
            Event::Hook { anchor, .. } => {
                let is_friend =
                    player.zip(viewer).is_some_and(|(player, viewer)| !player.is_enemy_of(world.player(viewer)));
                self.emit(
                    sparks(if is_friend { SignalColor::Go } else { SignalColor::Enemy }, 10, 11.0),
                    anchor.into(),
                    None,
                    AT_REST,
                );
            }
            Event::Jump { .. } if !is_own => self.emit(dust(3, 3.0), feet, Some(UP), carried * 0.2),
            Event::Dash { .. } if !is_own => {
                self.emit_ring(SignalColor::White, at, direction(carried), 1.0, 0.25);
                self.emit(dust(4, 3.0), feet, Some(UP), carried * 0.15);
            }
            Event::Trick { kind: Trick::BoostJump, .. } => {
                // The jumper's own would be left behind at once.
                let ahead = if is_own { horizontal(carried) * 0.2 } else { AT_REST };
                self.emit_ring(SignalColor::Go, feet + ahead, Some(UP), 4.0, 0.35);
                self.emit(sparks(SignalColor::Go, 14, 7.0), feet, Some(UP), carried * 1.1);
            }
            Event::Trick { kind: Trick::Line | Trick::Disarm, .. } => {
                self.emit(sparks(SignalColor::Go, 24, 9.0), feet + carried * 0.06, None, carried);
            }
            Event::Scuff { .. } => {
                let ahead = if is_own { horizontal(carried) * 0.07 } else { AT_REST };
                self.emit(sparks(SignalColor::Throw, 18, 7.0), feet + ahead, Some(UP), carried);
                self.emit(dust(3, 4.0), feet, Some(UP), carried * 0.3);
            }
            Event::Trip { .. } => self.emit(sparks(SignalColor::Throw, 24, 10.0), feet, None, carried * 0.8),
            Event::Turbo { .. } => {
                for (lead, radius) in [(0.12, 2.2), (0.24, 2.8)] {
                    self.emit_ring(
                        SignalColor::Go,
                        at + carried * if is_own { lead } else { 0.12 - lead },
                        direction(carried),
                        radius,
                        0.3,
                    );
                }
            }
            Event::Land { speed, .. } if speed > speeds.base * 0.6 => {
                let force = inverse_lerp(speed, 0.0, speeds.chained);
                self.emit(dust(4 + (10.0 * force) as usize, 5.0 + 13.0 * force), feet, Some(UP), carried * 0.6);
            }
            Event::Bump { speed, .. } if speed >= speeds.chained => {
                self.emit(sparks(SignalColor::Throw, 14, 12.0), at, None, carried);
                self.emit(dust(5, 6.0), at, None, AT_REST);
            }
            Event::Kick { .. } => self.emit(sparks(SignalColor::Throw, 6, 7.0), feet + UP * 0.3, None, carried),
            Event::Throw { velocity, .. } if Vec3::from(velocity).norm() >= speeds.chained && !is_own => {
                let way = Vec3::from(velocity).normalize();
                self.emit_ring(SignalColor::Throw, at + way * 1.5, Some(way), 0.9, 0.22);
            }
            Event::Catch { player, .. } => {
                let aim = world.player(player).aim();
                let hand = at + aim.look() * 1.3 + aim.right() * 0.6;
                self.emit(sparks(SignalColor::Go, 18, 6.0), hand, Some(aim.look()), carried);
            }
            Event::Clatter { speed, .. } => {
                let force = inverse_lerp(speed, 0.0, tuning.terminal);
                self.emit(
                    sparks(SignalColor::Throw, 4 + (20.0 * force) as usize, 6.0 + 14.0 * force),
                    at,
                    None,
                    AT_REST,
                );
                self.emit(dust((5.0 * force) as usize, 5.0), at, None, AT_REST);
            }
            Event::Hit { damage, direction, reaction, .. } if !is_own && reaction != Reaction::Kill => {
                let (force, onward) = (inverse_lerp(damage, 0.0, tuning.body.health), Vec3::from(direction) * 5.0);
                self.emit(sparks(SignalColor::Throw, 10 + (14.0 * force) as usize, 15.0), at, None, onward);
                self.emit(chips(Model::Chip, 3 + (7.0 * force) as usize, 0.8, 8.0), at, None, onward);
                self.emit_ring(SignalColor::White, at, None, 0.9 + force, 0.18);
            }
            Event::Death { .. } => self.emit_death_burst(at, carried, flashes),
            Event::Respawn { .. } => {
                self.emit_ring(SignalColor::Go, feet, Some(UP), 5.0, 0.6);
                self.particles.push(Particle::new(ParticleShape::Beam, SignalColor::Go, feet, 14.0, 0.6));
                self.emit(sparks(SignalColor::Go, 16, 5.0), feet, Some(UP), UP * 7.0);
            }
            Event::Shockwave { .. } => {
                let (at, reach) = (at + UP * 0.12, tuning.debris.shockwave_reach);
                self.emit_ring(SignalColor::Throw, at, Some(UP), reach, 0.5);
                self.emit_ring(SignalColor::White, at, Some(UP), reach * 0.6, 0.4);
            }
            Event::Shatter { .. } => {
                // The first piece is one of those at the point of impact.
                let is_first = |piece: PieceId| {
                    piece.index == 0 && (world.level().barriers()[piece.barrier.index()].center - at).norm() < 0.1
                };
                let first = world.props().iter().rfind(|prop| prop.piece.is_some_and(is_first));
                let at = first.map_or(at, |prop| prop.motion.position);
                self.emit(sparks(SignalColor::Throw, 36, 24.0), at, None, AT_REST);
                self.emit(chips(Model::Shard, 18, 0.45, 15.0), at, None, AT_REST);
                self.emit(dust(6, 12.0), at, None, AT_REST);
                self.emit_ring(SignalColor::Throw, at, None, 4.5, 0.3);
            }
            _ => {}
        }
    }

    fn emit_death_burst(&mut self, at: Vec3, carried: Vec3, flashes: &mut FlashLimiter) {
        self.emit(chips(Model::Chip, 30, 2.8, 24.0), at, None, carried * 0.06 + UP * 4.0);
        self.emit(sparks(SignalColor::Throw, 28, 32.0), at, None, AT_REST);
        self.emit_ring(SignalColor::Throw, at, None, 3.6, 0.32);
        if flashes.try_burst() {
            self.particles.push(Particle::new(ParticleShape::Blast, SignalColor::Throw, at, 5.0, 0.28));
        }
    }

    fn emit_ring(&mut self, ink: SignalColor, at: Vec3, axis: Option<Vec3>, radius: f64, seconds: f64) {
        self.particles.push(Particle::new(ParticleShape::Ring(axis), ink, at, radius, seconds));
    }

    /// Sparks under a slide, a ride or a jet, and sparks and dust from a skid or a brake.
    pub(super) fn emit_for_movement(&mut self, player: &Player, tuning: &Tuning, is_own: bool) {
        let (speeds, velocity) = (tuning.speeds(), player.velocity());
        let Some(ahead) = direction(velocity) else { return };
        let is_jetting = player.is_afterburning() || player.body().turbo_left().is_running();
        let ink = if is_jetting || player.state() == PlayerState::Line { SignalColor::Go } else { SignalColor::Throw };
        let (spark_rate, dust_rate, lead) = match player.state() {
            // The slider's own start ahead and keep up, or they would never come into view.
            PlayerState::Slide if is_own => (inverse_lerp(player.speed(), speeds.base * 0.5, speeds.chained), 0.0, 1.6),
            PlayerState::Slide => (inverse_lerp(player.speed(), speeds.base * 0.5, speeds.high), 0.06, 0.8),
            PlayerState::Line => (0.8, 0.0, if is_own { 3.2 } else { 0.0 }),
            PlayerState::Ground if player.body().is_braking() => (0.5, 0.1, if is_own { 2.3 } else { 0.0 }),
            PlayerState::Ground if is_jetting => (0.4, 0.0, if is_own { 3.0 } else { -0.3 }),
            PlayerState::Skid if is_own => (0.7, 0.25, -2.4),
            PlayerState::Skid => (0.7, 0.2, 0.0),
            _ => return,
        };
        let side = horizontal(ahead).cross(&UP) * self.rng.range(-1.0, 1.0);
        let at = player.position() + ahead * lead + side * if is_own { 0.7 } else { 0.35 } + UP * 0.04;
        if self.rng.chance(spark_rate) {
            let thrown = side * 5.0 + UP * self.rng.range(1.0, 3.4) - ahead * self.rng.range(1.0, 5.0);
            let spark = Particle::new(ParticleShape::Spark, ink, at, 0.025, self.rng.range(0.2, 0.4));
            self.particles.push(spark.with_velocity(thrown, velocity * if is_own { 1.0 } else { 0.7 }));
        }
        if self.rng.chance(dust_rate) {
            self.emit(dust(1, 7.0), at + UP * 0.1, Some(UP), velocity * 0.3);
        }
    }
}
