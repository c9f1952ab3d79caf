//! The client's lobby requests: paced to stay within the server's limit, and shown before the server has answered.

use std::mem::discriminant;
use std::time::Duration;

use crate::{LobbyRequest, RosterEntry};

/// Half of what the server allows, which leaves the rest for chat.
const REQUESTS_PER_SECOND: f64 = 5.0;
const BURST: f64 = 16.0;
/// For this long after a request is sent, a roster that contradicts it is taken to be from before it arrived.
const ANSWER_TIME: Duration = Duration::from_secs(1);

struct RecentRequest {
    request: LobbyRequest,
    /// `None` until it is sent.
    since_sent: Option<Duration>,
}

/// The latest request of each kind, until it has had time to be answered.
#[derive(Default)]
pub(super) struct RequestQueue {
    /// Oldest first.
    recent: Vec<RecentRequest>,
    /// How much of [`BURST`] is used up.
    used: f64,
}

impl RequestQueue {
    pub(super) fn push(&mut self, request: LobbyRequest) {
        self.recent.retain(|recent| discriminant(&recent.request) != discriminant(&request));
        self.recent.push(RecentRequest { request, since_sent: None });
    }

    /// Returns the requests to send now.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Vec<LobbyRequest> {
        self.used = (self.used - REQUESTS_PER_SECOND * elapsed.as_secs_f64()).max(0.0);
        let mut due = Vec::new();
        for recent in &mut self.recent {
            if let Some(since_sent) = &mut recent.since_sent {
                *since_sent += elapsed;
            } else if self.used + 1.0 <= BURST {
                self.used += 1.0;
                recent.since_sent = Some(Duration::ZERO);
                due.push(recent.request);
            }
        }
        self.recent.retain(|recent| recent.since_sent < Some(ANSWER_TIME));
        due
    }

    /// Being ready and voting hold only for one warm-up or match.
    pub(super) fn begin_match(&mut self) {
        self.recent.retain(|recent| matches!(recent.request, LobbyRequest::Team(_) | LobbyRequest::Frame(_)));
    }

    /// Changes the client's own entry to what it will be once the server has the requests.
    pub(super) fn predict(&self, entry: &mut RosterEntry) {
        for recent in &self.recent {
            match recent.request {
                LobbyRequest::Ready(is_ready) => entry.is_ready = is_ready,
                LobbyRequest::Team(team) => entry.chosen_team = team,
                LobbyRequest::Frame(body_class) => entry.body_class = body_class,
                LobbyRequest::VoteArena(index) => entry.vote.arena = Some(index),
                LobbyRequest::VoteMode(mode) => entry.vote.mode = Some(mode),
                LobbyRequest::VoteMutators(mutators) => entry.vote.mutators = Some(mutators),
            }
        }
    }
}
