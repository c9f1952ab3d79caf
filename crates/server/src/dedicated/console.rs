//! The operator's commands.

use std::net::IpAddr;
use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_datafile::unknown_name;
use systemflare_net::names_look_alike;
use systemflare_sim::Level;
use tracing::info;

use super::assets::AssetLocator;
use crate::parse::mode_name;
use crate::{ClientInfo, ServerHandle};

/// What a command leads to, or else what was wrong with it.
type CommandResult = Result<ConsoleAction, String>;

pub(super) enum ConsoleAction {
    Print(Vec<String>),
    Quit,
}

struct ConsoleCommand {
    name: &'static str,
    /// In square brackets if it may be left out.
    operand: &'static str,
    help: &'static str,
    run: fn(&mut Console, &str) -> CommandResult,
}

#[rustfmt::skip]
const COMMANDS: [ConsoleCommand; 9] = [
    ConsoleCommand { name: "status", operand: "", help: "shows the match and who is here", run: Console::status },
    ConsoleCommand { name: "say", operand: "TEXT", help: "tells everybody", run: Console::say },
    ConsoleCommand { name: "arena", operand: "[NAME]", help: "starts a match there, or lists the arenas", run: Console::arena },
    ConsoleCommand { name: "kick", operand: "WHO", help: "removes a guest, by number or name", run: Console::kick },
    ConsoleCommand { name: "ban", operand: "WHO", help: "keeps out a guest's address, or an IP address", run: Console::ban },
    ConsoleCommand { name: "unban", operand: "ADDRESS", help: "lets it in again", run: Console::unban },
    ConsoleCommand { name: "bans", operand: "", help: "lists the bans", run: Console::bans },
    ConsoleCommand { name: "help", operand: "", help: "shows this", run: Console::help },
    ConsoleCommand { name: "quit", operand: "", help: "tells everybody, and stops", run: |_, _| Ok(ConsoleAction::Quit) },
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
        let (word, operand) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_lowercase();
        let command = COMMANDS.iter().find(|verb| verb.name == word);
        let command = command.ok_or_else(|| unknown_name("command", &word, COMMANDS.map(|verb| verb.name)))?;
        if operand.is_empty() != command.operand.is_empty() && !command.operand.starts_with('[') {
            return Err(format!("expected `{}`", command.usage()));
        }
        self.server.refresh();
        (command.run)(self, operand.trim_start())
    }

    fn status(&mut self, _: &str) -> CommandResult {
        let status = self.server.status();
        let (mode, arena, players, limit, bots) =
            (mode_name(status.mode), status.arena, status.players, status.max_players, status.bots);
        let heading = format!("{mode} on {arena}; people: {players} of {limit}; bots: {bots}");
        // The name comes last, so that it cannot pass for another column.
        let row = |client: ClientInfo| {
            let doing = if client.is_playing { "playing" } else { "watching" };
            format!(
                "{:>4}  {:<21}  {:>4} ms  {doing:<8}  {}",
                client.id.0,
                client.address,
                client.ping.as_millis(),
                client.name
            )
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
        let address = who.parse::<IpAddr>().or_else(|_| self.find_client(who).map(|guest| guest.address.ip()))?;
        self.server
            .ban(address)
            .map_err(|error| format!("{address} is banned only until the server stops: {error}"))?;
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
        Ok(ConsoleAction::Print(COMMANDS.iter().map(|verb| format!("{:<15}{}", verb.usage(), verb.help)).collect()))
    }

    /// A number wins over a name, since a guest can choose to be called by another's number.
    fn find_client(&self, who: &str) -> Result<ClientInfo, String> {
        let clients = self.server.clients();
        let named = |name: &str| {
            let exact = clients.iter().find(|guest| guest.name.to_lowercase() == name.to_lowercase());
            // The operator may be unable to type a name, but can type what it looks like.
            exact.or_else(|| clients.iter().find(|guest| names_look_alike(&guest.name, name)))
        };
        let numbered = clients.iter().find(|guest| who.parse() == Ok(guest.id.0));
        let guest = numbered.or_else(|| named(who)).or_else(|| named(unquoted(who)));
        guest.cloned().ok_or_else(|| format!("nobody here is `{who}`; `status` lists the guests"))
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

/// No quotes are needed round a name with spaces, but people type them.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}
