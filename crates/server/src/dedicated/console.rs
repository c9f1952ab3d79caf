//! The admin console: a table of text commands, such as `status`, `kick` and `ban`.

use std::net::IpAddr;
use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_datafile::unknown_name;
use systemflare_net::{PeerId, names_look_alike};
use systemflare_sim::Level;
use tracing::info;

use super::assets::AssetLocator;
use crate::{ClientInfo, ServerHandle, ServerStatus};

/// The error is a message for the operator.
type CommandResult = Result<ConsoleAction, String>;

pub(super) enum ConsoleAction {
    Print(Vec<String>),
    Quit,
}

struct ConsoleCommand {
    name: &'static str,
    /// As `help` shows it: empty for none, and in square brackets if it is optional.
    operand: &'static str,
    help: &'static str,
    run: fn(&mut Console, &str) -> CommandResult,
}

const COMMANDS: [ConsoleCommand; 9] = [
    ConsoleCommand { name: "status", operand: "", help: "shows the match and who is here", run: Console::status },
    ConsoleCommand { name: "say", operand: "TEXT", help: "tells everybody", run: Console::say },
    ConsoleCommand {
        name: "arena",
        operand: "[NAME]",
        help: "starts a match there, or lists the arenas",
        run: Console::arena,
    },
    ConsoleCommand { name: "kick", operand: "WHO", help: "removes a guest, by number or name", run: Console::kick },
    ConsoleCommand {
        name: "ban",
        operand: "WHO",
        help: "keeps out a guest's address, or an IP address",
        run: Console::ban,
    },
    ConsoleCommand { name: "unban", operand: "ADDRESS", help: "lets it in again", run: Console::unban },
    ConsoleCommand { name: "bans", operand: "", help: "lists the bans", run: Console::bans },
    ConsoleCommand { name: "help", operand: "", help: "shows this", run: Console::help },
    ConsoleCommand {
        name: "quit",
        operand: "",
        help: "tells everybody, and stops",
        run: |_, _| Ok(ConsoleAction::Quit),
    },
];

pub(super) struct Console {
    pub(super) server: ServerHandle,
    pub(super) assets: AssetLocator,
    pub(super) tuning: Tuning,
}

impl Console {
    pub(super) fn execute(&mut self, line: &str) -> CommandResult {
        let line = line.trim();
        if line.is_empty() {
            return Ok(ConsoleAction::Print(Vec::new()));
        }
        let (name, operand) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = name.to_lowercase();
        let command = COMMANDS.iter().find(|command| command.name == name);
        let command = command.ok_or_else(|| unknown_name("command", &name, COMMANDS.map(|command| command.name)))?;
        if operand.is_empty() != command.operand.is_empty() && !command.operand.starts_with('[') {
            return Err(format!("expected `{}`", command.usage()));
        }
        self.server.refresh();
        (command.run)(self, operand.trim_start())
    }

    fn status(&mut self, _: &str) -> CommandResult {
        let ServerStatus { arena, mode, players, bots, max_players } = self.server.status();
        let heading = format!("{} on {arena}; people: {players} of {max_players}; bots: {bots}", mode.info().name);
        // The name comes last, so that it cannot imitate another column.
        let row = |ClientInfo { id, name, peer, address, ping, is_playing }| {
            let address = address.map_or_else(|| peer.to_string(), |address| address.to_string());
            let role = if is_playing { "playing" } else { "watching" };
            format!("{:>4}  {address:<21}  {:>4} ms  {role:<8}  {name}", id.0, ping.as_millis())
        };
        Ok(ConsoleAction::Print(std::iter::once(heading).chain(self.server.clients().into_iter().map(row)).collect()))
    }

    fn say(&mut self, text: &str) -> CommandResult {
        self.server.say(text);
        info!(?text, "the operator speaks");
        Ok(ConsoleAction::Print(Vec::new()))
    }

    fn arena(&mut self, name: &str) -> CommandResult {
        if name.is_empty() {
            return Ok(ConsoleAction::Print(self.assets.arena_names()));
        }
        let arena = self.assets.arena(unquoted(name)).map_err(|error| error.to_string())?;
        self.server.change_level(Arc::new(Level::new(arena, self.tuning.clone())));
        reply(format!("now playing {}", self.server.status().arena))
    }

    fn kick(&mut self, who: &str) -> CommandResult {
        let client = self.find_client(who)?;
        self.server.kick(client.id);
        reply(format!("kicked {}", client.name))
    }

    fn ban(&mut self, who: &str) -> CommandResult {
        let (peer, address): (PeerId, String) = match who.parse::<IpAddr>() {
            Ok(ip) => (ip.into(), ip.to_string()),
            Err(_) => self.find_client(who).map(|client| (client.peer, client.peer.to_string()))?,
        };
        self.server.ban(peer).map_err(|error| format!("{address} is banned only until the server stops: {error}"))?;
        info!(%address, "banned");
        reply(format!("banned {address}"))
    }

    fn unban(&mut self, text: &str) -> CommandResult {
        let address: IpAddr = text.parse().map_err(|_| format!("`{text}` is not an IP address; `bans` lists them"))?;
        let lifted = self.server.unban(address);
        if !lifted.map_err(|error| format!("{address} is let in only until the server stops: {error}"))? {
            return Err(format!("{address} is not banned"));
        }
        info!(%address, "unbanned");
        reply(format!("unbanned {address}"))
    }

    fn bans(&mut self, _: &str) -> CommandResult {
        match self.server.bans() {
            [] => reply("nobody is banned".to_owned()),
            bans => {
                Ok(ConsoleAction::Print(bans.iter().map(|ban| format!("{:<15}  {}", ban.address, ban.note)).collect()))
            }
        }
    }

    fn help(&mut self, _: &str) -> CommandResult {
        Ok(ConsoleAction::Print(
            COMMANDS.iter().map(|command| format!("{:<15}{}", command.usage(), command.help)).collect(),
        ))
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

impl ConsoleCommand {
    fn usage(&self) -> String {
        format!("{} {}", self.name, self.operand).trim_end().to_owned()
    }
}

fn reply(line: String) -> CommandResult {
    Ok(ConsoleAction::Print(vec![line]))
}

/// A name with spaces needs no quotes, but people type them.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}
