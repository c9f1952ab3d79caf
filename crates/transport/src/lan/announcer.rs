//! Advertising a server on the LAN, by multicast DNS (DNS-SD).

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use super::{DiscoveryError, SERVICE_TYPE, ServerInfo, is_loopback};

/// In seconds: how long a crashed server stays in server lists.
const TIME_TO_LIVE: u32 = 20;
/// An mDNS cache keeps both of two records that arrive within a second, and may then show the older.
const MIN_UPDATE_INTERVAL: Duration = Duration::from_millis(2500);
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(500);

/// Advertises a server until it is dropped.
pub struct LanAnnouncer {
    daemon: ServiceDaemon,
    bound: SocketAddr,
    /// Random, so that two servers of one name do not clash.
    instance: String,
    /// What was last published, and when.
    announced: (ServerInfo, Instant),
}

impl LanAnnouncer {
    /// Advertises the server at `bound`. For a loopback address it opens no socket, and returns `None`.
    pub fn start(bound: SocketAddr, info: &ServerInfo) -> Result<Option<Self>, DiscoveryError> {
        if is_loopback(bound) {
            return Ok(None);
        }
        let announcer = Self {
            daemon: ServiceDaemon::new().map_err(DiscoveryError::new)?,
            bound,
            instance: format!("systemflare-{:016x}", RandomState::new().hash_one(bound)),
            announced: (info.clone(), Instant::now()),
        };
        announcer.choose_interfaces().and_then(|()| announcer.register(info)).map_err(DiscoveryError::new)?;
        Ok(Some(announcer))
    }

    /// Publishes `info` if it has changed, at most once in [`MIN_UPDATE_INTERVAL`]. Call it regularly.
    pub fn update(&mut self, info: &ServerInfo) {
        let (announced, announced_at) = &self.announced;
        if announced != info && announced_at.elapsed() >= MIN_UPDATE_INTERVAL && self.register(info).is_ok() {
            self.announced = (info.clone(), Instant::now());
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

    fn register(&self, server: &ServerInfo) -> mdns_sd::Result<()> {
        let (host, ip) = (format!("{}.local.", self.instance), self.bound.ip());
        let ips = if ip.is_unspecified() { &[][..] } else { &[ip] };
        let mut service =
            ServiceInfo::new(SERVICE_TYPE, &self.instance, &host, ips, self.bound.port(), &server.to_txt()[..])?;
        service.set_requires_probe(false);
        service.set_host_ttl(TIME_TO_LIVE)?;
        service.set_other_ttl(TIME_TO_LIVE)?;
        self.daemon.register(if ip.is_unspecified() { service.enable_addr_auto() } else { service })
    }
}

impl Drop for LanAnnouncer {
    fn drop(&mut self) {
        // The daemon sends mDNS goodbye records as it stops.
        if let Ok(stopped) = self.daemon.shutdown() {
            let _ = stopped.recv_timeout(SHUTDOWN_TIMEOUT);
        }
    }
}
