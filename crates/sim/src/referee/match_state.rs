//! The replicated state of a match: its phase, and the player slots with their scores.

use serde::{Deserialize, Serialize};
use systemflare_core::{PlayerId, Team, Ticks};

use crate::modes::CoreState;
use crate::{AttackSet, Duel, Event, Survival};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchPhase {
    /// The time until the start. Players can only look around.
    Countdown(Ticks),
    /// The time left, if there is a limit.
    Playing(Option<Ticks>),
    /// The time since the end.
    Over(Ticks),
}

/// One player's score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub kills: u32,
    pub deaths: u32,
    /// Time spent scoring with the core.
    pub carried: Ticks,
    /// What their kills have earned in survival.
    pub points: u32,
    /// The moves that they have killed with recently in survival.
    pub recent_moves: AttackSet,
}

/// A team's total minus the scores of its current players. Points stay with the team that they were scored for, so it
/// rises when a player leaves, and is negative after one comes over from the other team.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamOffset {
    pub kills: i64,
    /// Ticks spent scoring with the core.
    pub carried: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayerSlot {
    pub(crate) score: Score,
    pub(crate) team: Option<Team>,
    pub(crate) is_occupied: bool,
    /// Their order in a duel's queue, the lowest first.
    pub(crate) ticket: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchState {
    pub(crate) phase: MatchPhase,
    pub(crate) core: Option<CoreState>,
    pub(crate) survival: Option<Survival>,
    pub(crate) duel: Option<Duel>,
    /// Set by a mode's own rules, to end the match on this tick.
    #[serde(skip)]
    pub(crate) has_ended: bool,
    /// Indexed by [`Team`].
    pub(crate) team_offsets: [TeamOffset; 2],
    /// Indexed by [`PlayerId`].
    pub(crate) slots: Vec<PlayerSlot>,
}

impl MatchState {
    pub(crate) fn add_slot(&mut self, team: Option<Team>) {
        self.slots.push(PlayerSlot { score: Score::default(), team, is_occupied: true, ticket: self.next_ticket() });
    }

    pub(crate) fn level_index(&self) -> usize {
        self.duel.map_or(0, |duel| duel.level.into())
    }

    /// For the back of the queue.
    fn next_ticket(&self) -> u32 {
        self.duel.and(self.slots.iter().map(|slot| slot.ticket.saturating_add(1)).max()).unwrap_or(0)
    }

    /// Frees a slot. The player's team keeps their points.
    pub(crate) fn vacate_slot(&mut self, player: PlayerId) {
        let slot = &mut self.slots[player.index()];
        let score = std::mem::take(&mut slot.score);
        slot.is_occupied = false;
        if let Some(team) = slot.team {
            let offset = &mut self.team_offsets[team as usize];
            offset.kills += i64::from(score.kills);
            offset.carried += i64::from(score.carried.0);
        }
    }

    /// Fills a slot with a player who brings a `score` from earlier in the match.
    pub(crate) fn occupy_slot(&mut self, player: PlayerId, team: Option<Team>, score: Score) {
        self.slots[player.index()] = PlayerSlot {
            score: Score { recent_moves: AttackSet::default(), ..score },
            team,
            is_occupied: true,
            ticket: self.next_ticket(),
        };
        // The offsets sum to the scores of absent players, which are counted already and must not count again.
        let [dawn, dusk] = self.team_offsets;
        if let Some(team) = team {
            let offset = &mut self.team_offsets[team as usize];
            offset.kills -= i64::from(score.kills).min(dawn.kills + dusk.kills);
            offset.carried -= i64::from(score.carried.0).min(dawn.carried + dusk.carried);
        }
    }

    pub(super) fn members(&self, team: Team) -> impl Iterator<Item = &PlayerSlot> {
        self.slots.iter().filter(move |slot| slot.is_occupied && slot.team == Some(team))
    }

    pub(super) fn score_deaths(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Death { player, killer, .. } = *event {
                self.slots[player.index()].score.deaths += 1;
                if let Some(killer) = killer {
                    self.slots[killer.index()].score.kills += 1;
                }
            }
        }
    }
}
