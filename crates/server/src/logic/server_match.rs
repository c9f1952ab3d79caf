//! One match or warm-up on a server: a [`Match`] plus drop-in and drop-out, bot backfill and lag compensation.

use std::sync::Arc;

use systemflare_analysis::awards::AwardTally;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{BodyClass, PlayerId, Seed, Team, Tick, Ticks};
use systemflare_net::{ForwardedInput, MatchInfo, MatchResult, ServerMessage};
use systemflare_sim::{Command, Event, Level, MatchPhase, Mode, Prop, Score, World};

use super::ServerPhase;
use super::lag_compensation::LagHistory;
use super::rules::ServerRules;
use super::seats::{DroppedSeats, Seat};

/// A human player's input for one tick.
pub(super) struct HumanInput {
    pub(super) player: PlayerId,
    pub(super) command: Command,
    /// The age of the snapshot that their client predicted from.
    pub(super) lag: Ticks,
}

pub(super) struct ServerMatch {
    /// Counts the server's matches and warm-ups from 0.
    pub(super) number: u32,
    /// The server tick on which the world's tick 0 ran.
    pub(super) start_tick: Tick,
    pub(super) info: MatchInfo,
    /// The button changes that were buffered when the last tick ended, soonest first.
    pub(super) forwarded_inputs: Vec<ForwardedInput>,
    pub(super) dropped_seats: DroppedSeats,
    game: Match,
    intermission: Ticks,
    awards: AwardTally,
    lag_history: LagHistory,
}

impl ServerMatch {
    pub(super) fn new(
        number: u32,
        start_tick: Tick,
        level: Arc<Level>,
        mode: Mode,
        seed: Seed,
        phase: ServerPhase,
        rules: &ServerRules,
    ) -> Self {
        let mut game = Match::new(level, mode, seed);
        game.preload_nav_grid();
        if phase == ServerPhase::WarmUp {
            game.world_mut().disable_limits();
        }
        Self {
            number,
            start_tick,
            info: MatchInfo::new(number, start_tick, game.world()),
            forwarded_inputs: Vec::new(),
            dropped_seats: DroppedSeats::default(),
            game,
            intermission: rules.intermission,
            awards: AwardTally::default(),
            lag_history: LagHistory::default(),
        }
    }

    pub(super) fn world(&self) -> &World {
        self.game.world()
    }

    pub(super) fn mode(&self) -> Mode {
        self.world().referee().mode()
    }

    pub(super) fn skip_countdown(&mut self) {
        self.game.world_mut().skip_countdown();
    }

    /// Whether `team` has more points than the other.
    pub(super) fn is_winning(&self, team: Team) -> bool {
        self.world().referee().points(team) > self.world().referee().points(team.opponent())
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
    pub(super) fn human_count(&self, team: Option<Team>) -> usize {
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

    /// Adds a human in place of a bot, if there is one.
    pub(super) fn add_human(&mut self, body_class: BodyClass, team: Option<Team>, score: Score) -> PlayerId {
        self.remove_one_bot(team);
        self.add_player(body_class, team, score)
    }

    pub(super) fn remove_human(&mut self, id: PlayerId) -> Seat {
        let (world, tuning) = (self.game.world(), self.game.world().level().tuning());
        let (player, mut score) = (world.player(id), world.referee().score(id));
        // Leaving while hurt, stunned or falling out of the arena counts as a death, or it would be a way out of one.
        let is_in_danger =
            player.health() < tuning.body.health || !player.is_standing() || player.time_to_climb(tuning).is_some();
        score.deaths += u32::from(player.is_alive() && is_in_danger);
        let seat = Seat { team: player.team(), score };
        self.remove_player(id);
        seat
    }

    /// Respawns a player in this frame and on this team, with no death counted, unless they have both already.
    pub(super) fn respawn_if_changed(&mut self, id: PlayerId, body_class: BodyClass, team: Option<Team>) {
        let player = self.world().player(id);
        if (player.body().body_class(), player.team()) != (body_class, team) {
            self.game.world_mut().respawn_as(id, body_class, team);
        }
    }

    /// Adds or removes bots until the match has as many players as the rules ask for.
    pub(super) fn fit_bots(&mut self, rules: &ServerRules) {
        let humans = self.human_count(None);
        let target = rules.match_size(humans) - humans;
        for index in self.bot_count()..target {
            let BotProfile { skill, body_class, .. } = BotProfile::nth(index, &rules.skills, &[]);
            let player = self.add_player(body_class, None, Score::default());
            self.game.add_bot(player, skill);
        }
        for _ in target..self.bot_count() {
            self.remove_one_bot(Team::BOTH.into_iter().max_by_key(|&team| self.world().referee().team_size(team)));
        }
    }

    /// Gives the bots the skills that the rules now have. They keep their places and scores.
    pub(super) fn change_skills(&mut self, rules: &ServerRules) {
        for (index, bot) in self.game.bots().collect::<Vec<_>>().into_iter().enumerate() {
            self.game.remove_bot(bot);
            self.game.add_bot(bot, BotProfile::nth(index, &rules.skills, &[]).skill);
        }
    }

    /// While one team has two more players than the other, moves one of its bots over: the last without the core.
    pub(super) fn balance_bots(&mut self) {
        loop {
            let (world, referee) = (self.world(), self.world().referee());
            let is_too_large = |team: &Team| referee.team_size(*team) > referee.team_size(team.opponent()) + 1;
            let Some(larger) = Team::BOTH.into_iter().find(is_too_large) else { return };
            let carrier = world.core().and_then(Prop::carrier);
            let bots = self.game.bots().filter(|&id| world.player(id).team() == Some(larger));
            let Some(bot) = bots.max_by_key(|&id| Some(id) != carrier) else { return };
            self.game.world_mut().change_team(bot, larger.opponent());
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
            world.spawn_player_on(body_class, team)
        } else {
            world.join(body_class, team, score)
        }
    }
}
