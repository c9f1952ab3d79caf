//! The lobby's messages: the stage that a server is at, the ballot between matches, and what a player may ask for.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use systemflare_core::{BodyClass, Team};
use systemflare_sim::Mode;

use crate::{MAX_CHAT_CHARS, Malformed, sanitize_text};

/// How many people share one screen. Each has a connection of their own.
pub const MAX_LOCAL_PLAYERS: usize = 4;

/// What a server's players are doing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Playing with no clock and no score that counts, until the match starts in a world of its own.
    WarmUp {
        /// In whole seconds. `None` if it waits for the host, or for everybody to be ready.
        starts_in: Option<u16>,
    },
    Match,
    /// The match is over, and the next is being chosen.
    Vote(Ballot),
}

impl Stage {
    pub fn is_warm_up(&self) -> bool {
        matches!(self, Self::WarmUp { .. })
    }

    /// Makes a stage that a server sent safe to show.
    pub(crate) fn sanitized(mut self) -> Result<Self, Malformed> {
        if let Self::Vote(Ballot { arenas, modes }) = &mut self {
            if ![arenas.len(), modes.len()].iter().all(|count| (1..=Ballot::MAX_CANDIDATES).contains(count)) {
                return Err(Malformed);
            }
            for arena in arenas {
                arena.choice = sanitize_text(&arena.choice, MAX_CHAT_CHARS);
            }
        }
        Ok(self)
    }
}

/// The two votes between matches. Neither list is empty, and the first of each is played if nobody votes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ballot {
    /// By name.
    pub arenas: Vec<Candidate<String>>,
    pub modes: Vec<Candidate<Mode>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate<T> {
    pub choice: T,
    pub votes: u8,
}

impl Ballot {
    /// In each list.
    pub const MAX_CANDIDATES: usize = 4;

    /// The index of the arena that would win now.
    pub fn leading_arena(&self) -> usize {
        leader(&self.arenas)
    }

    /// The index of the mode that would win now.
    pub fn leading_mode(&self) -> usize {
        leader(&self.modes)
    }
}

/// A tie goes to the earlier candidate.
fn leader<T>(candidates: &[Candidate<T>]) -> usize {
    (0..candidates.len()).min_by_key(|&index| Reverse(candidates[index].votes)).unwrap_or_default()
}

/// One person's votes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    /// An index into [`Ballot::arenas`]. Check it before using it.
    pub arena: Option<u8>,
    pub mode: Option<Mode>,
}

/// The server ignores a request that comes at the wrong stage, since the stage may have changed on the way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LobbyRequest {
    /// Only in the warm-up.
    Ready(bool),
    /// `None` is either team. In a match it takes effect at a respawn.
    Team(Option<Team>),
    /// In a match it takes effect at a respawn.
    Frame(BodyClass),
    /// An index into [`Ballot::arenas`].
    VoteArena(u8),
    VoteMode(Mode),
}
