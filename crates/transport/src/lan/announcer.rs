//! Telling the LAN that a server is here.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use super::{DiscoveryError, Notice, SERVICE, is_loopback};

/// A server that dies without a word leaves the lists after this many seconds.
const TIME_TO_LIVE: u32 = 20;
/// A listener keeps both of two records that come within a second, and may then show the older.
const BETWEEN_UPDATES: Duration = Duration::from_millis(2500);
const LONGEST_GOODBYE: Duration = Duration::from_millis(500);

/// Announces a server by multicast DNS until it is dropped.
pub struct Announcer {
    daemon: ServiceDaemon,
    bound: SocketAddr,
    /// Random, so that two servers of one name do not clash.
    instance: String,
    announced: (Notice, Instant),
}

impl Announcer {
    /// Announces the server at `bound`. For one that is bound to loopback it opens nothing, and gives `None`.
    pub fn start(bound: SocketAddr, notice: &Notice) -> Result<Option<Self>, DiscoveryError> {
        if is_loopback(bound) {
            return Ok(None);
        }
        let announcer = Self {
            daemon: ServiceDaemon::new().map_err(DiscoveryError::new)?,
            bound,
            instance: format!("systemflare-{:016x}", RandomState::new().hash_one(bound)),
            announced: (notice.clone(), Instant::now()),
        };
        announcer.choose_interfaces().and_then(|()| announcer.register(notice)).map_err(DiscoveryError::new)?;
        Ok(Some(announcer))
    }

    /// Announces `notice` if it is news and the last one is a few seconds old. Call it regularly.
    pub fn update(&mut self, notice: &Notice) {
        let (last, when) = &self.announced;
        if last != notice && when.elapsed() >= BETWEEN_UPDATES && self.register(notice).is_ok() {
            self.announced = (notice.clone(), Instant::now());
        }
    }

    fn choose_interfaces(&self) -> mdns_sd::Result<()> {
        if !self.bound.ip().is_unspecified() {
            self.daemon.disable_interface(IfKind::All)?;
            return self.daemon.enable_interface(self.bound.ip());
        }
        if self.bound.is_ipv4() {
            self.daemon.disable_interface(IfKind::IPv6)?;
        }
        self.daemon.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])
    }

    fn register(&self, notice: &Notice) -> mdns_sd::Result<()> {
        let (host, ip) = (format!("{}.local.", self.instance), self.bound.ip());
        let ips = if ip.is_unspecified() { &[][..] } else { &[ip] };
        let mut info =
            ServiceInfo::new(SERVICE, &self.instance, &host, ips, self.bound.port(), &notice.properties()[..])?;
        info.set_requires_probe(false);
        info.set_host_ttl(TIME_TO_LIVE)?;
        info.set_other_ttl(TIME_TO_LIVE)?;
        self.daemon.register(if ip.is_unspecified() { info.enable_addr_auto() } else { info })
    }
}

impl Drop for Announcer {
    fn drop(&mut self) {
        // The daemon says goodbye as it stops.
        if let Ok(stopped) = self.daemon.shutdown() {
            let _ = stopped.recv_timeout(LONGEST_GOODBYE);
        }
    }
}
