//! An enemy's collide and slide, and what a stunned one suffers from the terrain.

use systemflare_combat::damage::Hit;
use systemflare_core::math::{UP, reject};
use systemflare_core::{DT, Tuning, Vec3, damp};
use systemflare_physics::{Capsule, SphereHit};

use super::{Actors, TickContext};
use crate::mechanics::HitSource;
use crate::{Attack, Enemy, EnemyState, HitKind};

/// Enough for a corner.
const MAX_SLIDES: usize = 3;
/// A surface whose normal points further up or down than this is a floor or a ceiling.
const MAX_WALL_NORMAL: f64 = 0.6;

/// The radius with which an enemy collides. It is no more than a player's, so it goes wherever they can.
pub(super) fn core_radius(radius: f64, tuning: &Tuning) -> f64 {
    radius.min(0.9 * tuning.body.radius)
}

impl Actors {
    pub(super) fn move_enemy(&mut self, index: usize, ctx: &mut TickContext) {
        let (tuning, enemy) = (ctx.tuning, &mut self.enemies[index]);
        let (from, is_stunned) = (enemy.position, enemy.state == EnemyState::Stunned);
        if is_stunned {
            enemy.velocity = (enemy.velocity - UP * tuning.scale(tuning.gravity) * DT).cap_magnitude(tuning.terminal);
        }
        let mut left = enemy.velocity * DT;
        let radius = self.collision_radius(&self.enemies[index], tuning);
        for _ in 0..MAX_SLIDES {
            let enemy = &mut self.enemies[index];
            let Some(contact) = self.terrain.sweep_sphere(enemy.position, radius, left) else {
                enemy.position += left;
                break;
            };
            enemy.position = contact.center;
            left *= 1.0 - contact.fraction;
            if self.meet_terrain(index, contact, ctx) {
                left = reject(left, contact.normal);
            }
        }
        let enemy = &mut self.enemies[index];
        enemy.displacement = enemy.position - from;
        if is_stunned && enemy.is_alive() && ctx.level.is_out_of_bounds(enemy.position) {
            self.destroy_enemy(index, self.enemies[index].target, Attack::Body, ctx);
        }
    }

    /// A stunned enemy does not hover, so it rests on its whole body wherever that fits.
    fn collision_radius(&self, enemy: &Enemy, tuning: &Tuning) -> f64 {
        let radius = enemy.radius(tuning);
        if enemy.state == EnemyState::Stunned && self.terrain.is_clear(&Capsule::sphere(enemy.position, 0.9 * radius)) {
            radius
        } else {
            core_radius(radius, tuning)
        }
    }

    /// Returns true if the surface stopped it, and false if it broke through a barrier.
    fn meet_terrain(&mut self, index: usize, contact: SphereHit, ctx: &mut TickContext) -> bool {
        let (enemy, tuning) = (self.enemies[index], ctx.tuning);
        let speed = (-enemy.velocity.dot(&contact.normal)).max(0.0);
        let is_hurtling = enemy.is_helpless() || enemy.state == EnemyState::Attacking;
        if is_hurtling && self.try_shatter(contact.barrier, contact.center, speed, enemy.velocity, ctx) {
            self.enemies[index].velocity *= tuning.barrier.keeps;
            return false;
        }
        let along = enemy.velocity + contact.normal * speed;
        let (is_wall, is_hard) = (contact.normal.y.abs() < MAX_WALL_NORMAL, speed >= tuning.speeds().chained);
        self.enemies[index].velocity = match enemy.state {
            // It can see its target, so what is in the way is low.
            EnemyState::Hunting if is_wall && enemy.waypoint.is_none() && along.y < tuning.speeds().base / 2.0 => {
                along + UP * speed.min(tuning.speeds().base / 2.0)
            }
            EnemyState::Stunned => damp(along, tuning.stun.friction, DT) + contact.normal * speed * tuning.props.bounce,
            EnemyState::Arriving
            | EnemyState::Hunting
            | EnemyState::WindingUp
            | EnemyState::Attacking
            | EnemyState::Recovering
            | EnemyState::Dodging
            | EnemyState::Hooked
            | EnemyState::Asleep => along,
        };
        if is_hard && is_wall && enemy.state == EnemyState::Attacking {
            let is_boss = enemy.kind.properties().is_boss;
            self.enemies[index].enter(if is_boss { EnemyState::Recovering } else { EnemyState::Stunned });
        } else if is_hard && enemy.state == EnemyState::Stunned && !self.is_on_a_hook(enemy.id) {
            self.slam(index, speed, ctx);
        }
        true
    }

    /// Terrain hits a thrown enemy as a crate would at that speed.
    fn slam(&mut self, index: usize, speed: f64, ctx: &mut TickContext) {
        if let Some(hit) = Hit::from_impact(HitKind::Crash, speed, ctx.tuning) {
            let by = self.enemies[index].target;
            self.hit_enemy(
                index,
                hit,
                HitSource { by, attack: Attack::Body, direction: Vec3::zeros(), mass: 0.0 },
                ctx,
            );
        }
    }
}
