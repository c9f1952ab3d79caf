//! A blocking client for a home router's UPnP Internet Gateway Device (IGD) service.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, RemovePortError, SearchOptions, search_gateway};

use super::ForwardError;

/// How many entries of a router's port-mapping table are read.
const MAX_MAPPINGS: u32 = 256;

pub(super) struct Router {
    gateway: Gateway,
    /// This machine's address on the router's network.
    pub(super) own_ip: IpAddr,
}

impl Router {
    /// Searches from the address `from`. A router may take three seconds to answer, and igd waits for ten.
    pub(super) fn find(from: Ipv4Addr) -> Result<Self, ForwardError> {
        let mut options = SearchOptions::default();
        options.bind_addr = (from, 0).into();
        let gateway = search_gateway(options).map_err(|_| ForwardError::NoRouter)?;
        // Connecting a UDP socket sends nothing, but makes the system pick the local address that faces the router.
        let facing =
            UdpSocket::bind((from, 0)).and_then(|probe| probe.connect(gateway.addr).and_then(|()| probe.local_addr()));
        Ok(Self { own_ip: facing.map_err(|_| ForwardError::NoRouter)?.ip(), gateway })
    }

    /// Distinguishes it from another network's router. The HTTP port is left out, since it changes at a restart.
    pub(super) fn id(&self) -> String {
        format!("{} {}", self.gateway.addr.ip(), self.gateway.root_url)
    }

    pub(super) fn public_ip(&self) -> Result<IpAddr, ForwardError> {
        let ip = self.gateway.get_external_ip().map_err(|_| ForwardError::Refused)?;
        if is_public(ip) { Ok(ip) } else { Err(ForwardError::NotPublic(ip)) }
    }

    /// Forwards `port` to the same port on this machine for `seconds`, or permanently if that is 0.
    pub(super) fn open(&self, port: u16, seconds: u32) -> Result<(), AddPortError> {
        self.gateway.add_port(UDP, port, SocketAddr::new(self.own_ip, port), seconds, "SystemFlare")
    }

    /// Returns whether `port` is now known to be closed.
    pub(super) fn close(&self, port: u16) -> bool {
        matches!(self.gateway.remove_port(UDP, port), Ok(()) | Err(RemovePortError::NoSuchPortMapping))
    }

    /// The machine that `port` is forwarded to, if the router lists it.
    pub(super) fn target_of(&self, port: u16) -> Option<IpAddr> {
        let mut mappings = (0..MAX_MAPPINGS).map_while(|index| self.gateway.get_generic_port_mapping_entry(index).ok());
        mappings.find(|mapping| mapping.protocol == UDP && mapping.external_port == port)?.internal_client.parse().ok()
    }
}

fn is_public(ip: IpAddr) -> bool {
    let IpAddr::V4(ip) = ip else { return true };
    let is_carrier_grade_nat = matches!(ip.octets(), [100, 64..=127, ..]);
    !(ip.is_private() || ip.is_unspecified() || ip.is_link_local() || is_carrier_grade_nat)
}
