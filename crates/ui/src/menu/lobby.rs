//! The online pages: finding a server, hosting one, and the people on it.

use systemflare_settings::{SettingGroup, Settings};

use super::item::Item;
use super::pages::{BACK, OPEN_SETTINGS, QUIT, RESUME, settings_of};
use super::rows::{Deed, Pick, Row};
use super::{ChoiceList, ContentInfo, Menu, MenuRequest, Page};
use crate::TextField;

/// What the online pages ask of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnlineAction {
    /// Have the player type something.
    Edit(TextField),
    /// Join the server with this place in the list.
    Join(usize),
    /// Call the last server again.
    Retry,
    /// The same, accepting its new certificate.
    Trust,
    /// Host the match that is set up.
    Host,
    /// Go from playing to watching, or back.
    ToggleSpectate,
    /// Hide a guest's chat, or show it again.
    ToggleMute(u32),
    /// Remove a guest from the player's own server.
    Kick(u32),
    /// Likewise, for good.
    Ban(u32),
    /// Copy the invitation with this place in the list.
    CopyAddress(usize),
    /// Start a match in the chosen arena on the player's own server.
    ChangeArena,
}

/// Who may join the player's own server. It is never saved, so opening it wider is always a fresh choice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ServerAccess {
    /// Only those on this machine's own network.
    #[default]
    Lan,
    /// Anybody, through a port that the player forwards.
    ForwardedPort,
    /// Anybody, through a port that the router is asked for.
    Upnp,
}

impl ServerAccess {
    /// The choice after this one, or before it.
    pub fn cycle(self, forward: bool) -> Self {
        match (self, forward) {
            (Self::Lan, true) | (Self::Upnp, false) => Self::ForwardedPort,
            (Self::ForwardedPort, true) | (Self::Lan, false) => Self::Upnp,
            (Self::Upnp, true) | (Self::ForwardedPort, false) => Self::Lan,
        }
    }

    fn row(self) -> Row {
        let (chosen, help) = match self {
            Self::Lan => ("This network", "Nobody outside your own network can join."),
            Self::ForwardedPort => ("Internet, by hand", "Anybody can join, once you forward the port in your router."),
            Self::Upnp => {
                ("Internet, by UPnP", "Anybody can join. Your router is asked to open the port while you host.")
            }
        };
        Row::Pick(Pick { list: ChoiceList::Access, label: "Open to", chosen: chosen.to_owned(), help })
    }
}

/// One server in the list. Its words may be a stranger's.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServerEntry {
    /// What it calls itself.
    pub name: String,
    /// What it is playing, or where it is.
    pub detail: String,
    /// How full it is, or why else it is listed.
    pub status: String,
}

/// Somebody else on the server.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OnlinePlayer {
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
pub struct ShareAddress {
    /// Who or what it is for.
    pub label: &'static str,
    /// The text to pass on, or else a word or two on why there is none.
    pub text: Result<String, &'static str>,
    /// What the host must know or do about it.
    pub help: String,
}

impl ShareAddress {
    /// For those whom `label` names.
    pub fn new(label: &'static str, text: Result<String, &'static str>, advice: &str) -> Self {
        Self { label, text, help: advice.into() }
    }
}

/// How a call to a server stands.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StatusDialog {
    /// A word or two.
    pub headline: &'static str,
    /// A sentence or two.
    pub message: String,
    /// What the player can do about it. With none, it is still going on.
    pub action: Option<OnlineAction>,
}

impl StatusDialog {
    /// Of a call that is still going on.
    pub fn new(headline: &'static str, message: String) -> Self {
        Self { headline, message, action: None }
    }
}

/// What the game knows about playing online.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OnlineInfo {
    /// Those on the LAN, and then the recent ones.
    pub servers: Vec<ServerEntry>,
    /// A line on how the search of the LAN is going.
    pub search_status: String,
    /// The last call.
    pub dialog: StatusDialog,
    /// The password for the player's own server. It is never saved.
    pub server_password: String,
    /// Who may join that server.
    pub access: ServerAccess,
    /// Whether the player is in an online match, and if so, whether they are only watching.
    pub is_spectating: Option<bool>,
    /// Everybody else who is there.
    pub players: Vec<OnlinePlayer>,
    /// Empty unless the player is the host.
    pub share_addresses: Vec<ShareAddress>,
}

fn errand(label: &'static str, errand: OnlineAction, help: &'static str) -> Row {
    Row::Button(label, Deed::Ask(MenuRequest::Online(errand)), help)
}

fn item(title: &str, figure: String, help: &str, deed: Deed) -> Item {
    Item { figure, help: help.to_owned(), ..Item::new(title.to_owned(), deed) }
}

fn text(field: TextField, text: &str, if_empty: &str) -> Row {
    Row::Text(field, if text.is_empty() { if_empty.to_owned() } else { field.display_text(text) })
}

impl OnlineInfo {
    pub(super) fn finder(&self, settings: &Settings) -> Vec<Row> {
        let host = Row::Button("Host a match", Deed::Open(Page::Host), "Friends on your network will see it here.");
        let dial =
            errand("Join by address", OnlineAction::Edit(TextField::Address), "For a server across the internet.");
        let servers = self.servers.iter().enumerate().map(|(index, server)| {
            let row = item(
                &server.name,
                server.status.clone(),
                "",
                Deed::Ask(MenuRequest::Online(OnlineAction::Join(index))),
            );
            Row::Item(Item { detail: server.detail.clone(), ..row })
        });
        let own = [host, dial, text(TextField::Name, &settings.online.name, "Player")];
        own.into_iter().chain(settings_of(SettingGroup::Joining)).chain(servers).collect()
    }

    /// `rules` are those of a match against bots.
    pub(super) fn host_form(&self, rules: impl Iterator<Item = Row>, settings: &Settings) -> Vec<Row> {
        let own = [
            errand("Start hosting", OnlineAction::Host, "Bots give up their places as people join."),
            text(TextField::ServerName, &settings.online.server_name(), ""),
            text(TextField::ServerPassword, &self.server_password, "None"),
            self.access.row(),
        ];
        own.into_iter().chain(settings_of(SettingGroup::Hosting)).chain(rules).collect()
    }

    pub(super) fn call(&self) -> Vec<Row> {
        match self.dialog.action {
            None => vec![Row::Button("Cancel", Deed::Back, "")],
            Some(OnlineAction::Trust) => vec![BACK, errand("Trust it", OnlineAction::Trust, "")],
            Some(remedy @ OnlineAction::Edit(TextField::Password)) => vec![errand("Enter password", remedy, ""), BACK],
            Some(remedy @ OnlineAction::Edit(_)) => vec![errand("Edit address", remedy, ""), BACK],
            Some(remedy) => vec![errand("Try again", remedy, ""), BACK],
        }
    }

    /// The rows over an online match, if the player is in one. It goes on meanwhile.
    pub(super) fn over_play(&self, page: Page) -> Option<Vec<Row>> {
        let is_host = !self.share_addresses.is_empty();
        let seat = errand(if self.is_spectating? { "Play" } else { "Spectate" }, OnlineAction::ToggleSpectate, "");
        let rows = [
            (page == Page::Pause).then_some(RESUME),
            Some(errand("Chat", OnlineAction::Edit(TextField::Chat), "")),
            (!self.players.is_empty()).then(|| Row::open("Players", Page::Players)),
            is_host.then(|| Row::open("Server", Page::Server)),
            (page == Page::Pause).then_some(seat),
            (page == Page::Pause).then_some(OPEN_SETTINGS),
            Some(Row::ask(if is_host { "Close server" } else { "Leave" }, MenuRequest::Leave)),
            (page == Page::Pause).then_some(QUIT),
        ];
        Some(rows.into_iter().flatten().collect())
    }

    pub(super) fn people(&self) -> Vec<Row> {
        let row = |person: &OnlinePlayer| {
            let notes = [(person.is_muted, "MUTED  ·  "), (!person.is_playing, "WATCHING  ·  ")];
            let notes: String = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
            let (help, deed) = match self.share_addresses.is_empty() {
                true => (
                    "Select to hide their chat, or show it again.",
                    Deed::Ask(MenuRequest::Online(OnlineAction::ToggleMute(person.id))),
                ),
                false => ("Select to mute, kick or ban.", Deed::Open(Page::Player(person.id))),
            };
            Row::Item(item(&person.name, format!("{notes}{} ms", person.ping), help, deed))
        };
        self.players.iter().map(row).chain([BACK]).collect()
    }

    pub(super) fn person(&self, id: u32) -> Option<&OnlinePlayer> {
        self.players.iter().find(|person| person.id == id)
    }

    pub(super) fn dealings(&self, id: u32) -> Vec<Row> {
        let Some(person) = self.person(id) else { return vec![BACK] };
        vec![
            errand(
                if person.is_muted { "Unmute" } else { "Mute" },
                OnlineAction::ToggleMute(id),
                "Their chat, for you alone.",
            ),
            errand("Kick", OnlineAction::Kick(id), "They may come back."),
            errand("Ban", OnlineAction::Ban(id), "Nobody at their address may come back."),
            BACK,
        ]
    }

    pub(super) fn server(&self, bench: &ContentInfo) -> Vec<Row> {
        let invitations = self.share_addresses.iter().enumerate().map(|(index, invitation)| {
            let (figure, deed) =
                (invitation.text.as_ref().ok().map(|_| "COPY"), MenuRequest::Online(OnlineAction::CopyAddress(index)));
            let row = item(invitation.label, figure.unwrap_or_default().to_owned(), &invitation.help, Deed::Ask(deed));
            Row::Item(Item { detail: invitation.text.clone().unwrap_or_else(str::to_owned), ..row })
        });
        let change = errand("Play it now", OnlineAction::ChangeArena, "Ends this match, and starts one in that arena.");
        invitations.chain([bench.arena(), change]).collect()
    }
}

impl Menu {
    /// Tells it how things are online.
    pub fn set_lobby(&mut self, lobby: OnlineInfo, settings: &Settings) {
        // Servers and people come and go, and the selection should stay with its own.
        let before = self.row(settings);
        self.lobby = lobby;
        let rows = self.rows(settings);
        if rows.get(self.place.row).is_none_or(|row| row.label() != before.label()) {
            let moved =
                rows.iter().position(|row| row.label() == before.label() && self.place.page != Page::Connection);
            self.place.row = moved
                .unwrap_or(if self.place.page == Page::Connection { 0 } else { self.place.row })
                .min(rows.len() - 1);
        }
    }
}
