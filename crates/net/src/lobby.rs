//! The lobby's messages: the stage that a server is at, the ballot between matches, and what a player may ask for.

use std::cmp::{Ordering, Reverse};

use serde::{Deserialize, Serialize};
use systemflare_core::{BodyClass, Mutator, Mutators, Team};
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
        if let Self::Vote(Ballot { arenas, modes, mutators, .. }) = &mut self {
            let is_valid = (1..=Ballot::MAX_ARENAS).contains(&arenas.len())
                && (1..=Mode::PLAYABLE.len()).contains(&modes.len())
                && mutators.votes.len() == mutators.offered.len();
            if !is_valid {
                return Err(Malformed);
            }
            for arena in arenas {
                arena.choice = sanitize_text(&arena.choice, MAX_CHAT_CHARS);
            }
        }
        Ok(self)
    }
}

/// The votes between matches. There is at least one arena and one mode, and the first is played if nobody votes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ballot {
    /// By name.
    pub arenas: Vec<Candidate<String>>,
    pub modes: Vec<Candidate<Mode>>,
    pub mutators: MutatorBallot,
    /// Whether a duel goes through arenas of its own, whichever wins here.
    pub has_duel_arenas: bool,
}

/// Each mutator is voted on by itself, since they combine.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MutatorBallot {
    /// Those that a vote can turn on or off.
    pub offered: Mutators,
    /// The server's own. Whoever votes, but not on these, is for them.
    pub usual: Mutators,
    /// How many people have voted on anything.
    pub voters: u8,
    /// How many of them want each of `offered`, in its order.
    pub votes: Vec<u8>,
}

impl MutatorBallot {
    /// Each of `offered`, with how many want it.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate<Mutator>> {
        self.offered.iter().zip(&self.votes).map(|(choice, &votes)| Candidate { choice, votes })
    }

    /// What would be on if the vote ended now: each as most voters want it, and on a tie as usual.
    pub fn leading(&self) -> Mutators {
        self.candidates().fold(self.usual, |set, Candidate { choice, votes }| {
            match (2 * u16::from(votes)).cmp(&self.voters.into()) {
                Ordering::Less => set.with(choice, false),
                Ordering::Equal => set,
                Ordering::Greater => set.with(choice, true),
            }
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate<T> {
    pub choice: T,
    pub votes: u8,
}

impl Ballot {
    pub const MAX_ARENAS: usize = 4;

    /// The index of the arena that would win now.
    pub fn leading_arena(&self) -> usize {
        leader(&self.arenas)
    }

    /// The index of the mode that would win now.
    pub fn leading_mode(&self) -> usize {
        leader(&self.modes)
    }

    /// False while what leads is a duel in arenas of its own.
    pub fn decides_arena(&self) -> bool {
        !(self.has_duel_arenas && self.modes[self.leading_mode()].choice.info().has_rounds)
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
    /// All that they want on.
    pub mutators: Option<Mutators>,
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
    /// All that they want on.
    VoteMutators(Mutators),
}
