//! The local network: server discovery by multicast DNS, and port forwarding by UPnP.

mod announcer;
mod browser;
mod leases;
mod router;
mod server_info;
mod subnets;
mod upnp;

use std::net::{IpAddr, SocketAddr};

pub use announcer::LanAnnouncer;
pub use browser::{DiscoveredServer, LanBrowser};
pub use leases::{LeaseDir, StaleLease};
pub use router::ForwardError;
pub use server_info::ServerInfo;
pub(crate) use subnets::LocalSubnets;
pub use upnp::{ForwardingState, PortForwarding};

const SERVICE_TYPE: &str = "_systemflare._udp.local.";

/// Multicast DNS could not be started.
#[derive(Debug, Clone, thiserror::Error)]
#[error("cannot use multicast DNS: {0}")]
pub struct DiscoveryError(String);

impl DiscoveryError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// The likeliest LAN address of a server that is bound to `bound`, if it has one. Nothing is sent.
pub fn address(bound: SocketAddr) -> Option<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Some(bound).filter(|bound| !is_loopback(*bound));
    }
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable =
        interfaces.filter(|interface| interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local());
    let best = usable
        .filter(|interface| bound.is_ipv6() || interface.ip().is_ipv4())
        .min_by_key(|interface| (interface.is_p2p(), address_rank(interface.ip())))?;
    Some(SocketAddr::new(best.ip(), bound.port()))
}

fn is_loopback(address: SocketAddr) -> bool {
    address.ip().to_canonical().is_loopback()
}

/// A sort key: lower for address ranges that home networks use, and higher for those of containers and tunnels.
fn address_rank(ip: IpAddr) -> u8 {
    match ip {
        IpAddr::V4(ip) => match ip.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ if ip.is_private() || ip.is_link_local() => 3,
            _ => 2,
        },
        IpAddr::V6(ip) => 4 + u8::from(ip.is_unicast_link_local()),
    }
}
