//! The limits and timings of a link, which are the same by address and by invite.

use std::time::Duration;

/// Handshakes in progress count toward both limits. The guests of one invite code count as one subnet.
pub const MAX_CONNECTIONS: usize = 128;
pub const MAX_CONNECTIONS_PER_SUBNET: usize = 48;
pub const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a stopping listener keeps resending its close frame to clients that missed it.
pub const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);

pub const IDLE_TIMEOUT_MS: u32 = 5000;
pub const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(500);
pub const INITIAL_RTT: Duration = Duration::from_millis(100);
/// How many packets, and how long, an acknowledgement may wait for. By default nearly every datagram gets its own.
pub const ACK_THRESHOLD: u32 = 10;
pub const ACK_DELAY: Duration = Duration::from_millis(100);

/// The flow-control window for reliable messages, in bytes. Nothing else limits their rate.
pub const MESSAGE_WINDOW: u32 = 64 << 10;
pub const DATAGRAM_SEND_BUFFER: usize = 8 << 10;
/// Covers the message window, plus 30 full datagrams a second going unacknowledged until the idle timeout.
///
/// It is fixed. The standard controllers shrink their window on loss until datagrams queue, which adds latency; and the
/// game's rate is low and fixed, so throttling it would relieve no congestion.
pub const CONGESTION_WINDOW: u64 = 256 << 10;

/// What one side takes from one connection, in bytes.
#[derive(Debug, Clone, Copy)]
pub struct ReceiveLimits {
    pub max_message: usize,
    /// For unread messages.
    pub window: u32,
    /// For unread datagrams. Past it, the oldest is dropped.
    pub datagram_buffer: usize,
}

impl ReceiveLimits {
    pub const SERVER: Self = Self { max_message: 2 << 10, window: 16 << 10, datagram_buffer: 32 << 10 };
    pub const CLIENT: Self = Self { max_message: 10 << 20, window: 2 * MESSAGE_WINDOW, datagram_buffer: 128 << 10 };
}
