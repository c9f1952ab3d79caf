//! A server's side of the list: the state that its listener shares with its host, and the heartbeats to each master.

use std::fmt;
use std::future::poll_fn;
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use quinn::AsyncUdpSocket;
use quinn::udp::Transmit;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tracing::{info, warn};

use super::packet::HEARTBEAT;
use super::resolve::resolve;
use super::{Origin, Responder};
use crate::lan::LocalSubnets;
use crate::{Admission, ServerAddress};

/// A master forgets a server after 15 minutes.
const INTERVAL: Duration = Duration::from_secs(180);
const RETRY_INTERVAL: Duration = Duration::from_secs(30);
/// Becoming empty or full, or ceasing to be, sends a heartbeat too, but no sooner than this after the last.
const MIN_INTERVAL: Duration = Duration::from_secs(5);
const TRIES: u32 = 3;
const TRY_TIMEOUT: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How a server stands with one master. It displays as a line for the host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub master: ServerAddress,
    pub state: MasterState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MasterState {
    Pending,
    /// The master has asked for the server's details, and has been sent them. The protocol confirms no more.
    Listed,
    UnknownName,
    NoAnswer,
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let master = &self.master;
        match self.state {
            MasterState::Pending => write!(formatter, "asking {master} to list the server"),
            MasterState::Listed => write!(formatter, "listed on {master}"),
            MasterState::UnknownName => write!(formatter, "not listed on {master}, whose name cannot be found"),
            MasterState::NoAnswer => write!(formatter, "not listed on {master}, which does not answer"),
        }
    }
}

/// Shared by the listener's thread, which answers and sends heartbeats, and the host, who says what and to whom.
pub(crate) struct Publisher {
    admission: Admission,
    responder: Mutex<Responder>,
    /// Apart from the responder, so that the host never waits while interfaces are listed.
    subnets: Mutex<LocalSubnets>,
    masters: watch::Sender<Vec<ServerAddress>>,
    listings: Mutex<Vec<Listing>>,
}

impl Publisher {
    pub(crate) fn new(admission: Admission) -> Self {
        Self {
            admission,
            responder: Mutex::new(Responder::new(admission)),
            subnets: Mutex::default(),
            masters: watch::Sender::new(Vec::new()),
            listings: Mutex::default(),
        }
    }

    pub(crate) fn responder(&self) -> MutexGuard<'_, Responder> {
        lock(&self.responder)
    }

    pub(super) fn answer(&self, packet: &[u8], from: SocketAddr) -> Option<Vec<u8>> {
        let origin = if lock(&self.subnets).contains(from.ip()) { Origin::LocalNetwork } else { Origin::Outside };
        self.responder().answer(packet, from, origin, Instant::now())
    }

    pub(crate) fn set_masters(&self, masters: Vec<ServerAddress>) {
        if self.admission == Admission::LocalNetwork || *self.masters.borrow() == masters {
            return;
        }
        self.responder().set_public(!masters.is_empty());
        let pending = |master: &ServerAddress| Listing { master: master.clone(), state: MasterState::Pending };
        *lock(&self.listings) = masters.iter().map(pending).collect();
        self.masters.send_replace(masters);
    }

    pub(crate) fn listings(&self) -> Vec<Listing> {
        lock(&self.listings).clone()
    }

    /// Sends heartbeats from `socket`, which must be the game's: a master lists the address that they come from.
    pub(crate) async fn send_heartbeats(self: Arc<Self>, socket: Arc<dyn AsyncUdpSocket>) {
        let mut masters = self.masters.subscribe();
        loop {
            let current = masters.borrow_and_update().clone();
            // Dropping the set stops its tasks.
            let _tasks: JoinSet<()> =
                current.into_iter().map(|master| self.clone().stay_listed(master, socket.clone())).collect();
            if masters.changed().await.is_err() {
                return;
            }
        }
    }

    async fn stay_listed(self: Arc<Self>, master: ServerAddress, socket: Arc<dyn AsyncUdpSocket>) {
        loop {
            let Some(occupancy) = self.occupancy() else {
                sleep(POLL_INTERVAL).await;
                continue;
            };
            let state = self.register(&resolve(&master).await, &socket).await;
            self.record(&master, state);
            let due = Instant::now() + if state == MasterState::Listed { INTERVAL } else { RETRY_INTERVAL };
            sleep(MIN_INTERVAL).await;
            while Instant::now() < due && self.occupancy() == Some(occupancy) {
                sleep(MIN_INTERVAL).await;
            }
        }
    }

    /// Whether the server is empty and whether it is full, which a master filters by. `None` if it has no report.
    fn occupancy(&self) -> Option<(bool, bool)> {
        self.responder()
            .report()
            .map(|report| (report.info.players == 0, report.info.players >= report.info.max_players))
    }

    /// Sends heartbeats to one master's `addresses`, until it has queried the server from any of them.
    async fn register(&self, addresses: &[SocketAddr], socket: &Arc<dyn AsyncUdpSocket>) -> MasterState {
        if addresses.is_empty() {
            return MasterState::UnknownName;
        }
        let has_asked = || addresses.iter().any(|address| !self.responder().is_awaiting(*address));
        for _ in 0..TRIES {
            for &address in addresses {
                self.responder().await_master(address);
                send_heartbeat(socket, address).await;
            }
            let deadline = Instant::now() + TRY_TIMEOUT;
            while Instant::now() < deadline {
                sleep(POLL_INTERVAL).await;
                if has_asked() {
                    return MasterState::Listed;
                }
            }
        }
        for &address in addresses {
            self.responder().forget_master(address);
        }
        MasterState::NoAnswer
    }

    /// Logs only a change.
    fn record(&self, master: &ServerAddress, state: MasterState) {
        let mut listings = lock(&self.listings);
        for listing in listings.iter_mut().filter(|listing| listing.master == *master && listing.state != state) {
            listing.state = state;
            if state == MasterState::Listed { info!("{listing}") } else { warn!("{listing}; trying again") }
        }
    }
}

/// Sends nothing if the socket is of the wrong family. A failure to send counts as packet loss.
async fn send_heartbeat(socket: &Arc<dyn AsyncUdpSocket>, master: SocketAddr) {
    let Ok(local) = socket.local_addr() else { return };
    let destination = match (local.ip(), master.ip()) {
        (IpAddr::V4(_), IpAddr::V4(_)) | (IpAddr::V6(_), IpAddr::V6(_)) => master,
        (IpAddr::V6(own), IpAddr::V4(ip)) if own.is_unspecified() => (ip.to_ipv6_mapped(), master.port()).into(),
        (IpAddr::V6(_), IpAddr::V4(_)) | (IpAddr::V4(_), IpAddr::V6(_)) => return,
    };
    // quinn logs a warning for a packet with no route, as each one over IPv6 is on many machines.
    let has_route = || UdpSocket::bind((local.ip(), 0)).and_then(|probe| probe.connect(master)).is_ok();
    if master.is_ipv6() && local.ip().is_unspecified() && !has_route() {
        return;
    }
    let mut poller = socket.clone().create_io_poller();
    let _ = poll_fn(|context| poller.as_mut().poll_writable(context)).await;
    let _ =
        socket.try_send(&Transmit { destination, ecn: None, contents: HEARTBEAT, segment_size: None, src_ip: None });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
