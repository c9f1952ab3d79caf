//! Rejoining: the team and the score that a match keeps for each player who has dropped out of it.

use std::collections::VecDeque;

use systemflare_core::Team;
use systemflare_net::{PeerId, PlayerKey};
use systemflare_sim::Score;

/// How many seats are kept.
const MAX_DROPPED_SEATS: usize = 256;

/// Recognizes a player who leaves and comes back.
pub(super) struct Identity {
    pub(super) name: String,
    pub(super) peer: PeerId,
    pub(super) key: Option<PlayerKey>,
}

impl Identity {
    pub(super) fn has_key_of(&self, other: &Self) -> bool {
        self.key.is_some() && self.key == other.key
    }

    /// Whether the name is the same, and the key or the address is too.
    pub(super) fn is_same_person(&self, other: &Self) -> bool {
        self.name == other.name && (self.has_key_of(other) || self.peer == other.peer)
    }
}

/// What a player had when they left the match.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Seat {
    pub(super) team: Option<Team>,
    pub(super) score: Score,
}

/// The seats of those who have disconnected, oldest first. A connected player's seat is never here, so that nobody who
/// shares their key can take it.
#[derive(Default)]
pub(super) struct DroppedSeats(VecDeque<(Identity, Seat)>);

impl DroppedSeats {
    pub(super) fn keep(&mut self, owner: Identity, seat: Seat) {
        self.0.push_back((owner, seat));
        self.0.drain(..self.0.len().saturating_sub(MAX_DROPPED_SEATS));
    }

    /// Takes the seat that was theirs. Under a new name, that is the last one that their key dropped.
    pub(super) fn reclaim(&mut self, player: &Identity) -> Option<Seat> {
        let by_name = self.0.iter().rposition(|(owner, _)| owner.is_same_person(player));
        let index = by_name.or_else(|| self.0.iter().rposition(|(owner, _)| owner.has_key_of(player)))?;
        self.0.remove(index).map(|(_, seat)| seat)
    }
}
