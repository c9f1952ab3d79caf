//! Survival's enemies.

use super::{Actors, TickContext};
use crate::{Enemy, EnemyId, EnemyKind, EnemyStart};
use systemflare_core::{PlayerId, Tuning};

impl Actors {
    pub fn enemy(&self, id: EnemyId) -> Option<&Enemy> {
        self.enemies.binary_search_by_key(&id, |enemy| enemy.id).ok().map(|index| &self.enemies[index])
    }

    pub(crate) fn add_enemy(&mut self, start: EnemyStart, tuning: &Tuning) -> EnemyId {
        let id = self.next_enemy;
        self.next_enemy.0 += 1;
        self.enemies.push(Enemy::new(id, start, tuning));
        id
    }

    pub(crate) fn send_pack(&mut self, kind: EnemyKind, count: u32, to: PlayerId, bearing: f64, ctx: &mut TickContext) {
        let (player, tuning) = (*self.player(to), ctx.tuning);
        let position = player.chest(tuning) + player.aim().turned(bearing, 0.0).forward() * 10.0;
        for _ in 0..count {
            self.add_enemy(EnemyStart { kind, position, yaw: 0.0, is_asleep: false }, tuning);
        }
    }
}
