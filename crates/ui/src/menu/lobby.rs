//! The online pages: finding a server, hosting one, and the people on it.

use systemflare_settings::{Group, Settings};

use super::item::Item;
use super::pages::{BACK, OPEN_SETTINGS, QUIT, RESUME, settings_of};
use super::rows::{Deed, Pick, Row};
use super::{Bench, List, Menu, Page, Request};
use crate::Field;

/// What the online pages ask of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    /// Have the player type something.
    Type(Field),
    /// Join the server with this place in the list.
    Join(usize),
    /// Call the last server again.
    Retry,
    /// The same, accepting its new certificate.
    Trust,
    /// Host the match that is set up.
    Host,
    /// Go from playing to watching, or back.
    Spectate,
    /// Hide a guest's chat, or show it again.
    Mute(u32),
    /// Remove a guest from the player's own server.
    Kick(u32),
    /// Likewise, for good.
    Ban(u32),
    /// Copy the invitation with this place in the list.
    Copy(usize),
    /// Start a match in the chosen arena on the player's own server.
    ChangeArena,
}

/// Who may join the player's own server. It is never saved, so opening it wider is always a fresh choice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Access {
    /// Only those on this machine's own network.
    #[default]
    ThisNetwork,
    /// Anybody, through a port that the player forwards.
    ForwardedPort,
    /// Anybody, through a port that the router is asked for.
    Upnp,
}

impl Access {
    /// The choice after this one, or before it.
    pub fn neighbour(self, forward: bool) -> Self {
        match (self, forward) {
            (Self::ThisNetwork, true) | (Self::Upnp, false) => Self::ForwardedPort,
            (Self::ForwardedPort, true) | (Self::ThisNetwork, false) => Self::Upnp,
            (Self::Upnp, true) | (Self::ForwardedPort, false) => Self::ThisNetwork,
        }
    }

    fn row(self) -> Row {
        let (chosen, help) = match self {
            Self::ThisNetwork => ("This network", "Nobody outside your own network can join."),
            Self::ForwardedPort => ("Internet, by hand", "Anybody can join, once you forward the port in your router."),
            Self::Upnp => {
                ("Internet, by UPnP", "Anybody can join. Your router is asked to open the port while you host.")
            }
        };
        Row::Pick(Pick { list: List::Access, label: "Open to", chosen: chosen.to_owned(), help })
    }
}

/// One server in the list. Its words may be a stranger's.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Listing {
    /// What it calls itself.
    pub name: String,
    /// What it is playing, or where it is.
    pub detail: String,
    /// How full it is, or why else it is listed.
    pub figure: String,
}

/// Somebody else on the server.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Person {
    /// The server's number for them.
    pub id: u32,
    /// What they are called.
    pub name: String,
    /// Their round trip, in milliseconds.
    pub ping: u16,
    /// Whether they are in the match, and not only watching.
    pub is_playing: bool,
    /// Whether their chat is hidden.
    pub is_muted: bool,
}

/// Something for a host to pass on: a way to reach their server, or its fingerprint.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invitation {
    /// Who or what it is for.
    pub label: &'static str,
    /// The text to pass on, or else a word or two on why there is none.
    pub text: Result<String, &'static str>,
    /// What the host must know or do about it.
    pub advice: String,
}

impl Invitation {
    /// For those whom `label` names.
    pub fn new(label: &'static str, text: Result<String, &'static str>, advice: &str) -> Self {
        Self { label, text, advice: advice.into() }
    }
}

/// How a call to a server stands.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CallCard {
    /// A word or two.
    pub headline: &'static str,
    /// A sentence or two.
    pub message: String,
    /// What the player can do about it. With none, it is still going on.
    pub remedy: Option<Errand>,
}

impl CallCard {
    /// Of a call that is still going on.
    pub fn new(headline: &'static str, message: String) -> Self {
        Self { headline, message, remedy: None }
    }
}

/// What the game knows about playing online.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lobby {
    /// Those on the LAN, and then the recent ones.
    pub servers: Vec<Listing>,
    /// A line on how the search of the LAN is going.
    pub search: String,
    /// The last call.
    pub call: CallCard,
    /// The password for the player's own server. It is never saved.
    pub server_password: String,
    /// Who may join that server.
    pub access: Access,
    /// Whether the player is in an online match, and if so, whether they are only watching.
    pub is_watching: Option<bool>,
    /// Everybody else who is there.
    pub people: Vec<Person>,
    /// Empty unless the player is the host.
    pub invitations: Vec<Invitation>,
}

fn errand(label: &'static str, errand: Errand, help: &'static str) -> Row {
    Row::Button(label, Deed::Ask(Request::Online(errand)), help)
}

fn item(title: &str, figure: String, help: &str, deed: Deed) -> Item {
    Item { figure, help: help.to_owned(), ..Item::new(title.to_owned(), deed) }
}

fn text(field: Field, text: &str, if_empty: &str) -> Row {
    Row::Text(field, if text.is_empty() { if_empty.to_owned() } else { field.shown(text) })
}

impl Lobby {
    pub(super) fn finder(&self, settings: &Settings) -> Vec<Row> {
        let host = Row::Button("Host a match", Deed::Open(Page::Host), "Friends on your network will see it here.");
        let dial = errand("Join by address", Errand::Type(Field::Address), "For a server across the internet.");
        let servers = self.servers.iter().enumerate().map(|(index, server)| {
            let row = item(&server.name, server.figure.clone(), "", Deed::Ask(Request::Online(Errand::Join(index))));
            Row::Item(Item { detail: server.detail.clone(), ..row })
        });
        let own = [host, dial, text(Field::Name, &settings.online.name, "Player")];
        own.into_iter().chain(settings_of(Group::Joining)).chain(servers).collect()
    }

    /// `rules` are those of a match against bots.
    pub(super) fn host_form(&self, rules: impl Iterator<Item = Row>, settings: &Settings) -> Vec<Row> {
        let own = [
            errand("Start hosting", Errand::Host, "Bots give up their places as people join."),
            text(Field::ServerName, &settings.online.server_name(), ""),
            text(Field::ServerPassword, &self.server_password, "None"),
            self.access.row(),
        ];
        own.into_iter().chain(settings_of(Group::Hosting)).chain(rules).collect()
    }

    pub(super) fn call(&self) -> Vec<Row> {
        match self.call.remedy {
            None => vec![Row::Button("Cancel", Deed::Back, "")],
            Some(Errand::Trust) => vec![BACK, errand("Trust it", Errand::Trust, "")],
            Some(remedy @ Errand::Type(Field::Password)) => vec![errand("Enter password", remedy, ""), BACK],
            Some(remedy @ Errand::Type(_)) => vec![errand("Edit address", remedy, ""), BACK],
            Some(remedy) => vec![errand("Try again", remedy, ""), BACK],
        }
    }

    /// The rows over an online match, if the player is in one. It goes on meanwhile.
    pub(super) fn over_play(&self, page: Page) -> Option<Vec<Row>> {
        let is_host = !self.invitations.is_empty();
        let seat = errand(if self.is_watching? { "Play" } else { "Spectate" }, Errand::Spectate, "");
        let rows = [
            (page == Page::Pause).then_some(RESUME),
            Some(errand("Chat", Errand::Type(Field::Chat), "")),
            (!self.people.is_empty()).then(|| Row::open("Players", Page::People)),
            is_host.then(|| Row::open("Server", Page::Server)),
            (page == Page::Pause).then_some(seat),
            (page == Page::Pause).then_some(OPEN_SETTINGS),
            Some(Row::ask(if is_host { "Close server" } else { "Leave" }, Request::Leave)),
            (page == Page::Pause).then_some(QUIT),
        ];
        Some(rows.into_iter().flatten().collect())
    }

    pub(super) fn people(&self) -> Vec<Row> {
        let row = |person: &Person| {
            let notes = [(person.is_muted, "MUTED  ·  "), (!person.is_playing, "WATCHING  ·  ")];
            let notes: String = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
            let (help, deed) = match self.invitations.is_empty() {
                true => (
                    "Select to hide their chat, or show it again.",
                    Deed::Ask(Request::Online(Errand::Mute(person.id))),
                ),
                false => ("Select to mute, kick or ban.", Deed::Open(Page::Person(person.id))),
            };
            Row::Item(item(&person.name, format!("{notes}{} ms", person.ping), help, deed))
        };
        self.people.iter().map(row).chain([BACK]).collect()
    }

    pub(super) fn person(&self, id: u32) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    pub(super) fn dealings(&self, id: u32) -> Vec<Row> {
        let Some(person) = self.person(id) else { return vec![BACK] };
        vec![
            errand(if person.is_muted { "Unmute" } else { "Mute" }, Errand::Mute(id), "Their chat, for you alone."),
            errand("Kick", Errand::Kick(id), "They may come back."),
            errand("Ban", Errand::Ban(id), "Nobody at their address may come back."),
            BACK,
        ]
    }

    pub(super) fn server(&self, bench: &Bench) -> Vec<Row> {
        let invitations = self.invitations.iter().enumerate().map(|(index, invitation)| {
            let (figure, deed) = (invitation.text.as_ref().ok().map(|_| "COPY"), Request::Online(Errand::Copy(index)));
            let row =
                item(invitation.label, figure.unwrap_or_default().to_owned(), &invitation.advice, Deed::Ask(deed));
            Row::Item(Item { detail: invitation.text.clone().unwrap_or_else(str::to_owned), ..row })
        });
        let change = errand("Play it now", Errand::ChangeArena, "Ends this match, and starts one in that arena.");
        invitations.chain([bench.arena(), change]).collect()
    }
}

impl Menu {
    /// Tells it how things are online.
    pub fn set_lobby(&mut self, lobby: Lobby, settings: &Settings) {
        // Servers and people come and go, and the selection should stay with its own.
        let before = self.row(settings);
        self.lobby = lobby;
        let rows = self.rows(settings);
        if rows.get(self.place.row).is_none_or(|row| row.label() != before.label()) {
            let moved = rows.iter().position(|row| row.label() == before.label() && self.place.page != Page::Call);
            self.place.row =
                moved.unwrap_or(if self.place.page == Page::Call { 0 } else { self.place.row }).min(rows.len() - 1);
        }
    }
}
