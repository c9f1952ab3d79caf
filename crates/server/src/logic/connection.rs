//! The server's state for one client: its link, input buffer, snapshot baselines and rate limits.

use std::net::SocketAddr;
use std::time::Duration;

use systemflare_core::{BodyClass, PlayerId, Tick};
use systemflare_net::{
    ClientId, DisconnectReason, ForwardedInput, Link, PeerId, RosterEntry, ServerMessage, SnapshotWriter,
};

use super::input_buffer::InputBuffer;
use super::server_match::RejoinKey;
use super::token_bucket::TokenBucket;

/// In ticks. A client that sends no packet for this long has probably crashed, since its transport acknowledges
/// snapshots ten times a second.
const CRASH_TIMEOUT: u64 = 60;
/// A client sends 60 datagrams a second, and they bunch up after a stall at either end.
const DATAGRAM_LIMIT: TokenBucket = TokenBucket::new(240.0, 1200.0);
const MESSAGE_LIMIT: TokenBucket = TokenBucket::new(10.0, 60.0);
const REQUEST_LIMIT: TokenBucket = TokenBucket::new(0.5, 6.0);

/// An admitted client, as the host sees it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClientInfo {
    pub id: ClientId,
    /// Sanitized, so it is safe to print.
    pub name: String,
    pub peer: PeerId,
    /// For display only. `None` if the link has no direct path.
    pub address: Option<SocketAddr>,
    pub ping: Duration,
    /// False for a spectator.
    pub is_playing: bool,
}

pub(super) struct Connection {
    pub(super) id: ClientId,
    pub(super) link: Box<dyn Link>,
    /// Empty until the client is admitted.
    pub(super) name: String,
    pub(super) body_class: BodyClass,
    /// `None` for a spectator.
    pub(super) player: Option<PlayerId>,
    /// Whether a spectator has asked to play.
    pub(super) wants_to_play: bool,
    /// The first tick on which a spectator may play again, so that spectating is no faster than respawning.
    pub(super) rejoin_tick: Tick,
    /// Whether the client has been sent the match, and has acknowledged no snapshot of it yet.
    pub(super) is_loading: bool,
    pub(super) inputs: InputBuffer,
    pub(super) snapshots: SnapshotWriter,
    /// When the client connected, was admitted, or last sent a command packet.
    pub(super) last_heard: Tick,
    /// When a packet of any kind last arrived. The transport sends those even while the client's game is stalled.
    last_packet: Tick,
    /// The link's total at `last_packet`.
    bytes_received: u64,
    pub(super) datagram_limit: TokenBucket,
    pub(super) message_limit: TokenBucket,
    /// Limits chat and spectating, which every other client is told of.
    pub(super) request_limit: TokenBucket,
}

impl Connection {
    pub(super) fn new(id: ClientId, link: Box<dyn Link>, now: Tick) -> Self {
        Self {
            id,
            link,
            name: String::new(),
            body_class: BodyClass::default(),
            player: None,
            wants_to_play: false,
            rejoin_tick: Tick(0),
            is_loading: false,
            inputs: InputBuffer::default(),
            snapshots: SnapshotWriter::default(),
            last_heard: now,
            last_packet: now,
            bytes_received: 0,
            datagram_limit: DATAGRAM_LIMIT,
            message_limit: MESSAGE_LIMIT,
            request_limit: REQUEST_LIMIT,
        }
    }

    pub(super) fn is_admitted(&self) -> bool {
        !self.name.is_empty()
    }

    /// Call it on every tick.
    pub(super) fn refill_limits(&mut self) {
        self.datagram_limit.refill();
        self.message_limit.refill();
        self.request_limit.refill();
    }

    /// Call it on every tick.
    pub(super) fn track_packets(&mut self, now: Tick) {
        let total = self.link.stats().bytes_received;
        if total != self.bytes_received {
            (self.last_packet, self.bytes_received) = (now, total);
        }
    }

    /// Whether the client had loaded the match, and no packet at all has come from it lately.
    pub(super) fn seems_crashed(&self, now: Tick) -> bool {
        !self.is_loading && self.last_packet.0 + CRASH_TIMEOUT < now.0
    }

    /// A spectator has none.
    pub(super) fn forwarded_inputs(&self, now: Tick) -> impl Iterator<Item = ForwardedInput> {
        let inputs = self.inputs.forwarded_inputs(now);
        inputs.filter_map(|(delay, command)| Some(ForwardedInput { player: self.player?, delay, command }))
    }

    pub(super) fn send(&mut self, message: &ServerMessage) {
        self.link.send_message(message.encode());
    }

    pub(super) fn send_notice(&mut self, text: &str) {
        self.send(&ServerMessage::Notice(text.to_owned()));
    }

    /// Sends an encoded [`ServerMessage::MatchInfo`], and discards the last match's baselines.
    pub(super) fn send_match_info(&mut self, message: &[u8]) {
        self.link.send_message(message.to_vec());
        self.snapshots = SnapshotWriter::default();
        self.is_loading = true;
    }

    pub(super) fn close(&mut self, reason: DisconnectReason) {
        self.link.close(reason as u32, &reason.to_string());
    }

    pub(super) fn rejoin_key(&self) -> RejoinKey {
        RejoinKey { name: self.name.clone(), peer: self.link.peer() }
    }

    /// The socket address for the log, or else the peer id.
    pub(super) fn display_address(&self) -> String {
        self.link.remote_address().map_or_else(|| self.link.peer().to_string(), |address| address.to_string())
    }

    pub(super) fn roster_entry(&self) -> RosterEntry {
        let ping_ms = self.link.stats().round_trip.as_millis().try_into().unwrap_or(u16::MAX);
        RosterEntry { client: self.id, name: self.name.clone(), player: self.player, ping_ms }
    }

    pub(super) fn info(&self) -> ClientInfo {
        ClientInfo {
            id: self.id,
            name: self.name.clone(),
            peer: self.link.peer(),
            address: self.link.remote_address().map(|address| (address.ip().to_canonical(), address.port()).into()),
            ping: self.link.stats().round_trip,
            is_playing: self.player.is_some(),
        }
    }
}
