//! Applying a hit to an enemy: its weakness, damage, knockback, stun and death. Also shields and shockwaves.

use systemflare_combat::damage::Hit;
use systemflare_core::math::with_length;
use systemflare_core::{PlayerId, Vec3};

use super::{Actors, TickContext};
use crate::mechanics::HitSource;
use crate::{Attack, Enemy, EnemyState, HitKind, Reaction, SurvivalEvent};

impl Actors {
    /// The entry point for every direct attack on an enemy. Returns whether it destroyed it.
    pub(super) fn hit_enemy(&mut self, index: usize, hit: Hit, source: HitSource, ctx: &mut TickContext) -> bool {
        self.hurt_enemy(index, hit, source, false, ctx)
    }

    fn hurt_enemy(
        &mut self,
        index: usize,
        hit: Hit,
        source: HitSource,
        is_shockwave: bool,
        ctx: &mut TickContext,
    ) -> bool {
        let (enemy, tuning) = (&mut self.enemies[index], ctx.tuning);
        let Some(player) = source.by.filter(|_| enemy.is_alive()) else { return false };
        let (kind, position, properties) = (enemy.kind, enemy.position, enemy.kind.properties());
        let mut hit = hit.with_least_damage(kind.tuning(tuning).health, tuning);
        if !hit.kind.is_allowed(tuning) {
            // Reeling one in still stuns it, which is how a shield is lowered for any other attack.
            if hit.kind != HitKind::Crash {
                return false;
            }
            hit.damage = 0.0;
        }
        let is_lethal = hit.reaction == Reaction::Kill && !properties.is_boss;
        // A shockwave has the name of the move that made it, but only a direct hit finds a weakness.
        let is_weakness = properties.weakness == Some(source.attack) && !is_shockwave;
        let is_destroyed = is_lethal || hit.damage >= enemy.health || (hit.damage > 0.0 && is_weakness);
        let is_stunned = hit.reaction == Reaction::Knockdown && !properties.is_boss;
        if is_destroyed || is_stunned {
            let push = hit.knockback(with_length(source.direction, 1.0), source.mass, kind.tuning(tuning).mass, tuning);
            enemy.velocity = (enemy.velocity + push).cap_magnitude(tuning.terminal);
        }
        if is_destroyed {
            self.destroy_enemy(index, source.by, source.attack, ctx);
            if hit.reaction == Reaction::Kill && !properties.is_light {
                self.shockwave(position, hit.speed, (source.by, source.attack), ctx);
            }
            return true;
        }
        (enemy.health, enemy.flinch) = (enemy.health - hit.damage, tuning.survival.flinch);
        if is_stunned {
            enemy.target = source.by;
            // As with a player, further hits never extend a stun.
            if enemy.state != EnemyState::Stunned {
                enemy.enter(EnemyState::Stunned);
            }
        }
        let (attack, damage, position) = (source.attack, hit.damage, position.into());
        ctx.events.push(SurvivalEvent::EnemyHit { enemy: enemy.id, kind, player, attack, damage, position }.into());
        false
    }

    pub(super) fn destroy_enemy(&mut self, index: usize, by: Option<PlayerId>, attack: Attack, ctx: &mut TickContext) {
        let enemy = &mut self.enemies[index];
        enemy.health = 0.0;
        let (kind, position, velocity) = (enemy.kind, enemy.position.into(), enemy.velocity.into());
        let death = SurvivalEvent::EnemyDeath { enemy: enemy.id, kind, player: by, attack, position, velocity };
        ctx.events.push(death.into());
    }

    /// Hurts and stuns the enemies in sight of `source`, unless their shields face it.
    pub(in crate::mechanics) fn shock_enemies(
        &mut self,
        source: Vec3,
        by: PlayerId,
        attack: Attack,
        ctx: &mut TickContext,
    ) {
        let (tuning, reach) = (ctx.tuning, ctx.tuning.debris.shockwave_reach);
        let Some(mut hit) = Hit::from_nonlethal_impact(HitKind::Blunt, tuning.speeds().chained, tuning) else { return };
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            let offset = enemy.position - source;
            let distance = (offset.norm() - enemy.radius(tuning)).max(0.0);
            if !enemy.is_alive() || distance > reach || !self.terrain.has_line_of_sight(source, enemy.position) {
                continue;
            }
            if enemy.is_shielded_from(source, tuning) {
                announce_deflection(enemy, by, ctx);
                continue;
            }
            hit.damage = tuning.survival.shockwave_damage * (1.0 - 0.5 * distance / reach);
            let mass = tuning.props.crate_.mass;
            self.hurt_enemy(index, hit, HitSource { by: Some(by), attack, direction: offset, mass }, true, ctx);
        }
    }
}

pub(super) fn announce_deflection(enemy: &Enemy, player: PlayerId, ctx: &mut TickContext) {
    let (kind, position) = (enemy.kind, enemy.position.into());
    ctx.events.push(SurvivalEvent::Deflect { enemy: enemy.id, kind, player, position }.into());
}
