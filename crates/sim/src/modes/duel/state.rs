//! The replicated state of a duel: the round, the score and the flare.

use serde::{Deserialize, Serialize};
use systemflare_core::{Team, Ticks, Tuning};

use crate::{MatchPhase, Player};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    pub stage: RoundStage,
    /// The rounds that each side has won in this match, indexed by [`Team`].
    pub wins: [u32; 2],
    /// How long this round's fight has lasted. It stops when the round is decided.
    pub clock: Ticks,
    /// The rounds finished in this world, whoever fought them.
    pub rounds: u32,
    /// The index of this round's level in the world's [`LevelSet`](crate::LevelSet).
    pub level: u8,
    /// Whether a won match leads straight on to the next, in the same world.
    pub is_endless: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoundStage {
    /// There is nobody to fight yet. Whoever is there moves freely, and respawns.
    #[default]
    Waiting,
    /// The round's countdown, and then its fight.
    Fight,
    /// In a photo finish, the last of both sides died on one tick.
    Decided { winner: Team, is_photo_finish: bool, since: Ticks },
}

impl Duel {
    /// The round of this match that is being fought, or has just been decided. It counts from 1.
    pub fn round(&self) -> u32 {
        self.wins[0].saturating_add(self.wins[1]).saturating_add(self.winner().is_none().into())
    }

    /// It rises on the tick that starts a new round, perhaps in another level. A round that starts over keeps it.
    pub fn rounds_started(&self) -> u32 {
        self.rounds.saturating_add((self.stage == RoundStage::Fight).into())
    }

    /// The winner of the round, once it is decided.
    pub fn winner(&self) -> Option<Team> {
        if let RoundStage::Decided { winner, .. } = self.stage { Some(winner) } else { None }
    }

    /// The side that has won more rounds.
    pub fn leader(&self) -> Option<Team> {
        Team::BOTH.into_iter().find(|&team| self.wins[team as usize] > self.wins[team.opponent() as usize])
    }

    /// Whether `team` needs just one more round.
    pub fn is_match_point(&self, team: Team, tuning: &Tuning) -> bool {
        self.wins[team as usize] == tuning.duel.rounds_to_win - 1
    }

    /// Whether a side has all the rounds that it needs.
    pub fn is_won(&self, tuning: &Tuning) -> bool {
        self.wins.iter().any(|&wins| wins >= tuning.duel.rounds_to_win)
    }

    /// The time until the next round's arena, once this round is decided.
    pub fn time_to_next_round(&self, tuning: &Tuning) -> Option<Ticks> {
        let RoundStage::Decided { since, .. } = self.stage else { return None };
        Some(Ticks(tuning.duel.aftermath.0.saturating_sub(since.0)))
    }

    /// The time until the round's opening shields drop, while they are up.
    pub fn shield_left(&self, tuning: &Tuning) -> Option<Ticks> {
        let left = Ticks(tuning.duel.shield.0.saturating_sub(self.clock.0));
        (self.stage == RoundStage::Fight && left.is_running()).then_some(left)
    }

    /// How long the flare has burned, while it does.
    pub fn flare(&self, tuning: &Tuning) -> Option<Ticks> {
        self.clock.0.checked_sub(tuning.duel.flare_after.0).filter(|_| self.stage == RoundStage::Fight).map(Ticks)
    }

    /// The part of the flare's burn that reaches somebody at `speed`: all of it at rest, and least from High up.
    pub fn exposure(speed: f64, tuning: &Tuning) -> f64 {
        1.0 - (1.0 - tuning.duel.flare_exposure) * (speed / tuning.speeds().high).min(1.0)
    }

    /// The health that the flare takes from `player` in a second.
    pub fn burn_rate(&self, player: &Player, tuning: &Tuning) -> f64 {
        let Some(since) = self.flare(tuning).filter(|_| player.is_alive()) else { return 0.0 };
        let share = tuning.duel.flare_burn + tuning.duel.flare_growth * since.seconds();
        share * tuning.body.health * Self::exposure(player.speed(), tuning)
    }

    pub(crate) fn run_clock(&mut self, phase: MatchPhase) {
        match &mut self.stage {
            RoundStage::Fight if matches!(phase, MatchPhase::Playing(_)) => self.clock.count_up(),
            RoundStage::Decided { since, .. } => since.count_up(),
            RoundStage::Waiting | RoundStage::Fight => {}
        }
    }
}
