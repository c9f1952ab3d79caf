//! The hook on an enemy. It pulls the player to an anchor, and reels in any other, which arrives stunned. A stunned
//! enemy is whipped round like a flail, and can be thrown.

use serde::{Deserialize, Serialize};
use systemflare_combat::assist::orbit_axis;
use systemflare_combat::damage::Hit;
use systemflare_combat::tether::TetherSight;
use systemflare_core::math::{rotate_toward, with_length};
use systemflare_core::{DT, PlayerId, Ticks, Tuning, Vec3};

use super::motion::core_radius;
use super::{Actors, TickContext};
use crate::mechanics::orbit::Orbit;
use crate::mechanics::{HitSource, Hook};
use crate::{Attack, BreakKind, EnemyId, EnemyState, Event, SurvivalEvent};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct EnemyTether {
    pub(in crate::mechanics) enemy: EnemyId,
    /// Set once it is being whipped.
    orbit: Option<Orbit>,
    sight: TetherSight,
}

impl EnemyTether {
    pub(in crate::mechanics) fn new(enemy: EnemyId) -> Self {
        Self { enemy, orbit: None, sight: TetherSight::default() }
    }
}

impl Actors {
    /// The enemies that a hook can take hold of: their ids, centres and the radii that it snaps to.
    pub(in crate::mechanics) fn hookable_enemies(
        &self,
        id: PlayerId,
        tuning: &Tuning,
    ) -> impl Iterator<Item = (EnemyId, Vec3, f64)> {
        let eye = self.player(id).body.eye(tuning);
        self.enemies.iter().filter(|enemy| enemy.is_alive() && enemy.state != EnemyState::Hooked).map(move |enemy| {
            // A light enemy must be right under the crosshair, or a swarm would take every hook meant for a wall.
            let snap = tuning.whip.snap.to_radians() * (enemy.position - eye).norm();
            let radius = enemy.radius(tuning) - if enemy.kind.properties().is_light { snap } else { 0.0 };
            (enemy.id, enemy.position, radius + self.lag_margin(id))
        })
    }

    /// It interrupts whatever the enemy was doing, unless that is a boss. As any attack does, it ends spawn protection.
    pub(in crate::mechanics) fn attach_to_enemy(&mut self, id: PlayerId, enemy: EnemyId) -> EnemyTether {
        self.player_mut(id).spawn_protection = Ticks::ZERO;
        if let Some(index) = self.enemy_index(enemy).filter(|&index| !self.enemies[index].kind.properties().is_boss) {
            let hooked = &mut self.enemies[index];
            hooked.target = Some(id);
            if hooked.state != EnemyState::Stunned {
                hooked.enter(EnemyState::Hooked);
                hooked.velocity = Vec3::zeros();
            }
        }
        EnemyTether::new(enemy)
    }

    /// The index of the stunned enemy on `id`'s hook.
    pub(in crate::mechanics) fn whipped_enemy(&self, id: PlayerId) -> Option<usize> {
        let Hook::Enemy(tether) = self.player(id).hook else { return None };
        self.enemy_index(tether.enemy).filter(|&index| self.enemies[index].state == EnemyState::Stunned)
    }

    /// Updates `id`'s hook, if it is on an enemy. Returns its pull on them, as an acceleration.
    pub(in crate::mechanics) fn update_enemy_tether(&mut self, id: PlayerId, ctx: &mut TickContext) -> Option<Vec3> {
        let Hook::Enemy(mut tether) = self.player(id).hook else { return None };
        let is_held =
            |&index: &usize| self.enemies[index].is_helpless() || self.enemies[index].kind.properties().is_boss;
        let Some(index) = self.enemy_index(tether.enemy).filter(is_held) else {
            self.release_hook(id, ctx);
            return None;
        };
        let (player, enemy, tuning) = (*self.player(id), self.enemies[index], ctx.tuning);
        let (to_enemy, is_whipped) = (enemy.position - player.chest(tuning), enemy.state == EnemyState::Stunned);
        // A whipped enemy is behind the player half of the time, so it counts as faced.
        let look = if is_whipped { to_enemy } else { player.aim().look() };
        let is_in_sight = self.terrain.has_line_of_sight(player.body.eye(tuning), enemy.position);
        if !tether.sight.update(is_in_sight, look, to_enemy, tuning) {
            self.break_tether(id, BreakKind::Sight, ctx);
            return None;
        }
        tether.orbit = is_whipped.then(|| self.whip_enemy(id, index, tether.orbit, tuning));
        self.player_mut(id).hook = Hook::Enemy(tether);
        if is_whipped {
            None
        } else if enemy.kind.properties().is_anchor {
            self.pull_to_enemy(id, index, ctx)
        } else {
            self.reel_in(id, index, ctx);
            None
        }
    }

    /// Turns the player toward the anchor, and tightly enough that they cannot circle it.
    fn pull_to_enemy(&mut self, id: PlayerId, index: usize, ctx: &mut TickContext) -> Option<Vec3> {
        let (player, enemy, tuning) = (self.player(id), &self.enemies[index], ctx.tuning);
        let offset = enemy.position - player.chest(tuning);
        if offset.norm() < enemy.radius(tuning) + tuning.body.height / 3.0 {
            self.release_hook(id, ctx);
            return None;
        }
        let turn = tuning.hook.turn.to_radians().max(2.0 * player.speed() / offset.norm()) * DT;
        let velocity = rotate_toward(player.velocity(), offset, turn);
        self.player_mut(id).body.set_velocity(velocity, tuning);
        Some(with_length(offset, tuning.scale(tuning.tether.pull)))
    }

    fn reel_in(&mut self, id: PlayerId, index: usize, ctx: &mut TickContext) {
        let (player, tuning) = (*self.player(id), ctx.tuning);
        let enemy = &mut self.enemies[index];
        let offset = player.chest(tuning) - enemy.position;
        if offset.norm() > tuning.tether.arrival + enemy.radius(tuning) {
            let speed = enemy.velocity.norm() + tuning.scale(tuning.tether.pull) * DT;
            enemy.velocity = with_length(offset, speed.min(tuning.terminal));
        } else if let Some(hit) = Hit::from_tether_arrival(enemy.velocity.norm().max(tuning.speeds().chained), tuning) {
            enemy.velocity = player.velocity();
            self.hit_enemy(
                index,
                hit,
                HitSource { by: Some(id), attack: Attack::Body, direction: offset, mass: 0.0 },
                ctx,
            );
        }
    }

    /// It collides with terrain, so it is steered toward the orbit by velocity, and not placed. Returns the new orbit.
    fn whip_enemy(&mut self, id: PlayerId, index: usize, orbit: Option<Orbit>, tuning: &Tuning) -> Orbit {
        let (player, enemy) = (&self.players[id.index()], &mut self.enemies[index]);
        let offset = enemy.position - player.chest(tuning);
        let mut orbit = orbit.unwrap_or_else(|| Orbit::from_offset(offset, tuning));
        let axis = orbit_axis(player.aim().look(), player.swing.sweep(player.aim()));
        orbit.advance(axis, player.swing.speed(tuning).min(tuning.terminal), player, tuning);
        // A large one rides above the orbit's plane, or the floor would hold it back all the way round.
        let mut goal = orbit.arm();
        goal.y = goal.y.max(enemy.radius(tuning) - (player.chest(tuning).y - player.position().y));
        let velocity = (goal - offset) / DT + player.velocity();
        (enemy.velocity, enemy.target) = (velocity.cap_magnitude(tuning.terminal), Some(id));
        if velocity.norm() > tuning.terminal {
            // It cannot keep up, so the orbit restarts from where it will be.
            orbit = Orbit::from_offset(offset + (enemy.velocity - player.velocity()) * DT, tuning);
        }
        orbit
    }

    /// Throws the whipped enemy from the view ray, so that it flies through what is under the crosshair.
    pub(in crate::mechanics) fn throw_enemy(
        &mut self,
        id: PlayerId,
        index: usize,
        velocity: Vec3,
        ctx: &mut TickContext,
    ) {
        let (player, tuning) = (self.player(id), ctx.tuning);
        let radius = core_radius(self.enemies[index].radius(tuning), tuning);
        let position =
            self.sweep_until_blocked(player.body.eye(tuning), player.aim().look() * tuning.whip.tether, radius);
        let enemy = &mut self.enemies[index];
        (enemy.position, enemy.velocity) = (position, velocity.cap_magnitude(tuning.terminal));
        let hurl =
            SurvivalEvent::EnemyHurl { enemy: enemy.id, kind: enemy.kind, player: id, position: position.into() };
        ctx.events.push(Event::Survival(hurl));
        self.player_mut(id).spend_swing(tuning);
        self.release_hook(id, ctx);
    }
}
