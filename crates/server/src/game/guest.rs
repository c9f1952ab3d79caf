//! One connection, and how much it may send.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use systemflare_core::{Frame, PlayerId, Tick};
use systemflare_net::{GuestId, Refusal, SnapshotWriter, ToClient, Upcoming};
use systemflare_transport::Link;

use super::inbox::Inbox;
use super::ration::Ration;

/// In ticks. A running client acknowledges snapshots ten times a second.
const CRASH_SILENCE: u64 = 60;

/// Somebody who has been let in, as the operator sees them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GuestInfo {
    /// Their connection.
    pub id: GuestId,
    /// It is safe to print.
    pub name: String,
    /// Where they are.
    pub address: SocketAddr,
    /// Their round trip.
    pub ping: Duration,
    /// Whether they are in the match, and not only watching.
    pub is_playing: bool,
}

pub(super) struct Guest {
    pub(super) id: GuestId,
    pub(super) link: Box<dyn Link>,
    /// Empty until they have been let in.
    pub(super) name: String,
    pub(super) frame: Frame,
    pub(super) player: Option<PlayerId>,
    /// Whether they are watching, and have asked to play.
    pub(super) is_returning: bool,
    /// Leaving the match is no quicker way back into it than dying.
    pub(super) benched_until: Tick,
    pub(super) inbox: Inbox,
    pub(super) snapshots: SnapshotWriter,
    /// When they connected, or their game last sent a datagram.
    pub(super) heard: Tick,
    /// When any packet last came, and how many bytes had come by then. QUIC answers even while a game is stalled.
    last_packet: (Tick, u64),
    /// Whether they have been sent the match, and have yet to give a command in it.
    pub(super) is_loading: bool,
    pub(super) datagrams: Ration,
    pub(super) messages: Ration,
    /// For what everybody is told of: chat, and going in and out of the match.
    pub(super) attention: Ration,
}

impl Guest {
    pub(super) fn new(id: GuestId, link: Box<dyn Link>, now: Tick) -> Self {
        let (name, frame, player, is_returning, benched_until, inbox, snapshots) = Default::default();
        // A client sends 60 datagrams a second, and they bunch up after a stall at either end.
        let (datagrams, messages, attention) =
            (Ration::new(240.0, 1200.0), Ration::new(10.0, 60.0), Ration::new(0.5, 6.0));
        Self {
            id,
            link,
            name,
            frame,
            player,
            is_returning,
            benched_until,
            inbox,
            snapshots,
            heard: now,
            last_packet: (now, 0),
            is_loading: false,
            datagrams,
            messages,
            attention,
        }
    }

    pub(super) fn is_in(&self) -> bool {
        !self.name.is_empty()
    }

    /// Sends the message that describes a match.
    pub(super) fn start_round(&mut self, round: &[u8]) {
        self.link.send(round.to_vec());
        (self.snapshots, self.is_loading) = (SnapshotWriter::default(), true);
    }

    /// Call it on every tick.
    pub(super) fn note_traffic(&mut self, now: Tick) {
        let bytes = self.link.traffic().bytes_received;
        if bytes != self.last_packet.1 {
            self.last_packet = (now, bytes);
        }
    }

    /// Whether they were playing, and nothing at all has come from them lately.
    pub(super) fn seems_crashed(&self, now: Tick) -> bool {
        !self.is_loading && self.last_packet.0.0 + CRASH_SILENCE < now.0
    }

    /// The same whether an IPv4 client came to an IPv4 socket or to one for both kinds.
    pub(super) fn address(&self) -> IpAddr {
        self.link.peer().ip().to_canonical()
    }

    /// A spectator has none.
    pub(super) fn upcoming(&self, now: Tick) -> impl Iterator<Item = Upcoming> {
        self.inbox.upcoming(now).filter_map(|(after, command)| Some(Upcoming { player: self.player?, after, command }))
    }

    pub(super) fn tell(&mut self, message: &ToClient) {
        self.link.send(message.encode());
    }

    pub(super) fn turn_away(&mut self, refusal: Refusal) {
        self.link.close(refusal as u32, &refusal.to_string());
    }

    pub(super) fn info(&self) -> GuestInfo {
        let (address, ping) =
            (SocketAddr::new(self.address(), self.link.peer().port()), self.link.traffic().round_trip);
        GuestInfo { id: self.id, name: self.name.clone(), address, ping, is_playing: self.player.is_some() }
    }
}
