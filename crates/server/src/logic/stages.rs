//! The server's cycle of warm-up, match and vote, and the host's commands that steer it.

use std::sync::Arc;

use systemflare_core::{Seed, TICK_RATE, Ticks};
use systemflare_net::{Stage, Vote};
use systemflare_sim::{Level, LevelSet, Mode};
use tracing::info;

use super::match_plan::MatchPlan;
use super::rules::{ServerRules, SetupChange, WarmUp};
use super::server_match::ServerMatch;
use super::team_assignment::Occasion;
use super::vote::{ArenaSource, Candidates};
use super::{Server, ServerPhase};

/// How long a match that everybody has left is kept, for them to come back to.
const ABANDON_TIME: Ticks = Ticks(60 * TICK_RATE);

pub(super) enum ServerStage {
    /// With how long somebody has been in it.
    WarmUp(Ticks),
    /// With how long it has been empty, once somebody has been in it.
    Match(Option<Ticks>),
    Vote(Candidates),
}

impl ServerStage {
    /// A warm-up if one is wanted, and the rules and the mode have one.
    pub(super) fn opening(rules: &ServerRules, mode: Mode, wants_warm_up: bool) -> Self {
        let has_warm_up = rules.warm_up != WarmUp::Off && mode.info().has_limits;
        if wants_warm_up && has_warm_up { Self::WarmUp(Ticks::ZERO) } else { Self::Match(None) }
    }

    pub(super) fn phase(&self) -> ServerPhase {
        match self {
            Self::WarmUp(_) => ServerPhase::WarmUp,
            Self::Match(_) => ServerPhase::Match,
            Self::Vote(_) => ServerPhase::Vote,
        }
    }
}

impl Server {
    /// Ends the warm-up or the vote, and starts the match. Returns false if one is being played already.
    pub fn start_match(&mut self) -> bool {
        match self.phase() {
            ServerPhase::WarmUp => self.begin(self.current.plan.clone(), false),
            ServerPhase::Vote => self.begin_next(false),
            ServerPhase::Match => return false,
        }
        true
    }

    /// Ends the match or the vote, and warms up for the same arena and mode. Without a warm-up, the match restarts.
    pub fn return_to_warm_up(&mut self) {
        if self.phase() != ServerPhase::WarmUp {
            self.begin(self.current.plan.clone(), true);
        }
    }

    /// Ends the match, and starts one on `level`, which a duel too stays in. The rotation continues after it. A
    /// warm-up stays a warm-up.
    pub fn change_level(&mut self, level: Arc<Level>) {
        let plan = MatchPlan { level, stays_in_level: true, ..self.current.plan };
        self.begin(plan, self.is_waiting_for_players());
    }

    /// Changes the bots at once. Anything else that differs from what is being played ends the match too.
    ///
    /// On a hosted server a warm-up follows, and the level replaces the rotation.
    pub fn change_setup(&mut self, change: SetupChange) {
        let SetupChange { level, mode, mutators, duel_arenas, limits, bots, skills } = change;
        let is_hosted = matches!(self.rules.warm_up, WarmUp::Hosted { .. });
        if let Some(skills) = skills.filter(|skills| *skills != self.rules.skills) {
            self.rules.skills = skills;
            self.current.change_skills(&self.rules);
        }
        self.rules.bots = bots.unwrap_or(self.rules.bots);
        self.rules.mode = mode.unwrap_or(self.rules.mode);
        self.rules.mutators = mutators.unwrap_or(self.rules.mutators);
        if let Some(arenas) = duel_arenas {
            self.rules.duel_arenas = arenas;
        }
        self.limits = limits.or(self.limits);
        self.teams_are_stale = true;
        if is_hosted && let Some(level) = &level {
            self.rules.rotation = vec![level.clone()];
        }

        let old = &self.current.plan;
        let plan = MatchPlan {
            stays_in_level: old.stays_in_level && level.is_none() && mode.is_none(),
            level: level.unwrap_or_else(|| old.level.clone()),
            mode: mode.unwrap_or(old.mode),
            mutators: mutators.unwrap_or(old.mutators),
        };
        let levels = self.levels_for(&plan);
        if !self.is_playing_in(&levels) || plan.mode != old.mode {
            self.begin_in(levels, plan, is_hosted || self.is_waiting_for_players());
        } else if self.phase() == ServerPhase::Vote {
            self.recount_candidates();
        }
        self.current.fit_bots(&self.rules);
    }

    /// Runs the stage's clock for one tick, and goes on to the next stage if this one is over.
    pub(super) fn advance_stage(&mut self) {
        let is_empty = self.admitted().next().is_none();
        match &mut self.stage {
            ServerStage::WarmUp(waited) => {
                *waited = if is_empty { Ticks::ZERO } else { Ticks(waited.0.saturating_add(1)) };
                let is_time_up = matches!(self.rules.warm_up, WarmUp::Timed(limit) if *waited >= limit);
                if !is_empty && (is_time_up || self.is_everybody_ready()) {
                    self.start_match();
                }
            }
            ServerStage::Match(empty_for) => {
                let longer = empty_for.map(|Ticks(ticks)| Ticks(ticks.saturating_add(1)));
                *empty_for = if is_empty { longer } else { Some(Ticks::ZERO) };
                if *empty_for >= Some(ABANDON_TIME) && self.current.mode().info().has_limits {
                    self.begin_next(true);
                }
            }
            ServerStage::Vote(_) => {
                if is_empty || self.current.is_finished() {
                    self.begin_next(is_empty);
                }
            }
        }
    }

    pub(super) fn open_vote(&mut self) {
        let people = self.connections.iter().filter(|client| client.wants_a_place()).count();
        self.stage = ServerStage::Vote(Candidates::new(&self.rules, self.next_in_rotation, self.world(), people));
    }

    /// A bot that finds a dedicated server empty drops straight into a match, since a script has nobody to wait for.
    pub(super) fn skip_warm_up_if_empty(&mut self) {
        let is_dedicated = matches!(self.rules.warm_up, WarmUp::Timed(_));
        if is_dedicated && self.phase() == ServerPhase::WarmUp && self.admitted().next().is_none() {
            self.start_match();
            self.current.skip_countdown();
        }
    }

    /// The stage as clients are told it.
    pub(super) fn stage_message(&self) -> Stage {
        match &self.stage {
            ServerStage::WarmUp(waited) => {
                let seconds_to = |limit: Ticks| limit.0.saturating_sub(waited.0).div_ceil(TICK_RATE);
                let starts_in = match self.rules.warm_up {
                    WarmUp::Timed(limit) => Some(seconds_to(limit).try_into().unwrap_or(u16::MAX)),
                    WarmUp::Off | WarmUp::Hosted { .. } => None,
                };
                Stage::WarmUp { starts_in }
            }
            ServerStage::Match(_) => Stage::Match,
            ServerStage::Vote(candidates) => Stage::Vote(candidates.count(&self.connections)),
        }
    }

    fn is_everybody_ready(&self) -> bool {
        // A host who is alone is waiting for friends, and can start by hand.
        let is_lone_host = matches!(self.rules.warm_up, WarmUp::Hosted { .. }) && self.admitted().count() < 2;
        let mut players = self.connections.iter().filter(|client| client.player.is_some());
        !is_lone_host && self.human_count() > 0 && players.all(|client| client.is_ready && !client.is_loading)
    }

    fn is_waiting_for_players(&self) -> bool {
        self.phase() == ServerPhase::WarmUp || self.admitted().next().is_none()
    }

    fn levels_for(&self, plan: &MatchPlan) -> LevelSet {
        plan.levels(&self.rules, self.limits, Some(self.world().levels()))
    }

    fn is_playing_in(&self, levels: &LevelSet) -> bool {
        Arc::ptr_eq(levels.first(), self.world().levels().first())
    }

    /// Makes the ballot again if the rules now give another. Votes name candidates by index, so they are then void.
    fn recount_candidates(&mut self) {
        let before = self.stage_message();
        self.open_vote();
        if self.stage_message() != before {
            for client in &mut self.connections {
                client.vote = Vote::default();
            }
            self.roster_is_stale = true;
        }
    }

    /// Goes on to what won the vote, or with no votes, to what the rules say is next.
    fn begin_next(&mut self, wants_warm_up: bool) {
        let (arena, mode, mutators) = match &self.stage {
            ServerStage::Vote(candidates) => candidates.winners(&self.connections),
            ServerStage::WarmUp(_) | ServerStage::Match(_) => {
                let arena = ArenaSource::Rotation(self.next_in_rotation % self.rules.rotation.len());
                (arena, self.rules.mode, self.rules.mutators)
            }
        };
        if let ArenaSource::Rotation(index) = arena {
            self.next_in_rotation = index + 1;
        }
        self.begin(MatchPlan { level: arena.level(&self.rules), mode, mutators, stays_in_level: false }, wants_warm_up);
    }

    fn begin(&mut self, plan: MatchPlan, wants_warm_up: bool) {
        self.begin_in(self.levels_for(&plan), plan, wants_warm_up);
    }

    /// Replaces the world, and puts everybody who was playing into the new one.
    fn begin_in(&mut self, levels: LevelSet, plan: MatchPlan, wants_warm_up: bool) {
        let (has_levels, mode, entrants) = (self.is_playing_in(&levels), plan.mode, self.entrants());
        // The teams that a warm-up showed are the ones that play.
        let keeps_teams = self.phase() == ServerPhase::WarmUp && mode == self.current.mode() && !self.teams_are_stale;
        // A warm-up has the seed of the match that follows it.
        let seed = Seed(self.world().seed().0.wrapping_add((self.phase() != ServerPhase::WarmUp).into()));
        self.stage = ServerStage::opening(&self.rules, mode, wants_warm_up);
        let (phase, arena) = (self.phase(), &levels.first().arena().name);
        info!(?arena, mode = mode.info().name, "a new {} begins", phase.name());
        self.current = ServerMatch::new(self.current.number + 1, self.now, plan, levels, seed, phase, &self.rules);
        self.events.clear();
        self.announced_stage = self.stage_message();

        let teams = if mode.has_teams() && !keeps_teams { self.best_teams(Occasion::BeforeMatch) } else { Vec::new() };
        let info = self.current.info.to_message(self.announced_stage.clone(), has_levels).encode();
        for (index, client) in self.connections.iter_mut().enumerate().filter(|(_, client)| client.is_admitted()) {
            client.reset_for_new_match();
            if !keeps_teams {
                client.team = teams.iter().find(|(assigned, _)| *assigned == index).map(|(_, team)| *team);
            }
            client.send_match_info(info.clone());
        }
        self.seat(entrants);
        (self.roster_is_stale, self.teams_are_stale) = (true, false);
    }
}
