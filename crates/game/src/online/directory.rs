//! The list of servers: those on the LAN, and those that the player has been on.

use systemflare_net::PROTOCOL;
use systemflare_transport::lan::{Browser, DiscoveryError, Found};
use systemflare_transport::{KnownServer, KnownServers, ServerAddress};
use systemflare_ui::Listing;

const MOST_RECENT: usize = 12;

/// It asks the LAN for as long as it lasts.
pub(crate) struct Directory {
    browser: Option<Result<Browser, DiscoveryError>>,
    recent: Vec<KnownServer>,
    pub(crate) servers: Vec<(ServerAddress, Listing)>,
}

impl Directory {
    pub(crate) fn open(known: Option<&KnownServers>, searches_lan: bool) -> Self {
        let recent = known.map(KnownServers::recent).into_iter().flatten().take(MOST_RECENT).collect();
        Self { browser: searches_lan.then(Browser::start), recent, servers: Vec::new() }
    }

    pub(crate) fn refresh(&mut self) {
        let found = self.browser.iter_mut().flatten().flat_map(Browser::servers);
        self.servers = found.map(|found| (found.address.clone(), nearby(found))).collect();
        for KnownServer { address, name, .. } in &self.recent {
            if self.servers.iter().all(|(listed, _)| listed != address) {
                let mut listing = Listing::default();
                listing.name = if name.is_empty() { address.to_string() } else { name.clone() };
                (listing.detail, listing.figure) = (address.to_string(), "RECENT".into());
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

fn nearby(Found { notice, .. }: Found) -> Listing {
    let lock = if notice.has_password { "  ·  Password" } else { "" };
    let is_playable = notice.protocol == u32::from(PROTOCOL);
    let mut listing = Listing::default();
    listing.detail = format!("{}  ·  {}{lock}", notice.mode, notice.arena);
    listing.figure =
        if is_playable { format!("{} / {}", notice.players, notice.limit) } else { "OTHER VERSION".into() };
    listing.name = notice.name;
    listing
}
