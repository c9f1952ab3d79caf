//! Reading what the server sends. All of it is outside input.

use std::time::Duration;

use systemflare_core::{PlayerSet, Tick};
use systemflare_transport::{CloseReason, LinkEvent};

use super::Client;
use super::prediction::Prediction;
use crate::{
    ClientId, DisconnectReason, MAX_CHAT_CHARS, MAX_NAME_CHARS, Malformed, RosterEntry, SNAPSHOT_INTERVAL,
    ServerMessage, sanitize_text,
};

/// The most news that waits to be taken, the most members, and the most arrivals that are read in a frame.
const MOST: usize = 256;
/// A server that keeps the link up but sends neither a snapshot nor more of an arena for this long is given up on.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(20);

/// Something to read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ClientEvent {
    /// A guest's line of chat.
    Chat {
        /// Whose.
        from: ClientId,
        /// What they were called then.
        name: String,
        /// What they said.
        text: String,
    },
    /// A line from the server or its operator.
    Notice(String),
}

/// Why a connection is over.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Disconnect {
    #[error("{0}")]
    ByServer(DisconnectReason),
    #[error("the server closed the connection")]
    Closed,
    #[error("the connection to the server was lost")]
    TimedOut,
    #[error("the server sent something that this game cannot read")]
    Malformed,
    #[error("the server's match cannot be played: {0}")]
    InvalidLevel(systemflare_datafile::FileError),
}

impl From<Malformed> for Disconnect {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

impl Client {
    pub(super) fn receive(&mut self) -> Result<(), Disconnect> {
        for _ in 0..MOST {
            match self.link.receive() {
                Some(LinkEvent::Message(bytes)) => self.handle_message(ServerMessage::decode(&bytes)?)?,
                Some(LinkEvent::Datagram(bytes)) => self.handle_snapshot(&bytes)?,
                Some(LinkEvent::Closed(CloseReason::ClosedByPeer { code, .. })) => {
                    return Err(DisconnectReason::from_code(code).map_or(Disconnect::Closed, Disconnect::ByServer));
                }
                Some(LinkEvent::Closed(CloseReason::ProtocolViolation)) => return Err(Disconnect::Malformed),
                Some(LinkEvent::Closed(_)) => return Err(Disconnect::TimedOut),
                None => break,
            }
        }
        let download = self.link.stats().download;
        if std::mem::replace(&mut self.download, download) != download && self.download().is_some() {
            self.silence = Duration::ZERO;
        }
        if self.silence > SILENCE_TIMEOUT { Err(Disconnect::TimedOut) } else { Ok(()) }
    }

    fn handle_message(&mut self, message: ServerMessage) -> Result<(), Disconnect> {
        let line = |text: &str| sanitize_text(text, MAX_CHAT_CHARS);
        match message {
            ServerMessage::Welcome { server_name: server, client: you } => {
                (self.server_name, self.id) = (line(&server), Some(you))
            }
            ServerMessage::MatchInfo(round) => {
                let old = self.prediction.replace(Prediction::new(&round)?.into());
                self.silence = Duration::ZERO;
                self.previous = old.filter(|old| old.basis.is_some()).or(self.previous.take());
            }
            ServerMessage::Roster(members) => {
                let is_sane = |member: &RosterEntry| member.player.is_none_or(|id| id.index() < PlayerSet::CAPACITY);
                let cleaned =
                    |member: RosterEntry| RosterEntry { name: sanitize_text(&member.name, MAX_NAME_CHARS), ..member };
                self.roster = members.into_iter().take(MOST).filter(is_sane).map(cleaned).collect();
            }
            ServerMessage::Events(events) => {
                let ledger = &mut self.prediction.as_mut().ok_or(Malformed)?.events;
                for sent in events {
                    sent.decode().map(|(tick, event)| ledger.add_confirmed(tick, event))?;
                }
            }
            ServerMessage::Chat(from, text) => {
                let speaker = self.roster.iter().find(|member| member.client == from);
                self.events.extend(speaker.map(|it| ClientEvent::Chat {
                    from,
                    name: it.name.clone(),
                    text: line(&text),
                }));
            }
            ServerMessage::Notice(text) => self.events.push_back(ClientEvent::Notice(line(&text))),
        }
        self.events.drain(..self.events.len().saturating_sub(MOST));
        Ok(())
    }

    fn handle_snapshot(&mut self, datagram: &[u8]) -> Result<(), Malformed> {
        let Some(prediction) = &mut self.prediction else { return Ok(()) };
        let before = prediction.snapshots.newest.tick;
        let Some(header) = prediction.snapshots.read(datagram, prediction.match_number)? else { return Ok(()) };
        self.silence = Duration::ZERO;
        if let Some((lateness, given)) = header.input_timing.and_then(|it| Some((it, self.history.get(it.command)?))) {
            self.clock.add_sample(given.clock_offset, lateness.ticks_late);
        }

        let me = header.player.filter(|_| header.player == prediction.local_player());
        let actual = me.and_then(|id| prediction.snapshots.players.get(&id)).map(|(_, player)| player.position());
        let predicted = self.history.get(Tick(header.tick.0 - 1)).and_then(|given| given.predicted_position);
        let error = actual.zip(predicted).map(|(put, predicted)| (put - predicted).norm());
        let missed = if before == Tick(0) { 0 } else { (header.tick.0 - before.0 - 1) / SNAPSHOT_INTERVAL };
        self.stats.record_snapshot(missed, self.link.stats().round_trip, error);
        Ok(())
    }
}
