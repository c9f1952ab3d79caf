//! Doing what the online pages ask, and following a call from the menu into a match and back.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use systemflare_net::{GuestId, Hello, MOST_CHAT_CHARS, MOST_NAME_CHARS, MOST_SERVER_NAME_CHARS, clean_text};
use systemflare_server::{Config, Hosting, Rules};
use systemflare_transport::lan::{Leases, StaleLease};
use systemflare_transport::{Admission, KnownServers, ServerAddress};
use systemflare_ui::{Access, CallCard, Editor, Errand, Field, Lobby, Menu, Page, Typed};

use super::Game;
use crate::Lineup;
use crate::online::{self, Call, Directory, Visit};
use crate::stage::Show;

const MOST_TYPED_CHARS: usize = 255;

/// What the game has on the network. Until an online page is opened, it only closes ports that a crash left open.
#[derive(Default)]
pub(super) struct Network {
    /// Whether it keeps to this machine.
    pub(super) is_confined: bool,
    /// While the list of servers is on the screen.
    directory: Option<Directory>,
    call: Option<Call>,
    /// Why there is no call, if one was asked for.
    mishap: Option<CallCard>,
    hosting: Option<Hosting>,
    server_password: String,
    access: Access,
    /// What became of the ports that were left open in the router.
    stale_leases: Option<Receiver<StaleLease>>,
    /// As it was last typed.
    address: String,
    /// For the shell to put on the clipboard.
    pub(super) copied: Option<String>,
}

impl Network {
    pub(super) fn new(is_confined: bool) -> Self {
        Self { is_confined, ..Self::default() }
    }
}

impl Game {
    /// Has the router close any port that an earlier server left open for good.
    pub(super) fn close_stale_ports(&mut self) {
        let home = self.home.as_ref().filter(|_| !self.network.is_confined);
        self.network.stale_leases = home.map(|home| Leases::of(home).start_cleanup());
    }

    pub(super) fn pick_access(&mut self, forward: bool) {
        self.network.access = self.network.access.neighbour(forward);
        self.show_lobby();
    }

    /// Calls a server, as choosing it from the menu does.
    pub(super) fn join(&mut self, address: ServerAddress, hello: Hello) {
        self.network.address = address.to_string();
        self.place(Call::start(address, hello, self.known_servers()));
    }

    fn place(&mut self, call: Call) {
        (self.network.call, self.network.mishap) = (Some(call), None);
        self.show_call();
    }

    fn show_call(&mut self) {
        self.menu.iter_mut().for_each(|menu| menu.show(Page::Call));
        self.show_lobby();
    }

    fn known_servers(&self) -> Option<KnownServers> {
        self.home.as_ref().map(KnownServers::of)
    }

    fn hello(&self, password: &str, spectate: bool) -> Hello {
        let mut hello = Hello::new(&self.settings.online.name);
        (hello.password, hello.frame, hello.spectate) = (password.to_owned(), self.settings.setup.frame, spectate);
        hello
    }

    pub(super) fn run_errand(&mut self, errand: Errand) {
        let network = &mut self.network;
        match (errand, self.stage.visit_mut(), &mut network.hosting) {
            (Errand::Type(field), ..) => self.start_typing(field),
            (Errand::Join(index), ..) => {
                let chosen = network.directory.as_ref().and_then(|it| it.servers.get(index)).map(|it| it.0.clone());
                chosen
                    .into_iter()
                    .for_each(|address| self.join(address, self.hello("", self.settings.online.spectate)));
            }
            (Errand::Retry | Errand::Trust, ..) => {
                network.call.iter_mut().for_each(|call| call.retry(errand == Errand::Trust));
            }
            (Errand::Host, ..) => self.host(),
            (Errand::Spectate, Some(visit), _) => {
                visit.client.spectate(visit.player().is_some());
                self.set_menu(None);
            }
            (Errand::Mute(id), Some(visit), _) => visit.toggle_mute(id),
            (Errand::Kick(id), _, Some(hosting)) => _ = hosting.kick(GuestId(id)),
            (Errand::Ban(id), ..) => self.ban(GuestId(id)),
            (Errand::Copy(index), _, Some(hosting)) => {
                network.copied = online::invitations(hosting).into_iter().nth(index).and_then(|it| it.text.ok());
            }
            (Errand::ChangeArena, ..) => {
                let level = Arc::new(self.level_as_set_up());
                self.network.hosting.iter().for_each(|hosting| hosting.change_level(level.clone()));
            }
            _ => {}
        }
        self.show_lobby();
    }

    fn ban(&mut self, id: GuestId) {
        let Some(hosting) = &mut self.network.hosting else { return };
        match hosting.guests().into_iter().find(|guest| guest.id == id).map(|guest| guest.address.ip()) {
            Some(address) if address.is_loopback() => {
                self.banners.post("A ban on this machine would shut you out too.")
            }
            Some(address) if let Err(error) = hosting.ban(address) => {
                self.banners.post(&format!("The ban lasts only until you close the server.\n{error}"));
            }
            _ => {}
        }
    }

    fn host(&mut self) {
        let (online, lineup) = (&self.settings.online, Lineup::from(self.settings.setup));
        let mut rules = Rules::new(self.level_as_set_up());
        (rules.name, rules.mode, rules.limit) = (online.server_name(), self.settings.setup.mode, online.limit as usize);
        (rules.bots, rules.skills, rules.seed) = (lineup.bots + 1, lineup.skills, self.seed);
        rules.password = Some(self.network.server_password.clone()).filter(|password| !password.is_empty());
        let mut config = Config::new(rules);
        (config.admission, config.upnp) = match self.network.access {
            Access::ThisNetwork => (Admission::ThisNetwork, false),
            Access::ForwardedPort => (Admission::Anybody, false),
            Access::Upnp => (Admission::Anybody, true),
        };

        self.network.hosting = None;
        match online::host(config, self.network.is_confined, self.home.as_ref()) {
            Ok(hosting) => {
                self.place(Call::start(
                    hosting.address().into(),
                    self.hello(&self.network.server_password, false),
                    None,
                ));
                self.network.hosting = Some(hosting);
            }
            Err(error) => self.fail(online::failure("NOT STARTED", &error, Errand::Host)),
        }
    }

    fn fail(&mut self, card: CallCard) {
        (self.network.call, self.network.mishap) = (None, Some(card));
        self.show_call();
    }

    /// Opens the line of chat from play. Returns whether there is one to open.
    pub(super) fn start_chat(&mut self) -> bool {
        let can_chat = self.menu.is_none() && self.stage.visit().is_some();
        can_chat.then(|| self.start_typing(Field::Chat)).is_some()
    }

    #[warn(clippy::wildcard_enum_match_arm)]
    fn start_typing(&mut self, field: Field) {
        let (text, most) = match field {
            Field::Name => (self.settings.online.name.clone(), MOST_NAME_CHARS),
            Field::ServerName => (self.settings.online.server_name(), MOST_SERVER_NAME_CHARS),
            Field::ServerPassword => (self.network.server_password.clone(), MOST_TYPED_CHARS),
            Field::Address => (self.network.address.clone(), MOST_TYPED_CHARS),
            Field::Password => (String::new(), MOST_TYPED_CHARS),
            Field::Chat => (String::new(), MOST_CHAT_CHARS),
            _ => return,
        };
        self.editor = Some(Editor::new(field, &text, most, self.device));
        self.menu.iter_mut().for_each(Menu::release_all);
        self.stage.visit_mut().into_iter().for_each(|visit| visit.set_handling(&self.settings.handling));
    }

    #[warn(clippy::wildcard_enum_match_arm)]
    pub(super) fn finish_typing(&mut self, typed: Typed) {
        self.editor = None;
        let Typed::Done(field, text) = typed else { return };
        match field {
            Field::Name => self.settings.online.name = clean_text(&text, MOST_NAME_CHARS),
            Field::ServerName => self.settings.online.server = clean_text(&text, MOST_SERVER_NAME_CHARS),
            Field::ServerPassword => self.network.server_password = text,
            Field::Address | Field::Chat if text.trim().is_empty() => {}
            Field::Address => {
                match text.parse() {
                    Ok(address) => self.join(address, self.hello("", self.settings.online.spectate)),
                    Err(error) => self.fail(online::failure("NOT FOUND", &error, Errand::Type(field))),
                }
                self.network.address = text;
            }
            Field::Password => self.network.call.iter_mut().for_each(|call| {
                call.hello.password.clone_from(&text);
                call.retry(false);
            }),
            Field::Chat => {
                self.stage.visit_mut().into_iter().for_each(|visit| visit.client.say(&text));
                // Chat shows only in play.
                self.set_menu(self.menu.clone().filter(|menu| menu.page() != Page::Pause));
            }
            _ => {}
        }
        self.show_lobby();
    }

    /// Lets time pass for all that is on the network, and ends whatever the player has left behind.
    pub(super) fn tend_network(&mut self, elapsed: Duration) {
        let page = self.menu.as_ref().map(Menu::page);
        self.network.directory.take_if(|_| page != Some(Page::Online));
        if page == Some(Page::Online) && self.network.directory.is_none() {
            self.network.directory = Some(Directory::open(self.known_servers().as_ref(), !self.network.is_confined));
        }
        self.network.directory.iter_mut().for_each(Directory::refresh);
        if !matches!(page, Some(Page::Host | Page::Call)) {
            self.network.access = Access::default();
        }
        if let Some(lease) = self.network.stale_leases.as_ref().and_then(|outcomes| outcomes.try_recv().ok()) {
            self.banners.post(&format!("{lease}."));
        }

        if let Some(visit) = self.stage.visit() {
            if let Some(download) = visit.client.download() {
                self.banners.note(&online::download_message(download));
            }
            if let Some(ending) = visit.client.ending().cloned().filter(|_| self.next.is_none()) {
                self.network.call.iter_mut().for_each(|call| call.end(&ending));
                self.editor = None;
                self.start(|game| Some(game.exhibition()));
            }
        } else if page != Some(Page::Call) {
            self.network.call = None;
            if let Some(hosting) = self.network.hosting.take() {
                drop(hosting);
                // If the router did not close its port, this tries again and tells the player.
                self.close_stale_ports();
            }
        } else if let Some(client) = self.network.call.as_mut().and_then(|call| call.advance(elapsed)) {
            self.start(|_| Some(Show::Online(Visit::new(client))));
        }
        self.show_lobby();
    }

    /// A new show has the stage: says why the last ended, or where the new one can be joined.
    pub(super) fn mention_network(&mut self) {
        if self.network.call.as_ref().is_some_and(Call::has_failed) {
            self.show_call();
        } else if let Some(hosting) = self.network.hosting.as_ref().filter(|_| self.stage.visit().is_some()) {
            self.banners.tell(&format!("You are hosting: {}.", hosting.reach()));
        }
    }

    pub(super) fn show_lobby(&mut self) {
        let (Some(menu), network, visit) = (&mut self.menu, &self.network, self.stage.visit()) else { return };
        let directory = network.directory.as_ref();
        let mut lobby = Lobby::default();
        lobby.servers = directory.iter().flat_map(|it| &it.servers).map(|(_, listing)| listing.clone()).collect();
        lobby.search = directory.map(Directory::status).unwrap_or_default();
        lobby.call = network.call.as_ref().map(Call::card).or_else(|| network.mishap.clone()).unwrap_or_default();
        lobby.server_password = network.server_password.clone();
        lobby.access = network.access;
        lobby.is_watching = visit.map(|visit| visit.player().is_none());
        lobby.people = visit.map(Visit::people).unwrap_or_default();
        lobby.invitations = network.hosting.as_ref().map(online::invitations).unwrap_or_default();

        menu.set_lobby(lobby, &self.settings);
    }
}
