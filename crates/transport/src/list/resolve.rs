//! Looking up a master's name.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::ServerAddress;
use crate::address::AddressKind;

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(5);

/// The master's first IPv4 address and its first IPv6 address. It is empty if the name is not found.
pub(super) async fn resolve(master: &ServerAddress) -> Vec<SocketAddr> {
    let (name, port) = match master.0.clone() {
        AddressKind::Numeric(address) => return vec![address],
        AddressKind::Named { name, port } => (name, port),
    };
    // Not on tokio's blocking pool, which a stopping runtime waits for: a slow lookup would hold up a server's exit.
    let (sender, found) = oneshot::channel();
    let lookup = move || drop(sender.send((name, port).to_socket_addrs()));
    drop(std::thread::Builder::new().name("lookup".to_owned()).spawn(lookup));
    let Ok(Ok(Ok(found))) = timeout(LOOKUP_TIMEOUT, found).await else { return Vec::new() };
    let (v4, v6): (Vec<_>, Vec<_>) = found.partition(SocketAddr::is_ipv4);
    v4.into_iter().take(1).chain(v6.into_iter().take(1)).collect()
}
