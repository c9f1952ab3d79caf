//! The match rules that all modes share: out-of-bounds deaths, healing, respawns, the score and the clock.
//!
//! What differs between modes is in [`crate::ModeInfo`].

mod free_position;
mod match_state;
mod respawn;

use std::cmp::Reverse;

pub(crate) use free_position::find_free_position;
pub use match_state::{MatchPhase, Score, TeamOffset};
pub(crate) use match_state::{MatchState, PlayerSlot};
use respawn::respawn_if_due;
use systemflare_core::{DT, PlayerId, PropId, Rng, TICK_RATE, Team, Ticks, Tuning};

use crate::mechanics::{Actors, TickContext};
use crate::{Attack, DeathCause, Mode, Player, Scoring};

#[derive(Debug, Clone, PartialEq)]
pub struct Referee {
    mode: Mode,
    pub(crate) state: MatchState,
    /// Picks spawn points.
    pub(crate) rng: Rng,
}

impl Referee {
    pub(crate) fn new(mode: Mode, rng: Rng, tuning: &Tuning) -> Self {
        let phase = if mode.info().has_limits {
            MatchPhase::Countdown(tuning.match_.countdown)
        } else {
            MatchPhase::Playing(None)
        };
        let state = MatchState { phase, core: None, team_offsets: Default::default(), slots: Vec::new() };
        Self { mode, state, rng }
    }

    /// Runs the rules for one tick of the authoritative world.
    pub(crate) fn step(&mut self, actors: &mut Actors, ctx: &mut TickContext) {
        let mode = self.mode.info();
        for id in actors.player_ids() {
            kill_if_out_of_bounds(id, actors, ctx);
            if mode.respawns {
                heal(actors.player_mut(id), ctx.tuning);
                self.reserve_spawn(id, actors, ctx.level);
                respawn_if_due(id, actors, ctx);
            }
        }
        (mode.update)(&mut self.state, actors, ctx);
        if matches!(self.state.phase, MatchPhase::Playing(_)) {
            self.state.score_deaths(ctx.events);
        }
        self.state.phase = self.next_phase(ctx.tuning);
    }

    /// Runs only the rules that a client can predict: the clock, and respawns whose spawn point is reserved.
    pub(crate) fn predict(&mut self, actors: &mut Actors, ctx: &mut TickContext) {
        for id in actors.player_ids() {
            respawn_if_due(id, actors, ctx);
        }
        self.state.phase = self.next_phase(ctx.tuning);
    }

    fn next_phase(&self, tuning: &Tuning) -> MatchPhase {
        use MatchPhase::{Countdown, Over, Playing};
        match self.state.phase {
            Countdown(Ticks(left @ 2..)) => Countdown(Ticks(left - 1)),
            Countdown(_) => Playing(Some(tuning.match_.time_limit)),
            Playing(None) => Playing(None),
            Playing(Some(Ticks(left @ 2..))) if !self.has_winner(tuning) => Playing(Some(Ticks(left - 1))),
            Playing(Some(_)) => Over(Ticks::ZERO),
            Over(Ticks(since)) => Over(Ticks(since.saturating_add(1))),
        }
    }

    fn has_winner(&self, tuning: &Tuning) -> bool {
        let target = self.mode.score_target(tuning);
        if self.mode.has_teams() {
            Team::BOTH.into_iter().any(|team| self.points(team) >= target)
        } else {
            self.state.slots.iter().any(|slot| slot.score.kills >= target)
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn phase(&self) -> MatchPhase {
        self.state.phase
    }

    pub fn score(&self, player: PlayerId) -> Score {
        self.state.slots[player.index()].score
    }

    /// The present players, best first: by time with the core, then by kills, then by fewest deaths.
    pub fn standings(&self) -> Vec<(PlayerId, Score)> {
        let slots = (0..).map(PlayerId).zip(&self.state.slots).filter(|(_, slot)| slot.is_occupied);
        let mut standings: Vec<_> = slots.map(|(id, slot)| (id, slot.score)).collect();
        standings.sort_by_key(|(_, score)| (Reverse(score.carried), Reverse(score.kills), score.deaths));
        standings
    }

    /// A team's total, in the unit of the mode's [`Scoring`].
    pub fn points(&self, team: Team) -> u32 {
        let offset = self.state.team_offsets[team as usize];
        let total = |offset: i64, part: fn(Score) -> u32| {
            let members: i64 = self.state.members(team).map(|slot| i64::from(part(slot.score))).sum();
            members.saturating_add(offset).clamp(0, u32::MAX.into()) as u32
        };
        match self.mode.info().scoring {
            Scoring::Kills => total(offset.kills, |score| score.kills),
            Scoring::CoreSeconds => total(offset.carried, |score| score.carried.0) / TICK_RATE,
        }
    }

    pub fn team_size(&self, team: Team) -> usize {
        self.state.members(team).count()
    }

    /// Whether `player`, or their team, is first or tied for first.
    pub fn is_leading(&self, player: PlayerId) -> bool {
        match self.state.slots[player.index()].team {
            Some(team) => self.points(team) >= self.points(team.opponent()),
            None => self.standings().first().is_some_and(|(_, best)| *best == self.score(player)),
        }
    }

    pub(crate) fn core(&self) -> Option<PropId> {
        self.state.core.map(|core| core.prop)
    }

    /// The team for the next player, if the mode has teams.
    pub(crate) fn smaller_team(&self) -> Option<Team> {
        Team::BOTH.into_iter().min_by_key(|team| self.team_size(*team)).filter(|_| self.mode.has_teams())
    }
}

/// Hiding under the arena for too long counts as out of bounds too.
fn kill_if_out_of_bounds(id: PlayerId, actors: &mut Actors, ctx: &mut TickContext) {
    let player = actors.player(id);
    let is_outside = ctx.level.is_out_of_bounds(player.position());
    if player.is_alive() && (is_outside || player.below_floor >= ctx.tuning.match_.underside) {
        let killer = player.last_attacker.map(|(attacker, _)| attacker);
        actors.kill(id, killer, DeathCause::OutOfBounds, Attack::Other, ctx);
    }
}

/// Health regenerates only at Chained or faster, to reward moving.
fn heal(player: &mut Player, tuning: &Tuning) {
    let rules = &tuning.match_;
    if player.is_standing() && player.since_hit >= rules.heal_after && player.speed() >= tuning.speeds().chained {
        player.health = (player.health + rules.heal_rate * DT).min(tuning.body.health);
    }
}
