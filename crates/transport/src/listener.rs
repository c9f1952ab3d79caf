//! The QUIC listener: accepts connections, with stateless retry and limits in total and for each subnet.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Weak, mpsc};
use std::thread::JoinHandle;

use quinn::{Endpoint, Incoming};
use socket2::{Domain, Socket, Type};
use systemflare_net::{Link, PeerId};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::lan::LocalSubnets;
use crate::list::{Listing, Publisher, ServerReport};
use crate::quic::limits::{HANDSHAKE_TIMEOUT, MAX_CONNECTIONS, MAX_CONNECTIONS_PER_SUBNET, SHUTDOWN_TIMEOUT};
use crate::quic::{self, QuicLink};
use crate::{ServerAddress, ServerIdentity};

/// Which source addresses may connect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Anybody,
    /// Only this machine, and the subnets that it has an address in.
    LocalNetwork,
}

/// Accepts QUIC connections and answers queries, on its own thread.
///
/// Dropping it closes the open links, and blocks for up to a second while their close frames are sent.
pub struct QuicListener {
    address: SocketAddr,
    links: mpsc::Receiver<QuicLink>,
    publisher: Arc<Publisher>,
    /// Dropping the sender stops the thread.
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl QuicListener {
    /// Listens at `address`. Port 0 picks a free one. `[::]` takes IPv4 as well, or IPv4 alone if there is no IPv6.
    pub fn bind(address: SocketAddr, identity: &ServerIdentity, admission: Admission) -> io::Result<Self> {
        Self::on_socket(bind_socket(address)?, identity, admission)
    }

    /// Listens on a socket that is already bound.
    pub fn on_socket(socket: UdpSocket, identity: &ServerIdentity, admission: Admission) -> io::Result<Self> {
        let address = socket.local_addr()?;
        let runtime = quic::runtime()?;
        let mut config = quic::server_config(identity)?;
        // With connection migration, a client could connect from the LAN and then move outside it.
        config.migration(admission == Admission::Anybody);
        let publisher = Arc::new(Publisher::new(admission));
        let endpoint = {
            let _runtime_guard = runtime.enter();
            quic::endpoint(socket, Some((config, publisher.clone())))?
        };
        let (accepted, links) = mpsc::sync_channel(MAX_CONNECTIONS);
        let (stop, stopped) = oneshot::channel();
        let thread = quic::spawn(runtime, async move {
            tokio::select! {
                () = accept_loop(&endpoint, admission, accepted) => {}
                _ = stopped => {}
            }
            endpoint.close(0_u32.into(), b"the server has stopped");
            let _ = timeout(SHUTDOWN_TIMEOUT, endpoint.wait_idle()).await;
        })?;
        Ok(Self { address, links, publisher, running: Some((stop, thread)) })
    }

    /// The bound address.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// False if the listener's thread has ended.
    pub fn is_running(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// The next client that has finished its handshake. It does not block.
    pub fn accept(&self) -> Option<Box<dyn Link>> {
        Some(Box::new(self.links.try_recv().ok()?))
    }

    /// Sets what `getinfo` and `getstatus` are answered with. Without a report, as at first, nothing is answered.
    pub fn set_report(&self, report: Option<ServerReport>) {
        self.publisher.responder().set_report(report);
    }

    /// Queries from these addresses get no answer. Their connections are the server's to refuse, with a reason.
    pub fn set_banned(&self, addresses: impl IntoIterator<Item = IpAddr>) {
        self.publisher.responder().set_banned(addresses);
    }

    /// Sends heartbeats to `masters` while there is a report. An empty list stops them.
    ///
    /// A listener for the local network never sends any.
    pub fn set_masters(&self, masters: Vec<ServerAddress>) {
        self.publisher.set_masters(masters);
    }

    /// One for each master.
    pub fn listings(&self) -> Vec<Listing> {
        self.publisher.listings()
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
        } else if !incoming.remote_address_validated() && !is_link_local_v6(incoming.remote_address()) {
            // QUIC stateless retry validates the address first, so spoofed ones cannot use up the slots.
            let _ = incoming.retry();
        } else if let Some(slot) = slots.acquire(incoming.remote_address().ip()) {
            tokio::spawn(serve_connection(incoming, slot, accepted.clone()));
        } else {
            incoming.refuse();
        }
    }
}

/// quinn's retry token leaves out such an address's scope, and so never matches it. No router forwards one.
fn is_link_local_v6(address: SocketAddr) -> bool {
    matches!(address.ip(), IpAddr::V6(ip) if ip.is_unicast_link_local())
}

async fn serve_connection(incoming: Incoming, _slot: Arc<PeerId>, accepted: mpsc::SyncSender<QuicLink>) {
    let Ok(Ok(connection)) = timeout(HANDSHAKE_TIMEOUT, incoming).await else { return };
    // If the queue is full, the link is dropped, which closes it.
    drop(accepted.try_send(QuicLink::new(connection.clone())));
    connection.closed().await;
}

/// The connection slots in use, each with its subnet. A slot is freed when its `Arc` is dropped.
#[derive(Default)]
struct ConnectionSlots(Vec<Weak<PeerId>>);

impl ConnectionSlots {
    fn acquire(&mut self, ip: IpAddr) -> Option<Arc<PeerId>> {
        let subnet = PeerId::from(ip).rate_limit_key();
        self.0.retain(|slot| slot.strong_count() > 0);
        let in_subnet = self.0.iter().filter_map(Weak::upgrade).filter(|slot| **slot == subnet).count();
        let slot =
            (self.0.len() < MAX_CONNECTIONS && in_subnet < MAX_CONNECTIONS_PER_SUBNET).then(|| Arc::new(subnet))?;
        self.0.push(Arc::downgrade(&slot));
        Some(slot)
    }
}
