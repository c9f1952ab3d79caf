//! What a link needs of a QUIC implementation, and quinn's side of that.

use std::net::SocketAddr;

use quinn::{Connection, ConnectionError};
use systemflare_net::{CloseReason, LinkStats, PeerId, PlayerKey};
use tokio::io::{AsyncRead, AsyncWrite};

use super::verifier::player_key_of;

/// An established QUIC connection. Each future gives `None` once it has closed.
pub trait QuicConnection: Send + Sync + 'static {
    type Reader: AsyncRead + Unpin + Send;
    type Writer: AsyncWrite + Unpin + Send;

    fn is_server(&self) -> bool;

    /// The peer's next unidirectional stream.
    fn accept_stream(&self) -> impl Future<Output = Option<Self::Reader>> + Send;

    fn open_stream(&self) -> impl Future<Output = Option<Self::Writer>> + Send;

    fn read_datagram(&self) -> impl Future<Output = Option<Vec<u8>>>;

    /// An error counts as packet loss.
    fn send_datagram(&self, datagram: Vec<u8>);

    fn close(&self, code: u32, reason: &str);

    /// `None` while it is open. The peer's text is as it was sent.
    fn close_reason(&self) -> Option<CloseReason>;

    /// Without the download, which the link knows.
    fn stats(&self) -> LinkStats;

    fn peer(&self) -> PeerId;

    /// The key that the peer has proven.
    fn key(&self) -> Option<PlayerKey>;

    /// `None` if there is no direct path.
    fn remote_address(&self) -> Option<SocketAddr>;
}

impl QuicConnection for Connection {
    type Reader = quinn::RecvStream;
    type Writer = quinn::SendStream;

    fn is_server(&self) -> bool {
        self.side().is_server()
    }

    async fn accept_stream(&self) -> Option<Self::Reader> {
        self.accept_uni().await.ok()
    }

    async fn open_stream(&self) -> Option<Self::Writer> {
        self.open_uni().await.ok()
    }

    async fn read_datagram(&self) -> Option<Vec<u8>> {
        Some(Connection::read_datagram(self).await.ok()?.to_vec())
    }

    fn send_datagram(&self, datagram: Vec<u8>) {
        let _ = Connection::send_datagram(self, datagram.into());
    }

    fn close(&self, code: u32, reason: &str) {
        Connection::close(self, code.into(), reason.as_bytes());
    }

    fn close_reason(&self) -> Option<CloseReason> {
        Some(match Connection::close_reason(self)? {
            ConnectionError::TransportError(_) => CloseReason::ProtocolViolation,
            ConnectionError::ApplicationClosed(close) => CloseReason::ClosedByPeer {
                code: close.error_code.into_inner().try_into().unwrap_or_default(),
                reason: String::from_utf8_lossy(&close.reason).into_owned(),
            },
            ConnectionError::ConnectionClosed(_) => CloseReason::ClosedByPeer { code: 0, reason: String::new() },
            ConnectionError::VersionMismatch
            | ConnectionError::Reset
            | ConnectionError::TimedOut
            | ConnectionError::LocallyClosed
            | ConnectionError::CidsExhausted => CloseReason::TimedOut,
        })
    }

    fn stats(&self) -> LinkStats {
        let stats = Connection::stats(self);
        LinkStats {
            round_trip: stats.path.rtt,
            bytes_sent: stats.udp_tx.bytes,
            bytes_received: stats.udp_rx.bytes,
            download: None,
        }
    }

    fn peer(&self) -> PeerId {
        Connection::remote_address(self).ip().into()
    }

    fn key(&self) -> Option<PlayerKey> {
        player_key_of(self)
    }

    fn remote_address(&self) -> Option<SocketAddr> {
        Some(Connection::remote_address(self))
    }
}
