//! The events of survival: what enemies do and suffer, points, revives and waves.

use serde::{Deserialize, Serialize};
use systemflare_core::PlayerId;

use crate::{Attack, EnemyId, EnemyKind};

/// The serialised names of the variants and fields are those of the JSON trace, and must not change. A `position` is
/// the enemy's centre.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SurvivalEvent {
    /// `enemy` began to appear: for the first time, or after it had lost its way.
    EnemyArrive { enemy: EnemyId, kind: EnemyKind, position: [f64; 3] },
    /// `enemy` began to telegraph an attack.
    EnemyWindUp { enemy: EnemyId, kind: EnemyKind, position: [f64; 3] },
    /// `enemy` lunged, charged, threw its crate or fired its beam.
    EnemyAttack { enemy: EnemyId, kind: EnemyKind, position: [f64; 3] },
    /// `enemy` began to sidestep.
    EnemyDodge { enemy: EnemyId, kind: EnemyKind, position: [f64; 3] },
    /// `enemy`'s body or beam struck `player`. An [`Event::Hit`](crate::Event::Hit) follows.
    EnemyStrike { enemy: EnemyId, kind: EnemyKind, player: PlayerId, position: [f64; 3] },
    /// `enemy`'s shield stopped an attack of `player`'s.
    Deflect { enemy: EnemyId, kind: EnemyKind, player: PlayerId, position: [f64; 3] },
    /// `player` threw the stunned `enemy`.
    EnemyHurl { enemy: EnemyId, kind: EnemyKind, player: PlayerId, position: [f64; 3] },
    /// `enemy` survived a hit by `player`.
    EnemyHit {
        enemy: EnemyId,
        kind: EnemyKind,
        player: PlayerId,
        #[serde(rename = "move")]
        attack: Attack,
        damage: f64,
        position: [f64; 3],
    },
    /// `enemy` was destroyed, to `player`'s credit. Its pieces fly at `velocity`.
    EnemyDeath {
        enemy: EnemyId,
        kind: EnemyKind,
        player: Option<PlayerId>,
        #[serde(rename = "move")]
        attack: Attack,
        position: [f64; 3],
        velocity: [f64; 3],
    },
    /// `player` scored `points`, with the `multiplier` included, for a kill at `position`.
    Points { player: PlayerId, points: u32, multiplier: u32, position: [f64; 3] },
    /// `player` was got up `by` a friend, or else by the end of a wave.
    Revive { player: PlayerId, by: Option<PlayerId> },
    /// `player` left the arena, and was put back at a spawn point.
    Fall { player: PlayerId },
    /// The enemies of `wave` began to arrive.
    WaveStart { wave: u32 },
    /// The last enemy of `wave` was destroyed.
    WaveClear { wave: u32 },
}

/// Who and where an event is about.
#[derive(Default)]
pub(crate) struct Involved {
    pub(crate) enemy: Option<EnemyId>,
    /// The first is the one that it happened to.
    pub(crate) players: [Option<PlayerId>; 2],
    pub(crate) position: Option<[f64; 3]>,
}

impl SurvivalEvent {
    /// The enemy that it is about, if there is one.
    pub fn enemy(&self) -> Option<EnemyId> {
        self.involved().enemy
    }

    pub(crate) fn involved(&self) -> Involved {
        use SurvivalEvent::*;
        let at = |enemy, player, position| Involved { enemy, players: [player, None], position: Some(position) };
        match *self {
            EnemyArrive { enemy, position, .. }
            | EnemyWindUp { enemy, position, .. }
            | EnemyAttack { enemy, position, .. }
            | EnemyDodge { enemy, position, .. } => at(Some(enemy), None, position),
            EnemyStrike { enemy, player, position, .. }
            | EnemyHurl { enemy, player, position, .. }
            | Deflect { enemy, player, position, .. }
            | EnemyHit { enemy, player, position, .. } => at(Some(enemy), Some(player), position),
            EnemyDeath { enemy, player, position, .. } => at(Some(enemy), player, position),
            Points { player, position, .. } => at(None, Some(player), position),
            Revive { player, by } => Involved { players: [Some(player), by], ..Involved::default() },
            Fall { player } => Involved { players: [Some(player), None], ..Involved::default() },
            WaveStart { .. } | WaveClear { .. } => Involved::default(),
        }
    }
}
