//! Testing whether an IP address is on one of this machine's own subnets.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use if_addrs::{IfAddr, Interface};

/// Listing interfaces is slow on Windows, so the list is cached in case of a connection flood.
const REFRESH_INTERVAL: Duration = Duration::from_secs(2);

/// The subnets that this machine has an address in. It follows changes, such as joining another Wi-Fi network.
#[derive(Default)]
pub(crate) struct LocalSubnets {
    interfaces: Vec<Interface>,
    listed_at: Option<Instant>,
}

impl LocalSubnets {
    pub(crate) fn contains(&mut self, ip: IpAddr) -> bool {
        if self.listed_at.is_none_or(|time| time.elapsed() >= REFRESH_INTERVAL) {
            // If listing fails, only loopback and link-local addresses are accepted.
            self.interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            self.listed_at = Some(Instant::now());
        }
        let ip = ip.to_canonical();
        let is_never_routed = match ip {
            IpAddr::V4(ip) => ip.is_loopback() || ip.is_link_local(),
            IpAddr::V6(ip) => ip.is_loopback() || ip.is_unicast_link_local(),
        };
        is_never_routed || self.interfaces.iter().any(|interface| is_in_subnet(ip, &interface.addr))
    }
}

fn is_in_subnet(ip: IpAddr, subnet: &IfAddr) -> bool {
    let (shared_bits, prefix) = match (ip, subnet) {
        (IpAddr::V4(ip), IfAddr::V4(own)) => ((ip.to_bits() ^ own.ip.to_bits()).leading_zeros(), own.prefixlen),
        (IpAddr::V6(ip), IfAddr::V6(own)) => ((ip.to_bits() ^ own.ip.to_bits()).leading_zeros(), own.prefixlen),
        (IpAddr::V4(_), IfAddr::V6(_)) | (IpAddr::V6(_), IfAddr::V4(_)) => return false,
    };
    // An interface with no netmask is listed with a prefix of 0, which would take in the whole internet.
    ip == subnet.ip() || (prefix > 0 && shared_bits >= prefix.into())
}
