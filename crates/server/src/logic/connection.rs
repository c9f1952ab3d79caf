//! One connection, and how much it may send.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use systemflare_core::{BodyClass, PlayerId, Tick};
use systemflare_net::{ClientId, DisconnectReason, EarlyInput, ServerMessage, SnapshotWriter};
use systemflare_transport::Link;

use super::input_buffer::InputBuffer;
use super::token_bucket::TokenBucket;

/// In ticks. A running client acknowledges snapshots ten times a second.
const CRASH_TIMEOUT: u64 = 60;

/// Somebody who has been let in, as the operator sees them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClientInfo {
    /// Their connection.
    pub id: ClientId,
    /// It is safe to print.
    pub name: String,
    /// Where they are.
    pub address: SocketAddr,
    /// Their round trip.
    pub ping: Duration,
    /// Whether they are in the match, and not only watching.
    pub is_playing: bool,
}

pub(super) struct Connection {
    pub(super) id: ClientId,
    pub(super) link: Box<dyn Link>,
    /// Empty until they have been let in.
    pub(super) name: String,
    pub(super) body_class: BodyClass,
    pub(super) player: Option<PlayerId>,
    /// Whether they are watching, and have asked to play.
    pub(super) wants_to_play: bool,
    /// Leaving the match is no quicker way back into it than dying.
    pub(super) rejoin_tick: Tick,
    pub(super) inputs: InputBuffer,
    pub(super) snapshots: SnapshotWriter,
    /// When they connected, or their game last sent a datagram.
    pub(super) last_heard: Tick,
    /// When any packet last came, and how many bytes had come by then. QUIC answers even while a game is stalled.
    last_packet: (Tick, u64),
    /// Whether they have been sent the match, and have yet to give a command in it.
    pub(super) is_loading: bool,
    pub(super) datagram_limit: TokenBucket,
    pub(super) message_limit: TokenBucket,
    /// For what everybody is told of: chat, and going in and out of the match.
    pub(super) request_limit: TokenBucket,
}

impl Connection {
    pub(super) fn new(id: ClientId, link: Box<dyn Link>, now: Tick) -> Self {
        let (name, frame, player, is_returning, benched_until, inbox, snapshots) = Default::default();
        // A client sends 60 datagrams a second, and they bunch up after a stall at either end.
        let (datagrams, messages, attention) =
            (TokenBucket::new(240.0, 1200.0), TokenBucket::new(10.0, 60.0), TokenBucket::new(0.5, 6.0));
        Self {
            id,
            link,
            name,
            body_class: frame,
            player,
            wants_to_play: is_returning,
            rejoin_tick: benched_until,
            inputs: inbox,
            snapshots,
            last_heard: now,
            last_packet: (now, 0),
            is_loading: false,
            datagram_limit: datagrams,
            message_limit: messages,
            request_limit: attention,
        }
    }

    pub(super) fn is_admitted(&self) -> bool {
        !self.name.is_empty()
    }

    /// Sends the message that describes a match.
    pub(super) fn send_match_info(&mut self, match_info: &[u8]) {
        self.link.send_message(match_info.to_vec());
        (self.snapshots, self.is_loading) = (SnapshotWriter::default(), true);
    }

    /// Call it on every tick.
    pub(super) fn track_packets(&mut self, now: Tick) {
        let bytes = self.link.stats().bytes_received;
        if bytes != self.last_packet.1 {
            self.last_packet = (now, bytes);
        }
    }

    /// Whether they were playing, and nothing at all has come from them lately.
    pub(super) fn seems_crashed(&self, now: Tick) -> bool {
        !self.is_loading && self.last_packet.0.0 + CRASH_TIMEOUT < now.0
    }

    /// The same whether an IPv4 client came to an IPv4 socket or to one for both kinds.
    pub(super) fn address(&self) -> IpAddr {
        self.link.peer().ip().to_canonical()
    }

    /// A spectator has none.
    pub(super) fn early_inputs(&self, now: Tick) -> impl Iterator<Item = EarlyInput> {
        self.inputs
            .early_inputs(now)
            .filter_map(|(after, command)| Some(EarlyInput { player: self.player?, delay: after, command }))
    }

    pub(super) fn send(&mut self, message: &ServerMessage) {
        self.link.send_message(message.encode());
    }

    pub(super) fn disconnect(&mut self, reason: DisconnectReason) {
        self.link.close(reason as u32, &reason.to_string());
    }

    pub(super) fn info(&self) -> ClientInfo {
        let (address, ping) = (SocketAddr::new(self.address(), self.link.peer().port()), self.link.stats().round_trip);
        ClientInfo { id: self.id, name: self.name.clone(), address, ping, is_playing: self.player.is_some() }
    }
}
