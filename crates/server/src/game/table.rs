//! One match: its world, its bots, and who has which place.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use systemflare_bots::Crew;
use systemflare_core::{Frame, PlayerId, Seed, TICK_RATE, Team, Tick, Ticks};
use systemflare_net::{Round, Upcoming};
use systemflare_sim::{Allowance, Command, Level, Phase, Score, World};

use super::Rules;
use super::allowance::Past;

/// How long the results of a match are shown before the next.
const INTERMISSION: Ticks = Ticks(12 * TICK_RATE);
/// How many players who have left are remembered.
const MOST_REMEMBERED: usize = 256;

/// By this a player who comes back is known.
pub(super) type Identity = (String, IpAddr);

pub(super) struct Table {
    pub(super) number: u32,
    /// The server's tick on which it began.
    start: Tick,
    pub(super) world: World,
    /// The presses that had come early when the last tick ended, soonest first.
    pub(super) upcoming: Vec<Upcoming>,
    past: Past,
    crew: Crew,
    /// Oldest first.
    departed: VecDeque<(Identity, Option<Team>, Score)>,
}

impl Table {
    pub(super) fn new(number: u32, start: Tick, level: Arc<Level>, rules: &Rules) -> Self {
        let mut world = World::new(level, rules.mode, Seed(rules.seed.0.wrapping_add(number.into())));
        world.add_arena_props();
        let (upcoming, past, departed) = Default::default();
        Self { number, start, crew: Crew::new(&world), world, upcoming, past, departed }
    }

    pub(super) fn round(&self) -> Round {
        Round::new(self.number, self.start, &self.world)
    }

    pub(super) fn bots(&self) -> usize {
        self.crew.players().len()
    }

    fn people(&self, team: Option<Team>) -> usize {
        let present = self.world.players().iter().filter(|player| player.is_present());
        let people = present.filter(|player| self.crew.skill_of(player.id()).is_none());
        people.filter(|player| team.is_none() || player.team() == team).count()
    }

    /// Gives a person a place, and what they had if they have been here before. A bot makes way.
    pub(super) fn seat(&mut self, who: &Identity, frame: Frame) -> PlayerId {
        let earlier = self.departed.iter().position(|(known, ..)| known == who).and_then(|it| self.departed.remove(it));
        let (team, score) = earlier.map(|(_, team, score)| (team, score)).unwrap_or_default();
        let fewest_people = || Team::BOTH.into_iter().min_by_key(|team| self.people(Some(*team)));
        let team = team.or_else(fewest_people).filter(|_| self.world.referee().mode().has_teams());
        let bot = self.crew.players().max_by_key(|&id| self.world.player(id).team() == team);
        if let Some(bot) = bot {
            self.crew.dismiss(bot);
            self.world.vacate(bot);
        }
        self.enter(frame, team, score)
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
        self.world.vacate(player);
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
