//! The rules around the fight: the bounds, respawns, healing, the score and the clock.

mod core;
mod spawn_spot;
mod spawns;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use systemflare_core::{DT, PlayerId, PropId, Rng, TICK_RATE, Team, Ticks, Tuning};

pub(crate) use self::core::CoreState;
pub(crate) use self::spawn_spot::find_free_position;
use self::spawns::respawn;
use crate::mechanics::TickContext;
use crate::player::Life;
use crate::{Actors, Attack, DeathCause, Event, Level, Player};

/// What kind of game it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// No game at all: no countdown, protection, respawn or healing.
    Scenario,
    /// A fight with no countdown and no end.
    Roam,
    /// Everybody against everybody, to a score or a time limit.
    Deathmatch,
    /// Two teams, whose kills add up.
    Teams,
    /// Two teams and one core, which scores for each second that it is carried at Chained or faster.
    Core,
}

impl Mode {
    /// Whether players are dealt into two teams.
    pub fn has_teams(self) -> bool {
        matches!(self, Self::Teams | Self::Core)
    }

    /// The points that win, for a player or for a team.
    pub fn score_target(self, tuning: &Tuning) -> u32 {
        let rules = &tuning.match_;
        let factor = match self {
            Self::Teams => rules.team_factor,
            Self::Core => rules.core_factor,
            _ => 1,
        };
        rules.score_limit.saturating_mul(factor)
    }
}

/// How far along a game is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchPhase {
    /// Players can look round and do nothing else, for this much longer.
    Countdown(Ticks),
    /// The fight is on, with this long to go if there is a limit.
    Playing(Option<Ticks>),
    /// It has been decided, this long ago.
    Over(Ticks),
}

/// One player's tally.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Deaths of others, to their credit.
    pub kills: u32,
    /// Their own.
    pub deaths: u32,
    /// How long they have scored with the core.
    pub carried: Ticks,
}

/// What a team has scored, less its present players' own scores. Points stay with the team that they were made for, so
/// it rises when a player leaves, and is negative after one comes over from the other team.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamOffset {
    /// Kills.
    pub kills: i64,
    /// Ticks with the core.
    pub carried: i64,
}

/// All that the referee knows and that players can see.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchState {
    pub(crate) phase: MatchPhase,
    pub(crate) core: Option<CoreState>,
    /// For each team.
    pub(crate) team_offsets: [TeamOffset; 2],
    /// In order of player id.
    pub(crate) slots: Vec<PlayerSlot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayerSlot {
    pub(crate) score: Score,
    pub(crate) team: Option<Team>,
    pub(crate) is_occupied: bool,
}

/// Keeps the score and the clock.
#[derive(Debug, Clone, PartialEq)]
pub struct Referee {
    mode: Mode,
    pub(crate) state: MatchState,
    rng: Rng,
}

impl Referee {
    pub(crate) fn new(mode: Mode, chance: Rng, level: &Level) -> Self {
        let phase = if mode == Mode::Deathmatch || mode.has_teams() {
            MatchPhase::Countdown(level.tuning.match_.countdown)
        } else {
            MatchPhase::Playing(None)
        };
        Self {
            mode,
            state: MatchState { phase, core: None, team_offsets: Default::default(), slots: Vec::new() },
            rng: chance,
        }
    }

    /// What kind of game it is.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// How far along it is.
    pub fn phase(&self) -> MatchPhase {
        self.state.phase
    }

    /// One player's tally.
    pub fn score(&self, player: PlayerId) -> Score {
        self.state.slots[player.index()].score
    }

    /// Everybody who is present, from first place to last: by time with the core, then by kills, then by fewest deaths.
    pub fn standings(&self) -> Vec<(PlayerId, Score)> {
        let seats = (0..).map(PlayerId).zip(&self.state.slots).filter(|(_, seat)| seat.is_occupied);
        let mut standings: Vec<_> = seats.map(|(id, seat)| (id, seat.score)).collect();
        standings.sort_by_key(|(_, score)| (Reverse(score.carried), Reverse(score.kills), score.deaths));
        standings
    }

    /// A team's kills, or its whole seconds with the core.
    pub fn points(&self, team: Team) -> u32 {
        let offset = self.state.team_offsets[team as usize];
        let total = |offset: i64, part: fn(Score) -> u32| {
            let own: i64 = self.members(team).map(|seat| i64::from(part(seat.score))).sum();
            own.saturating_add(offset).clamp(0, u32::MAX.into()) as u32
        };
        match self.mode {
            Mode::Core => total(offset.carried, |score| score.carried.0) / TICK_RATE,
            _ => total(offset.kills, |score| score.kills),
        }
    }

    /// How many players a team has.
    pub fn team_size(&self, team: Team) -> usize {
        self.members(team).count()
    }

    fn members(&self, team: Team) -> impl Iterator<Item = &PlayerSlot> {
        self.state.slots.iter().filter(move |seat| seat.is_occupied && seat.team == Some(team))
    }

    /// Whether nobody, or no team, is ahead of `player`'s.
    pub fn is_leading(&self, player: PlayerId) -> bool {
        match self.state.slots[player.index()].team {
            Some(team) => self.points(team) >= self.points(team.opponent()),
            None => self.standings().first().is_some_and(|(_, best)| *best == self.score(player)),
        }
    }

    pub(crate) fn core(&self) -> Option<PropId> {
        self.state.core.map(|core| core.prop)
    }

    pub(crate) fn disable_limits(&mut self) {
        self.state.phase = MatchPhase::Playing(None);
    }

    /// The smaller team, if there are teams.
    pub(crate) fn smaller_team(&self) -> Option<Team> {
        Team::BOTH.into_iter().min_by_key(|team| self.team_size(*team)).filter(|_| self.mode.has_teams())
    }

    pub(crate) fn add_slot(&mut self, team: Option<Team>) {
        self.state.slots.push(PlayerSlot { score: Score::default(), team, is_occupied: true });
    }

    /// The team keeps the points.
    pub(crate) fn vacate_slot(&mut self, player: PlayerId) {
        let seat = &mut self.state.slots[player.index()];
        let score = std::mem::take(&mut seat.score);
        seat.is_occupied = false;
        if let Some(team) = seat.team {
            let kept = &mut self.state.team_offsets[team as usize];
            kept.kills += i64::from(score.kills);
            kept.carried += i64::from(score.carried.0);
        }
    }

    /// Returns their life, which is about to begin.
    pub(crate) fn occupy_slot(&mut self, player: PlayerId, team: Option<Team>, score: Score, tuning: &Tuning) -> Life {
        self.state.slots[player.index()] = PlayerSlot { score, team, is_occupied: true };
        // The two offsets add up to the scores of those who are away, which already count for the team that they left.
        let [dawn, dusk] = self.state.team_offsets;
        if let Some(kept) = team.map(|team| &mut self.state.team_offsets[team as usize]) {
            kept.kills -= i64::from(score.kills).min(dawn.kills + dusk.kills);
            kept.carried -= i64::from(score.carried.0).min(dawn.carried + dusk.carried);
        }
        Life::Dead {
            for_ticks: Ticks(tuning.match_.respawn.0.saturating_sub(tuning.match_.spawn_notice.0)),
            spawn: None,
        }
    }

    pub(crate) fn step(&mut self, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) {
        for id in actors.player_ids() {
            let player = &actors.players[id.index()];
            let is_outside = level.arena.bounds.is_some_and(|bounds| !bounds.contains(player.position()));
            if player.is_alive() && (is_outside || player.below_floor >= level.tuning.match_.underside) {
                let killer = player.last_attacker.map(|(who, _)| who);
                actors.kill(id, killer, DeathCause::OutOfBounds, Attack::Other, &mut TickContext::new(level, events));
            }
            if self.mode != Mode::Scenario {
                heal(&mut actors.players[id.index()], level);
                self.reserve_spawn(id, actors, level);
                respawn(id, actors, level, events);
            }
        }
        let has_core = self.mode == Mode::Core;
        let scorer = has_core
            .then(|| {
                self.state.core.get_or_insert_with(|| CoreState::new(actors, level, events)).step(actors, level, events)
            })
            .flatten();
        if matches!(self.state.phase, MatchPhase::Playing(_)) {
            self.count_deaths(events);
            scorer.into_iter().for_each(|id| self.state.slots[id.index()].score.carried.count_up());
        }
        self.state.phase = self.next_phase(level);
    }

    /// Does only what is certain: the clock, and respawns whose place is settled.
    pub(crate) fn predict(&mut self, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) {
        actors.player_ids().for_each(|id| respawn(id, actors, level, events));
        self.state.phase = self.next_phase(level);
    }

    fn count_deaths(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Death { player, killer, .. } = *event {
                self.state.slots[player.index()].score.deaths += 1;
                killer.into_iter().for_each(|killer| self.state.slots[killer.index()].score.kills += 1);
            }
        }
    }

    fn next_phase(&self, level: &Level) -> MatchPhase {
        let rules = &level.tuning.match_;
        let target = self.mode.score_target(&level.tuning);
        let won = match self.mode.has_teams() {
            true => Team::BOTH.into_iter().any(|team| self.points(team) >= target),
            false => self.state.slots.iter().any(|seat| seat.score.kills >= target),
        };
        match self.state.phase {
            MatchPhase::Countdown(Ticks(left @ 2..)) => MatchPhase::Countdown(Ticks(left - 1)),
            MatchPhase::Countdown(_) => MatchPhase::Playing(Some(rules.time_limit)),
            MatchPhase::Playing(None) => MatchPhase::Playing(None),
            MatchPhase::Playing(Some(Ticks(left @ 2..))) if !won => MatchPhase::Playing(Some(Ticks(left - 1))),
            MatchPhase::Playing(Some(_)) => MatchPhase::Over(Ticks::ZERO),
            MatchPhase::Over(Ticks(since)) => MatchPhase::Over(Ticks(since.saturating_add(1))),
        }
    }
}

/// Health comes back only to those who keep moving.
fn heal(player: &mut Player, level: &Level) {
    let tuning = &level.tuning;
    if player.is_standing() && player.since_hit >= tuning.match_.heal_after && player.speed() >= tuning.speeds().chained
    {
        player.health = (player.health + tuning.match_.heal_rate * DT).min(tuning.body.health);
    }
}
