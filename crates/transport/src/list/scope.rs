//! Which addresses a master may send a client to, so that it cannot use the client to probe a private network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// From where an address can be reached, narrowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Machine,
    Private,
    Internet,
}

/// Whether a client may query `server` on the word of the master at `master`.
///
/// A master may list nothing nearer to the player than it is itself. None may list an address that is not one
/// machine's, or a link-local one.
pub fn master_may_list(master: IpAddr, server: SocketAddr) -> bool {
    server.port() != 0 && scope(server.ip()).is_some_and(|listed| listed >= scope(master).unwrap_or(Scope::Internet))
}

/// `None` for an address that no server can have.
fn scope(ip: IpAddr) -> Option<Scope> {
    match ip.to_canonical() {
        IpAddr::V4(ip) => scope_of_v4(ip),
        IpAddr::V6(ip) => scope_of_v6(ip),
    }
}

fn scope_of_v4(ip: Ipv4Addr) -> Option<Scope> {
    match ip.octets() {
        [127, ..] => Some(Scope::Machine),
        // The last is for carriers' NAT, and VPNs use it too.
        [10, ..] | [172, 16..=31, ..] | [192, 168, ..] | [100, 64..=127, ..] => Some(Scope::Private),
        // "This network", link-local, protocol assignments, benchmarking, and multicast with all above it.
        [0, ..] | [169, 254, ..] | [192, 0, 0, _] | [198, 18..=19, ..] | [224..=255, ..] => None,
        _ => Some(Scope::Internet),
    }
}

fn scope_of_v6(ip: Ipv6Addr) -> Option<Scope> {
    match ip.segments() {
        [0, 0, 0, 0, 0, 0, 0, 1] => Some(Scope::Machine),
        [0xfc00..=0xfdff, ..] => Some(Scope::Private),
        // Teredo and 6to4 are tunnels to whatever IPv4 address they hold.
        [0x2001, 0, ..] | [0x2002, ..] => None,
        [0x2000..=0x3fff, ..] => Some(Scope::Internet),
        _ => None,
    }
}
