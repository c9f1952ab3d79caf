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
pub(crate) use respawn::respawn_if_due;
use systemflare_core::{DT, PlayerId, PropId, Rng, TICK_RATE, Team, Ticks, Tuning};

use crate::mechanics::{Actors, TickContext};
use crate::modes::Director;
use crate::{Attack, DeathCause, Duel, Level, Mode, Player, Scoring, Survival};

#[derive(Debug, Clone, PartialEq)]
pub struct Referee {
    mode: Mode,
    pub(crate) state: MatchState,
    pub(crate) director: Director,
    /// The AU that each side's players have gone in a duel's round, on average.
    pub(crate) travelled: [f64; 2],
    /// Picks spawn points, and where enemies arrive.
    pub(crate) rng: Rng,
}

impl Referee {
    pub(crate) fn new(mode: Mode, rng: Rng, tuning: &Tuning) -> Self {
        let phase = if mode.info().has_limits {
            MatchPhase::Countdown(tuning.match_.countdown)
        } else {
            MatchPhase::Playing(None)
        };
        let state = MatchState {
            phase,
            core: None,
            survival: mode.info().has_waves.then(|| Survival::new(tuning)),
            duel: mode.info().has_rounds.then(Duel::default),
            has_ended: false,
            team_offsets: Default::default(),
            slots: Vec::new(),
        };
        Self { mode, state, director: Director::default(), travelled: [0.0; 2], rng }
    }

    /// Runs the rules for one tick of the authoritative world.
    pub(crate) fn step(&mut self, actors: &mut Actors, ctx: &mut TickContext) {
        let mode = self.mode.info();
        for id in actors.player_ids() {
            if !mode.has_waves && !mode.has_rounds {
                kill_if_out_of_bounds(id, actors, ctx);
            }
            if mode.respawns || mode.has_waves {
                heal(actors.player_mut(id), ctx.tuning);
            }
            if mode.respawns {
                self.reserve_spawn(id, actors, ctx.level);
                respawn_if_due(id, actors, ctx);
            }
        }
        (mode.update)(self, actors, ctx);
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
        if let Some(duel) = &mut self.state.duel {
            duel.run_clock(self.state.phase);
        }
        self.state.phase = self.next_phase(ctx.tuning);
    }

    fn next_phase(&self, tuning: &Tuning) -> MatchPhase {
        use MatchPhase::{Countdown, Over, Playing};
        match self.state.phase {
            Countdown(Ticks(left @ 2..)) => Countdown(Ticks(left - 1)),
            Countdown(_) => self.opening_phase(tuning),
            Playing(_) if self.state.has_ended => Over(Ticks::ZERO),
            Playing(None) => Playing(None),
            Playing(Some(Ticks(left @ 2..))) if !self.has_winner(tuning) => Playing(Some(Ticks(left - 1))),
            Playing(Some(_)) => Over(Ticks::ZERO),
            Over(Ticks(since)) => Over(Ticks(since.saturating_add(1))),
        }
    }

    /// The phase that follows the countdown.
    pub(crate) fn opening_phase(&self, tuning: &Tuning) -> MatchPhase {
        let mode = self.mode.info();
        MatchPhase::Playing((!mode.has_waves && !mode.has_rounds).then_some(tuning.match_.time_limit))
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

    /// The wave and the team's score, in a mode that has waves.
    pub fn survival(&self) -> Option<Survival> {
        self.state.survival
    }

    /// The round and the sides' score, in a mode that has rounds.
    pub fn duel(&self) -> Option<Duel> {
        self.state.duel
    }

    pub fn score(&self, player: PlayerId) -> Score {
        self.state.slots[player.index()].score
    }

    /// The present players, best first: by points or time with the core, then by kills, then by fewest deaths. In a
    /// duel, the leading side comes before the other, and the queue last.
    pub fn standings(&self) -> Vec<(PlayerId, Score)> {
        let slots = (0..).map(PlayerId).zip(&self.state.slots).filter(|(_, slot)| slot.is_occupied);
        let mut standings: Vec<_> = slots.map(|(id, slot)| (id, slot.score)).collect();
        standings.sort_by_key(|(_, score)| (Reverse((score.points, score.carried, score.kills)), score.deaths));
        if self.state.duel.is_some() {
            standings.sort_by_key(|(id, _)| Reverse(self.state.slots[id.index()].team.map(|team| self.points(team))));
        }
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
            Scoring::Rounds => self.state.duel.map_or(0, |duel| duel.wins[team as usize]),
            Scoring::Points => self.state.survival.filter(|_| team == Team::Dawn).map_or(0, |survival| survival.score),
        }
    }

    pub fn team_size(&self, team: Team) -> usize {
        self.state.members(team).count()
    }

    /// Whether `player`, or their team, is first or tied for first.
    pub fn is_leading(&self, player: PlayerId) -> bool {
        match self.state.slots[player.index()].team {
            Some(team) => self.points(team) >= self.points(team.opponent()),
            None if self.state.duel.is_some() => false,
            None => self.standings().first().is_some_and(|(_, best)| *best == self.score(player)),
        }
    }

    pub(crate) fn core(&self) -> Option<PropId> {
        self.state.core.map(|core| core.prop)
    }

    /// The team for a new player: in a mode with teams, their `wish` or else the smaller one.
    pub(crate) fn team_for(&self, wish: Option<Team>) -> Option<Team> {
        if self.mode.info().has_waves {
            return Some(Team::Dawn);
        }
        wish.or(Team::BOTH.into_iter().min_by_key(|team| self.team_size(*team))).filter(|_| self.mode.has_teams())
    }
}

impl Player {
    /// Hiding under the arena for too long counts as out of bounds too.
    pub(crate) fn has_left_arena(&self, level: &Level) -> bool {
        level.is_out_of_bounds(self.position()) || self.below_floor >= level.tuning.match_.underside
    }
}

pub(crate) fn kill_if_out_of_bounds(id: PlayerId, actors: &mut Actors, ctx: &mut TickContext) {
    let player = actors.player(id);
    if player.is_alive() && player.has_left_arena(ctx.level) {
        let killer = player.last_attacker.map(|(attacker, _)| attacker);
        actors.kill(id, killer, DeathCause::OutOfBounds, Attack::Other, ctx);
    }
}

/// Health regenerates only at Chained or faster, to reward moving.
pub(crate) fn heal(player: &mut Player, tuning: &Tuning) {
    let rules = &tuning.match_;
    if player.is_standing() && player.since_hit >= rules.heal_after && player.speed() >= tuning.speeds().chained {
        player.health = (player.health + rules.heal_rate * DT).min(tuning.body.health);
    }
}
