//! One match on a server: a [`Match`] plus drop-in and drop-out, bot backfill, team auto-balance and lag compensation.

use std::collections::VecDeque;
use std::sync::Arc;

use systemflare_analysis::awards::AwardTally;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{BodyClass, PlayerId, Seed, Team, Tick, Ticks};
use systemflare_net::{ForwardedInput, MatchInfo, MatchResult, PeerId, ServerMessage};
use systemflare_sim::{Command, Event, Level, MatchPhase, Prop, Score, World};

use super::lag_compensation::LagHistory;
use super::rules::ServerRules;

/// How many players who have left are remembered.
const MAX_DEPARTED: usize = 256;

/// Recognizes a player who leaves and comes back.
#[derive(PartialEq, Eq)]
pub(super) struct RejoinKey {
    pub(super) name: String,
    pub(super) peer: PeerId,
}

struct DepartedPlayer {
    key: RejoinKey,
    team: Option<Team>,
    score: Score,
}

pub(super) struct JoinedPlayer {
    pub(super) player: PlayerId,
    /// Whether they rejoined, and their old team had no room.
    pub(super) has_changed_team: bool,
}

/// A human player's input for one tick.
pub(super) struct HumanInput {
    pub(super) player: PlayerId,
    pub(super) command: Command,
    /// The age of the snapshot that their client predicted from.
    pub(super) lag: Ticks,
}

pub(super) struct ServerMatch {
    /// Counts the server's matches from 0.
    pub(super) number: u32,
    /// The server tick on which the world's tick 0 ran.
    pub(super) start_tick: Tick,
    /// The [`ServerMessage::MatchInfo`], compressed once for every client that joins.
    pub(super) encoded_info: Vec<u8>,
    /// The button changes that were buffered when the last tick ended, soonest first.
    pub(super) forwarded_inputs: Vec<ForwardedInput>,
    game: Match,
    intermission: Ticks,
    awards: AwardTally,
    lag_history: LagHistory,
    /// Oldest first.
    departed: VecDeque<DepartedPlayer>,
    /// The human players. Auto-balance moves the one at the back, who then goes to the front.
    move_order: VecDeque<PlayerId>,
}

impl ServerMatch {
    pub(super) fn new(number: u32, start_tick: Tick, level: Arc<Level>, rules: &ServerRules) -> Self {
        let mut game = Match::new(level, rules.mode, Seed(rules.seed.0.wrapping_add(number.into())));
        game.preload_nav_grid();
        Self {
            number,
            start_tick,
            encoded_info: ServerMessage::MatchInfo(MatchInfo::new(number, start_tick, game.world())).encode(),
            forwarded_inputs: Vec::new(),
            game,
            intermission: rules.intermission,
            awards: AwardTally::default(),
            lag_history: LagHistory::default(),
            departed: VecDeque::new(),
            move_order: VecDeque::new(),
        }
    }

    pub(super) fn world(&self) -> &World {
        self.game.world()
    }

    /// Whether the match and its intermission are over.
    pub(super) fn is_finished(&self) -> bool {
        matches!(self.world().referee().phase(), MatchPhase::Over(since) if since >= self.intermission)
    }

    /// `None` until the match has ended.
    pub(super) fn result(&self) -> Option<ServerMessage> {
        let result = || MatchResult { awards: self.awards.awards(), intermission: self.intermission };
        matches!(self.world().referee().phase(), MatchPhase::Over(_)).then(|| ServerMessage::MatchResult(result()))
    }

    pub(super) fn bot_count(&self) -> usize {
        self.game.bots().len()
    }

    /// On one team, or with `None`, in all.
    fn human_count(&self, team: Option<Team>) -> usize {
        let present = self.world().players().iter().filter(|player| player.is_present());
        let humans = present.filter(|player| self.game.bot_skill(player.id()).is_none());
        humans.filter(|player| team.is_none() || player.team() == team).count()
    }

    /// Runs one tick, and returns its events.
    pub(super) fn step(&mut self, inputs: &[HumanInput]) -> &[Event] {
        let world = self.game.world();
        self.lag_history.record(world, &self.forwarded_inputs);
        let offsets = inputs.iter().flat_map(|input| self.lag_history.compensate(input.player, input.lag, world));
        let offsets = offsets.collect();
        self.game.world_mut().set_lag_compensation(offsets);
        let world = self.game.step(inputs.iter().map(|input| (input.player, input.command)));
        self.awards.observe(world);
        world.events()
    }

    /// Renews a player's spawn protection.
    pub(super) fn protect(&mut self, player: PlayerId) {
        self.game.world_mut().renew_spawn_protection(player);
    }

    /// Adds a human in place of a bot, if there is one. A player who rejoins gets their score back.
    ///
    /// They join their old team, or else the one with fewer humans, unless that is the larger team.
    pub(super) fn add_human(&mut self, key: &RejoinKey, body_class: BodyClass) -> JoinedPlayer {
        let index = self.departed.iter().position(|departed| departed.key == *key);
        let departed = index.and_then(|index| self.departed.remove(index));
        let (old_team, score) = departed.map(|departed| (departed.team, departed.score)).unwrap_or_default();
        let fewest_humans = || Team::BOTH.into_iter().min_by_key(|team| self.human_count(Some(*team)));
        let preferred = old_team.or_else(fewest_humans).filter(|_| self.world().referee().mode().has_teams());
        self.remove_one_bot(preferred);

        let size = |team| self.world().referee().team_size(team);
        let team = preferred.map(|team| if size(team) > size(team.opponent()) { team.opponent() } else { team });
        let player = self.add_player(body_class, team, score);
        let has_changed_team = old_team.is_some() && old_team != team;
        if has_changed_team {
            self.move_order.push_front(player);
        } else {
            self.move_order.push_back(player);
        }
        JoinedPlayer { player, has_changed_team }
    }

    pub(super) fn remove_human(&mut self, key: RejoinKey, id: PlayerId) {
        let world = self.game.world();
        let (player, mut score) = (world.player(id), world.referee().score(id));
        // Leaving while hurt counts as a death, or it would be a way out of a fight.
        score.deaths += u32::from(player.is_alive() && player.health() < world.level().tuning().body.health);
        self.departed.push_back(DepartedPlayer { key, team: player.team(), score });
        self.departed.drain(..self.departed.len().saturating_sub(MAX_DEPARTED));
        self.move_order.retain(|&other| other != id);
        self.remove_player(id);
    }

    /// Adds bots until the match has as many players as the rules ask for.
    pub(super) fn fill_with_bots(&mut self, rules: &ServerRules) {
        let target = rules.bots.min(rules.max_players).saturating_sub(self.human_count(None));
        for index in self.bot_count()..target {
            let BotProfile { skill, body_class, .. } = BotProfile::nth(index, &rules.skills, &[]);
            let player = self.add_player(body_class, None, Score::default());
            self.game.add_bot(player, skill);
        }
    }

    /// Removes the last bot on `team`, or else the last of all.
    fn remove_one_bot(&mut self, team: Option<Team>) {
        let bot = self.game.bots().max_by_key(|&id| self.world().player(id).team() == team);
        if let Some(bot) = bot {
            self.game.remove_bot(bot);
            self.remove_player(bot);
        }
    }

    fn remove_player(&mut self, id: PlayerId) {
        self.awards.forget(id);
        self.game.world_mut().leave(id);
    }

    /// Before the first tick, players take the opening spawns, as they do offline. After it, they drop in.
    fn add_player(&mut self, body_class: BodyClass, team: Option<Team>, score: Score) -> PlayerId {
        let world = self.game.world_mut();
        if world.next_tick() == Tick(0) && world.players().iter().all(|player| player.is_present()) {
            world.spawn_player_as(body_class)
        } else {
            world.join(body_class, team, score)
        }
    }

    /// If one team has two more players than the other, moves one over and returns who it was.
    ///
    /// A bot moves if there is one. Otherwise it is the latest human to join, sparing the core's carrier and anybody
    /// who has been moved before. Nobody moves once the match is decided, since that would change who won.
    pub(super) fn balance_teams(&mut self) -> Option<PlayerId> {
        let world = self.game.world();
        let referee = world.referee();
        if matches!(referee.phase(), MatchPhase::Over(_)) {
            return None;
        }
        let is_too_large = |team: &Team| referee.team_size(*team) > referee.team_size(team.opponent()) + 1;
        let larger = Team::BOTH.into_iter().find(is_too_large)?;
        let carrier = world.core().and_then(Prop::carrier);
        let is_movable = |&id: &PlayerId| world.player(id).team() == Some(larger) && Some(id) != carrier;
        let moved = self.move_order.iter().copied().chain(self.game.bots()).rfind(is_movable)?;
        if let Some(index) = self.move_order.iter().position(|&id| id == moved) {
            self.move_order.remove(index);
            self.move_order.push_front(moved);
        }
        self.game.world_mut().change_team(moved, larger.opponent());
        Some(moved)
    }
}
