//! The admin console: a table of text commands, such as `status`, `kick` and `ban`.

mod discovery;
mod moderation;
mod setup;

use systemflare_core::Tuning;
use systemflare_datafile::unknown_name;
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

const COMMANDS: [ConsoleCommand; 18] = [
    command("status", "", "shows the match and who is here", Console::status),
    command("say", "TEXT", "tells everybody", Console::say),
    command("start", "", "ends the warm-up or the vote, and starts the match", Console::start),
    command("warm-up", "", "ends the match, and goes back to the warm-up", Console::warm_up),
    command("arena", "[NAME]", "starts again there, or lists the arenas", Console::arena),
    command("mode", "NAME", "starts again in that mode", Console::mode),
    command("mutators", "[LIST|none]", "starts again with those, or lists the mutators", Console::mutators),
    command("limits", "SCORE MINUTES", "starts again with those limits", Console::limits),
    command("bots", "N", "has bots fill the match up to N players", Console::bots),
    command("skill", "LIST", "sets the bots' skills", Console::skill),
    command("invite", "[new|off]", "prints the invite code, replaces it or withdraws it", Console::invite),
    command("public", "[on|off]", "shows, takes or gives up a place on the public list", Console::public),
    command("kick", "WHO", "removes a guest, by number or name", Console::kick),
    command("ban", "WHO", "keeps out a guest, an IP address or a key", Console::ban),
    command("unban", "ADDRESS|KEY", "lifts a ban", Console::unban),
    command("bans", "", "lists the bans", Console::bans),
    command("help", "", "shows this", Console::help),
    command("quit", "", "tells everybody, and stops", |_, _| Ok(ConsoleAction::Quit)),
];

const fn command(
    name: &'static str,
    operand: &'static str,
    help: &'static str,
    run: fn(&mut Console, &str) -> CommandResult,
) -> ConsoleCommand {
    ConsoleCommand { name, operand, help, run }
}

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
        let ServerStatus { arena, mode, mutators, players, bots, max_players, phase, .. } = self.server.status();
        let (mode, phase) = (mode.info().name, phase.name());
        let with = if mutators.is_empty() { String::new() } else { format!(" with {}", mutators.names().join(", ")) };
        let heading = format!("{mode} on {arena}{with}; people: {players} of {max_players}; bots: {bots}; {phase}");
        // The name comes last, so that it cannot imitate another column.
        let row = |ClientInfo { id, name, address, ping, is_playing, .. }| {
            let address = address.map_or_else(|| "relayed".to_owned(), |address| address.to_string());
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

    fn help(&mut self, _: &str) -> CommandResult {
        Ok(ConsoleAction::Print(
            COMMANDS.iter().map(|command| format!("{:<22}{}", command.usage(), command.help)).collect(),
        ))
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
