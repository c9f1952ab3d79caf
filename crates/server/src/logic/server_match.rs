//! One match: its world, its bots, and who has which place.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use systemflare_bots::BotManager;
use systemflare_core::{BodyClass, PlayerId, Seed, TICK_RATE, Team, Tick, Ticks};
use systemflare_net::{EarlyInput, MatchInfo, ServerMessage};
use systemflare_sim::{Command, LagCompensation, Level, MatchPhase, Prop, Score, World};

use super::ServerRules;
use super::lag_compensation::LagHistory;

/// How long the results of a match are shown before the next.
const INTERMISSION: Ticks = Ticks(12 * TICK_RATE);
/// How many players who have left are remembered.
const MAX_DEPARTED: usize = 256;

/// By this a player who comes back is known.
pub(super) type RejoinKey = (String, IpAddr);

/// The place that a person is given.
pub(super) struct JoinedPlayer {
    pub(super) player: PlayerId,
    /// Whether they have come back, and their old team had no room.
    pub(super) has_changed_team: bool,
}

pub(super) struct ServerMatch {
    pub(super) number: u32,
    /// The server's tick on which it began.
    pub(super) start_tick: Tick,
    pub(super) world: World,
    /// The presses that had come early when the last tick ended, soonest first.
    pub(super) early_inputs: Vec<EarlyInput>,
    lag_history: LagHistory,
    crew: BotManager,
    /// Oldest first.
    departed: VecDeque<(RejoinKey, Option<Team>, Score)>,
    /// The people who are playing, the next to be moved to the other team last.
    move_order: VecDeque<PlayerId>,
    /// The message that describes the match. It is compressed once, however many join.
    pub(super) encoded_info: Vec<u8>,
}

impl ServerMatch {
    pub(super) fn new(number: u32, start: Tick, level: Arc<Level>, rules: &ServerRules) -> Self {
        let mut world = World::new(level, rules.mode, Seed(rules.seed.0.wrapping_add(number.into())));
        world.add_arena_props();
        let (upcoming, past, departed, move_order) = Default::default();
        let round = ServerMessage::MatchInfo(MatchInfo::new(number, start, &world)).encode();
        Self {
            number,
            start_tick: start,
            crew: BotManager::new(&world),
            world,
            early_inputs: upcoming,
            lag_history: past,
            departed,
            move_order,
            encoded_info: round,
        }
    }

    pub(super) fn bot_count(&self) -> usize {
        self.crew.players().len()
    }

    fn human_count(&self, team: Option<Team>) -> usize {
        let present = self.world.players().iter().filter(|player| player.is_present());
        let people = present.filter(|player| self.crew.skill_of(player.id()).is_none());
        people.filter(|player| team.is_none() || player.team() == team).count()
    }

    /// Gives a person a place, and their score if they have been here before. A bot makes way. They join their old
    /// team, or else the one with fewer people, unless it is the larger.
    pub(super) fn add_human(&mut self, who: &RejoinKey, frame: BodyClass) -> JoinedPlayer {
        let earlier = self.departed.iter().position(|(known, ..)| known == who).and_then(|it| self.departed.remove(it));
        let (old_team, score) = earlier.map(|(_, team, score)| (team, score)).unwrap_or_default();
        let fewest_people = || Team::BOTH.into_iter().min_by_key(|team| self.human_count(Some(*team)));
        let wanted = old_team.or_else(fewest_people).filter(|_| self.world.referee().mode().has_teams());
        let bot = self.crew.players().max_by_key(|&id| self.world.player(id).team() == wanted);
        if let Some(bot) = bot {
            self.crew.remove(bot);
            self.world.leave(bot);
        }
        let size = |team| self.world.referee().team_size(team);
        let team = wanted.map(|team| if size(team) > size(team.opponent()) { team.opponent() } else { team });
        let player = self.add_player(frame, team, score);
        let has_changed_team = old_team.is_some() && old_team != team;
        if has_changed_team {
            self.move_order.push_front(player);
        } else {
            self.move_order.push_back(player);
        }
        JoinedPlayer { player, has_changed_team }
    }

    fn add_player(&mut self, frame: BodyClass, team: Option<Team>, score: Score) -> PlayerId {
        let is_first_tick = self.world.next_tick() == Tick(0);
        if is_first_tick && self.world.players().iter().all(|player| player.is_present()) {
            return self.world.spawn_player_as(frame);
        }
        self.world.join(frame, team, score)
    }

    pub(super) fn remove_human(&mut self, who: RejoinKey, player: PlayerId) {
        let (body, mut score) = (self.world.player(player), self.world.referee().score(player));
        // Or leaving would be a way out of a fight.
        score.deaths += u32::from(body.is_alive() && body.health() < self.world.level().tuning().body.health);
        self.departed.push_back((who, body.team(), score));
        self.departed.drain(..self.departed.len().saturating_sub(MAX_DEPARTED));
        self.move_order.retain(|&other| other != player);
        self.world.leave(player);
    }

    /// Moves one player over if a team has two more than the other, and returns who it was.
    ///
    /// A bot goes if there is one. Otherwise it is the latest to have joined, sparing the core's carrier and whoever
    /// has been moved before. Nobody is moved once the match is decided, since that would change who won.
    pub(super) fn balance_teams(&mut self) -> Option<PlayerId> {
        let referee = self.world.referee();
        let is_too_large = |team: &Team| referee.team_size(*team) > referee.team_size(team.opponent()) + 1;
        let larger =
            Team::BOTH.into_iter().find(is_too_large).filter(|_| !matches!(referee.phase(), MatchPhase::Over(_)))?;
        let carrier = self.world.core().and_then(Prop::carrier);
        let mut candidates = self.move_order.iter().copied().chain(self.crew.players());
        let moved = candidates.rfind(|&id| self.world.player(id).team() == Some(larger) && Some(id) != carrier)?;
        if let Some(index) = self.move_order.iter().position(|&id| id == moved) {
            self.move_order.remove(index);
            self.move_order.push_front(moved);
        }
        self.world.change_team(moved, larger.opponent());
        Some(moved)
    }

    /// Adds bots until the match is as large as the rules want.
    pub(super) fn fill_with_bots(&mut self, rules: &ServerRules) {
        for count in self.bot_count()..rules.bots.min(rules.max_players).saturating_sub(self.human_count(None)) {
            let id = self.add_player(BotManager::default_frame(count), None, Score::default());
            let skill = rules.skills.get(count % rules.skills.len().max(1)).copied().unwrap_or_default();
            self.crew.take_over(self.world.player(id), skill);
        }
    }

    /// Runs a tick, with each person's command and lag.
    pub(super) fn step(&mut self, people: &[(PlayerId, Command, Ticks)]) {
        self.lag_history.record(&self.world, &self.early_inputs);
        let mut commands = vec![Command::default(); self.world.players().len()];
        let mut allowances: Vec<LagCompensation> = Vec::new();
        for &(player, command, lag) in people {
            commands[player.index()] = command;
            allowances.extend(self.lag_history.compensate(player, lag, &self.world));
        }
        self.crew.write_commands(&self.world, &mut commands);
        self.world.set_lag_compensation(allowances);
        self.world.step(&commands);
    }

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.world.referee().phase(), MatchPhase::Over(since) if since >= INTERMISSION)
    }
}
