//! One match: its world, its bots, and who has which place.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use systemflare_bots::Crew;
use systemflare_core::{Frame, PlayerId, Seed, TICK_RATE, Team, Tick, Ticks};
use systemflare_net::{Round, ToClient, Upcoming};
use systemflare_sim::{Allowance, Command, Level, Phase, Prop, Score, World};

use super::Rules;
use super::allowance::Past;

/// How long the results of a match are shown before the next.
const INTERMISSION: Ticks = Ticks(12 * TICK_RATE);
/// How many players who have left are remembered.
const MOST_REMEMBERED: usize = 256;

/// By this a player who comes back is known.
pub(super) type Identity = (String, IpAddr);

/// The place that a person is given.
pub(super) struct Seating {
    pub(super) player: PlayerId,
    /// Whether they have come back, and their old team had no room.
    pub(super) has_changed_team: bool,
}

pub(super) struct Table {
    pub(super) number: u32,
    /// The server's tick on which it began.
    pub(super) start: Tick,
    pub(super) world: World,
    /// The presses that had come early when the last tick ended, soonest first.
    pub(super) upcoming: Vec<Upcoming>,
    past: Past,
    crew: Crew,
    /// Oldest first.
    departed: VecDeque<(Identity, Option<Team>, Score)>,
    /// The people who are playing, the next to be moved to the other team last.
    move_order: VecDeque<PlayerId>,
    /// The message that describes the match. It is compressed once, however many join.
    pub(super) round: Vec<u8>,
}

impl Table {
    pub(super) fn new(number: u32, start: Tick, level: Arc<Level>, rules: &Rules) -> Self {
        let mut world = World::new(level, rules.mode, Seed(rules.seed.0.wrapping_add(number.into())));
        world.add_arena_props();
        let (upcoming, past, departed, move_order) = Default::default();
        let round = ToClient::Round(Round::new(number, start, &world)).encode();
        Self { number, start, crew: Crew::new(&world), world, upcoming, past, departed, move_order, round }
    }

    pub(super) fn bots(&self) -> usize {
        self.crew.players().len()
    }

    fn people(&self, team: Option<Team>) -> usize {
        let present = self.world.players().iter().filter(|player| player.is_present());
        let people = present.filter(|player| self.crew.skill_of(player.id()).is_none());
        people.filter(|player| team.is_none() || player.team() == team).count()
    }

    /// Gives a person a place, and their score if they have been here before. A bot makes way. They join their old
    /// team, or else the one with fewer people, unless it is the larger.
    pub(super) fn seat(&mut self, who: &Identity, frame: Frame) -> Seating {
        let earlier = self.departed.iter().position(|(known, ..)| known == who).and_then(|it| self.departed.remove(it));
        let (old_team, score) = earlier.map(|(_, team, score)| (team, score)).unwrap_or_default();
        let fewest_people = || Team::BOTH.into_iter().min_by_key(|team| self.people(Some(*team)));
        let wanted = old_team.or_else(fewest_people).filter(|_| self.world.referee().mode().has_teams());
        let bot = self.crew.players().max_by_key(|&id| self.world.player(id).team() == wanted);
        if let Some(bot) = bot {
            self.crew.dismiss(bot);
            self.world.vacate(bot);
        }
        let size = |team| self.world.referee().team_size(team);
        let team = wanted.map(|team| if size(team) > size(team.other()) { team.other() } else { team });
        let player = self.enter(frame, team, score);
        let has_changed_team = old_team.is_some() && old_team != team;
        if has_changed_team {
            self.move_order.push_front(player);
        } else {
            self.move_order.push_back(player);
        }
        Seating { player, has_changed_team }
    }

    fn enter(&mut self, frame: Frame, team: Option<Team>, score: Score) -> PlayerId {
        let is_first_tick = self.world.next_tick() == Tick(0);
        if is_first_tick && self.world.players().iter().all(|player| player.is_present()) {
            return self.world.spawn_player_as(frame);
        }
        self.world.seat(frame, team, score)
    }

    pub(super) fn unseat(&mut self, who: Identity, player: PlayerId) {
        let (body, mut score) = (self.world.player(player), self.world.referee().score(player));
        // Or leaving would be a way out of a fight.
        score.deaths += u32::from(body.is_alive() && body.health() < self.world.level().tuning().body.health);
        self.departed.push_back((who, body.team(), score));
        self.departed.drain(..self.departed.len().saturating_sub(MOST_REMEMBERED));
        self.move_order.retain(|&other| other != player);
        self.world.vacate(player);
    }

    /// Moves one player over if a team has two more than the other, and returns who it was.
    ///
    /// A bot goes if there is one. Otherwise it is the latest to have joined, sparing the core's carrier and whoever
    /// has been moved before. Nobody is moved once the match is decided, since that would change who won.
    pub(super) fn even_teams(&mut self) -> Option<PlayerId> {
        let referee = self.world.referee();
        let is_too_large = |team: &Team| referee.team_size(*team) > referee.team_size(team.other()) + 1;
        let larger =
            Team::BOTH.into_iter().find(is_too_large).filter(|_| !matches!(referee.phase(), Phase::Over(_)))?;
        let carrier = self.world.core().and_then(Prop::carrier);
        let mut candidates = self.move_order.iter().copied().chain(self.crew.players());
        let moved = candidates.rfind(|&id| self.world.player(id).team() == Some(larger) && Some(id) != carrier)?;
        if let Some(index) = self.move_order.iter().position(|&id| id == moved) {
            self.move_order.remove(index);
            self.move_order.push_front(moved);
        }
        self.world.change_team(moved, larger.other());
        Some(moved)
    }

    /// Adds bots until the match is as large as the rules want.
    pub(super) fn fill(&mut self, rules: &Rules) {
        for count in self.bots()..rules.bots.min(rules.limit).saturating_sub(self.people(None)) {
            let id = self.enter(Crew::frame(count), None, Score::default());
            let skill = rules.skills.get(count % rules.skills.len().max(1)).copied().unwrap_or_default();
            self.crew.take_over(self.world.player(id), skill);
        }
    }

    /// Runs a tick, with each person's command and lag.
    pub(super) fn step(&mut self, people: &[(PlayerId, Command, Ticks)]) {
        self.past.note(&self.world, &self.upcoming);
        let mut commands = vec![Command::default(); self.world.players().len()];
        let mut allowances: Vec<Allowance> = Vec::new();
        for &(player, command, lag) in people {
            commands[player.index()] = command;
            allowances.extend(self.past.allowances(player, lag, &self.world));
        }
        self.crew.command(&self.world, &mut commands);
        self.world.allow(allowances);
        self.world.step(&commands);
    }

    pub(super) fn is_done(&self) -> bool {
        matches!(self.world.referee().phase(), Phase::Over(since) if since >= INTERMISSION)
    }
}
