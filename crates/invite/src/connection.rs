//! An iroh connection under the transport's link. It starts on the relay, and moves to a direct path if one opens.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use iroh::TransportAddr;
use iroh::endpoint::{Connection, ConnectionError, RecvStream, SendStream};
use systemflare_net::{CloseReason, LinkStats, PeerId, PlayerKey};
use systemflare_transport::quic::QuicConnection;

#[derive(Clone)]
pub(crate) struct InviteConnection {
    connection: Connection,
    /// The key that the other end has proven: a guest's installation's, or the host's for this code.
    key: PlayerKey,
    /// Why it closed. iroh overwrites its own record of that once the connection has drained or the endpoint closes.
    first_error: Arc<OnceLock<ConnectionError>>,
}

impl InviteConnection {
    pub(crate) fn new(connection: Connection, key: PlayerKey) -> Self {
        Self { connection, key, first_error: Arc::default() }
    }

    /// Waits until it closes, and keeps the reason for the link.
    pub(crate) async fn closed(&self) {
        let _ = self.first_error.set(self.connection.closed().await);
    }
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
        let error = self.connection.close_reason()?;
        Some(match self.first_error.get_or_init(|| error) {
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
