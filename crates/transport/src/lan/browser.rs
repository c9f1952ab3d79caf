//! Discovering servers on the LAN, by multicast DNS (DNS-SD).

use std::collections::BTreeMap;
use std::net::{SocketAddr, SocketAddrV6};

use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};

use super::{DiscoveryError, SERVICE_TYPE, ServerInfo, address_rank, is_loopback};
use crate::ServerAddress;

const MAX_SERVERS: usize = 64;

/// An advertised server. All of it is untrusted, since anybody on the LAN can advertise anything.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DiscoveredServer {
    pub address: ServerAddress,
    pub info: ServerInfo,
}

/// Browses for servers until it is dropped.
pub struct LanBrowser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    /// Keyed by the full DNS-SD service name.
    found: BTreeMap<String, DiscoveredServer>,
}

impl LanBrowser {
    pub fn start() -> Result<Self, DiscoveryError> {
        let daemon = ServiceDaemon::new().map_err(DiscoveryError::new)?;
        let events = daemon.browse(SERVICE_TYPE).map_err(DiscoveryError::new)?;
        Ok(Self { daemon, events, found: BTreeMap::new() })
    }

    /// The servers that are advertised now, sorted by name. It does not block.
    pub fn servers(&mut self) -> Vec<DiscoveredServer> {
        for event in self.events.drain() {
            #[expect(clippy::wildcard_enum_match_arm, reason = "the other events only report progress")]
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    let has_room = self.found.len() < MAX_SERVERS || self.found.contains_key(&service.fullname);
                    self.found
                        .extend(parse_service(&service).filter(|_| has_room).map(|found| (service.fullname, found)));
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.found.remove(&name)),
                _ => {}
            }
        }
        let mut servers: Vec<DiscoveredServer> = self.found.values().cloned().collect();
        servers.sort_by_cached_key(|server| server.info.name.to_lowercase());
        servers
    }
}

impl Drop for LanBrowser {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

fn parse_service(service: &ResolvedService) -> Option<DiscoveredServer> {
    let with_port = |ip: &ScopedIp| {
        if let ScopedIp::V6(ip) = ip
            && ip.addr().is_unicast_link_local()
        {
            SocketAddrV6::new(*ip.addr(), service.port, 0, ip.scope_id().index).into()
        } else {
            SocketAddr::new(ip.to_ip_addr(), service.port)
        }
    };
    // An announcement must not point a player at their own machine.
    let is_remote = |address: &SocketAddr| {
        let ip = address.ip().to_canonical();
        !is_loopback(*address) && !ip.is_unspecified() && !ip.is_multicast() && address.port() != 0
    };
    let address = service
        .addresses
        .iter()
        .map(with_port)
        .filter(is_remote)
        .min_by_key(|address| (address_rank(address.ip()), *address))?;
    Some(DiscoveredServer { address: address.into(), info: ServerInfo::from_txt(&service.txt_properties)? })
}
