//! The transport interface: a connection that carries reliable, ordered messages and unreliable datagrams.
//!
//! `systemflare-transport` implements it over QUIC, and the tests over a simulated network.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use crate::PlayerKey;

/// Fits in the smallest packet that QUIC allows, so a datagram is never fragmented.
pub const MAX_DATAGRAM_BYTES: usize = 1024;

/// One end of a connection. No call blocks or fails: errors arrive as [`LinkEvent::Closed`].
pub trait Link: Send {
    /// Sends a message that arrives whole, once, and in order with the other messages.
    fn send_message(&mut self, message: Vec<u8>);

    /// Sends up to [`MAX_DATAGRAM_BYTES`], which may be lost, duplicated or reordered.
    fn send_datagram(&mut self, datagram: Vec<u8>);

    /// The next event, if there is one. None follows [`LinkEvent::Closed`].
    fn receive(&mut self) -> Option<LinkEvent>;

    /// Closes the connection, and tells the peer why. Messages that are still in flight may be lost.
    fn close(&mut self, code: u32, reason: &str);

    fn stats(&self) -> LinkStats;

    fn peer(&self) -> PeerId;

    /// The key that the peer has proved to be its own, if there is one.
    fn key(&self) -> Option<PlayerKey> {
        self.peer().key()
    }

    /// `None` if there is no direct path to the peer, as through a relay. It can change.
    fn remote_address(&self) -> Option<SocketAddr>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LinkEvent {
    Message(Vec<u8>),
    Datagram(Vec<u8>),
    Closed(CloseReason),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CloseReason {
    /// Holds the peer's arguments to [`Link::close`], or 0 and no text if it dropped the link. `reason` is untrusted.
    ClosedByPeer {
        code: u32,
        reason: String,
    },
    TimedOut,
    /// The peer exceeded a size limit, or did not read what it was sent.
    ProtocolViolation,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LinkStats {
    /// Smoothed.
    pub round_trip: Duration,
    /// Both totals count whole UDP payloads.
    pub bytes_sent: u64,
    pub bytes_received: u64,
    /// The message that has partly arrived, if there is one.
    pub download: Option<DownloadProgress>,
}

/// How many bytes of a message have arrived.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DownloadProgress {
    pub received: usize,
    pub total: usize,
}

impl DownloadProgress {
    pub fn percent(self) -> usize {
        self.received * 100 / self.total.max(1)
    }
}

/// Identifies a remote machine, and stays the same when it reconnects. Bans, rate limits and rejoining use it.
///
/// It is an IP address, or a public key on a transport that hides addresses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(PeerKind);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PeerKind {
    Ip(IpAddr),
    PublicKey(PlayerKey),
}

impl PeerId {
    pub fn ip(self) -> Option<IpAddr> {
        match self.0 {
            PeerKind::Ip(ip) => Some(ip),
            PeerKind::PublicKey(_) => None,
        }
    }

    pub fn key(self) -> Option<PlayerKey> {
        match self.0 {
            PeerKind::Ip(_) => None,
            PeerKind::PublicKey(key) => Some(key),
        }
    }

    /// The id that rate limits count by. For IPv6 that is the /64, since one subscriber has all of it.
    #[must_use]
    pub fn rate_limit_key(self) -> Self {
        match self.0 {
            PeerKind::Ip(IpAddr::V6(ip)) => Self(PeerKind::Ip(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into())),
            PeerKind::Ip(IpAddr::V4(_)) | PeerKind::PublicKey(_) => self,
        }
    }
}

impl From<IpAddr> for PeerId {
    /// An IPv4-mapped address, as a dual-stack socket reports it, gives the same id as the IPv4 address.
    fn from(ip: IpAddr) -> Self {
        Self(PeerKind::Ip(ip.to_canonical()))
    }
}

impl From<PlayerKey> for PeerId {
    fn from(key: PlayerKey) -> Self {
        Self(PeerKind::PublicKey(key))
    }
}

impl fmt::Display for PeerId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            PeerKind::Ip(ip) => ip.fmt(formatter),
            PeerKind::PublicKey(key) => key.fmt(formatter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peer(ip: &str) -> PeerId {
        ip.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn an_ipv4_mapped_address_is_the_same_peer() {
        assert_eq!(peer("::ffff:203.0.113.7"), peer("203.0.113.7"));
    }

    #[test]
    fn rate_limits_count_an_ipv4_address_or_an_ipv6_64() {
        let share_a_limit = |a, b| peer(a).rate_limit_key() == peer(b).rate_limit_key();
        assert!(share_a_limit("2001:db8:0:1::1", "2001:db8:0:1:ffff::2"));
        assert!(!share_a_limit("2001:db8:0:1::1", "2001:db8:0:2::1"));
        assert!(!share_a_limit("::ffff:203.0.113.7", "::ffff:203.0.113.8"));
    }

    #[test]
    fn a_peer_may_have_no_address() {
        let peer = PeerId::from(PlayerKey([0x0a; 32]));
        assert_eq!((peer.ip(), peer.rate_limit_key(), peer.to_string()), (None, peer, "0a".repeat(32)));
    }
}
