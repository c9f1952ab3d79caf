//! The server's lobby, as the interface shows it.

use systemflare_net::{Ballot, Candidate, Client, RosterEntry, Stage, Vote};
use systemflare_settings::Accent;
use systemflare_sim::World;
use systemflare_ui::{
    Hud, LobbyAction, LobbyInfo, LobbyMember, LobbySeat, LobbyStage, Overlay, VoteOption, WarmUpBanner,
};

use super::Network;
use crate::seats::{SeatId, Seats};

impl Network {
    /// Adds the warm-up's banner and the prompt to vote to `seat`'s overlay.
    pub(crate) fn with_lobby<'a>(&'a self, overlay: Overlay<'a>, seat: SeatId, seats: &Seats) -> Overlay<'a> {
        let Some(lobby) = &self.lobby else { return overlay };
        let warm_up = lobby.is_warm_up().then(|| WarmUpBanner {
            lobby,
            seat: seats.index_of(seat).unwrap_or_default() + 1,
            device: seats.device_kind(seat),
            code: self.invite.code(),
        });
        let can_vote = matches!(lobby.stage, LobbyStage::Vote { .. });
        Overlay { hud: overlay.hud.map(|hud| Hud { warm_up, ..hud }), can_vote, ..overlay }
    }
}

/// `seats` has each local player with their connection, and `operator` is the index of whoever works the menu.
pub(crate) fn lobby_info(seats: &[(LobbySeat, &Client)], operator: usize) -> Option<LobbyInfo> {
    let (&(_, client), &(operator_seat, operator_client)) = (seats.first()?, seats.get(operator)?);
    let (world, roster) = (client.world()?, client.roster());
    let stage = match client.stage() {
        Stage::WarmUp { starts_in } => LobbyStage::WarmUp { starts_in: *starts_in },
        Stage::Match => LobbyStage::Match,
        Stage::Vote(ballot) => vote(ballot, operator_client.own_entry().map(|entry| entry.vote).unwrap_or_default()),
    };
    let members = roster.iter().map(|entry| match seats.iter().find(|(_, own)| own.id() == Some(entry.client)) {
        // Their own connection shows what they have asked for, before the server has answered.
        Some((seat, own)) => member(own.own_entry().unwrap_or(entry), Some(*seat), world),
        None => member(entry, None, world),
    });
    let is_bot = |id| roster.iter().all(|entry| entry.player != Some(id));
    let bots = world.players().iter().filter(|player| player.is_present() && is_bot(player.id()));
    let (mode, tuning) = (client.mode()?, world.level().tuning());
    let is_before_pairs = mode.info().has_rounds && tuning.duel.team_size > 1 && client.stage().is_warm_up();
    let queued = world.referee().queue().into_iter().filter_map(|id| roster.iter().find(|it| it.player == Some(id)));
    let waiting = roster.iter().filter(|entry| entry.is_waiting);
    Some(LobbyInfo {
        stage,
        mode,
        arena: match world.levels().len() {
            1 => world.level().arena().name.clone(),
            count => format!("{count} arenas"),
        },
        mutators: tuning.mutators,
        has_team_choice: mode.has_teams() || is_before_pairs,
        queue: queued.chain(waiting).map(|entry| entry.name.clone()).collect(),
        members: members.collect(),
        bots: bots.map(|bot| bot.team()).collect(),
        operator: operator_seat.number,
    })
}

fn member(entry: &RosterEntry, seat: Option<LobbySeat>, world: &World) -> LobbyMember {
    // The roster may be ahead of the world.
    let player = entry.player.filter(|id| id.index() < world.players().len());
    LobbyMember {
        name: entry.name.clone(),
        accent: player.map(|id| Accent::worn_by(world, id)),
        is_playing: entry.player.is_some(),
        // A duel's rules deal out its sides, so only the world has them.
        team: world.referee().duel().and(player).map_or(entry.team, |id| world.player(id).team()),
        chosen_team: entry.chosen_team,
        body_class: entry.body_class,
        is_ready: entry.is_ready,
        is_host: entry.is_host,
        seat,
    }
}

fn vote(ballot: &Ballot, own: Vote) -> LobbyStage {
    let help = "Vote for one arena and one mode.";
    let arenas = (0..=u8::MAX).zip(&ballot.arenas).map(|(index, candidate)| VoteOption {
        name: candidate.choice.clone(),
        help: if ballot.decides_arena() { help } else { "A duel is next, and has arenas of its own." },
        votes: candidate.votes,
        is_leading: ballot.decides_arena() && usize::from(index) == ballot.leading_arena(),
        is_chosen: own.arena == Some(index),
        action: LobbyAction::VoteArena(index),
    });
    let modes = ballot.modes.iter().enumerate().map(|(index, candidate)| VoteOption {
        name: candidate.choice.info().title.to_owned(),
        help,
        votes: candidate.votes,
        is_leading: index == ballot.leading_mode(),
        is_chosen: own.mode == Some(candidate.choice),
        action: LobbyAction::VoteMode(candidate.choice),
    });
    let (leading, chosen) = (ballot.mutators.leading(), own.mutators.unwrap_or(ballot.mutators.usual));
    let mutators = ballot.mutators.candidates().map(|Candidate { choice, votes }| VoteOption {
        name: choice.title().to_owned(),
        help: choice.about(),
        votes,
        is_leading: leading.contains(choice),
        is_chosen: chosen.contains(choice),
        action: LobbyAction::VoteMutators(chosen.toggled(choice)),
    });
    LobbyStage::Vote { arenas: arenas.collect(), modes: modes.collect(), mutators: mutators.collect() }
}
