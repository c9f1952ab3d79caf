//! Enemies' attacks. Each is telegraphed for a fixed time, and then committed to a point, so it can be evaded.

use systemflare_combat::damage::Hit;
use systemflare_core::math::{UP, angle_between, direction, horizontal, rotate_toward, with_length};
use systemflare_core::{PlayerId, PropKind, Ticks, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::steering::yaw_of;
use super::{Actors, TickContext};
use crate::mechanics::HitSource;
use crate::{Attack, Enemy, EnemyState, HitKind, Player, PropStart, SurvivalEvent, Weapon};

/// In degrees. An attack starts at nothing further than this from its front, and a ram goes no further off it.
const ATTACK_CONE: f64 = 35.0;
/// In seconds: the furthest ahead that an attack is aimed.
const MAX_LEAD: f64 = 1.5;
/// A beam is this many times as long as its enemy's range.
const BEAM_LENGTH: f64 = 2.0;
/// The share of its speed that a ram has left once it has struck.
const RAM_KEEPS: f64 = 0.2;

impl Enemy {
    /// The far end of its beam if nothing were in the way, while it is attacking with one.
    pub fn beam_end(&self, tuning: &Tuning) -> Option<Vec3> {
        let is_aiming = self.state == EnemyState::Attacking && self.kind.properties().weapon == Weapon::Beam;
        let length = BEAM_LENGTH * self.kind.tuning(tuning).range;
        is_aiming.then(|| self.position + with_length(self.mark - self.position, length))
    }

    /// The way that its lunge or charge at `target` would go if it started now.
    pub fn ram_direction(&self, target: &Player, tuning: &Tuning) -> Vec3 {
        let wanted = direction(aim_point(self, target, tuning) - self.position).unwrap_or_else(|| self.facing());
        rotate_toward(self.facing(), wanted, attack_cone(self, target, tuning).to_radians())
    }
}

impl Actors {
    pub(super) fn is_ready_to_attack(&self, index: usize, tuning: &Tuning) -> bool {
        let enemy = &self.enemies[index];
        let Some(target) = self.target_of(enemy).filter(|target| target.can_be_hit()) else { return false };
        let (own, offset) = (enemy.kind.tuning(tuning), target.chest(tuning) - enemy.position);
        // Attack tokens: only a few go at once, so that each can be read.
        let is_attacking_too = |other: &&Enemy| {
            matches!(other.state, EnemyState::WindingUp | EnemyState::Attacking)
                && (other.kind, other.target) == (enemy.kind, enemy.target)
        };
        enemy.waypoint.is_none()
            && enemy.since.seconds() * self.fury >= own.rest.seconds()
            && offset.norm() <= own.range
            && self.enemies.iter().filter(is_attacking_too).count()
                < (f64::from(own.at_once) * self.fury).round() as usize
            && angle_between(horizontal(offset), enemy.facing()).to_degrees() <= attack_cone(enemy, target, tuning)
            && self.terrain.has_line_of_sight(enemy.position, target.chest(tuning))
    }

    pub(super) fn wind_up(&mut self, index: usize, ctx: &mut TickContext) {
        let enemy = &mut self.enemies[index];
        enemy.enter(EnemyState::WindingUp);
        let &mut Enemy { id, kind, position, .. } = enemy;
        ctx.events.push(SurvivalEvent::EnemyWindUp { enemy: id, kind, position: position.into() }.into());
    }

    pub(super) fn start_attack(&mut self, index: usize, ctx: &mut TickContext) {
        let (enemy, tuning) = (self.enemies[index], ctx.tuning);
        let Some(target) = self.target_of(&enemy) else { return self.enemies[index].enter(EnemyState::Hunting) };
        let (mark, speed) = (aim_point(&enemy, target, tuning), tuning.scale(enemy.kind.tuning(tuning).attack_speed));
        let ram = enemy.ram_direction(target, tuning);
        let attacker = &mut self.enemies[index];
        attacker.enter(EnemyState::Attacking);
        attacker.mark = mark;
        match enemy.kind.properties().weapon {
            Weapon::Ram => {
                (attacker.velocity, attacker.yaw) = (ram * speed.min(tuning.terminal), yaw_of(ram));
                announce_attack(&enemy, ctx);
            }
            Weapon::Crate => {
                let dir = direction(mark - enemy.position).unwrap_or_else(|| enemy.facing());
                let start = PropStart { velocity: dir * speed, ..PropStart::new(PropKind::Crate, enemy.position) };
                self.add_prop(start, tuning).is_from_enemy = true;
                announce_attack(&enemy, ctx);
            }
            // The line must not drift once it has been shown.
            Weapon::Beam => attacker.velocity = Vec3::zeros(),
        }
    }

    pub(super) fn finish_attack(&mut self, index: usize, ctx: &mut TickContext) {
        let (enemy, tuning) = (self.enemies[index], ctx.tuning);
        self.enemies[index].enter(EnemyState::Recovering);
        let Some(end) = enemy.beam_end(tuning) else { return };
        announce_attack(&enemy, ctx);
        let (beam, reach) = (end - enemy.position, enemy.kind.tuning(tuning).reach + tuning.body.radius);
        for id in self.player_ids() {
            let body = self.player(id).body.capsule(tuning);
            if Capsule::sphere(enemy.position, 0.0).time_of_impact(beam, &body, reach).is_some() {
                self.strike(&enemy, id, Hit::from_rail(tuning.scale(tuning.tiers.rail_cap), tuning), beam, ctx);
            }
        }
    }

    /// Tests each lunge and charge against the players. One that strikes is spent.
    pub(super) fn resolve_rams(&mut self, ctx: &mut TickContext) {
        let tuning = ctx.tuning;
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            if enemy.state != EnemyState::Attacking || enemy.kind.properties().weapon != Weapon::Ram {
                continue;
            }
            let (enemy, own) = (*enemy, enemy.kind.tuning(tuning));
            let hit = Hit::from_nonlethal_impact(HitKind::Stomp, enemy.velocity.norm(), tuning);
            let Some(hit) = hit.filter(|_| enemy.is_alive()) else { continue };
            for id in self.player_ids() {
                let (player, reach) = (self.player(id), own.radius + own.reach + tuning.body.radius);
                let (path, body) = (enemy.displacement - player.displacement, player.previous_capsule(tuning));
                if Capsule::sphere(enemy.moved_from(), 0.0).time_of_impact(path, &body, reach).is_some()
                    && self.strike(&enemy, id, hit, enemy.velocity, ctx)
                {
                    self.enemies[index].velocity *= RAM_KEEPS;
                    self.enemies[index].enter(EnemyState::Recovering);
                }
            }
        }
    }

    /// Deals `hit`, with the enemy's own damage, unless the player is safe from it. Returns whether it did.
    fn strike(&mut self, enemy: &Enemy, id: PlayerId, mut hit: Hit, direction: Vec3, ctx: &mut TickContext) -> bool {
        let (player, tuning, own) = (self.player(id), ctx.tuning, enemy.kind.tuning(ctx.tuning));
        let is_exposed = player.can_be_hit()
            && player.since_hit >= tuning.survival.mercy
            && self.terrain.has_line_of_sight(enemy.position, player.chest(tuning));
        if !is_exposed {
            return false;
        }
        hit.damage = own.damage * self.fury;
        // At its full mass, a charge would throw a player out of most arenas.
        let mass = own.mass.min(player.mass(tuning) / 2.0);
        if !self.is_predicted {
            let (kind, position) = (enemy.kind, enemy.position.into());
            ctx.events.push(SurvivalEvent::EnemyStrike { enemy: enemy.id, kind, player: id, position }.into());
        }
        self.apply_hit(id, hit, HitSource { by: None, attack: Attack::Other, direction, mass }, ctx);
        self.player_mut(id).since_hit = Ticks::ZERO;
        true
    }

    /// A thrower's crate deals the thrower's damage, or less once a bounce has made it a light `hit`.
    pub(in crate::mechanics) fn enemy_crate_damage(&self, hit: Hit, tuning: &Tuning) -> f64 {
        let ratio = (hit.speed / tuning.speeds().chained).min(1.0);
        tuning.survival.thrower.damage * self.fury * ratio * ratio
    }
}

/// In degrees. In a room too small for an enemy, a player can be inside it, and is not safe there.
fn attack_cone(enemy: &Enemy, target: &Player, tuning: &Tuning) -> f64 {
    if (target.chest(tuning) - enemy.position).norm() < enemy.radius(tuning) { 180.0 } else { ATTACK_CONE }
}

fn announce_attack(enemy: &Enemy, ctx: &mut TickContext) {
    let (kind, position) = (enemy.kind, enemy.position.into());
    ctx.events.push(SurvivalEvent::EnemyAttack { enemy: enemy.id, kind, position }.into());
}

/// Where `target` will be when the attack gets there, if they keep going as they are.
fn aim_point(enemy: &Enemy, target: &Player, tuning: &Tuning) -> Vec3 {
    let (own, weapon) = (enemy.kind.tuning(tuning), enemy.kind.properties().weapon);
    let now = match weapon {
        Weapon::Ram => target.position() + UP * own.hover,
        Weapon::Crate | Weapon::Beam => target.chest(tuning),
    };
    let ahead = |point: Vec3| {
        let time = match weapon {
            Weapon::Ram | Weapon::Crate => (point - enemy.position).norm() / tuning.scale(own.attack_speed).max(1.0),
            Weapon::Beam => own.attack.seconds(),
        };
        now + horizontal(target.velocity()) * (own.lead * time.min(MAX_LEAD))
    };
    ahead(ahead(now))
}
