//! UPnP port forwarding: opens a port on the home router, renews its lease, and closes it again.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use igd_next::{AddPortError, RequestError};
use tokio::sync::watch;

use super::leases::LeaseRecord;
use super::router::{ForwardError, Router};
use super::{LeaseDir, StaleLease, is_loopback};

/// A crashed server's port stays open this long at most, unless the lease is permanent.
const LEASE_DURATION: Duration = Duration::from_secs(20 * 60);
/// Exponential backoff: the delay after a failure doubles, from the minimum to the maximum.
const MIN_RETRY_DELAY: Duration = Duration::from_secs(5);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(120);
const REMOVAL_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ForwardingState {
    /// The router has not answered yet.
    Pending,
    /// The public address.
    Open(SocketAddr),
    /// The last attempt failed. Retries continue.
    Failed(ForwardError),
}

/// Keeps a UDP port forwarded, from its own thread. Dropping it blocks for up to two seconds while the port closes.
pub struct PortForwarding {
    state: watch::Receiver<ForwardingState>,
    stop: mpsc::Sender<()>,
    /// Disconnects when the thread ends.
    done: mpsc::Receiver<()>,
    /// Until a router is found, there is nothing to close.
    has_found_router: Arc<AtomicBool>,
}

impl PortForwarding {
    /// Forwards the port of `bound`. Nothing is sent if a router could not reach that address.
    ///
    /// Some routers give only permanent leases. Such a lease is recorded in `leases` for as long as it lasts.
    pub fn start(bound: SocketAddr, leases: Option<LeaseDir>) -> Self {
        Self::with_lease(bound, leases, LEASE_DURATION)
    }

    /// As [`Self::start`], with another lease duration. A lease is renewed when half of it has passed.
    pub fn with_lease(bound: SocketAddr, leases: Option<LeaseDir>, lease: Duration) -> Self {
        let (state_sender, state) = watch::channel(ForwardingState::Pending);
        let (stop, stopped) = mpsc::channel();
        let (alive, done) = mpsc::channel::<()>();
        let has_found_router = Arc::new(AtomicBool::new(false));
        let found = has_found_router.clone();
        std::thread::spawn(move || {
            let _alive = alive;
            let bind_ip = match bound.ip() {
                ip if ip.is_unspecified() => Ipv4Addr::UNSPECIFIED,
                IpAddr::V4(ip) if !is_loopback(bound) => ip,
                IpAddr::V4(_) | IpAddr::V6(_) => {
                    return drop(state_sender.send(ForwardingState::Failed(ForwardError::NotForwardable)));
                }
            };
            let mut mapping = PortMapping { port: bound.port(), lease, leases, record: None, opened_on: None };
            mapping.maintain(bind_ip, &found, &stopped, &state_sender);
            mapping.close();
        });
        Self { state, stop, done, has_found_router }
    }

    /// It does not block.
    pub fn state(&self) -> ForwardingState {
        self.state.borrow().clone()
    }
}

impl Drop for PortForwarding {
    fn drop(&mut self) {
        if self.stop.send(()).is_ok()
            && self.has_found_router.load(Ordering::SeqCst)
            && self.done.recv_timeout(REMOVAL_TIMEOUT) == Err(RecvTimeoutError::Timeout)
        {
            tracing::warn!("the router has not confirmed that the port is closed");
        }
    }
}

struct PortMapping {
    port: u16,
    lease: Duration,
    leases: Option<LeaseDir>,
    /// Set while a permanent lease may exist.
    record: Option<LeaseRecord>,
    /// The router that may have the port open.
    opened_on: Option<Arc<Router>>,
}

impl PortMapping {
    /// Renews the lease until `stopped`. After a failure it searches again, since a restarted router changes HTTP port.
    fn maintain(
        &mut self,
        bind_ip: Ipv4Addr,
        has_found_router: &AtomicBool,
        stopped: &mpsc::Receiver<()>,
        state_sender: &watch::Sender<ForwardingState>,
    ) {
        // A stale lease may be for this very port, and removing it later would close ours.
        for lease in self.leases.iter().flat_map(LeaseDir::clean_up) {
            if matches!(lease, StaleLease::Closed(_)) {
                tracing::warn!("{lease}");
            }
        }
        let (mut last_router, mut retry) = (None, MIN_RETRY_DELAY);
        loop {
            let found = last_router.take().map_or_else(|| Router::find(bind_ip).map(Arc::new), Ok);
            has_found_router.fetch_or(found.is_ok(), Ordering::SeqCst);
            if stopped.try_recv() != Err(TryRecvError::Empty) {
                return;
            }
            let wait = match found.and_then(|router| Ok((self.renew(&router)?, router))) {
                Ok((external, router)) => {
                    state_sender.send_replace(ForwardingState::Open(external));
                    (last_router, retry) = (Some(router), MIN_RETRY_DELAY);
                    self.lease / 2
                }
                Err(error) => {
                    state_sender.send_replace(ForwardingState::Failed(error));
                    let wait = retry;
                    retry = MAX_RETRY_DELAY.min(retry * 2);
                    wait
                }
            };
            if stopped.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    fn renew(&mut self, router: &Arc<Router>) -> Result<SocketAddr, ForwardError> {
        let external = SocketAddr::new(router.public_ip()?, self.port);
        let mut opened = router.open(self.port, self.lease.as_secs().clamp(1, u32::MAX.into()) as u32);
        if matches!(opened, Err(AddPortError::OnlyPermanentLeasesSupported)) {
            // The record is written first, so that no crash can leave an unrecorded lease.
            if self.record.is_none() {
                let record = self.leases.as_ref().and_then(|leases| leases.record(router, self.port).ok());
                self.record = Some(record.ok_or(ForwardError::CannotRecord)?);
            }
            opened = router.open(self.port, 0);
        }
        // If only the response was lost, the router has still opened the port.
        if matches!(
            opened,
            Ok(()) | Err(AddPortError::RequestError(RequestError::AttoHttpError(_) | RequestError::IoError(_)))
        ) {
            self.opened_on = Some(router.clone());
        }
        match opened {
            Ok(()) => Ok(external),
            Err(AddPortError::PortInUse) => Err(ForwardError::PortTaken),
            Err(_) => Err(ForwardError::Refused),
        }
    }

    fn close(self) {
        if self.opened_on.is_some_and(|router| !router.close(self.port)) {
            let next = if self.record.is_some() { "the next launch tries again" } else { "its lease will run out" };
            tracing::warn!("the router did not close UDP port {}; {next}", self.port);
        } else if let Some(record) = self.record {
            record.delete();
        }
    }
}
