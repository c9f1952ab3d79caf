//! One match or warm-up on a server: a [`Match`] plus drop-in and drop-out, bot backfill and lag compensation.

use systemflare_analysis::awards::AwardTally;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{BodyClass, PlayerId, Seed, Team, Tick, Ticks};
use systemflare_net::{ForwardedInput, MatchInfo, MatchResult, ServerMessage};
use systemflare_sim::{
    Command, Event, LevelSet, MatchPhase, Mode, Place, Player, Prop, RoundStage, Score, WaveStage, World,
};

use super::ServerPhase;
use super::lag_compensation::{LagHistory, enemy_margin};
use super::match_plan::MatchPlan;
use super::rules::ServerRules;
use super::seats::{DroppedSeats, Seat};

/// A human player's input for one tick.
pub(super) struct HumanInput {
    pub(super) player: PlayerId,
    pub(super) command: Command,
    /// The age of the snapshot that their client predicted from.
    pub(super) lag: Ticks,
    pub(super) is_loading: bool,
}

pub(super) struct ServerMatch {
    /// Counts the server's matches and warm-ups from 0.
    pub(super) number: u32,
    /// The server tick on which the world's tick 0 ran.
    pub(super) start_tick: Tick,
    /// Counts the rounds that a duel has started, with those that came to nothing.
    pub(super) round: u32,
    pub(super) plan: MatchPlan,
    pub(super) info: MatchInfo,
    /// The button changes that were buffered when the last tick ended, soonest first.
    pub(super) forwarded_inputs: Vec<ForwardedInput>,
    pub(super) dropped_seats: DroppedSeats,
    game: Match,
    intermission: Ticks,
    awards: AwardTally,
    lag_history: LagHistory,
    /// Whether somebody on a side of a duel was loading on the last tick.
    was_fighter_loading: bool,
}

impl ServerMatch {
    pub(super) fn new(
        number: u32,
        start_tick: Tick,
        plan: MatchPlan,
        levels: LevelSet,
        seed: Seed,
        phase: ServerPhase,
        rules: &ServerRules,
    ) -> Self {
        // In a warm-up everybody plays all the time, and no wave comes.
        let mode = if phase == ServerPhase::WarmUp && !plan.mode.info().respawns { Mode::Roam } else { plan.mode };
        let mut game = Match::new(levels, mode, seed);
        game.preload_nav_grid();
        if phase == ServerPhase::WarmUp {
            game.world_mut().disable_limits();
        }
        Self {
            number,
            start_tick,
            info: MatchInfo::new(number, start_tick, game.world(), plan.mode),
            round: 0,
            plan,
            forwarded_inputs: Vec::new(),
            dropped_seats: DroppedSeats::default(),
            game,
            intermission: rules.intermission,
            awards: AwardTally::default(),
            lag_history: LagHistory::default(),
            was_fighter_loading: false,
        }
    }

    pub(super) fn world(&self) -> &World {
        self.game.world()
    }

    /// That of the match, even in a warm-up whose world has another.
    pub(super) fn mode(&self) -> Mode {
        self.plan.mode
    }

    /// How many can be in play at once. In a duel, more can queue.
    pub(super) fn places(&self) -> usize {
        let (mode, team_size) = (self.mode().info(), self.world().level().tuning().duel.team_size);
        if mode.has_rounds { 2 * team_size as usize } else { mode.max_players }
    }

    /// Does nothing unless the world is a duel.
    pub(super) fn set_line_up(&mut self, line_up: &[Place]) {
        self.game.world_mut().set_line_up(line_up);
    }

    /// Starts a duel from no score, with everybody in the place that they have.
    fn restart_duel(&mut self) {
        let referee = self.world().referee();
        let side = |team| referee.fighters(team).map(move |player| Place { player, team: Some(team) });
        let fighters: Vec<Place> = Team::BOTH.into_iter().flat_map(side).collect();
        self.set_line_up(&fighters);
    }

    /// A first round that began while a fighter was loading starts again once they can see it.
    fn restart_duel_if_loaded(&mut self, inputs: &[HumanInput]) {
        let (world, Some(duel)) = (self.game.world(), self.game.world().referee().duel()) else { return };
        let is_loading = inputs.iter().any(|input| input.is_loading && world.player(input.player).team().is_some());
        let has_loaded = std::mem::replace(&mut self.was_fighter_loading, is_loading) && !is_loading;
        if has_loaded && duel.stage == RoundStage::Fight && duel.wins == [0; 2] && duel.clock > Ticks::ZERO {
            self.restart_duel();
        }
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
        self.restart_duel_if_loaded(inputs);
        self.compensate_for_lag(inputs);
        let world = self.game.step(inputs.iter().map(|input| (input.player, input.command)));
        self.awards.observe(world);
        if world.has_round_started() {
            (self.round, self.lag_history) = (self.round + 1, LagHistory::default());
        }
        world.events()
    }

    fn compensate_for_lag(&mut self, inputs: &[HumanInput]) {
        let world = self.game.world();
        self.lag_history.record(world, &self.forwarded_inputs);
        let offsets = inputs.iter().flat_map(|input| self.lag_history.compensate(input.player, input.lag, world));
        let (offsets, mut margins) = (offsets.collect(), vec![0.0; world.players().len()]);
        for input in inputs {
            margins[input.player.index()] = enemy_margin(input.lag);
        }
        self.game.world_mut().set_lag_compensation(offsets);
        self.game.world_mut().set_lag_margins(margins);
    }

    /// Renews a player's spawn protection.
    pub(super) fn protect(&mut self, player: PlayerId) {
        self.game.world_mut().renew_spawn_protection(player);
    }

    /// Adds a human in place of a bot, if there is one. In a duel they queue, and [`Self::fit_bots`] makes room.
    pub(super) fn add_human(&mut self, body_class: BodyClass, team: Option<Team>, score: Score) -> PlayerId {
        if self.world().referee().duel().is_none() {
            self.remove_one_bot(team);
        }
        self.add_player(body_class, team, score)
    }

    pub(super) fn remove_human(&mut self, id: PlayerId) -> Seat {
        let (world, tuning) = (self.game.world(), self.game.world().level().tuning());
        let (player, mut score) = (world.player(id), world.referee().score(id));
        // Leaving while hurt, stunned or falling out of the arena counts as a death, or it would be a way out of one.
        let is_in_danger =
            player.health() < tuning.body.health || !player.is_standing() || player.time_to_climb(tuning).is_some();
        score.deaths += u32::from(player.is_alive() && is_in_danger);
        let seat = Seat { team: player.team().filter(|_| self.mode().has_teams()), score };
        self.remove_player(id);
        seat
    }

    /// Respawns a player in this frame and on this team, with no death counted, unless they have both already.
    pub(super) fn respawn_if_changed(&mut self, id: PlayerId, body_class: BodyClass, team: Option<Team>) {
        let player = self.world().player(id);
        if player.body().body_class() != body_class || (self.mode().has_teams() && player.team() != team) {
            self.game.world_mut().respawn_as(id, body_class, team);
        }
    }

    /// Adds or removes bots until the match has as many players as the rules ask for.
    pub(super) fn fit_bots(&mut self, rules: &ServerRules) {
        let (humans, referee) = (self.human_count(None), self.world().referee());
        let target = rules.match_size(humans).min(self.places()).saturating_sub(humans);
        let is_duel = referee.duel().is_some();
        if is_duel && matches!(referee.phase(), MatchPhase::Over(_)) {
            return;
        }
        // One that comes in mid-wave is down, or leaving would be a way to get a fresh team-mate.
        let is_mid_wave = referee.survival().is_some_and(|survival| survival.stage == WaveStage::Fight);
        for index in self.bot_count()..target {
            let BotProfile { skill, body_class, .. } = BotProfile::nth(index, &rules.skills, &[]);
            let player = self.add_player(body_class, None, Score { deaths: is_mid_wave.into(), ..Score::default() });
            self.game.add_bot(player, skill);
        }
        for _ in target..self.bot_count() {
            if is_duel {
                self.retire_duel_bot();
            } else {
                self.remove_one_bot(Team::BOTH.into_iter().max_by_key(|&team| self.world().referee().team_size(team)));
            }
        }
    }

    /// Removes a bot from the queue, or else from the side with most. One with a partner first finishes its round.
    /// One that has none takes its side's score with it, so the duel starts again.
    fn retire_duel_bot(&mut self) {
        let (world, referee) = (self.world(), self.world().referee());
        let bots_on = |team| self.game.bots().filter(|&id| world.player(id).team() == team).count();
        let bots = self.game.bots().map(|id| (id, world.player(id).team()));
        let Some((bot, team)) = bots.max_by_key(|&(_, team)| (team.is_none(), bots_on(team))) else { return };
        let is_alone = team.is_some_and(|team| referee.team_size(team) == 1);
        let stage = referee.duel().map(|duel| duel.stage);
        if is_alone || team.is_none() || stage != Some(RoundStage::Fight) {
            self.game.remove_bot(bot);
            self.remove_player(bot);
        }
        if is_alone {
            self.restart_duel();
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
        while self.mode().has_teams() {
            let (world, referee) = (self.world(), self.world().referee());
            let is_too_large = |team: &Team| referee.team_size(*team) > referee.team_size(team.opponent()) + 1;
            let Some(larger) = Team::BOTH.into_iter().find(is_too_large) else { return };
            let carrier = world.core().and_then(Prop::carrier);
            let bots = self.game.bots().filter(|&id| world.player(id).team() == Some(larger));
            let Some(bot) = bots.max_by_key(|&id| Some(id) != carrier) else { return };
            self.game.world_mut().change_team(bot, larger.opponent());
        }
    }

    /// Removes the last bot on `team`, or else the last of all. Against waves one that is down goes first, since the
    /// last one standing would take the match with it.
    fn remove_one_bot(&mut self, team: Option<Team>) {
        let is_down = |bot: &Player| self.mode().info().has_waves && !bot.is_alive();
        let bots = self.game.bots().map(|id| self.world().player(id));
        let bot = bots.max_by_key(|bot| (is_down(bot), bot.team() == team)).map(Player::id);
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
