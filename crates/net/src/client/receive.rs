//! The client's handlers for messages and snapshots. Everything that the server sends is untrusted.

use std::time::Duration;

use systemflare_core::{PlayerSet, Tick};

use super::Client;
use super::prediction::Prediction;
use crate::{
    ClientId, CloseReason, Disconnect, DisconnectReason, LinkEvent, MAX_CHAT_CHARS, MAX_NAME_CHARS, Malformed,
    RosterEntry, SNAPSHOT_INTERVAL, ServerMessage, sanitize_text,
};

// Limits on the time and memory that a hostile server can use.
const MAX_LINK_EVENTS_PER_FRAME: usize = 256;
const MAX_CHAT_LINES: usize = 256;
const MAX_ROSTER_ENTRIES: usize = 256;
const MAX_AWARDS: usize = 32;
/// The client leaves a server that keeps the link open, but sends neither a snapshot nor more of a download.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(20);

/// A line for the chat log. Its text is sanitized.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ClientEvent {
    /// The sender's name is copied on arrival, since they may leave before the line is shown.
    Chat { from: ClientId, name: String, text: String },
    /// A line from the server or its operator.
    Notice(String),
    /// A line from the server for this player alone.
    PrivateNotice(String),
}

impl Client {
    pub(super) fn receive(&mut self) -> Result<(), Disconnect> {
        for _ in 0..MAX_LINK_EVENTS_PER_FRAME {
            match self.link.receive() {
                Some(LinkEvent::Message(bytes)) => self.handle_message(ServerMessage::decode(&bytes)?)?,
                Some(LinkEvent::Datagram(bytes)) => self.handle_snapshot(&bytes)?,
                Some(LinkEvent::Closed(reason)) => return Err(disconnect_for(&reason)),
                None => break,
            }
        }
        let download = self.link.stats().download;
        let has_progressed = std::mem::replace(&mut self.last_download, download) != download;
        if has_progressed && self.download().is_some() {
            self.silence = Duration::ZERO;
        }
        if self.silence > SILENCE_TIMEOUT { Err(Disconnect::TimedOut) } else { Ok(()) }
    }

    fn handle_message(&mut self, message: ServerMessage) -> Result<(), Disconnect> {
        let sanitize = |text: &str| sanitize_text(text, MAX_CHAT_CHARS);
        match message {
            ServerMessage::Welcome { server_name, client } => {
                self.server_name = sanitize(&server_name);
                self.id = Some(client);
            }
            ServerMessage::MatchInfo(info) => {
                let next = Prediction::new(info, self.prediction.as_deref())?;
                let old = self.prediction.replace(Box::new(next));
                self.history.forget_positions();
                self.requests.begin_match();
                self.silence = Duration::ZERO;
                // The last match stays on screen until the new one has had a snapshot.
                self.previous_prediction = old.filter(|old| old.is_ready()).or(self.previous_prediction.take());
            }
            ServerMessage::Roster(entries) => {
                self.roster = entries.into_iter().take(MAX_ROSTER_ENTRIES).filter_map(sanitize_entry).collect();
                self.predict_own_entry();
            }
            ServerMessage::Events(events) => {
                let prediction = self.prediction.as_mut().ok_or(Malformed)?;
                for encoded in events {
                    let (tick, event) = encoded.decode()?;
                    prediction.events.add_confirmed(tick, event);
                }
            }
            ServerMessage::Chat(from, text) => {
                if let Some(sender) = self.roster.iter().find(|entry| entry.client == from) {
                    self.chat_log.push_back(ClientEvent::Chat {
                        from,
                        name: sender.name.clone(),
                        text: sanitize(&text),
                    });
                }
            }
            ServerMessage::Notice(text) => self.chat_log.push_back(ClientEvent::Notice(sanitize(&text))),
            ServerMessage::PrivateNotice(text) => self.chat_log.push_back(ClientEvent::PrivateNotice(sanitize(&text))),
            ServerMessage::MatchResult(mut result) => {
                result.awards.truncate(MAX_AWARDS);
                self.prediction.as_mut().ok_or(Malformed)?.result = Some(result);
            }
            ServerMessage::Stage(stage) => self.prediction.as_mut().ok_or(Malformed)?.stage = stage.sanitized()?,
        }
        self.chat_log.drain(..self.chat_log.len().saturating_sub(MAX_CHAT_LINES));
        Ok(())
    }

    /// Decodes a snapshot, and updates clock sync and statistics. Reconciliation runs later, once a frame.
    fn handle_snapshot(&mut self, datagram: &[u8]) -> Result<(), Malformed> {
        let Some(prediction) = &mut self.prediction else { return Ok(()) };
        let last_tick = prediction.snapshots.newest.tick;
        let Some(header) = prediction.snapshots.read(datagram, prediction.match_number)? else { return Ok(()) };
        self.silence = Duration::ZERO;
        if let Some(timing) = header.input_timing
            && let Some(sent) = self.history.get(timing.command)
        {
            self.clock.add_sample(sent.clock_offset, timing.ticks_late);
        }

        if prediction.snapshots.round_began == header.tick {
            self.history.forget_positions();
        }
        // Prediction error is measured only if the client still controls the same player.
        let local_player = header.player.filter(|_| header.player == prediction.local_player());
        let actual = local_player.and_then(|id| prediction.snapshots.players.get(&id));
        let predicted = self.history.get(Tick(header.tick.0 - 1)).and_then(|sent| sent.predicted_position);
        let error = actual.zip(predicted).map(|(actual, predicted)| (actual.state.position() - predicted).norm());
        let missed = if last_tick == Tick(0) { 0 } else { (header.tick.0 - last_tick.0 - 1) / SNAPSHOT_INTERVAL };
        self.stats.record_snapshot(missed, self.link.stats().round_trip, error);
        Ok(())
    }
}

fn disconnect_for(reason: &CloseReason) -> Disconnect {
    match *reason {
        CloseReason::ClosedByPeer { code, .. } => {
            DisconnectReason::from_repr(code).map_or(Disconnect::Closed, Disconnect::ByServer)
        }
        CloseReason::TimedOut => Disconnect::TimedOut,
        CloseReason::ProtocolViolation => Disconnect::Malformed,
    }
}

/// `None` if the entry's player id is out of range.
fn sanitize_entry(entry: RosterEntry) -> Option<RosterEntry> {
    let is_valid = entry.player.is_none_or(|id| id.index() < PlayerSet::CAPACITY);
    is_valid.then(|| RosterEntry { name: sanitize_text(&entry.name, MAX_NAME_CHARS), ..entry })
}
