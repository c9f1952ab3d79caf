//! A blocking client for a home router's UPnP Internet Gateway Device (IGD) service.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, RemovePortError, SearchOptions, search_gateway};

/// How many entries of a router's port-mapping table are read.
const MAX_MAPPINGS: u32 = 256;

/// Why a port was not forwarded. The messages are shown to the host.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ForwardError {
    /// The server is bound to loopback, or to one IPv6 address.
    #[error("the server is not listening on an address that a router can forward to")]
    NotForwardable,
    #[error("no router answered; it may have UPnP switched off")]
    NoRouter,
    /// Double NAT: the router's external address is not public.
    #[error("the router is itself behind another, at {0}")]
    NotPublic(IpAddr),
    #[error("the router already forwards that port to another machine")]
    PortTaken,
    /// A permanent lease is taken only if it can be recorded, so that a crash does not leave it open for good.
    #[error("the router only opens ports for good, and no record of that can be saved")]
    CannotRecord,
    #[error("the router refused")]
    Refused,
}

pub(super) struct Router {
    gateway: Gateway,
    /// This machine's address on the router's network.
    pub(super) own_ip: IpAddr,
}

impl Router {
    /// Searches from the address `bind_ip`. A router may take three seconds to answer, and igd waits for ten.
    pub(super) fn find(bind_ip: Ipv4Addr) -> Result<Self, ForwardError> {
        let mut options = SearchOptions::default();
        options.bind_addr = (bind_ip, 0).into();
        let gateway = search_gateway(options).map_err(|_| ForwardError::NoRouter)?;
        // Connecting a UDP socket sends nothing, but makes the system pick the local address that faces the router.
        let facing = UdpSocket::bind((bind_ip, 0))
            .and_then(|probe| probe.connect(gateway.addr).and_then(|()| probe.local_addr()));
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
