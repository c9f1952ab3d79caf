//! The rounds of a duel, as they finish, and the figures that a summary gives of them.

use serde::Serialize;
use systemflare_core::{PlayerId, Team, Ticks};
use systemflare_sim::World;

#[derive(Debug, Clone, Serialize)]
pub struct DuelSummary {
    /// The number finished.
    pub rounds: usize,
    /// The length of their fights. Both are 0 with no rounds.
    pub median_round_seconds: f64,
    pub longest_round_seconds: f64,
    /// The ones that the flare had begun in.
    pub flare_rounds: usize,
}

#[derive(Debug, Clone)]
pub struct FinishedRound {
    /// From "GO" to the last death.
    pub length: Ticks,
    pub winner: Team,
    /// The players on that side.
    pub winners: Vec<PlayerId>,
}

#[derive(Debug, Default)]
pub struct RoundLog {
    pub rounds: Vec<FinishedRound>,
    /// The duel's own count, on the last tick. A replay may start at any.
    count: Option<u32>,
}

impl RoundLog {
    /// Call after every tick.
    pub fn observe(&mut self, world: &World) {
        let Some(duel) = world.referee().duel() else { return };
        let is_new = self.count.replace(duel.rounds).is_some_and(|before| before < duel.rounds);
        if let Some(winner) = duel.winner().filter(|_| is_new) {
            let winners = world.referee().fighters(winner).collect();
            self.rounds.push(FinishedRound { length: duel.clock, winner, winners });
        }
    }

    pub fn won_by_team(&self, team: Team) -> u32 {
        self.rounds.iter().filter(|round| round.winner == team).count() as u32
    }

    pub fn won_by(&self, player: PlayerId) -> u32 {
        self.rounds.iter().filter(|round| round.winners.contains(&player)).count() as u32
    }

    /// `flare_after` is the tuning's.
    pub fn summary(&self, flare_after: Ticks) -> DuelSummary {
        let mut lengths: Vec<Ticks> = self.rounds.iter().map(|round| round.length).collect();
        lengths.sort();
        let seconds = |index: usize| lengths.get(index).map_or(0.0, |length| length.seconds());
        let last = lengths.len().saturating_sub(1);
        DuelSummary {
            rounds: lengths.len(),
            median_round_seconds: f64::midpoint(seconds(last / 2), seconds(last.div_ceil(2))),
            longest_round_seconds: seconds(last),
            flare_rounds: lengths.iter().filter(|&&length| length >= flare_after).count(),
        }
    }
}
