//! Who plays in an offline session: the line-up at the start, and the seats that come, go and change team later.

use systemflare_bots::{BotProfile, Match};
use systemflare_core::Seed;
use systemflare_settings::Accent;
use systemflare_sim::{LevelSet, Score};

use super::{LocalSession, Participant, SessionKind, duel};
use crate::context::GameContext;
use crate::match_config::MatchConfig;
use crate::screens::local::entrant::Entrant;

/// People and bots together. Bots make room past this.
const MAX_PLAYERS: usize = 16;

impl LocalSession {
    /// Those who picked a team get it. The rest, and then the bots, each go to the smaller one.
    pub(in crate::screens::local) fn for_entrants(
        levels: LevelSet,
        config: MatchConfig,
        seed: Seed,
        entrants: &[Entrant],
    ) -> Self {
        let mut bot_match = Match::new(levels, config.mode, seed);
        let world = bot_match.world_mut();
        let mut order: Vec<&Entrant> = entrants.iter().collect();
        order.sort_by_key(|entrant| entrant.team_in(world).is_none());
        let mut spawned = Vec::new();
        for entrant in order {
            let id = world.spawn_player_on(entrant.body_class, entrant.team_in(world));
            entrant.label(world, id);
            spawned.push((entrant.seat, id));
        }
        spawned.sort();
        // One player alone gets as many bots as they ask for.
        let bots = if entrants.len() > 1 { config.bots.min(MAX_PLAYERS - entrants.len()) } else { config.bots };
        let bots = bots.min(config.mode.info().max_players.saturating_sub(entrants.len()));
        let bots = bots.max(duel::places(bot_match.world()).saturating_sub(entrants.len()));
        bot_match.spawn_bots(&BotProfile::round_robin(bots, &config.skills, &[]));
        let participants =
            spawned.into_iter().map(|(seat, id)| Participant::new(seat, bot_match.world(), id)).collect();
        Self::with_kind(SessionKind::Match { bot_match, config }, participants)
    }

    /// Brings a match's players in line with the seats and their teams. Returns whether anybody was moved.
    pub(in crate::screens::local) fn follow_seats(&mut self, context: &GameContext) -> bool {
        let SessionKind::Match { bot_match, config } = &mut self.kind else { return false };
        let (mut has_changed, is_duel) = (false, bot_match.world().referee().duel().is_some());
        for gone in self.participants.extract_if(.., |it| context.seats.index_of(it.seat).is_none()) {
            bot_match.world_mut().leave(gone.id);
            has_changed = true;
        }
        for entrant in Entrant::all(context) {
            let team = entrant.team_in(bot_match.world());
            if let Some(&Participant { id, .. }) = self.participants.iter().find(|it| it.seat == entrant.seat) {
                // A duel's sides are settled until the next match.
                let team = team.filter(|_| !is_duel);
                if let Some(team) = team.filter(|&team| bot_match.world().player(id).team() != Some(team)) {
                    bot_match.world_mut().change_team(id, team);
                    has_changed = true;
                }
                continue;
            }
            let present = bot_match.world().players().iter().filter(|player| player.is_present()).count();
            let last_bot = bot_match.bots().next_back();
            let room = MAX_PLAYERS.min(bot_match.world().referee().mode().info().max_players);
            if let Some(bot) = last_bot.filter(|_| present >= room) {
                bot_match.remove_bot(bot);
                bot_match.world_mut().leave(bot);
            }
            let id = bot_match.world_mut().join(entrant.body_class, team, Score::default());
            if is_duel {
                duel::replace_bot(bot_match, id, team);
            }
            bot_match.grant_grace_period(id);
            self.participants.push(Participant::new(entrant.seat, bot_match.world(), id));
            has_changed = true;
        }
        duel::fill_with_bots(bot_match, &config.skills);
        self.relabel(context);
        has_changed
    }

    /// Gives each player the name and the colour that their seat has now.
    pub(in crate::screens::local) fn relabel(&mut self, context: &GameContext) {
        for participant in self.participants.iter().filter(|it| context.seats.index_of(it.seat).is_some()) {
            let entrant = Entrant::of(participant.seat, context);
            match &mut self.kind {
                SessionKind::Match { bot_match, .. } => entrant.label(bot_match.world_mut(), participant.id),
                SessionKind::Challenge(attempt) => entrant.label(attempt.run.world_mut(), participant.id),
                SessionKind::Course(attempt) => {
                    attempt.run.label_player(entrant.name.as_deref(), entrant.accent.map(Accent::code));
                }
            }
        }
    }
}
