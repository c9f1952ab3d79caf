//! Looking for servers on the LAN.

use std::collections::BTreeMap;
use std::net::{SocketAddr, SocketAddrV6};

use mdns_sd::{Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};

use super::{DiscoveryError, SERVICE_TYPE, ServerInfo, address_rank, is_loopback};
use crate::ServerAddress;

const MAX_SERVERS: usize = 64;

/// A server that has announced itself. Anybody on the LAN can announce anything.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DiscoveredServer {
    /// Where to dial it.
    pub address: ServerAddress,
    /// What it says of itself.
    pub info: ServerInfo,
}

/// Asks for servers by multicast DNS from when it is made until it is dropped.
pub struct LanBrowser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    /// By the name of each one's service.
    found: BTreeMap<String, DiscoveredServer>,
}

impl LanBrowser {
    /// Starts looking.
    pub fn start() -> Result<Self, DiscoveryError> {
        let daemon = ServiceDaemon::new().map_err(DiscoveryError::new)?;
        let events = daemon.browse(SERVICE_TYPE).map_err(DiscoveryError::new)?;
        Ok(Self { daemon, events, found: BTreeMap::new() })
    }

    /// The servers that are there now, 64 at most, in order of name. It does not wait.
    pub fn servers(&mut self) -> Vec<DiscoveredServer> {
        for event in self.events.drain() {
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
    let with_port = |ip: &ScopedIp| match ip {
        ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*ip.addr(), service.port, 0, ip.scope_id().index).into()
        }
        _ => SocketAddr::new(ip.to_ip_addr(), service.port),
    };
    // An announcement must not point a player at their own machine.
    let is_elsewhere = |address: &SocketAddr| {
        let ip = address.ip().to_canonical();
        !is_loopback(*address) && !ip.is_unspecified() && !ip.is_multicast() && address.port() != 0
    };
    let address =
        service.addresses.iter().map(with_port).filter(is_elsewhere).min_by_key(|it| (address_rank(it.ip()), *it))?;
    Some(DiscoveredServer { address: address.into(), info: ServerInfo::from_txt(&service.txt_properties)? })
}
