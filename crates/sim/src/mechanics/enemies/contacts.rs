//! Bodies against enemies, swept in relative motion: a player's stomp, and a flung enemy bowling over others.

use systemflare_combat::damage::{Hit, impact_speed, stomp_reach};
use systemflare_core::math::{direction, horizontal, with_length};
use systemflare_core::{PlayerId, Tuning};
use systemflare_physics::Capsule;

use super::damage::announce_deflection;
use super::props::Sweep;
use super::{Actors, TickContext};
use crate::mechanics::HitSource;
use crate::{Attack, EnemyState, HitKind, Tether};

impl Actors {
    /// Stomps come first, so that a fast player beats a lunge.
    pub(in crate::mechanics) fn resolve_enemy_contacts(&mut self, ctx: &mut TickContext) {
        if self.enemies.is_empty() {
            return;
        }
        let (damage, height) = (&ctx.tuning.damage, ctx.tuning.body.height);
        for id in self.player_ids() {
            let reach = damage.lethal_stomp_reach.max(damage.stomp_reach) + height + self.lag_margin(id);
            for index in 0..self.enemies.len() {
                let (player, enemy) = (self.player(id), &self.enemies[index]);
                let near = reach + enemy.radius(ctx.tuning) + (player.displacement - enemy.displacement).abs().sum();
                if (enemy.position - player.position()).norm_squared() <= near * near
                    && player.is_standing()
                    && enemy.is_alive()
                {
                    self.meet_enemy(id, index, ctx);
                }
            }
        }
        for index in 0..self.enemies.len() {
            self.bowl_with_enemy(index, ctx);
        }
        self.resolve_rams(ctx);
    }

    fn meet_enemy(&mut self, id: PlayerId, index: usize, ctx: &mut TickContext) {
        let (player, enemy, tuning) = (*self.player(id), self.enemies[index], ctx.tuning);
        let (own, properties) = (enemy.kind.tuning(tuning), enemy.kind.properties());
        let is_held = player.tether() == Some(Tether::Enemy(enemy.id));
        // Whoever has been pulled all the way up to an enemy hits it, however slowly they get there.
        let is_pulled_up = is_held && properties.is_anchor && enemy.state == EnemyState::Hooked;
        let stomped_from = tuning.scale(own.stomped_from);
        if is_held && enemy.is_helpless() && !is_pulled_up {
            return;
        }
        let is_too_weak = !is_pulled_up && (player.speed() < stomped_from || enemy.flinch.is_running());
        if is_too_weak || !tuning.attacks.body {
            return self.keep_out_of_enemy(id, index, tuning);
        }

        let (from, center) = (player.previous_capsule(tuning), Capsule::sphere(enemy.moved_from(), 0.0));
        let is_shielded = enemy.is_shielded_from(from.center(), tuning);
        // A shield has no generous reach, or nobody could slip past one.
        let reach = if is_shielded {
            tuning.body.radius
        } else {
            let between_axes = stomp_reach(player.speed(), tuning).unwrap_or(tuning.damage.stomp_reach);
            between_axes - tuning.body.radius + self.lag_margin(id)
        };
        let is_hit = (is_pulled_up || player.velocity().dot(&from.offset_to(&center)) > 0.0)
            && from.time_of_impact(player.displacement - enemy.displacement, &center, reach + own.radius).is_some()
            && self.terrain.has_line_of_sight(player.chest(tuning), enemy.position);
        if !is_hit {
            return;
        }
        if is_shielded {
            announce_deflection(&enemy, id, ctx);
            return self.bounce_off(id, index, ctx);
        }
        let least = if is_pulled_up { stomped_from.max(tuning.speeds().base) } else { 0.0 };
        let speed = impact_speed(player.velocity(), enemy.velocity).max(least);
        let Some(hit) = Hit::from_impact(HitKind::Stomp, speed, tuning) else { return };
        let (direction, mass) = (player.velocity(), player.mass(tuning));
        self.player_mut(id).spawn_protection = Default::default();
        if self.hit_enemy(index, hit, HitSource { by: Some(id), attack: Attack::Stomp, direction, mass }, ctx)
            || !properties.is_boss
        {
            self.player_mut(id).body.set_velocity(player.velocity() * own.stomp_keeps, tuning);
        } else {
            self.bounce_off(id, index, ctx);
        }
    }

    /// Throws a player back from what they could not move, and ends their hook on it.
    fn bounce_off(&mut self, id: PlayerId, index: usize, ctx: &mut TickContext) {
        let (player, enemy, tuning) = (self.player(id), &self.enemies[index], ctx.tuning);
        let body = player.previous_capsule(tuning);
        let inward = with_length(body.offset_to(&Capsule::sphere(enemy.moved_from(), 0.0)), 1.0);
        let closing = player.velocity().dot(&inward).max(0.0);
        let velocity = player.velocity() - inward * closing * (1.0 + tuning.survival.shield_bounce);
        if player.tether() == Some(Tether::Enemy(enemy.id)) {
            self.release_hook(id, ctx);
        }
        self.player_mut(id).body.set_velocity(velocity, tuning);
    }

    /// Soft collision: a slow player cannot walk through a large enemy.
    fn keep_out_of_enemy(&mut self, id: PlayerId, index: usize, tuning: &Tuning) {
        let (player, enemy) = (self.player(id), &self.enemies[index]);
        let offset = player.body.capsule(tuning).offset_to(&Capsule::sphere(enemy.position, 0.0));
        let overlap = tuning.body.radius + enemy.radius(tuning) - offset.norm();
        if overlap > 0.0
            && !enemy.kind.properties().is_light
            && !enemy.is_helpless()
            && let Some(inward) = direction(horizontal(offset))
            && self.terrain.has_line_of_sight(player.chest(tuning), enemy.position)
        {
            let outward = (overlap * tuning.body.easing).min(tuning.speeds().base);
            let velocity = player.velocity() - inward * (player.velocity().dot(&inward) + outward).max(0.0);
            self.player_mut(id).body.set_velocity(velocity, tuning);
        }
    }

    /// An enemy that is flung, whipped or reeled in at Chained or more hits those in its way, as a heavy hit at most.
    fn bowl_with_enemy(&mut self, index: usize, ctx: &mut TickContext) {
        let (enemy, tuning) = (&self.enemies[index], ctx.tuning);
        let is_hurtling = enemy.is_helpless() && enemy.is_alive() && enemy.velocity.norm() >= tuning.speeds().chained;
        let Some(by) = enemy.target.filter(|_| is_hurtling) else { return };
        let (own, velocity) = (enemy.kind.tuning(tuning), enemy.velocity);
        let radius = own.radius + tuning.damage.generosity;
        let sweep = Sweep { from: enemy.moved_from(), displacement: enemy.displacement, radius };
        for (_, struck) in self.enemies_in_path(&sweep, tuning).into_iter().filter(|&(_, struck)| struck != index) {
            let other = self.enemies[struck];
            let hit = Hit::from_nonlethal_impact(HitKind::Stomp, impact_speed(velocity, other.velocity), tuning);
            let Some(hit) = hit.filter(|_| !other.flinch.is_running()) else { continue };
            if other.is_shielded_from(other.position - velocity, tuning) {
                announce_deflection(&other, by, ctx);
                self.enemies[index].velocity *= -tuning.survival.shield_bounce;
                self.enemies[struck].flinch = tuning.survival.flinch;
                return;
            }
            let source = HitSource { by: Some(by), attack: Attack::Body, direction: velocity, mass: own.mass };
            self.hit_enemy(struck, hit, source, ctx);
            self.enemies[index].velocity *= other.kind.tuning(tuning).stomp_keeps;
        }
    }
}
