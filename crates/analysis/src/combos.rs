//! Each player's kills of survival's enemies: counted by move, and grouped into combos.

use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_sim::{Attack, EnemyKind, Event, SurvivalEvent, World};

use crate::survival::MOVES;

/// A combo goes on while its kills are at most this far apart, and until it is this long.
const COMBO_GAP: Ticks = Ticks(TICK_RATE * 3 / 4);
const COMBO_LENGTH: Ticks = Ticks(TICK_RATE * 5 / 2);

/// One player's kills of enemies that came close together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Combo {
    pub player: PlayerId,
    pub kills: u32,
    pub points: u32,
    /// The last kill's.
    pub multiplier: u32,
    pub attack: Attack,
    pub enemy: EnemyKind,
    /// The time since its last kill, and since its first.
    pub age: Ticks,
    length: Ticks,
}

/// One player's kills of enemies in a match.
#[derive(Debug, Clone, Copy, Default)]
pub struct EnemyKills {
    /// In the order of [`MOVES`].
    pub by_move: [u32; MOVES.len()],
    pub last_combo: Option<Combo>,
    /// Online, a kill is predicted, and its points come later.
    last_kill: Option<(Attack, EnemyKind)>,
}

/// Every player's [`EnemyKills`]. It is the same for every viewer.
#[derive(Debug, Clone, Default)]
pub struct EnemyKillTracker(Vec<EnemyKills>);

impl EnemyKillTracker {
    /// Call after every tick.
    pub fn observe(&mut self, world: &World) {
        if world.referee().survival().is_none() {
            return;
        }
        self.0.resize(world.players().len(), EnemyKills::default());
        for (player, kills) in world.players().iter().zip(&mut self.0) {
            if !player.is_present() {
                *kills = EnemyKills::default();
            } else if let Some(combo) = &mut kills.last_combo {
                combo.age.count_up();
                combo.length.count_up();
            }
        }
        for &event in world.events() {
            if let Event::Survival(SurvivalEvent::EnemyDeath { kind, player: Some(player), attack, .. }) = event {
                let kills = &mut self.0[player.index()];
                kills.last_kill = Some((attack, kind));
                for (count, each) in kills.by_move.iter_mut().zip(MOVES) {
                    *count += u32::from(each == attack);
                }
            } else if let Event::Survival(SurvivalEvent::Points { player, points, multiplier, .. }) = event {
                self.0[player.index()].score(player, points, multiplier);
            }
        }
    }

    pub fn of(&self, player: PlayerId) -> EnemyKills {
        self.0.get(player.index()).copied().unwrap_or_default()
    }
}

impl EnemyKills {
    fn score(&mut self, player: PlayerId, points: u32, multiplier: u32) {
        let Some((attack, enemy)) = self.last_kill else { return };
        let open = self.last_combo.filter(|combo| combo.age <= COMBO_GAP && combo.length <= COMBO_LENGTH);
        self.last_combo = Some(Combo {
            player,
            kills: open.map_or(1, |combo| combo.kills + 1),
            points: open.map_or(points, |combo| combo.points.saturating_add(points)),
            multiplier,
            attack,
            enemy,
            age: Ticks::ZERO,
            length: open.map_or(Ticks::ZERO, |combo| combo.length),
        });
    }
}
