//! One connection, as the game sees it.

use std::net::SocketAddr;
use std::time::Duration;

/// The largest datagram that a link carries.
pub const MAX_DATAGRAM_BYTES: usize = 1024;

/// One end of a connection. No call blocks, and none fails: trouble comes back as [`Arrival::Closed`].
pub trait Link: Send {
    /// Sends a message that arrives whole, once, and in order with the others.
    fn send_message(&mut self, message: Vec<u8>);

    /// Sends a datagram, which may be lost, doubled or overtaken.
    fn send_datagram(&mut self, datagram: Vec<u8>);

    /// The next thing that has arrived. After [`Arrival::Closed`] there is nothing more.
    fn receive(&mut self) -> Option<LinkEvent>;

    /// Ends the connection, and tells the other end why. Messages that are still on their way may be lost.
    fn close(&mut self, code: u32, reason: &str);

    /// How it has gone so far.
    fn stats(&self) -> LinkStats;

    /// Where the other end is.
    fn peer(&self) -> SocketAddr;
}

/// Something that came over a link.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LinkEvent {
    /// What the other end gave to [`Link::send`].
    Message(Vec<u8>),
    /// What it gave to [`Link::post`].
    Datagram(Vec<u8>),
    /// The end.
    Closed(CloseReason),
}

/// Why a link ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CloseReason {
    /// The other end closed it.
    ClosedByPeer {
        /// What it gave to [`Link::close`], or 0 if it just dropped the link.
        code: u32,
        /// Likewise. It is outside input.
        reason: String,
    },
    /// The other end fell silent.
    TimedOut,
    /// The other end sent more than is allowed, or did not read what it was sent.
    ProtocolViolation,
}

/// A link's running totals.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LinkStats {
    /// The round trip, smoothed.
    pub round_trip: Duration,
    /// In whole UDP payloads.
    pub bytes_sent: u64,
    /// Likewise.
    pub bytes_received: u64,
    /// The message that is part of the way here, if one is.
    pub download: Option<DownloadProgress>,
}

/// How much of a message has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DownloadProgress {
    /// In bytes.
    pub received: usize,
    /// Likewise.
    pub total: usize,
}

impl DownloadProgress {
    /// From 0 to 100.
    pub fn percent(self) -> usize {
        self.received * 100 / self.total.max(1)
    }
}
