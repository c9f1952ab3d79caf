//! The operator's commands.

use std::net::IpAddr;
use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_datafile::unknown_name;
use systemflare_net::names_look_alike;
use systemflare_sim::Level;
use tracing::info;

use super::library::Library;
use crate::words::mode_name;
use crate::{GuestInfo, Hosting};

/// What a command leads to, or else what was wrong with it.
type Answer = Result<Next, String>;

pub(super) enum Next {
    Print(Vec<String>),
    Quit,
}

struct Verb {
    name: &'static str,
    /// In square brackets if it may be left out.
    operand: &'static str,
    help: &'static str,
    run: fn(&mut Console, &str) -> Answer,
}

#[rustfmt::skip]
const VERBS: [Verb; 9] = [
    Verb { name: "status", operand: "", help: "shows the match and who is here", run: Console::status },
    Verb { name: "say", operand: "TEXT", help: "tells everybody", run: Console::say },
    Verb { name: "arena", operand: "[NAME]", help: "starts a match there, or lists the arenas", run: Console::arena },
    Verb { name: "kick", operand: "WHO", help: "removes a guest, by number or name", run: Console::kick },
    Verb { name: "ban", operand: "WHO", help: "keeps out a guest's address, or an IP address", run: Console::ban },
    Verb { name: "unban", operand: "ADDRESS", help: "lets it in again", run: Console::unban },
    Verb { name: "bans", operand: "", help: "lists the bans", run: Console::bans },
    Verb { name: "help", operand: "", help: "shows this", run: Console::help },
    Verb { name: "quit", operand: "", help: "tells everybody, and stops", run: |_, _| Ok(Next::Quit) },
];

pub(super) struct Console {
    pub(super) hosting: Hosting,
    pub(super) library: Library,
    pub(super) tuning: Tuning,
}

impl Console {
    pub(super) fn obey(&mut self, line: &str) -> Answer {
        let line = line.trim();
        if line.is_empty() {
            return Ok(Next::Print(Vec::new()));
        }
        let (word, operand) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_lowercase();
        let verb = VERBS.iter().find(|verb| verb.name == word);
        let verb = verb.ok_or_else(|| unknown_name("command", &word, VERBS.map(|verb| verb.name)))?;
        if operand.is_empty() != verb.operand.is_empty() && !verb.operand.starts_with('[') {
            return Err(format!("expected `{}`", verb.usage()));
        }
        self.hosting.refresh();
        (verb.run)(self, operand.trim_start())
    }

    fn status(&mut self, _: &str) -> Answer {
        let status = self.hosting.status();
        let (mode, arena, players, limit, bots) =
            (mode_name(status.mode), status.arena, status.players, status.limit, status.bots);
        let heading = format!("{mode} on {arena}; people: {players} of {limit}; bots: {bots}");
        // The name comes last, so that it cannot pass for another column.
        let row = |guest: GuestInfo| {
            let doing = if guest.is_playing { "playing" } else { "watching" };
            format!(
                "{:>4}  {:<21}  {:>4} ms  {doing:<8}  {}",
                guest.id.0,
                guest.address,
                guest.ping.as_millis(),
                guest.name
            )
        };
        Ok(Next::Print(std::iter::once(heading).chain(self.hosting.guests().into_iter().map(row)).collect()))
    }

    fn say(&mut self, text: &str) -> Answer {
        self.hosting.say(text);
        info!(?text, "the operator speaks");
        Ok(Next::Print(Vec::new()))
    }

    fn arena(&mut self, name: &str) -> Answer {
        if name.is_empty() {
            return Ok(Next::Print(self.library.arena_names()));
        }
        let arena = self.library.arena(unquoted(name)).map_err(|error| error.to_string())?;
        self.hosting.change_level(Arc::new(Level::new(arena, self.tuning.clone())));
        reply(format!("now playing {}", self.hosting.status().arena))
    }

    fn kick(&mut self, who: &str) -> Answer {
        let guest = self.guest(who)?;
        self.hosting.kick(guest.id);
        reply(format!("kicked {}", guest.name))
    }

    fn ban(&mut self, who: &str) -> Answer {
        let address = who.parse::<IpAddr>().or_else(|_| self.guest(who).map(|guest| guest.address.ip()))?;
        self.hosting
            .ban(address)
            .map_err(|error| format!("{address} is banned only until the server stops: {error}"))?;
        info!(%address, "banned");
        reply(format!("banned {address}"))
    }

    fn unban(&mut self, text: &str) -> Answer {
        let address: IpAddr = text.parse().map_err(|_| format!("`{text}` is not an IP address; `bans` lists them"))?;
        let lifted = self.hosting.unban(address);
        if !lifted.map_err(|error| format!("{address} is let in only until the server stops: {error}"))? {
            return Err(format!("{address} is not banned"));
        }
        info!(%address, "unbanned");
        reply(format!("unbanned {address}"))
    }

    fn bans(&mut self, _: &str) -> Answer {
        match self.hosting.bans() {
            [] => reply("nobody is banned".to_owned()),
            bans => Ok(Next::Print(bans.iter().map(|ban| format!("{:<15}  {}", ban.address, ban.note)).collect())),
        }
    }

    fn help(&mut self, _: &str) -> Answer {
        Ok(Next::Print(VERBS.iter().map(|verb| format!("{:<15}{}", verb.usage(), verb.help)).collect()))
    }

    /// A number wins over a name, since a guest can choose to be called by another's number.
    fn guest(&self, who: &str) -> Result<GuestInfo, String> {
        let guests = self.hosting.guests();
        let named = |name: &str| {
            let exact = guests.iter().find(|guest| guest.name.to_lowercase() == name.to_lowercase());
            // The operator may be unable to type a name, but can type what it looks like.
            exact.or_else(|| guests.iter().find(|guest| names_look_alike(&guest.name, name)))
        };
        let numbered = guests.iter().find(|guest| who.parse() == Ok(guest.id.0));
        let guest = numbered.or_else(|| named(who)).or_else(|| named(unquoted(who)));
        guest.cloned().ok_or_else(|| format!("nobody here is `{who}`; `status` lists the guests"))
    }
}

impl Verb {
    fn usage(&self) -> String {
        format!("{} {}", self.name, self.operand).trim_end().to_owned()
    }
}

fn reply(line: String) -> Answer {
    Ok(Next::Print(vec![line]))
}

/// No quotes are needed round a name with spaces, but people type them.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}
