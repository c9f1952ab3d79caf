//! Who plays in an offline duel: the bots that take its empty places, and the line-up that one match hands to the next.

use systemflare_bots::{BotProfile, Match};
use systemflare_core::{PlayerId, Skill, Team};
use systemflare_sim::{MatchPhase, Place, Score, World};

use super::{LocalSession, SessionKind};
use crate::seats::SeatId;

/// Somebody who is the same from match to match, as a player's id may not be.
#[derive(Clone, Copy, PartialEq)]
enum Contender {
    Seat(SeatId),
    /// By its order among the bots.
    Bot(usize),
}

/// Who fights on which side, and then who queues. An empty one leaves that to the rules.
#[derive(Default)]
pub(crate) struct LineUp(Vec<(Contender, Option<Team>)>);

impl LocalSession {
    /// The winners stay on once the match is over. Until then, everybody keeps their place. `None` with no queue.
    pub(in crate::screens::local) fn next_line_up(&self) -> Option<LineUp> {
        let (world, contenders) = (self.world(), self.contenders());
        let places = match world.referee().phase() {
            _ if world.referee().queue().is_empty() => return None,
            MatchPhase::Over(_) => world.referee().next_line_up(),
            MatchPhase::Countdown(_) | MatchPhase::Playing(_) => present_line_up(world),
        };
        let named = |place: Place| Some((contenders.iter().find(|(_, id)| *id == place.player)?.0, place.team));
        Some(LineUp(places.into_iter().filter_map(named).collect()))
    }

    pub(in crate::screens::local) fn apply_line_up(&mut self, LineUp(line_up): &LineUp) {
        let contenders = self.contenders();
        let place = |&(who, team): &(Contender, Option<Team>)| {
            Some(Place { player: contenders.iter().find(|(contender, _)| *contender == who)?.1, team })
        };
        if let SessionKind::Match { bot_match, .. } = &mut self.kind
            && !line_up.is_empty()
        {
            bot_match.world_mut().set_line_up(&line_up.iter().filter_map(place).collect::<Vec<_>>());
        }
    }

    fn contenders(&self) -> Vec<(Contender, PlayerId)> {
        let SessionKind::Match { bot_match, .. } = &self.kind else { return Vec::new() };
        let seats = self.participants.iter().map(|it| (Contender::Seat(it.seat), it.id));
        seats.chain((0..).map(Contender::Bot).zip(bot_match.bots())).collect()
    }
}

/// How many fight at once in a duel, and none in any other mode.
pub(super) fn places(world: &World) -> usize {
    world.referee().duel().map_or(0, |_| 2 * world.level().tuning().duel.team_size as usize)
}

/// Somebody who has just joined takes the place of a bot that is fighting, if one is, and the match starts again.
pub(super) fn replace_bot(bot_match: &mut Match, newcomer: PlayerId, wish: Option<Team>) {
    let world = bot_match.world();
    let fighting = bot_match.bots().filter_map(|bot| Some((bot, world.player(bot).team()?)));
    let Some((bot, _)) = fighting.max_by_key(|&(_, team)| Some(team) == wish) else { return };
    let mut line_up = present_line_up(world);
    line_up.retain(|place| place.player != newcomer);
    for place in line_up.iter_mut().filter(|place| place.player == bot) {
        place.player = newcomer;
    }
    bot_match.remove_bot(bot);
    bot_match.world_mut().leave(bot);
    bot_match.world_mut().set_line_up(&line_up);
}

/// Adds a bot for each place that nobody is left to take.
pub(super) fn fill_with_bots(bot_match: &mut Match, skills: &[Skill]) {
    for _ in bot_match.world().referee().standings().len()..places(bot_match.world()) {
        let BotProfile { skill, body_class, .. } = BotProfile::nth(bot_match.bots().len(), skills, &[]);
        let bot = bot_match.world_mut().join(body_class, None, Score::default());
        bot_match.add_bot(bot, skill);
    }
}

fn present_line_up(world: &World) -> Vec<Place> {
    let fighters = Team::BOTH.into_iter().flat_map(|team| world.referee().fighters(team));
    let everybody = fighters.chain(world.referee().queue());
    everybody.map(|player| Place { player, team: world.player(player).team() }).collect()
}
