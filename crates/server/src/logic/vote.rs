//! The vote between matches: what is on the ballot, who may vote, and what wins.

use std::sync::Arc;

use systemflare_core::{Mutator, Mutators};
use systemflare_net::{Ballot, Candidate, MAX_LOCAL_PLAYERS, MutatorBallot, PeerId, Vote};
use systemflare_sim::{Level, Mode, World};

use super::connection::Connection;
use super::rules::ServerRules;

/// Where an arena on the ballot is in the server's rules.
#[derive(Debug, Clone, Copy)]
pub(super) enum ArenaSource {
    Rotation(usize),
    VoteArenas(usize),
}

impl ArenaSource {
    fn name(self, rules: &ServerRules) -> &str {
        match self {
            Self::Rotation(index) => &rules.rotation[index].arena().name,
            Self::VoteArenas(index) => &rules.vote_arenas[index].name,
        }
    }

    pub(super) fn level(self, rules: &ServerRules) -> Arc<Level> {
        match self {
            Self::Rotation(index) => rules.rotation[index].clone(),
            Self::VoteArenas(index) => {
                Arc::new(Level::new(rules.vote_arenas[index].clone(), rules.rotation[0].tuning().clone()))
            }
        }
    }
}

/// What may be voted for. The first of each list is what the rules would play next.
pub(super) struct Candidates {
    arenas: Vec<(ArenaSource, String)>,
    modes: Vec<Mode>,
    offered_mutators: Mutators,
    usual_mutators: Mutators,
    has_duel_arenas: bool,
}

impl Candidates {
    /// `world` is the match that has just ended. A mode that has no place for some of the `people` is left off.
    pub(super) fn new(rules: &ServerRules, next_in_rotation: usize, world: &World, people: usize) -> Self {
        let length = rules.rotation.len();
        let rotation = (0..length).map(|ahead| ArenaSource::Rotation((next_in_rotation + ahead) % length));
        let arenas = rotation.chain(other_arenas(rules, world));
        let arenas = arenas.map(|source| (source, source.name(rules).to_owned()));
        let suits = |mode: &Mode| mode.info().has_limits && people <= mode.info().max_players;
        let modes = std::iter::once(rules.mode).chain(rules.vote_modes.iter().copied().filter(suits));
        // Those that the tuning file itself has cannot be taken off.
        let fixed = rules.rotation[0].tuning().mutators;
        Self {
            arenas: shortlist(arenas, Ballot::MAX_ARENAS, |a, b| a.1 == b.1),
            modes: shortlist(modes, Mode::PLAYABLE.len(), Mode::eq),
            offered_mutators: rules.vote_mutators.iter().filter(|&mutator| !fixed.contains(mutator)).collect(),
            usual_mutators: rules.mutators.union(fixed),
            has_duel_arenas: !rules.duel_arenas.is_empty(),
        }
    }

    /// Whether all that `vote` names is on the ballot.
    pub(super) fn allow(&self, vote: Vote) -> bool {
        let offered = self.offered_mutators;
        vote.arena.is_none_or(|index| usize::from(index) < self.arenas.len())
            && vote.mode.is_none_or(|mode| self.modes.contains(&mode))
            && vote.mutators.is_none_or(|set| set.union(offered) == self.usual_mutators.union(offered))
    }

    pub(super) fn count(&self, voters: &[Connection]) -> Ballot {
        let votes = |is_for: &dyn Fn(Vote) -> bool| voters.iter().filter(|voter| is_for(voter.vote)).count() as u8;
        let arena = |(index, (_, name)): (u8, &(ArenaSource, String))| Candidate {
            choice: name.clone(),
            votes: votes(&|vote| vote.arena == Some(index)),
        };
        let mode = |&mode: &Mode| Candidate { choice: mode, votes: votes(&|vote| vote.mode == Some(mode)) };
        let (offered, usual) = (self.offered_mutators, self.usual_mutators);
        let wanting = |mutator: Mutator| {
            votes(&|vote| vote != Vote::default() && vote.mutators.unwrap_or(usual).contains(mutator))
        };
        Ballot {
            arenas: (0..).zip(&self.arenas).map(arena).collect(),
            modes: self.modes.iter().map(mode).collect(),
            mutators: MutatorBallot {
                offered,
                usual,
                voters: votes(&|vote| vote != Vote::default()),
                votes: offered.iter().map(wanting).collect(),
            },
            has_duel_arenas: self.has_duel_arenas,
        }
    }

    pub(super) fn winners(&self, voters: &[Connection]) -> (ArenaSource, Mode, Mutators) {
        let ballot = self.count(voters);
        (self.arenas[ballot.leading_arena()].0, self.modes[ballot.leading_mode()], ballot.mutators.leading())
    }
}

/// The `vote_arenas` that have room for all who played. They take turns, since a ballot holds only a few.
fn other_arenas(rules: &ServerRules, world: &World) -> impl Iterator<Item = ArenaSource> + use<> {
    let playing = world.players().iter().filter(|player| player.is_present()).count();
    let has_room = |&index: &usize| rules.vote_arenas[index].players.as_ref().is_none_or(|it| playing <= *it.end());
    let mut indices: Vec<usize> = (0..rules.vote_arenas.len()).filter(has_room).collect();
    // Each match's seed is one more than the last.
    if let Some(turn) = world.seed().0.checked_rem(indices.len() as u64) {
        let first = turn as usize * (Ballot::MAX_ARENAS - 1) % indices.len();
        indices.rotate_left(first);
    }
    indices.into_iter().map(ArenaSource::VoteArenas)
}

/// One machine has as many votes as it has players at a screen. Keys are free to make, so an address counts as one too.
pub(super) fn may_vote(client: &Connection, others: &[Connection]) -> bool {
    let is_alike = |other: &&Connection| client.shares_key_with(other) || source(other) == source(client);
    let has_voted = |voter: &Connection| voter.vote != Vote::default();
    has_voted(client) || others.iter().filter(is_alike).filter(|other| has_voted(other)).count() < MAX_LOCAL_PLAYERS
}

/// Their address, which an invited guest has once the link is direct, or else their key.
fn source(client: &Connection) -> PeerId {
    let peer = client.link.peer();
    let ip = peer.ip().or_else(|| client.link.remote_address().map(|address| address.ip()));
    ip.map_or(peer, PeerId::from).rate_limit_key()
}

/// The first `most` that differ.
fn shortlist<T>(all: impl Iterator<Item = T>, most: usize, is_same: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut list = Vec::new();
    for item in all {
        if list.len() < most && !list.iter().any(|listed| is_same(listed, &item)) {
            list.push(item);
        }
    }
    list
}
