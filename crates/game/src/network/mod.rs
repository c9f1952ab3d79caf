//! What the online pages do: browse for servers, connect to one by address or by invite, and host a listen server.
//!
//! This outlives a screen. A connection starts under the main menu, is played on the online screen, and ends under the
//! main menu again, where it can be retried.

mod browser;
mod connect;
mod dialogs;
mod hellos;
mod hosting;
mod listen_server;
mod lobby;
mod public_list;
mod services;
mod share_addresses;
mod text_entry;

use std::sync::mpsc::Receiver;
use std::time::Duration;

use browser::ServerBrowser;
use connect::{ConnectAttempt, Route};
pub(crate) use dialogs::download_message;
use listen_server::{HostOptions, ListenServer};
pub(crate) use lobby::lobby_info;
use public_list::{ListOutcome, PublicList};
pub use services::player_services;
use systemflare_invite::JoinTarget;
use systemflare_net::{Disconnect, Hello};
use systemflare_transport::lan::StaleLease;
use systemflare_transport::{InstallationKey, KnownServers, NamedServices, Purpose, Services};
use systemflare_ui::{InviteStatus, ListFilter, LobbyInfo, OnlineAction, OnlineInfo, Page, StatusDialog, Toasts};

use crate::context::GameContext;
use crate::transition::{NextScreen, Transition};

/// Until an online page is opened, its only traffic closes UPnP ports that a crash left open.
pub(crate) struct Network {
    services: Services,
    /// `None` until the first connection, so that a player who stays offline gets no key file.
    key: Option<InstallationKey>,
    /// It runs only while its page is open.
    browser: Option<ServerBrowser>,
    list: PublicList,
    attempt: Option<ConnectAttempt>,
    /// Why the last attempt could not be started.
    start_error: Option<StatusDialog>,
    server: Option<ListenServer>,
    host_options: HostOptions,
    /// Of the player's own server, as of the last update.
    invite: InviteStatus,
    /// As of the last update. `None` unless the player is on a server.
    pub(crate) lobby: Option<LobbyInfo>,
    /// The results of closing ports that were left open in the router.
    stale_leases: Option<Receiver<StaleLease>>,
    /// As it was last typed or joined.
    last_address: String,
    /// As it was last entered, unless it let the player in: then the next one will be another.
    last_code: String,
}

impl Network {
    /// `named` are the services that the command line named.
    pub(crate) fn new(loopback_only: bool, named: NamedServices, context: &mut GameContext) -> Self {
        let services = services::allowed(named, &context.settings.online, loopback_only, &mut context.toasts);
        let mut network = Self {
            list: PublicList::new(services.clone()),
            services,
            key: None,
            browser: None,
            attempt: None,
            start_error: None,
            server: None,
            host_options: HostOptions { loopback_only, ..HostOptions::default() },
            invite: InviteStatus::Off,
            lobby: None,
            stale_leases: None,
            last_address: String::new(),
            last_code: String::new(),
        };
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
        self.update_hosting(page, &mut context.toasts);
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
        let Some(attempt) = &mut self.attempt else { return Transition::Stay };
        if let Some(clients) = attempt.update(elapsed) {
            self.last_code.clear();
            Transition::Switch(NextScreen::Online(clients))
        } else if attempt.has_failed()
            && let Some(against_bots) = self.list.handle_join_failure(context)
        {
            self.attempt = None;
            against_bots
        } else {
            Transition::Stay
        }
    }

    pub(crate) fn handle_action(&mut self, action: OnlineAction, context: &mut GameContext) -> Transition {
        match action {
            OnlineAction::Edit(field) => return Transition::EditText(field),
            OnlineAction::Host | OnlineAction::HostWithInvite => return self.host(action, context),
            OnlineAction::Join(index) => {
                if let Some(address) = self.browser.as_ref().and_then(|browser| browser.address(index)) {
                    return self.join(address.clone().into(), hellos::first(context), context);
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
                    attempt.retry(|first| hellos::with_others(first, context));
                }
            }
            // The online screen handles these.
            OnlineAction::ToggleSpectate | OnlineAction::ToggleMute(_) => {}
        }
        Transition::Stay
    }

    /// `hello` is the first local player's.
    pub(crate) fn join(&mut self, target: JoinTarget, hello: Hello, context: &GameContext) -> Transition {
        match &target {
            JoinTarget::Address(address) => self.last_address = address.to_string(),
            JoinTarget::Code(code) => self.last_code = code.to_string(),
        }
        let route = Route { known_servers: known_servers(context), ..self.route_to(target, context) };
        self.begin(ConnectAttempt::start(route, hellos::with_others(hello, context)))
    }

    pub(crate) fn cycle_filter(&mut self, filter: ListFilter, forward: bool) {
        self.list.cycle_filter(filter, forward);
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
        self.server.as_ref().filter(|_| is_online).map_or(Transition::Stay, |server| server.greet_host(toasts))
    }

    /// Adds the network's part to `from_screen`, for the online pages.
    pub(crate) fn online_info(&self, from_screen: OnlineInfo) -> OnlineInfo {
        let dialog = self.attempt.as_ref().map(ConnectAttempt::dialog).or_else(|| self.start_error.clone());
        let info = OnlineInfo {
            servers: self.browser.as_ref().map(ServerBrowser::entries).unwrap_or_default(),
            search_status: self.browser.as_ref().map(ServerBrowser::status).unwrap_or_default(),
            list: self.list.info(),
            dialog: dialog.unwrap_or_default(),
            server_password: self.host_options.password.clone(),
            access: self.host_options.access,
            is_public: self.host_options.is_public,
            listing_notice: services::notice(&self.services, Purpose::ServerList),
            invite_notice: services::notice(&self.services, Purpose::Invite),
            lobby: self.lobby.clone(),
            ..from_screen
        };
        match &self.server {
            Some(server) => server.online_info(info),
            None => info,
        }
    }

    fn follow_list(&mut self, outcome: ListOutcome, context: &GameContext) -> Transition {
        match outcome {
            ListOutcome::Join(address) => self.join(address.into(), hellos::first(context), context),
            ListOutcome::Apply(transition) => transition,
        }
    }

    fn key(&mut self, context: &GameContext) -> &InstallationKey {
        self.key.get_or_insert_with(|| InstallationKey::of(context.user_dir.as_ref()))
    }

    fn route_to(&mut self, target: JoinTarget, context: &GameContext) -> Route {
        let key = self.key(context).clone();
        Route { target, key, services: self.services.clone(), known_servers: None, is_own_server: false }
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
