//! Connecting to a server: DNS lookup, staggered QUIC handshakes (Happy Eyeballs), and certificate pinning.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::Duration;

use quinn::{ClientConfig, Connection, ConnectionError, Endpoint, TransportErrorCode};
use systemflare_net::Link;
use tokio::sync::oneshot::{self, error::TryRecvError};
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{sleep, timeout};

use crate::address::AddressKind;
use crate::key_file::CERTIFICATE_NAME;
use crate::quic::{self, QuicLink};
use crate::{AddressError, Fingerprint, InstallationKey, KnownServers, ServerAddress};

/// The delay between starting attempts on successive addresses of one name.
const ATTEMPT_DELAY: Duration = Duration::from_millis(250);
const MAX_ADDRESSES: usize = 8;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Why a connection could not be made. The messages are shown to the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error(transparent)]
    BadAddress(#[from] AddressError),
    #[error("cannot find a machine called `{0}`; check the spelling and your connection")]
    UnknownName(String),
    #[error("no answer from {0}; check the address, that the server is running, and that its UDP port is open")]
    NoAnswer(ServerAddress),
    /// The server is at its connection limit, in total or for this subnet.
    #[error("{0} has too many connections; try again later")]
    Busy(ServerAddress),
    /// The peer does not speak this protocol, or does not hold its certificate's key.
    #[error("{0} answered, but did not prove to be a SystemFlare server")]
    Handshake(ServerAddress),
    /// The server's key is not the pinned one. No hello was sent to it. [`KnownServers::trust`] accepts the new key.
    #[error("the certificate of {address} has changed; it may have been set up afresh, or this may be an impostor")]
    CertificateChanged { address: ServerAddress, known: Fingerprint, offered: Fingerprint },
    /// The operating system could not open a socket or start a thread.
    #[error("cannot use the network: {0}")]
    System(String),
}

impl From<io::Error> for ConnectError {
    fn from(cause: io::Error) -> Self {
        Self::System(cause.to_string())
    }
}

type ConnectResult = Result<Box<dyn Link>, ConnectError>;

/// A connection attempt, which runs on its own thread. Dropping it cancels the attempt.
pub struct Connecting(oneshot::Receiver<ConnectResult>);

impl Connecting {
    /// Connects, and proves `key` to the server.
    ///
    /// With `known`, a new server's certificate is pinned there, and a changed one is refused (trust on first use).
    pub fn with_key(address: &ServerAddress, known: Option<&KnownServers>, key: &InstallationKey) -> Self {
        Self::spawn(address, known, key.clone(), |name, port| Ok((name, port).to_socket_addrs()?.collect()))
    }

    /// As [`Self::with_key`], with a key that is used only once.
    pub fn start(address: &ServerAddress, known: Option<&KnownServers>) -> Self {
        Self::with_key(address, known, &InstallationKey::temporary())
    }

    /// As [`Self::start`], with `resolve` in place of the system's DNS lookup.
    pub fn with_resolver(
        address: &ServerAddress,
        known: Option<&KnownServers>,
        resolve: impl FnOnce(&str, u16) -> io::Result<Vec<SocketAddr>> + Send + 'static,
    ) -> Self {
        Self::spawn(address, known, InstallationKey::temporary(), resolve)
    }

    fn spawn(
        address: &ServerAddress,
        known: Option<&KnownServers>,
        key: InstallationKey,
        resolve: impl FnOnce(&str, u16) -> io::Result<Vec<SocketAddr>> + Send + 'static,
    ) -> Self {
        let (address, known) = (address.clone(), known.cloned());
        let (mut result_sender, result) = oneshot::channel();
        let task = async move {
            let connected = tokio::select! {
                connected = resolve_and_connect(&address, known, &key, resolve) => connected,
                () = result_sender.closed() => return,
            };
            match connected {
                Ok((endpoint, connection)) => run_link(endpoint, connection, result_sender).await,
                Err(error) => {
                    flush_packets().await;
                    drop(result_sender.send(Err(error)));
                }
            }
        };
        match quic::runtime().and_then(|runtime| quic::spawn(runtime, task)) {
            Ok(_thread) => Self(result),
            Err(cause) => {
                let (result_sender, result) = oneshot::channel();
                drop(result_sender.send(Err(cause.into())));
                Self(result)
            }
        }
    }

    /// The result, or `None` while the attempt is in progress. It does not block, and returns the link only once.
    pub fn poll(&mut self) -> Option<ConnectResult> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Closed) => Some(Err(ConnectError::System("the call has ended".to_owned()))),
        }
    }
}

async fn resolve_and_connect(
    address: &ServerAddress,
    known: Option<KnownServers>,
    key: &InstallationKey,
    resolve: impl FnOnce(&str, u16) -> io::Result<Vec<SocketAddr>> + Send + 'static,
) -> Result<(Endpoint, Connection), ConnectError> {
    let targets = match address.0.clone() {
        AddressKind::Numeric(target) => vec![target],
        AddressKind::Named { name, port } => {
            let unknown = ConnectError::UnknownName(name.clone());
            match timeout(CONNECT_TIMEOUT, spawn_blocking(move || resolve(&name, port))).await {
                Ok(Ok(Ok(targets))) if !targets.is_empty() => targets,
                _ => return Err(unknown),
            }
        }
    };
    let connected = timeout(CONNECT_TIMEOUT, connect_first(address, targets, quic::client_config(key)?)).await;
    let (endpoint, connection) = connected.map_err(|_| ConnectError::NoAnswer(address.clone()))??;
    let offered = quic::fingerprint_of(&connection).ok_or_else(|| ConnectError::Handshake(address.clone()))?;
    if let Some(known) = known {
        let address = address.clone();
        spawn_blocking(move || pin(&known, address, offered)).await.map_err(io::Error::other)??;
    }
    Ok((endpoint, connection))
}

fn pin(servers: &KnownServers, address: ServerAddress, offered: Fingerprint) -> Result<(), ConnectError> {
    servers.pin(&address, offered).map_err(|known| ConnectError::CertificateChanged { address, known, offered })
}

/// The first of `targets` to finish a handshake, or else the most informative failure.
async fn connect_first(
    address: &ServerAddress,
    targets: Vec<SocketAddr>,
    config: ClientConfig,
) -> Result<(Endpoint, Connection), ConnectError> {
    let mut attempts = JoinSet::new();
    for (index, target) in (0..).zip(targets.into_iter().take(MAX_ADDRESSES)) {
        let (address, config) = (address.clone(), config.clone());
        attempts.spawn(async move {
            sleep(ATTEMPT_DELAY * index).await;
            connect(address, target, config).await
        });
    }
    let mut failures = Vec::new();
    while let Some(attempt) = attempts.join_next().await {
        match attempt.map_err(io::Error::other)? {
            Ok(connected) => return Ok(connected),
            Err(failure) => failures.push(failure),
        }
    }
    failures.sort_by_key(|failure| {
        (matches!(failure, ConnectError::System(_)), matches!(failure, ConnectError::NoAnswer(_)))
    });
    Err(failures.into_iter().next().unwrap_or_else(|| ConnectError::NoAnswer(address.clone())))
}

async fn connect(
    address: ServerAddress,
    target: SocketAddr,
    config: ClientConfig,
) -> Result<(Endpoint, Connection), ConnectError> {
    // A loopback connection opens no port to the outside.
    let local: IpAddr = match (target.is_ipv4(), target.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let endpoint = quic::endpoint(UdpSocket::bind((local, 0))?, None)?;
    let connecting = endpoint.connect_with(config, target, CERTIFICATE_NAME).map_err(io::Error::other)?;
    match connecting.await {
        Ok(connection) => Ok((endpoint, connection)),
        Err(ConnectionError::TimedOut) => Err(ConnectError::NoAnswer(address)),
        Err(ConnectionError::ConnectionClosed(close)) if close.error_code == TransportErrorCode::CONNECTION_REFUSED => {
            Err(ConnectError::Busy(address))
        }
        Err(_) => Err(ConnectError::Handshake(address)),
    }
}

/// Hands the link to the game, and drives its endpoint until the connection closes.
async fn run_link(endpoint: Endpoint, connection: Connection, result_sender: oneshot::Sender<ConnectResult>) {
    let mut link = QuicLink::new(connection.clone());
    let flush_guard = link.flush_on_drop();
    drop(result_sender.send(Ok(Box::new(link))));
    connection.closed().await;
    flush_packets().await;
    drop(flush_guard);
    endpoint.wait_idle().await;
}

/// Every ready task runs before a timer fires, so a short sleep lets quinn send its pending packets.
async fn flush_packets() {
    sleep(Duration::from_millis(1)).await;
}
