//! What survival's events emit: enemies' attacks, wounds and deaths, a shield's sparks, and a revive.

use systemflare_core::math::{UP, direction};
use systemflare_core::{PlayerId, Vec3};
use systemflare_sim::{Attack, EnemyKind, SurvivalEvent, Weapon, World};

use super::particle::{Particle, ParticleShape};
use super::system::{Burst, ParticleSystem};
use crate::enemies::beam_impact;
use crate::flash_limiter::FlashLimiter;
use crate::models::{EnemyCoat, EnemyPart, Model};
use crate::palette::SignalColor::{Enemy, Go, Throw, White};

/// `origin` is where `event` happened.
pub(super) fn emit(
    particles: &mut ParticleSystem,
    (event, origin): (SurvivalEvent, Vec3),
    world: &World,
    viewer: Option<PlayerId>,
    flash_limiter: &mut FlashLimiter,
) {
    let radius = |kind: EnemyKind| kind.tuning(world.level().tuning()).radius;
    let enemy = event.enemy().and_then(|id| world.actors().enemy(id));
    let facing = enemy.map(|enemy| enemy.facing());
    match event {
        SurvivalEvent::EnemyAttack { kind, .. } => match kind.properties().weapon {
            Weapon::Ram if kind.properties().is_light => {}
            Weapon::Ram => {
                particles.ring(origin, facing, White, 2.2 * radius(kind), 0.3);
                particles.burst(origin - UP * radius(kind), Burst::dust(6, 9.0).in_plane(UP));
            }
            Weapon::Crate => particles.ring(origin, facing, Throw, 2.0 * radius(kind), 0.25),
            Weapon::Beam => {
                let Some(impact) = enemy.and_then(|enemy| beam_impact(enemy, world)) else { return };
                particles.burst(impact, Burst::sparks(Enemy, 20, 16.0).inheriting(UP * 5.0));
                particles.ring(impact + UP * 0.1, Some(UP), Enemy, 3.0, 0.35);
            }
        },
        SurvivalEvent::EnemyDodge { kind, .. } => particles.ring(origin, None, Enemy, 1.8 * radius(kind), 0.25),
        SurvivalEvent::Deflect { kind, .. } => {
            let ahead = facing.unwrap_or(UP);
            let shield = origin + ahead * 1.3 * radius(kind);
            particles.burst(shield, Burst::sparks(White, 22, 16.0).in_plane(ahead).inheriting(ahead * 4.0));
            for size in [1.0, 1.6] {
                particles.ring(shield, Some(ahead), White, size * radius(kind), 0.3);
            }
        }
        SurvivalEvent::EnemyHurl { kind, .. } => {
            particles.ring(origin, enemy.and_then(|enemy| direction(enemy.velocity)), Go, 2.0 * radius(kind), 0.25);
        }
        SurvivalEvent::EnemyHit { kind, .. } => {
            particles.burst(origin, Burst::sparks(Throw, 18, 12.0 + 5.0 * radius(kind)));
            particles.burst(origin, Burst::chips(Model::Chip, 6, 2.0 * radius(kind), 12.0));
            particles.ring(origin, None, White, 2.0 * radius(kind), 0.2);
        }
        SurvivalEvent::EnemyDeath { kind, player, attack, velocity, .. } => {
            // The wreck of the viewer's own stomp keeps ahead of them, or it would never be on screen.
            let (origin, drift) = match player.filter(|_| player == viewer && attack == Attack::Stomp) {
                Some(id) => (origin + world.player(id).velocity() * 0.08, world.player(id).velocity() * 0.95),
                None => (origin, Vec3::from(velocity) * 0.2),
            };
            emit_wreck(particles, kind, radius(kind), origin, drift + UP * 3.0);
            if !kind.properties().is_light && flash_limiter.try_kill_flash() {
                particles.add(Particle::new(ParticleShape::Blast, Throw, origin, 5.0 * radius(kind), 0.3));
            }
        }
        SurvivalEvent::Revive { by: Some(_), .. } => {
            particles.ring(origin, Some(UP), Go, 2.0 * world.level().tuning().survival.revive_reach, 0.5);
            particles.burst(origin, Burst::sparks(White, 20, 9.0).inheriting(UP * 6.0));
        }
        // These show in the enemy's own state, on the HUD, or through the hit or the respawn that comes with them.
        SurvivalEvent::EnemyArrive { .. }
        | SurvivalEvent::EnemyWindUp { .. }
        | SurvivalEvent::EnemyStrike { .. }
        | SurvivalEvent::Points { .. }
        | SurvivalEvent::Revive { by: None, .. }
        | SurvivalEvent::Fall { .. }
        | SurvivalEvent::WaveStart { .. }
        | SurvivalEvent::WaveClear { .. } => {}
    }
}

/// A swarm dies by the dozen, so each of it gets few particles. The others lose their limbs.
fn emit_wreck(particles: &mut ParticleSystem, kind: EnemyKind, radius: f64, origin: Vec3, drift: Vec3) {
    let count = if kind.properties().is_light { 7 } else { 22 };
    let speed = 7.0 + 8.0 * radius;
    particles.burst(origin, Burst::chips(Model::Chip, count, 1.5 + 2.5 * radius, speed).inheriting(drift));
    particles.burst(origin, Burst::sparks(Throw, count, 1.6 * speed).inheriting(drift));
    particles.ring(origin, None, White, 3.4 * radius, 0.25);
    if !kind.properties().is_light {
        for part in EnemyPart::of(kind).filter(|&part| part != EnemyPart::Body) {
            particles.burst(
                origin,
                Burst::chips(Model::Enemy(kind, part, EnemyCoat::Plain), 1, radius, speed).inheriting(drift),
            );
        }
    }
    if kind.properties().is_boss {
        for (color, size, seconds) in [(Enemy, 12.0, 0.9), (Throw, 8.0, 0.7)] {
            particles.ring(origin, Some(UP), color, size * radius, seconds);
        }
        particles.add(Particle::new(ParticleShape::Beam, Throw, origin, 16.0 * radius, 0.9));
    }
}
