//! Props against enemies: a throw, a rail-shard or a flail, swept in relative motion.

use systemflare_combat::damage::{Hit, hit_radius, impact_speed, prop_hit_kind};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::damage::announce_deflection;
use super::{Actors, TickContext};
use crate::mechanics::HitSource;
use crate::{Attack, HitKind, Prop};

/// A sphere that moves from `from` by `displacement` on this tick.
pub(super) struct Sweep {
    pub(super) from: Vec3,
    pub(super) displacement: Vec3,
    pub(super) radius: f64,
}

impl Actors {
    /// The enemies that `sweep` runs into and can see, in order: the fraction of its path, and the index of each.
    pub(super) fn enemies_in_path(&self, sweep: &Sweep, tuning: &Tuning) -> Vec<(f64, usize)> {
        let &Sweep { from, displacement, radius } = sweep;
        let contacts = self.enemies.iter().enumerate().filter_map(|(index, enemy)| {
            let (offset, path) = (enemy.moved_from() - from, displacement - enemy.displacement);
            let reach = radius + enemy.radius(tuning);
            let near = reach + path.abs().sum();
            if offset.norm_squared() > near * near || offset.dot(&path) <= 0.0 || !enemy.is_alive() {
                return None;
            }
            let center = Capsule::sphere(enemy.moved_from(), 0.0);
            let fraction = Capsule::sphere(from, 0.0).time_of_impact(path, &center, reach)?;
            self.terrain.has_line_of_sight(from + displacement * fraction, enemy.position).then_some((fraction, index))
        });
        let mut contacts: Vec<_> = contacts.collect();
        contacts.sort_by(|a, b| a.0.total_cmp(&b.0));
        contacts
    }

    fn prop_sweep(&self, prop: &Prop, by: PlayerId, from: Vec3, displacement: Vec3, tuning: &Tuning) -> Sweep {
        let radius = hit_radius(prop.kind, prop.motion.velocity.norm(), tuning.damage.generosity, tuning);
        Sweep { from, displacement, radius: radius + self.lag_margin(by) }
    }

    /// Hits the enemies on a flying prop's path, up to the fraction `until`. Returns where one stopped it, if any did.
    pub(in crate::mechanics) fn hit_enemies_with_projectile(
        &mut self,
        index: usize,
        by: PlayerId,
        (displacement, until): (Vec3, f64),
        ctx: &mut TickContext,
    ) -> Option<f64> {
        let (prop, tuning) = (self.props[index], ctx.tuning);
        let kind = prop_hit_kind(prop.kind, prop.tip(), prop.motion.velocity, tuning);
        let mass = tuning.prop(prop.kind).mass;
        let contacts =
            self.enemies_in_path(&self.prop_sweep(&prop, by, prop.motion.position, displacement, tuning), tuning);
        for (fraction, struck) in contacts.into_iter().filter(|(fraction, _)| *fraction <= until) {
            let (enemy, velocity) = (self.enemies[struck], self.props[index].motion.velocity);
            // The shockwave of the last one may have got there first.
            if !enemy.is_alive() {
                continue;
            }
            if enemy.is_shielded_from(enemy.position - velocity, tuning) {
                announce_deflection(&enemy, by, ctx);
                return Some(fraction);
            }
            let hit = if kind == HitKind::Rail {
                Some(Hit::from_rail(velocity.norm(), tuning))
            } else {
                Hit::from_impact(kind, impact_speed(velocity, enemy.velocity), tuning)
            };
            let source = HitSource { by: Some(by), attack: prop.attack, direction: velocity, mass };
            let flies_on = hit.is_some_and(|hit| {
                self.hit_enemy(struck, hit, source, ctx) && (enemy.kind.properties().is_light || hit.cleaves())
            });
            if !flies_on {
                return Some(fraction);
            }
            self.props[index].motion.velocity *= tuning.survival.prop_keeps;
        }
        None
    }

    /// Tests a flail's path on this tick, which began at `from`. A light enemy only slows the swing; any other ends it.
    pub(in crate::mechanics) fn hit_enemies_with_flail(
        &mut self,
        index: usize,
        by: PlayerId,
        from: Vec3,
        ctx: &mut TickContext,
    ) {
        let (prop, tuning) = (self.props[index], ctx.tuning);
        let (velocity, mass) = (prop.motion.velocity, tuning.prop(prop.kind).mass);
        let (kind, path) = (prop_hit_kind(prop.kind, prop.tip(), velocity, tuning), prop.motion.position - from);
        for (fraction, struck) in self.enemies_in_path(&self.prop_sweep(&prop, by, from, path, tuning), tuning) {
            let (enemy, point) = (self.enemies[struck], from + path * fraction);
            // A flail is placed and not swept, so its path on this tick may cut through a corner.
            let is_reached = self.terrain.has_line_of_sight(self.player(by).chest(tuning), point);
            let hit = Hit::from_nonlethal_impact(kind, impact_speed(velocity, enemy.velocity), tuning);
            let Some(hit) = hit.filter(|_| is_reached && !enemy.flinch.is_running()) else { continue };
            if enemy.is_shielded_from(point, tuning) {
                announce_deflection(&enemy, by, ctx);
                self.enemies[struck].flinch = tuning.survival.flinch;
            } else {
                let source = HitSource { by: Some(by), attack: Attack::Whip, direction: velocity, mass };
                if self.hit_enemy(struck, hit, source, ctx) && enemy.kind.properties().is_light {
                    self.player_mut(by).swing.scale(tuning.whip.wall_keeps);
                    continue;
                }
            }
            return self.player_mut(by).spend_swing(tuning);
        }
    }
}
