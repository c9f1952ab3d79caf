//! The console's commands for kicks and bans.

use std::net::IpAddr;

use systemflare_net::{PeerId, PlayerKey, names_look_alike};
use tracing::info;

use super::{CommandResult, Console, ConsoleAction, reply, unquoted};
use crate::ClientInfo;
use crate::hosting::bans::Ban;

/// How much of a key `bans` shows, and the least that `unban` takes.
const SHORT_KEY_DIGITS: usize = 12;

impl Console {
    pub(super) fn kick(&mut self, who: &str) -> CommandResult {
        let client = self.find_client(who)?;
        self.server.kick(client.id);
        reply(format!("kicked {}", client.name))
    }

    pub(super) fn ban(&mut self, who: &str) -> CommandResult {
        let (peer, saved) = match parse_peer(who) {
            Some(peer) => (peer, self.server.ban(peer)),
            None => {
                let client = self.find_client(who)?;
                (client.peer, self.server.ban_client(client.id))
            }
        };
        saved.map_err(|error| format!("{peer} is banned only until the server stops: {error}"))?;
        info!(%peer, "banned");
        let mut lines = vec![format!("banned {peer}")];
        if self.server.invite().is_some() {
            lines.push("whoever has the invite code can come back with a new key; `invite new` replaces it".to_owned());
        }
        Ok(ConsoleAction::Print(lines))
    }

    pub(super) fn unban(&mut self, text: &str) -> CommandResult {
        let peer = parse_peer(text).or_else(|| self.find_banned_key(text));
        let peer = peer.ok_or_else(|| format!("`{text}` is not an IP address or a banned key; `bans` lists them"))?;
        if !self.server.bans().iter().any(|ban| ban.covers(peer)) {
            return Err(format!("{peer} is not banned"));
        }
        self.server.unban(peer).map_err(|error| format!("{peer} is let in only until the server stops: {error}"))?;
        info!(%peer, "unbanned");
        reply(format!("unbanned {peer}"))
    }

    pub(super) fn bans(&mut self, _: &str) -> CommandResult {
        let row = |Ban { address, key, note }: &Ban| {
            let address = address.map_or_else(|| "-".to_owned(), |address| address.to_string());
            let key = key.map_or_else(|| "-".to_owned(), |key| key.to_string());
            format!("{address:<15}  {key:<SHORT_KEY_DIGITS$.SHORT_KEY_DIGITS$}  {note}")
        };
        match self.server.bans() {
            [] => reply("nobody is banned".to_owned()),
            bans => Ok(ConsoleAction::Print(bans.iter().map(row).collect())),
        }
    }

    fn find_banned_key(&self, prefix: &str) -> Option<PeerId> {
        let prefix = Some(prefix.to_lowercase()).filter(|prefix| prefix.len() >= SHORT_KEY_DIGITS)?;
        let mut keys = self.server.bans().iter().filter_map(|ban| ban.key);
        keys.find(|key| key.to_string().starts_with(&prefix)).map(PeerId::from)
    }

    /// Looks up a client by id, and then by name. The id wins, since a player can take another's id as their name.
    fn find_client(&self, who: &str) -> Result<ClientInfo, String> {
        let clients = self.server.clients();
        let by_name = |name: &str| {
            let exact = clients.iter().find(|client| client.name.to_lowercase() == name.to_lowercase());
            // The operator may be unable to type the name, but can type a look-alike.
            exact.or_else(|| clients.iter().find(|client| names_look_alike(&client.name, name)))
        };
        let by_id = clients.iter().find(|client| who.parse() == Ok(client.id.0));
        let client = by_id.or_else(|| by_name(who)).or_else(|| by_name(unquoted(who)));
        client.cloned().ok_or_else(|| format!("nobody here is `{who}`; `status` lists the guests"))
    }
}

/// An IP address, or a whole key.
fn parse_peer(text: &str) -> Option<PeerId> {
    text.parse::<IpAddr>().map(PeerId::from).ok().or_else(|| text.parse::<PlayerKey>().map(PeerId::from).ok())
}
