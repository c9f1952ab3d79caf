//! The list of servers: those on the LAN, and those that the player has been on.

use systemflare_net::PROTOCOL;
use systemflare_transport::lan::{DiscoveredServer, DiscoveryError, LanBrowser};
use systemflare_transport::{KnownServer, KnownServers, ServerAddress};
use systemflare_ui::ServerEntry;

const MAX_RECENT: usize = 12;

/// It asks the LAN for as long as it lasts.
pub(crate) struct ServerBrowser {
    browser: Option<Result<LanBrowser, DiscoveryError>>,
    recent: Vec<KnownServer>,
    pub(crate) servers: Vec<(ServerAddress, ServerEntry)>,
}

impl ServerBrowser {
    pub(crate) fn open(known: Option<&KnownServers>, searches_lan: bool) -> Self {
        let recent = known.map(KnownServers::recent).into_iter().flatten().take(MAX_RECENT).collect();
        Self { browser: searches_lan.then(LanBrowser::start), recent, servers: Vec::new() }
    }

    pub(crate) fn refresh(&mut self) {
        let found = self.browser.iter_mut().flatten().flat_map(LanBrowser::servers);
        self.servers = found.map(|found| (found.address.clone(), nearby(found))).collect();
        for KnownServer { address, name, .. } in &self.recent {
            if self.servers.iter().all(|(listed, _)| listed != address) {
                let mut listing = ServerEntry::default();
                listing.name = if name.is_empty() { address.to_string() } else { name.clone() };
                (listing.detail, listing.status) = (address.to_string(), "RECENT".into());
                self.servers.push((address.clone(), listing));
            }
        }
    }

    pub(crate) fn status(&self) -> String {
        match &self.browser {
            Some(Err(error)) => format!("Your network cannot be searched: {error}"),
            Some(Ok(_)) => "Looking for servers on your network…".to_owned(),
            None => String::new(),
        }
    }
}

fn nearby(DiscoveredServer { info: notice, .. }: DiscoveredServer) -> ServerEntry {
    let lock = if notice.has_password { "  ·  Password" } else { "" };
    let is_playable = notice.protocol == u32::from(PROTOCOL);
    let mut listing = ServerEntry::default();
    listing.detail = format!("{}  ·  {}{lock}", notice.mode, notice.arena);
    listing.status =
        if is_playable { format!("{} / {}", notice.players, notice.max_players) } else { "OTHER VERSION".into() };
    listing.name = notice.name;
    listing
}
