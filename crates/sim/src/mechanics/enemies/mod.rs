//! Survival's enemies: a state machine each, on a hovering sphere.
//!
//! A client runs all of this too, except what is random or needs a history: arrivals and the trails. Enemies are passed
//! by their index in `Actors::enemies`, which is stable until the dead are removed at the end of the tick.

mod arrival;
mod attacks;
mod contacts;
mod damage;
mod dodging;
mod motion;
mod props;
mod steering;
mod tether;
mod trail;

use systemflare_core::{DT, PlayerId, Tuning};
pub(crate) use tether::EnemyTether;
pub(crate) use trail::Trail;

use super::{Actors, TickContext};
use crate::{Enemy, EnemyId, EnemyStart, EnemyState, Player, Tether};

/// An enemy steers on one tick in this many. They take turns, so every tick costs the same.
const STEER_PERIOD: u32 = 4;
const STEER_DT: f64 = STEER_PERIOD as f64 * DT;
/// And looks for a way to its target on one in this many.
const ROUTE_PERIOD: u32 = 7 * STEER_PERIOD;
/// In degrees. Steps of it spread directions evenly round a circle.
const GOLDEN_ANGLE: f64 = 137.508;

impl Actors {
    pub fn enemy(&self, id: EnemyId) -> Option<&Enemy> {
        self.enemy_index(id).map(|index| &self.enemies[index])
    }

    fn enemy_index(&self, id: EnemyId) -> Option<usize> {
        self.enemies.binary_search_by_key(&id, |enemy| enemy.id).ok()
    }

    pub(crate) fn add_enemy(&mut self, start: EnemyStart, tuning: &Tuning) -> EnemyId {
        let id = self.next_enemy;
        self.next_enemy.0 = id.0.saturating_add(1);
        self.enemies.push(Enemy::new(id, start, tuning));
        id
    }

    pub(super) fn move_enemies(&mut self, ctx: &mut TickContext) {
        if !self.is_predicted {
            self.update_trails(ctx.tuning);
        }
        for index in 0..self.enemies.len() {
            let enemy = &mut self.enemies[index];
            if !enemy.is_alive() {
                continue;
            }
            enemy.since.count_up();
            enemy.flinch.count_down();
            let beat = enemy.since.0.wrapping_add(enemy.id.0);
            self.advance_state(index, ctx);
            if beat.is_multiple_of(ROUTE_PERIOD) && !self.is_predicted {
                self.find_route(index, ctx);
            }
            if beat.is_multiple_of(STEER_PERIOD) {
                self.decide(index, ctx);
                self.steer(index, ctx.tuning);
            }
            self.turn_enemy(index, ctx.tuning);
            self.move_enemy(index, ctx);
        }
    }

    /// Ends a state whose time is up.
    fn advance_state(&mut self, index: usize, ctx: &mut TickContext) {
        let enemy = &self.enemies[index];
        let has_ended = enemy.duration(ctx.tuning).is_some_and(|duration| enemy.since >= duration);
        match enemy.state {
            EnemyState::Hooked if !self.is_on_a_hook(enemy.id) => {
                let is_flung = enemy.velocity.norm() >= ctx.tuning.speeds().chained;
                self.enemies[index].enter(if is_flung { EnemyState::Stunned } else { EnemyState::Hunting });
            }
            EnemyState::Hooked | EnemyState::Hunting | EnemyState::Asleep => {}
            _ if !has_ended => {}
            EnemyState::Arriving | EnemyState::Recovering | EnemyState::Stunned => {
                self.enemies[index].enter(EnemyState::Hunting);
            }
            EnemyState::Dodging => self.wind_up(index, ctx),
            EnemyState::WindingUp => self.start_attack(index, ctx),
            EnemyState::Attacking => self.finish_attack(index, ctx),
        }
    }

    /// A hunting enemy picks its target, and dodges or attacks if it can.
    fn decide(&mut self, index: usize, ctx: &mut TickContext) {
        if self.enemies[index].state == EnemyState::Hunting {
            self.enemies[index].target = self.nearest_target(&self.enemies[index]);
            if !self.try_dodge(index, ctx) && self.is_ready_to_attack(index, ctx.tuning) {
                self.wind_up(index, ctx);
            }
        }
    }

    fn nearest_target(&self, enemy: &Enemy) -> Option<PlayerId> {
        /// Hysteresis: its present target counts as this much nearer, or it would dither between two.
        const LOYALTY: f64 = 0.7;
        let distance = |player: &&Player| {
            (player.position() - enemy.position).norm() * if enemy.target == Some(player.id) { LOYALTY } else { 1.0 }
        };
        let living = self.players.iter().filter(|player| player.is_alive());
        living.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Player::id)
    }

    fn target_of(&self, enemy: &Enemy) -> Option<&Player> {
        enemy.target.map(|id| self.player(id)).filter(|player| player.is_alive())
    }

    fn is_on_a_hook(&self, enemy: EnemyId) -> bool {
        self.players.iter().any(|player| player.tether() == Some(Tether::Enemy(enemy)))
    }

    /// How much further `player`'s attacks on enemies reach, for lag compensation.
    pub(super) fn lag_margin(&self, player: PlayerId) -> f64 {
        self.lag_margins.get(player.index()).copied().unwrap_or_default()
    }

    pub(super) fn remove_dead_enemies(&mut self, ctx: &mut TickContext) {
        self.enemies.retain(Enemy::is_alive);
        for id in self.player_ids() {
            if matches!(self.player(id).tether(), Some(Tether::Enemy(enemy)) if self.enemy(enemy).is_none()) {
                self.release_hook(id, ctx);
            }
        }
    }
}
