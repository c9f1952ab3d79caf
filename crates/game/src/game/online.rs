//! Doing what the online pages ask, and following a call from the menu into a match and back.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use systemflare_net::{ClientId, Hello, MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_SERVER_NAME_CHARS, sanitize_text};
use systemflare_server::{HostConfig, ServerHandle, ServerRules};
use systemflare_transport::lan::{LeaseDir, StaleLease};
use systemflare_transport::{Admission, KnownServers, ServerAddress};
use systemflare_ui::{
    Menu, OnlineAction, OnlineInfo, Page, ServerAccess, StatusDialog, TextField, TextInput, TextInputResult,
};

use super::Game;
use crate::MatchConfig;
use crate::online::{self, ConnectAttempt, OnlineSession, ServerBrowser};
use crate::stage::Show;

const MOST_TYPED_CHARS: usize = 255;

/// What the game has on the network. Until an online page is opened, it only closes ports that a crash left open.
#[derive(Default)]
pub(super) struct Network {
    /// Whether it keeps to this machine.
    pub(super) is_confined: bool,
    /// While the list of servers is on the screen.
    directory: Option<ServerBrowser>,
    call: Option<ConnectAttempt>,
    /// Why there is no call, if one was asked for.
    mishap: Option<StatusDialog>,
    hosting: Option<ServerHandle>,
    server_password: String,
    access: ServerAccess,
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
        self.network.stale_leases = home.map(|home| LeaseDir::of(home).start_cleanup());
    }

    pub(super) fn pick_access(&mut self, forward: bool) {
        self.network.access = self.network.access.cycle(forward);
        self.show_lobby();
    }

    /// Calls a server, as choosing it from the menu does.
    pub(super) fn join(&mut self, address: ServerAddress, hello: Hello) {
        self.network.address = address.to_string();
        self.place(ConnectAttempt::start(address, hello, self.known_servers()));
    }

    fn place(&mut self, call: ConnectAttempt) {
        (self.network.call, self.network.mishap) = (Some(call), None);
        self.show_call();
    }

    fn show_call(&mut self) {
        self.menu.iter_mut().for_each(|menu| menu.push_page(Page::Connection));
        self.show_lobby();
    }

    fn known_servers(&self) -> Option<KnownServers> {
        self.home.as_ref().map(KnownServers::of)
    }

    fn hello(&self, password: &str, spectate: bool) -> Hello {
        let mut hello = Hello::new(&self.settings.online.name);
        (hello.password, hello.body_class, hello.spectate) =
            (password.to_owned(), self.settings.setup.body_class, spectate);
        hello
    }

    pub(super) fn run_errand(&mut self, errand: OnlineAction) {
        let network = &mut self.network;
        match (errand, self.stage.visit_mut(), &mut network.hosting) {
            (OnlineAction::Edit(field), ..) => self.start_typing(field),
            (OnlineAction::Join(index), ..) => {
                let chosen = network.directory.as_ref().and_then(|it| it.servers.get(index)).map(|it| it.0.clone());
                chosen
                    .into_iter()
                    .for_each(|address| self.join(address, self.hello("", self.settings.online.spectate)));
            }
            (OnlineAction::Retry | OnlineAction::Trust, ..) => {
                network.call.iter_mut().for_each(|call| call.retry(errand == OnlineAction::Trust));
            }
            (OnlineAction::Host, ..) => self.host(),
            (OnlineAction::ToggleSpectate, Some(visit), _) => {
                visit.client.spectate(visit.player().is_some());
                self.set_menu(None);
            }
            (OnlineAction::ToggleMute(id), Some(visit), _) => visit.toggle_mute(id),
            (OnlineAction::Kick(id), _, Some(hosting)) => _ = hosting.kick(ClientId(id)),
            (OnlineAction::Ban(id), ..) => self.ban(ClientId(id)),
            (OnlineAction::CopyAddress(index), _, Some(hosting)) => {
                network.copied = online::invitations(hosting).into_iter().nth(index).and_then(|it| it.text.ok());
            }
            (OnlineAction::ChangeArena, ..) => {
                let level = Arc::new(self.level_as_set_up());
                self.network.hosting.iter().for_each(|hosting| hosting.change_level(level.clone()));
            }
            _ => {}
        }
        self.show_lobby();
    }

    fn ban(&mut self, id: ClientId) {
        let Some(hosting) = &mut self.network.hosting else { return };
        match hosting.clients().into_iter().find(|guest| guest.id == id).map(|guest| guest.address.ip()) {
            Some(address) if address.is_loopback() => {
                self.banners.warn("A ban on this machine would shut you out too.")
            }
            Some(address) if let Err(error) = hosting.ban(address) => {
                self.banners.warn(&format!("The ban lasts only until you close the server.\n{error}"));
            }
            _ => {}
        }
    }

    fn host(&mut self) {
        let (online, lineup) = (&self.settings.online, MatchConfig::from(self.settings.setup));
        let mut rules = ServerRules::new(self.level_as_set_up());
        (rules.name, rules.mode, rules.max_players) =
            (online.server_name(), self.settings.setup.mode, online.max_players as usize);
        (rules.bots, rules.skills, rules.seed) = (lineup.bots + 1, lineup.skills, self.seed);
        rules.password = Some(self.network.server_password.clone()).filter(|password| !password.is_empty());
        let mut config = HostConfig::new(rules);
        (config.admission, config.upnp) = match self.network.access {
            ServerAccess::Lan => (Admission::LocalNetwork, false),
            ServerAccess::ForwardedPort => (Admission::Anybody, false),
            ServerAccess::Upnp => (Admission::Anybody, true),
        };

        self.network.hosting = None;
        match online::host(config, self.network.is_confined, self.home.as_ref()) {
            Ok(hosting) => {
                self.place(ConnectAttempt::start(
                    hosting.address().into(),
                    self.hello(&self.network.server_password, false),
                    None,
                ));
                self.network.hosting = Some(hosting);
            }
            Err(error) => self.fail(online::failure("NOT STARTED", &error, OnlineAction::Host)),
        }
    }

    fn fail(&mut self, card: StatusDialog) {
        (self.network.call, self.network.mishap) = (None, Some(card));
        self.show_call();
    }

    /// Opens the line of chat from play. Returns whether there is one to open.
    pub(super) fn start_chat(&mut self) -> bool {
        let can_chat = self.menu.is_none() && self.stage.visit().is_some();
        can_chat.then(|| self.start_typing(TextField::Chat)).is_some()
    }

    #[warn(clippy::wildcard_enum_match_arm)]
    fn start_typing(&mut self, field: TextField) {
        let (text, most) = match field {
            TextField::Name => (self.settings.online.name.clone(), MAX_NAME_CHARS),
            TextField::ServerName => (self.settings.online.server_name(), MAX_SERVER_NAME_CHARS),
            TextField::ServerPassword => (self.network.server_password.clone(), MOST_TYPED_CHARS),
            TextField::Address => (self.network.address.clone(), MOST_TYPED_CHARS),
            TextField::Password => (String::new(), MOST_TYPED_CHARS),
            TextField::Chat => (String::new(), MAX_CHAT_CHARS),
            _ => return,
        };
        self.editor = Some(TextInput::new(field, &text, most, self.device));
        self.menu.iter_mut().for_each(Menu::release_all);
        self.stage.visit_mut().into_iter().for_each(|visit| visit.set_handling(&self.settings.input));
    }

    #[warn(clippy::wildcard_enum_match_arm)]
    pub(super) fn finish_typing(&mut self, typed: TextInputResult) {
        self.editor = None;
        let TextInputResult::Submitted(field, text) = typed else { return };
        match field {
            TextField::Name => self.settings.online.name = sanitize_text(&text, MAX_NAME_CHARS),
            TextField::ServerName => self.settings.online.server = sanitize_text(&text, MAX_SERVER_NAME_CHARS),
            TextField::ServerPassword => self.network.server_password = text,
            TextField::Address | TextField::Chat if text.trim().is_empty() => {}
            TextField::Address => {
                match text.parse() {
                    Ok(address) => self.join(address, self.hello("", self.settings.online.spectate)),
                    Err(error) => self.fail(online::failure("NOT FOUND", &error, OnlineAction::Edit(field))),
                }
                self.network.address = text;
            }
            TextField::Password => self.network.call.iter_mut().for_each(|call| {
                call.hello.password.clone_from(&text);
                call.retry(false);
            }),
            TextField::Chat => {
                self.stage.visit_mut().into_iter().for_each(|visit| visit.client.send_chat(&text));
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
        self.network.directory.take_if(|_| page != Some(Page::ServerBrowser));
        if page == Some(Page::ServerBrowser) && self.network.directory.is_none() {
            self.network.directory =
                Some(ServerBrowser::open(self.known_servers().as_ref(), !self.network.is_confined));
        }
        self.network.directory.iter_mut().for_each(ServerBrowser::refresh);
        if !matches!(page, Some(Page::Host | Page::Connection)) {
            self.network.access = ServerAccess::default();
        }
        if let Some(lease) = self.network.stale_leases.as_ref().and_then(|outcomes| outcomes.try_recv().ok()) {
            self.banners.warn(&format!("{lease}."));
        }

        if let Some(visit) = self.stage.visit() {
            if let Some(download) = visit.client.download() {
                self.banners.notify(&online::download_message(download));
            }
            if let Some(ending) = visit.client.disconnected().cloned().filter(|_| self.next.is_none()) {
                self.network.call.iter_mut().for_each(|call| call.end(&ending));
                self.editor = None;
                self.start(|game| Some(game.exhibition()));
            }
        } else if page != Some(Page::Connection) {
            self.network.call = None;
            if let Some(hosting) = self.network.hosting.take() {
                drop(hosting);
                // If the router did not close its port, this tries again and tells the player.
                self.close_stale_ports();
            }
        } else if let Some(client) = self.network.call.as_mut().and_then(|call| call.update(elapsed)) {
            self.start(|_| Some(Show::Online(OnlineSession::new(client))));
        }
        self.show_lobby();
    }

    /// A new show has the stage: says why the last ended, or where the new one can be joined.
    pub(super) fn mention_network(&mut self) {
        if self.network.call.as_ref().is_some_and(ConnectAttempt::has_failed) {
            self.show_call();
        } else if let Some(hosting) = self.network.hosting.as_ref().filter(|_| self.stage.visit().is_some()) {
            self.banners.notify_long(&format!("You are hosting: {}.", hosting.reachability()));
        }
    }

    pub(super) fn show_lobby(&mut self) {
        let (Some(menu), network, visit) = (&mut self.menu, &self.network, self.stage.visit()) else { return };
        let directory = network.directory.as_ref();
        let mut lobby = OnlineInfo::default();
        lobby.servers = directory.iter().flat_map(|it| &it.servers).map(|(_, listing)| listing.clone()).collect();
        lobby.search_status = directory.map(ServerBrowser::status).unwrap_or_default();
        lobby.dialog =
            network.call.as_ref().map(ConnectAttempt::card).or_else(|| network.mishap.clone()).unwrap_or_default();
        lobby.server_password = network.server_password.clone();
        lobby.access = network.access;
        lobby.is_spectating = visit.map(|visit| visit.player().is_none());
        lobby.players = visit.map(OnlineSession::people).unwrap_or_default();
        lobby.share_addresses = network.hosting.as_ref().map(online::invitations).unwrap_or_default();

        menu.set_lobby(lobby, &self.settings);
    }
}
