//! A server's door.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Weak, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use quinn::{Endpoint, Incoming};
use socket2::{Domain, Socket, Type};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::lan::LocalSubnets;
use crate::quic::{self, QuicLink};
use crate::{Link, ServerIdentity, subnet_key};

/// Handshakes count as connections.
const MAX_CONNECTIONS: usize = 128;
const MAX_CONNECTIONS_PER_SUBNET: usize = 48;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// For this long at most, a farewell is repeated to a client that shows that it has missed it.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);

/// Whose calls a server answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    /// Those of anybody who can reach its port.
    Anybody,
    /// Those from this machine, and from a subnet that it has an address in.
    LocalNetwork,
}

/// Listens for clients, on a thread of its own.
///
/// Dropping it closes the links that are still open, and waits until every farewell is out, for a second at most.
pub struct QuicListener {
    address: SocketAddr,
    links: mpsc::Receiver<QuicLink>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl QuicListener {
    /// Listens at `address`. Port 0 picks a free one. `[::]` takes IPv4 as well, or IPv4 alone if there is no IPv6.
    pub fn bind(address: SocketAddr, identity: &ServerIdentity, admission: Admission) -> io::Result<Self> {
        Self::on_socket(bind_socket(address)?, identity, admission)
    }

    /// Listens on a socket that is already bound.
    pub fn on_socket(socket: UdpSocket, identity: &ServerIdentity, admission: Admission) -> io::Result<Self> {
        let (address, runtime, mut config) = (socket.local_addr()?, quic::runtime()?, quic::server_config(identity)?);
        // Or a client could call from this network, and carry on from outside it.
        config.migration(admission == Admission::Anybody);
        let endpoint = {
            let _inside = runtime.enter();
            quic::endpoint(socket, Some(config))?
        };
        let ((accepted, links), (stop, stopped)) = (mpsc::sync_channel(MAX_CONNECTIONS), oneshot::channel());
        let thread = quic::spawn(runtime, async move {
            tokio::select! {
                () = accept_loop(&endpoint, admission, accepted) => {}
                _ = stopped => {}
            }
            endpoint.close(0_u32.into(), b"the server has stopped");
            let _ = timeout(SHUTDOWN_TIMEOUT, endpoint.wait_idle()).await;
        })?;
        Ok(Self { address, links, running: Some((stop, thread)) })
    }

    /// Where it is listening.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// False if its thread has ended, after which it hears nobody.
    pub fn is_running(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// The next client that has finished its handshake. It does not wait.
    pub fn accept(&self) -> Option<Box<dyn Link>> {
        Some(Box::new(self.links.try_recv().ok()?))
    }
}

impl Drop for QuicListener {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn bind_socket(address: SocketAddr) -> io::Result<UdpSocket> {
    if address.ip() != Ipv6Addr::UNSPECIFIED {
        return UdpSocket::bind(address);
    }
    let Ok(socket) = Socket::new(Domain::IPV6, Type::DGRAM, None) else {
        return UdpSocket::bind((Ipv4Addr::UNSPECIFIED, address.port()));
    };
    socket.set_only_v6(false)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

async fn accept_loop(endpoint: &Endpoint, admission: Admission, accepted: mpsc::SyncSender<QuicLink>) {
    let (mut slots, mut subnets) = (ConnectionSlots::default(), LocalSubnets::default());
    while let Some(incoming) = endpoint.accept().await {
        if admission == Admission::LocalNetwork && !subnets.contains(incoming.remote_address().ip()) {
            incoming.ignore();
        } else if !incoming.remote_address_validated() {
            // An echo proves the address at no cost in memory, so forged ones cannot use up the places.
            let _ = incoming.retry();
        } else if let Some(slot) = slots.acquire(incoming.remote_address().ip()) {
            tokio::spawn(serve_connection(incoming, slot, accepted.clone()));
        } else {
            incoming.refuse();
        }
    }
}

async fn serve_connection(incoming: Incoming, _slot: Arc<IpAddr>, accepted: mpsc::SyncSender<QuicLink>) {
    let Ok(Ok(connection)) = timeout(HANDSHAKE_TIMEOUT, incoming).await else { return };
    // If nobody is taking links, this one is dropped, which closes it.
    drop(accepted.try_send(QuicLink::new(connection.clone())));
    connection.closed().await;
}

/// The places that are taken. Each is free again once its holder drops it.
#[derive(Default)]
struct ConnectionSlots(Vec<Weak<IpAddr>>);

impl ConnectionSlots {
    fn acquire(&mut self, ip: IpAddr) -> Option<Arc<IpAddr>> {
        let subnet = subnet_key(ip);
        self.0.retain(|place| place.strong_count() > 0);
        let in_subnet = self.0.iter().filter_map(Weak::upgrade).filter(|place| **place == subnet).count();
        let slot =
            (self.0.len() < MAX_CONNECTIONS && in_subnet < MAX_CONNECTIONS_PER_SUBNET).then(|| Arc::new(subnet))?;
        self.0.push(Arc::downgrade(&slot));
        Some(slot)
    }
}
