//! Asking a home router, by UPnP, to pass a port on to this machine.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, SearchOptions, search_gateway};
use tokio::sync::watch;

use super::is_loopback;

/// A server that dies without a word leaves its port open for this long at most.
const LEASE: Duration = Duration::from_secs(20 * 60);
const LONGEST_SEARCH: Duration = Duration::from_secs(3);
const LONGEST_REMOVAL: Duration = Duration::from_secs(2);

/// How far the router has got.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ForwardingState {
    /// It has not answered yet.
    Asking,
    /// Players on the internet can use this address.
    Open(SocketAddr),
    /// The port has to be forwarded by hand.
    Failed(ForwardError),
}

/// Why a port was not forwarded, in words for a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ForwardError {
    /// The server is bound to loopback, or to one IPv6 address.
    #[error("the server is not listening on an address that a router can forward to")]
    OutOfReach,
    /// Nothing answered the search.
    #[error("no router answered; it may have UPnP switched off")]
    NoRouter,
    /// The router's own address is not a public one.
    #[error("the router is itself behind another, at {0}")]
    NotPublic(IpAddr),
    /// The port is forwarded already.
    #[error("the router already forwards that port to another machine")]
    PortTaken,
    /// Any other failure.
    #[error("the router refused")]
    Refused,
}

/// Keeps a UDP port forwarded, from a thread of its own. Dropping it waits, two seconds at most, for the port to close.
pub struct Forwarding {
    state: watch::Receiver<ForwardingState>,
    stop: mpsc::Sender<()>,
    /// Disconnects when the thread ends.
    done: mpsc::Receiver<()>,
}

impl Forwarding {
    /// Asks for the port of the server at `bound`. For one that is out of a router's reach, nothing is sent.
    pub fn start(bound: SocketAddr) -> Self {
        Self::with_lease(bound, LEASE)
    }

    /// As [`Self::start`], for `lease` at a time. It is renewed at half of that.
    pub fn with_lease(bound: SocketAddr, lease: Duration) -> Self {
        let (report, state) = watch::channel(ForwardingState::Asking);
        let ((stop, stopped), (working, done)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let _working: mpsc::Sender<()> = working;
            match Mapping::find(bound, lease) {
                Ok(mapping) => mapping.keep(&stopped, &report),
                Err(error) => drop(report.send(ForwardingState::Failed(error))),
            }
        });
        Self { state, stop, done }
    }

    /// How it stands. It does not wait.
    pub fn state(&self) -> ForwardingState {
        self.state.borrow().clone()
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        if self.stop.send(()).is_ok() {
            let _ = self.done.recv_timeout(LONGEST_REMOVAL);
        }
    }
}

struct Mapping {
    router: Gateway,
    local: SocketAddr,
    lease: Duration,
}

impl Mapping {
    fn find(bound: SocketAddr, lease: Duration) -> Result<Self, ForwardError> {
        let own = match bound.ip() {
            ip if ip.is_unspecified() => Ipv4Addr::UNSPECIFIED,
            IpAddr::V4(ip) if !is_loopback(bound) => ip,
            _ => return Err(ForwardError::OutOfReach),
        };
        let mut options = SearchOptions::default();
        (options.bind_addr, options.timeout) = ((own, 0).into(), Some(LONGEST_SEARCH));
        let router = search_gateway(options).map_err(|_| ForwardError::NoRouter)?;
        // Connecting a UDP socket sends nothing, but has the system pick the address that faces the router.
        let facing = UdpSocket::bind((own, 0)).and_then(|it| it.connect(router.addr).and_then(|()| it.local_addr()));
        let local = SocketAddr::new(facing.map_err(|_| ForwardError::NoRouter)?.ip(), bound.port());
        Ok(Self { router, local, lease })
    }

    /// Goes on after a failure too, since a router that is restarting comes back.
    fn keep(self, stopped: &mpsc::Receiver<()>, report: &watch::Sender<ForwardingState>) {
        let mut was_opened = false;
        let mut goes_on = stopped.try_recv() == Err(TryRecvError::Empty);
        while goes_on {
            let outcome = self.renew();
            was_opened |= outcome.is_ok();
            report.send_replace(outcome.map_or_else(ForwardingState::Failed, ForwardingState::Open));
            goes_on = stopped.recv_timeout(self.lease / 2) == Err(RecvTimeoutError::Timeout);
        }
        if was_opened && self.router.remove_port(UDP, self.local.port()).is_err() {
            tracing::warn!("the router did not close UDP port {}", self.local.port());
        }
    }

    fn renew(&self) -> Result<SocketAddr, ForwardError> {
        let outside = self.router.get_external_ip().map_err(|_| ForwardError::Refused)?;
        if !is_public(outside) {
            return Err(ForwardError::NotPublic(outside));
        }
        let add = |seconds| self.router.add_port(UDP, self.local.port(), self.local, seconds, "SystemFlare");
        let added = match add(self.lease.as_secs().clamp(1, u32::MAX.into()) as u32) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
            added => added,
        };
        match added {
            Ok(()) => Ok(SocketAddr::new(outside, self.local.port())),
            Err(AddPortError::PortInUse) => Err(ForwardError::PortTaken),
            Err(_) => Err(ForwardError::Refused),
        }
    }
}

fn is_public(ip: IpAddr) -> bool {
    let IpAddr::V4(ip) = ip else { return true };
    let is_shared_by_the_provider = matches!(ip.octets(), [100, 64..=127, ..]);
    !(ip.is_private() || ip.is_unspecified() || ip.is_link_local() || is_shared_by_the_provider)
}
