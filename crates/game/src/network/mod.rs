//! What the online pages do: browse for servers, connect to one, and host a listen server.
//!
//! This outlives a screen. A connection starts under the main menu, is played on the online screen, and ends under the
//! main menu again, where it can be retried.

mod browser;
mod connect;
mod listen_server;
mod public_list;

use std::sync::mpsc::Receiver;
use std::time::Duration;

use browser::ServerBrowser;
pub(crate) use connect::download_message;
use connect::{ConnectAttempt, error_dialog};
use listen_server::{HostOptions, ListenServer};
use public_list::{ListOutcome, PublicList};
use systemflare_net::{
    ClientId, Disconnect, Hello, MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_SERVER_NAME_CHARS, sanitize_text,
};
use systemflare_settings::Settings;
use systemflare_transport::lan::{LeaseDir, StaleLease};
use systemflare_transport::{KnownServers, ServerAddress};
use systemflare_ui::{ListFilter, OnlineAction, OnlineInfo, Page, ServerAccess, StatusDialog, TextField, Toasts};

use crate::context::GameContext;
use crate::transition::{NextScreen, Transition};

/// The limit of a typed address or password.
const MAX_TYPED_CHARS: usize = 255;

/// Until an online page is opened, its only traffic closes UPnP ports that a crash left open.
#[derive(Default)]
pub(crate) struct Network {
    /// It runs only while its page is open.
    browser: Option<ServerBrowser>,
    list: PublicList,
    attempt: Option<ConnectAttempt>,
    /// Why the last attempt could not be started.
    start_error: Option<StatusDialog>,
    server: Option<ListenServer>,
    host_options: HostOptions,
    /// The results of closing ports that were left open in the router.
    stale_leases: Option<Receiver<StaleLease>>,
    /// As it was last typed or joined.
    last_address: String,
    /// For the window to put on the clipboard.
    copied_text: Option<String>,
}

impl Network {
    pub(crate) fn new(loopback_only: bool, context: &GameContext) -> Self {
        let host_options = HostOptions { loopback_only, ..HostOptions::default() };
        let mut network = Self { host_options, ..Self::default() };
        network.close_stale_ports(context);
        network
    }

    /// Polls whatever runs in the background, and stops whatever the player has left behind. `page` is the open menu
    /// page, and `is_online` says whether the online screen has the connection.
    pub(crate) fn update(
        &mut self,
        elapsed: Duration,
        page: Option<Page>,
        is_online: bool,
        context: &mut GameContext,
    ) -> Transition {
        if page == Some(Page::ServerBrowser) {
            let search_lan = !self.host_options.loopback_only;
            self.browser.get_or_insert_with(|| ServerBrowser::open(known_servers(context), search_lan)).refresh();
        } else {
            self.browser = None;
        }
        // Opening a server to the internet must be a fresh choice each time.
        if !matches!(page, Some(Page::Host | Page::Connection)) {
            self.host_options.access = ServerAccess::default();
        }
        if let Some(lease) = self.stale_leases.as_ref().and_then(|results| results.try_recv().ok()) {
            context.toasts.warn(&format!("{lease}."));
        }

        if let Some(outcome) = self.list.update(elapsed, page, context) {
            return self.follow_list(outcome, context);
        }
        if is_online {
            return Transition::Stay;
        }
        if page != Some(Page::Connection) {
            self.attempt = None;
            self.stop_server(context);
        }
        match self.attempt.as_mut().and_then(|attempt| attempt.update(elapsed)) {
            Some(client) => Transition::Switch(NextScreen::Online(Box::new(client))),
            None => Transition::Stay,
        }
    }

    pub(crate) fn handle_action(&mut self, action: OnlineAction, context: &mut GameContext) -> Transition {
        match action {
            OnlineAction::Edit(field) => return Transition::EditText(field),
            OnlineAction::Host => return self.host(context),
            OnlineAction::Join(index) => {
                if let Some(address) = self.browser.as_ref().and_then(|browser| browser.address(index)) {
                    return self.join(address.clone(), join_hello(&context.settings), context);
                }
            }
            OnlineAction::List(action) => {
                if let Some(outcome) = self.list.handle_action(action, context) {
                    return self.follow_list(outcome, context);
                }
            }
            OnlineAction::Retry | OnlineAction::Trust => {
                if let Some(attempt) = &mut self.attempt {
                    if action == OnlineAction::Trust {
                        attempt.trust_new_certificate();
                    }
                    attempt.retry();
                }
            }
            OnlineAction::Kick(id) => {
                if let Some(server) = &mut self.server {
                    server.kick(ClientId(id));
                }
            }
            OnlineAction::Ban(id) => {
                if let Some(server) = &mut self.server {
                    server.ban(ClientId(id), &mut context.toasts);
                }
            }
            OnlineAction::CopyAddress(index) => {
                if let Some(server) = &self.server {
                    self.copied_text = server.share_addresses().into_iter().nth(index).and_then(|it| it.text.ok());
                }
            }
            OnlineAction::ChangeArena => {
                if let Some(server) = &self.server {
                    server.change_level(context);
                }
            }
            // The online screen handles these.
            OnlineAction::ToggleSpectate | OnlineAction::ToggleMute(_) => {}
        }
        Transition::Stay
    }

    /// The text that editing `field` starts from, and its limit in characters.
    pub(crate) fn initial_text(&self, field: TextField, settings: &Settings) -> (String, usize) {
        match field {
            TextField::Name => (settings.online.name.clone(), MAX_NAME_CHARS),
            TextField::ServerName => (settings.online.server_name(), MAX_SERVER_NAME_CHARS),
            TextField::ServerPassword => (self.host_options.password.clone(), MAX_TYPED_CHARS),
            TextField::Address => (self.last_address.clone(), MAX_TYPED_CHARS),
            TextField::Password => (String::new(), MAX_TYPED_CHARS),
            TextField::Chat => (String::new(), MAX_CHAT_CHARS),
        }
    }

    pub(crate) fn submit_text(&mut self, field: TextField, text: String, context: &mut GameContext) -> Transition {
        match field {
            TextField::Name => context.settings.online.name = sanitize_text(&text, MAX_NAME_CHARS),
            TextField::ServerName => context.settings.online.server = sanitize_text(&text, MAX_SERVER_NAME_CHARS),
            TextField::ServerPassword => self.host_options.password = text,
            TextField::Address if text.trim().is_empty() => {}
            TextField::Address => {
                let transition = match text.parse() {
                    Ok(address) => self.join(address, join_hello(&context.settings), context),
                    Err(error) => self.fail_to_start(error_dialog("NOT FOUND", &error, OnlineAction::Edit(field))),
                };
                self.last_address = text;
                return transition;
            }
            TextField::Password => {
                if let Some(attempt) = &mut self.attempt {
                    attempt.set_password(text);
                    attempt.retry();
                }
            }
            // The online screen sends it.
            TextField::Chat => {}
        }
        Transition::Stay
    }

    pub(crate) fn join(&mut self, address: ServerAddress, hello: Hello, context: &GameContext) -> Transition {
        self.last_address = address.to_string();
        self.begin(ConnectAttempt::start(address, hello, known_servers(context)))
    }

    fn follow_list(&mut self, outcome: ListOutcome, context: &GameContext) -> Transition {
        match outcome {
            ListOutcome::Join(address) => self.join(address, join_hello(&context.settings), context),
            ListOutcome::Apply(transition) => transition,
        }
    }

    pub(crate) fn cycle_filter(&mut self, filter: ListFilter, forward: bool) {
        self.list.cycle_filter(filter, forward);
    }

    pub(crate) fn cycle_access(&mut self, forward: bool) {
        self.host_options.access = self.host_options.access.cycle(forward);
    }

    /// Keeps the reason, for the connection page to show.
    pub(crate) fn handle_disconnect(&mut self, reason: &Disconnect) {
        if let Some(attempt) = &mut self.attempt {
            attempt.handle_disconnect(reason);
        }
    }

    /// Shows why the last connection ended, or tells a host who has just entered their match who can join it.
    pub(crate) fn handle_screen_change(&self, is_online: bool, toasts: &mut Toasts) -> Transition {
        if self.attempt.as_ref().is_some_and(ConnectAttempt::has_failed) {
            return Transition::PushPage(Page::Connection);
        }
        if is_online && let Some(server) = &self.server {
            toasts.notify_long(&format!("You are hosting: {}.", server.reachability()));
        }
        Transition::Stay
    }

    /// Adds the network's part to `from_screen`, for the online pages.
    pub(crate) fn online_info(&self, from_screen: OnlineInfo) -> OnlineInfo {
        let dialog = self.attempt.as_ref().map(ConnectAttempt::dialog).or_else(|| self.start_error.clone());
        OnlineInfo {
            servers: self.browser.as_ref().map(ServerBrowser::entries).unwrap_or_default(),
            search_status: self.browser.as_ref().map(ServerBrowser::status).unwrap_or_default(),
            list: self.list.info(),
            dialog: dialog.unwrap_or_default(),
            server_password: self.host_options.password.clone(),
            access: self.host_options.access,
            share_addresses: self.server.as_ref().map(ListenServer::share_addresses).unwrap_or_default(),
            ..from_screen
        }
    }

    pub(crate) fn take_copied_text(&mut self) -> Option<String> {
        self.copied_text.take()
    }

    /// Starts a server, and connects to it like any other client.
    fn host(&mut self, context: &GameContext) -> Transition {
        // The last server must give up its port first.
        self.server = None;
        match ListenServer::start(&self.host_options, context) {
            Ok(server) => {
                let address = self.server.insert(server).address();
                let password = self.host_options.password.clone();
                let hello = Hello { password, spectate: false, ..join_hello(&context.settings) };
                self.begin(ConnectAttempt::start(address.into(), hello, None))
            }
            Err(error) => self.fail_to_start(error_dialog("NOT STARTED", &error, OnlineAction::Host)),
        }
    }

    fn stop_server(&mut self, context: &GameContext) {
        if let Some(server) = self.server.take() {
            drop(server);
            // If the router did not close its port, this tries again and tells the player.
            self.close_stale_ports(context);
        }
    }

    fn close_stale_ports(&mut self, context: &GameContext) {
        let user_dir = context.user_dir.as_ref().filter(|_| !self.host_options.loopback_only);
        self.stale_leases = user_dir.map(|dir| LeaseDir::of(dir).start_cleanup());
    }

    fn begin(&mut self, attempt: ConnectAttempt) -> Transition {
        self.attempt = Some(attempt);
        self.start_error = None;
        Transition::PushPage(Page::Connection)
    }

    fn fail_to_start(&mut self, dialog: StatusDialog) -> Transition {
        self.attempt = None;
        self.start_error = Some(dialog);
        Transition::PushPage(Page::Connection)
    }
}

fn known_servers(context: &GameContext) -> Option<KnownServers> {
    context.user_dir.as_ref().map(KnownServers::of)
}

/// The handshake for joining from the menu. It has no password until the server asks for one.
fn join_hello(settings: &Settings) -> Hello {
    Hello {
        body_class: settings.setup.body_class,
        spectate: settings.online.spectate,
        ..Hello::new(&settings.online.name)
    }
}
