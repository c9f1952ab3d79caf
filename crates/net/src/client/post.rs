//! Reading what the server sends. All of it is outside input.

use std::time::Duration;

use systemflare_core::{PlayerSet, Tick};
use systemflare_transport::{Arrival, Closure};

use super::Client;
use super::prediction::Prediction;
use crate::{
    GuestId, MOST_CHAT_CHARS, MOST_NAME_CHARS, Malformed, Member, Refusal, SNAPSHOT_TICKS, ToClient, clean_text,
};

/// The most news that waits to be taken, the most members, and the most arrivals that are read in a frame.
const MOST: usize = 256;
/// A server that keeps the link up but sends neither a snapshot nor more of an arena for this long is given up on.
const PATIENCE: Duration = Duration::from_secs(20);

/// Something to read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum News {
    /// A guest's line of chat.
    Chat {
        /// Whose.
        from: GuestId,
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
pub enum Ending {
    #[error("{0}")]
    Refused(Refusal),
    #[error("the server closed the connection")]
    Closed,
    #[error("the connection to the server was lost")]
    Lost,
    #[error("the server sent something that this game cannot read")]
    Unreadable,
    #[error("the server's match cannot be played: {0}")]
    Unplayable(systemflare_datafile::Error),
}

impl From<Malformed> for Ending {
    fn from(_: Malformed) -> Self {
        Self::Unreadable
    }
}

impl Client {
    pub(super) fn read_post(&mut self) -> Result<(), Ending> {
        for _ in 0..MOST {
            match self.link.receive() {
                Some(Arrival::Message(bytes)) => self.read_message(ToClient::decode(&bytes)?)?,
                Some(Arrival::Datagram(bytes)) => self.read_snapshot(&bytes)?,
                Some(Arrival::Closed(Closure::Farewell { code, .. })) => {
                    return Err(Refusal::from_code(code).map_or(Ending::Closed, Ending::Refused));
                }
                Some(Arrival::Closed(Closure::Abused)) => return Err(Ending::Unreadable),
                Some(Arrival::Closed(_)) => return Err(Ending::Lost),
                None => break,
            }
        }
        let download = self.link.traffic().download;
        if std::mem::replace(&mut self.download, download) != download && self.download().is_some() {
            self.silence = Duration::ZERO;
        }
        if self.silence > PATIENCE { Err(Ending::Lost) } else { Ok(()) }
    }

    fn read_message(&mut self, message: ToClient) -> Result<(), Ending> {
        let line = |text: &str| clean_text(text, MOST_CHAT_CHARS);
        match message {
            ToClient::Welcome { server, you } => (self.server_name, self.guest) = (line(&server), Some(you)),
            ToClient::Round(round) => {
                let old = self.prediction.replace(Prediction::new(&round)?.into());
                self.silence = Duration::ZERO;
                self.previous = old.filter(|old| old.basis.is_some()).or(self.previous.take());
            }
            ToClient::Roster(members) => {
                let is_sane = |member: &Member| member.player.is_none_or(|id| id.index() < PlayerSet::LIMIT);
                let cleaned = |member: Member| Member { name: clean_text(&member.name, MOST_NAME_CHARS), ..member };
                self.roster = members.into_iter().take(MOST).filter(is_sane).map(cleaned).collect();
            }
            ToClient::Events(events) => {
                let ledger = &mut self.prediction.as_mut().ok_or(Malformed)?.ledger;
                for sent in events {
                    sent.open().map(|(tick, event)| ledger.confirm(tick, event))?;
                }
            }
            ToClient::Chat(from, text) => {
                let speaker = self.roster.iter().find(|member| member.guest == from);
                self.news.extend(speaker.map(|it| News::Chat { from, name: it.name.clone(), text: line(&text) }));
            }
            ToClient::Notice(text) => self.news.push_back(News::Notice(line(&text))),
        }
        self.news.drain(..self.news.len().saturating_sub(MOST));
        Ok(())
    }

    fn read_snapshot(&mut self, datagram: &[u8]) -> Result<(), Malformed> {
        let Some(prediction) = &mut self.prediction else { return Ok(()) };
        let before = prediction.snapshots.newest.tick;
        let Some(header) = prediction.snapshots.read(datagram, prediction.round)? else { return Ok(()) };
        self.silence = Duration::ZERO;
        if let Some((lateness, given)) = header.lateness.and_then(|it| Some((it, self.history.get(it.command)?))) {
            self.clock.report(given.offset, lateness.ticks);
        }

        let me = header.you.filter(|_| header.you == prediction.me());
        let put = me.and_then(|id| prediction.snapshots.players.get(&id)).map(|(_, player)| player.position());
        let predicted = self.history.get(Tick(header.tick.0 - 1)).and_then(|given| given.outcome);
        let error = put.zip(predicted).map(|(put, predicted)| (put - predicted).norm());
        let missed = if before == Tick(0) { 0 } else { (header.tick.0 - before.0 - 1) / SNAPSHOT_TICKS };
        self.meter.pulse(missed, self.link.traffic().round_trip, error);
        Ok(())
    }
}
