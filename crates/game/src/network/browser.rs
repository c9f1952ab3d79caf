//! The server browser's list: servers found on the LAN, then those that the player has joined before.

use systemflare_net::PROTOCOL;
use systemflare_transport::lan::{DiscoveryError, LanBrowser, ServerInfo};
use systemflare_transport::{KnownServer, KnownServers, ServerAddress};
use systemflare_ui::ServerEntry;

const MAX_RECENT: usize = 12;

/// It searches the LAN until it is dropped.
pub(super) struct ServerBrowser {
    lan: Option<Result<LanBrowser, DiscoveryError>>,
    recent: Vec<KnownServer>,
    /// As of the last refresh.
    servers: Vec<(ServerAddress, ServerEntry)>,
    /// How many of those are on the LAN.
    lan_count: usize,
}

impl ServerBrowser {
    pub(super) fn open(known: Option<KnownServers>, search_lan: bool) -> Self {
        let recent = known.iter().flat_map(KnownServers::recent).take(MAX_RECENT).collect();
        Self { lan: search_lan.then(LanBrowser::start), recent, servers: Vec::new(), lan_count: 0 }
    }

    pub(super) fn refresh(&mut self) {
        let found = self.lan.iter_mut().flatten().flat_map(LanBrowser::servers);
        self.servers = found.map(|server| (server.address, lan_entry(server.info))).collect();
        self.lan_count = self.servers.len();
        for server in &self.recent {
            if self.servers.iter().all(|(address, _)| *address != server.address) {
                self.servers.push((server.address.clone(), recent_entry(server)));
            }
        }
    }

    pub(super) fn entries(&self) -> Vec<ServerEntry> {
        self.servers.iter().map(|(_, entry)| entry.clone()).collect()
    }

    /// The address of one of [`Self::entries`].
    pub(super) fn address(&self, index: usize) -> Option<&ServerAddress> {
        self.servers.get(index).map(|(address, _)| address)
    }

    pub(super) fn status(&self) -> String {
        match &self.lan {
            Some(Err(error)) => format!("Your network cannot be searched: {error}"),
            // On a small screen their rows are out of sight, below the others.
            Some(Ok(_)) => match self.lan_count {
                0 => "Looking for servers on your network…".to_owned(),
                1 => "1 server on your network, listed below".to_owned(),
                count => format!("{count} servers on your network, listed below"),
            },
            None => String::new(),
        }
    }
}

fn lan_entry(info: ServerInfo) -> ServerEntry {
    let lock = if info.has_password { "  ·  Password" } else { "" };
    let is_compatible = info.protocol == u32::from(PROTOCOL);
    ServerEntry {
        name: info.name,
        detail: format!("{}  ·  {}{lock}", info.mode, info.arena),
        status: if is_compatible { format!("{} / {}", info.players, info.max_players) } else { "OTHER VERSION".into() },
    }
}

fn recent_entry(KnownServer { address, name, .. }: &KnownServer) -> ServerEntry {
    ServerEntry {
        name: if name.is_empty() { address.to_string() } else { name.clone() },
        detail: address.to_string(),
        status: "RECENT".into(),
    }
}
