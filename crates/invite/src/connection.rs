//! An iroh connection under the transport's link. It starts on the relay, and moves to a direct path if one opens.

use std::net::SocketAddr;

use iroh::TransportAddr;
use iroh::endpoint::{Connection, ConnectionError, RecvStream, SendStream};
use systemflare_net::{CloseReason, LinkStats, PeerId, PlayerKey};
use systemflare_transport::quic::QuicConnection;

pub(crate) struct InviteConnection {
    pub(crate) connection: Connection,
    /// The key that the other end has proven: a guest's installation's, or the host's for this code.
    pub(crate) key: PlayerKey,
}

impl QuicConnection for InviteConnection {
    type Reader = RecvStream;
    type Writer = SendStream;

    fn is_server(&self) -> bool {
        self.connection.side().is_server()
    }

    async fn accept_stream(&self) -> Option<RecvStream> {
        self.connection.accept_uni().await.ok()
    }

    async fn open_stream(&self) -> Option<SendStream> {
        self.connection.open_uni().await.ok()
    }

    async fn read_datagram(&self) -> Option<Vec<u8>> {
        Some(self.connection.read_datagram().await.ok()?.to_vec())
    }

    fn send_datagram(&self, datagram: Vec<u8>) {
        let _ = self.connection.send_datagram(datagram.into());
    }

    fn close(&self, code: u32, reason: &str) {
        self.connection.close(code.into(), reason.as_bytes());
    }

    fn close_reason(&self) -> Option<CloseReason> {
        Some(match self.connection.close_reason()? {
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
        let (stats, paths) = (self.connection.stats(), self.connection.paths());
        // For a moment after a path closes, none is selected.
        let path = paths.iter().max_by_key(|path| path.is_selected());
        LinkStats {
            round_trip: path.and_then(|path| self.connection.rtt(path.id())).unwrap_or_default(),
            bytes_sent: stats.udp_tx.bytes,
            bytes_received: stats.udp_rx.bytes,
            download: None,
        }
    }

    fn peer(&self) -> PeerId {
        self.key.into()
    }

    fn key(&self) -> Option<PlayerKey> {
        Some(self.key)
    }

    fn remote_address(&self) -> Option<SocketAddr> {
        let paths = self.connection.paths();
        let path = paths.iter().find(|path| path.is_selected())?;
        if let TransportAddr::Ip(address) = path.remote_addr() { Some(*address) } else { None }
    }
}
