//! Who plays when not everybody can: the places of survival, and a duel's sides and queue from match to match.

use std::cmp::Reverse;

use systemflare_core::Team;
use systemflare_sim::Place;

use super::connection::Connection;
use super::{Server, ServerPhase};

const WAITING_NOTICE: &str = "Every place is taken. You play when one is free, or in the next match.";

/// Somebody who wants to play in the next match.
pub(super) struct Entrant {
    /// Among the connections.
    pub(super) index: usize,
    /// The side of a duel that they have, or have chosen.
    pub(super) side: Option<Team>,
    /// Whether they keep it even if others are queueing.
    pub(super) has_won: bool,
}

impl Server {
    /// Puts `client` in the match, or has them watch until the mode has a place for them.
    pub(super) fn join_or_wait(&mut self, client: &mut Connection) {
        if self.has_free_place() && self.connections.iter().all(|other| other.waiting_since.is_none()) {
            self.join_match(client);
        } else {
            (client.waiting_since, self.roster_is_stale) = (Some(self.now), true);
            client.send_notice(WAITING_NOTICE);
        }
    }

    /// Call it while `client` is out of the list.
    pub(super) fn stop_waiting_if_due(&mut self, client: &mut Connection) {
        let Some(since) = client.waiting_since else { return };
        let is_ahead = |other: &Connection| other.waiting_since.is_some_and(|it| (it, other.id) < (since, client.id));
        if self.has_free_place() && self.phase() != ServerPhase::Vote && !self.connections.iter().any(is_ahead) {
            client.waiting_since = None;
            self.join_match(client);
        }
    }

    fn has_free_place(&self) -> bool {
        self.human_count() < self.current.mode().info().max_players
    }

    /// Everybody who wants to play, best claim first. Call it before the world is replaced.
    ///
    /// After a duel the winners are first, then the queue and then the losers. After any other match, those who had to
    /// watch it are first, and those who have played for longest are last.
    pub(super) fn entrants(&self) -> Vec<Entrant> {
        let (referee, phase) = (self.world().referee(), self.phase());
        let line_up = referee.next_line_up();
        let place = |client: &Connection| line_up.iter().position(|place| Some(place.player) == client.player);
        let mut clients: Vec<_> = self.connections.iter().enumerate().filter(|(_, it)| it.wants_a_place()).collect();
        if phase == ServerPhase::Vote && clients.iter().any(|(_, client)| client.player.is_none()) {
            clients.sort_by_key(|(_, it)| (it.player.is_some(), it.waiting_since, Reverse(it.joined_at)));
        } else {
            clients.sort_by_key(|(_, it)| (it.waiting_since, place(it), it.joined_at));
        }
        let entrant = |(index, client): (usize, &Connection)| match place(client).map(|place| line_up[place]) {
            Some(Place { player, team }) => {
                Entrant { index, side: self.world().player(player).team(), has_won: team.is_some() }
            }
            None => Entrant { index, side: client.chosen_team, has_won: false },
        };
        clients.into_iter().map(entrant).collect()
    }

    /// Puts `entrants` and the bots into a new world. Those whom its mode has no place for wait.
    pub(super) fn seat(&mut self, mut entrants: Vec<Entrant>) {
        let places = self.current.mode().info().max_players.min(entrants.len());
        for Entrant { index, .. } in entrants.split_off(places) {
            let client = &mut self.connections[index];
            if client.player.take().is_some() {
                client.waiting_since = Some(self.now);
                client.send_notice(WAITING_NOTICE);
            }
        }
        for (index, client) in self.connections.iter_mut().enumerate() {
            if entrants.iter().any(|entrant| entrant.index == index) {
                client.player = Some(self.current.add_human(client.body_class, client.team, Default::default()));
                client.joined_at = client.waiting_since.take().map_or(client.joined_at, |_| self.now);
            }
        }
        self.current.fit_bots(&self.rules);

        // A side is a claim to a place, so while people queue only winners keep theirs.
        let is_room_for_all = entrants.len() <= self.current.places();
        let place = |Entrant { index, side, has_won }: Entrant| {
            Some(Place { player: self.connections[index].player?, team: side.filter(|_| has_won || is_room_for_all) })
        };
        let line_up: Vec<Place> = entrants.into_iter().filter_map(place).collect();
        self.current.set_line_up(&line_up);
    }
}
