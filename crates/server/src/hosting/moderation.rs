//! Kicks and bans. A ban takes effect at once, even if it then cannot be saved.

use std::net::IpAddr;

use systemflare_net::{ClientId, PeerId};

use super::ServerHandle;
use super::bans::Ban;
use crate::{ClientInfo, HostError};

impl ServerHandle {
    /// Disconnects a client, who may rejoin. Returns whether there was one.
    pub fn kick(&self, client: ClientId) -> bool {
        self.call(move |server| server.kick(client)).unwrap_or_default()
    }

    /// Disconnects every client with this address or key, and refuses new ones.
    pub fn ban(&mut self, peer: PeerId) -> Result<(), HostError> {
        self.add_ban(Ban { address: peer.ip(), key: peer.key(), note: String::new() })
    }

    /// Bans a client's key, and their address unless they are relayed or the host's own game is there too.
    pub fn ban_client(&mut self, id: ClientId) -> Result<(), HostError> {
        self.refresh();
        let clients = self.clients();
        let Some(client) = clients.iter().find(|client| client.id == id) else { return Ok(()) };
        if self.host_key.is_some() && client.key == self.host_key {
            return Err(HostError::OwnKey);
        }
        let is_hosts = |ip: &IpAddr| self.host_key.is_some() && (ip.is_loopback() || *ip == self.address.ip());
        match (ip_of(client).filter(|ip| !is_hosts(ip)), client.key) {
            (None, None) => Err(HostError::OwnKey),
            (address, key) => self.add_ban(Ban { address, key, note: String::new() }),
        }
    }

    /// Lifts the whole of each ban that covers `peer`.
    pub(crate) fn unban(&mut self, peer: PeerId) -> Result<(), HostError> {
        let saved = self.bans.remove(peer);
        self.enforce_bans();
        Ok(saved?)
    }

    /// Oldest first.
    pub(crate) fn bans(&self) -> &[Ban] {
        self.bans.all()
    }

    fn add_ban(&mut self, ban: Ban) -> Result<(), HostError> {
        self.refresh();
        let is_covered = |client: &ClientInfo| {
            ip_of(client).is_some_and(|ip| ban.covers(ip.into()))
                || client.key.is_some_and(|key| ban.covers(key.into()))
        };
        let names: Vec<String> = self.clients().into_iter().filter(is_covered).map(|client| client.name).collect();
        let saved = self.bans.add(Ban { note: names.join(", "), ..ban });
        self.enforce_bans();
        Ok(saved?)
    }

    fn enforce_bans(&self) {
        let bans = self.bans.all().to_vec();
        self.call_thread(move |thread| thread.set_bans(&bans));
    }
}

/// An invited client has one only once its link is direct.
fn ip_of(client: &ClientInfo) -> Option<IpAddr> {
    client.peer.ip().or(client.address.map(|address| address.ip().to_canonical()))
}
