//! Starting and stopping the player's own server, and the choices that come before it.

use systemflare_net::Hello;
use systemflare_transport::Purpose;
use systemflare_transport::lan::LeaseDir;
use systemflare_ui::{HostAction, OnlineAction, Page, ServerAccess, Toasts, UiFeedback};

use super::connect::{ConnectAttempt, Route};
use super::dialogs::error_dialog;
use super::listen_server::{HostOptions, ListenServer};
use super::{Network, hellos};
use crate::context::GameContext;
use crate::transition::Transition;

impl Network {
    pub(crate) fn handle_host_action(&mut self, action: HostAction, context: &mut GameContext) -> Transition {
        self.server.as_mut().map_or(Transition::Stay, |server| server.handle_action(action, context))
    }

    pub(crate) fn cycle_access(&mut self, forward: bool) {
        let options = &mut self.host_options;
        options.access = options.access.cycle(forward);
        options.is_public &= options.access != ServerAccess::Lan;
    }

    /// For the running server, or else the next one. The row's help says why it may be refused.
    pub(crate) fn toggle_listing(&mut self, context: &mut GameContext) {
        let access = self.server.as_ref().map_or(self.host_options.access, ListenServer::access);
        if access == ServerAccess::Lan || self.services.contacts(Purpose::ServerList).is_err() {
            context.feedback.push(UiFeedback::Refused);
        } else if let Some(server) = &mut self.server {
            server.toggle_public(&mut context.toasts);
        } else {
            self.host_options.is_public ^= true;
        }
    }

    /// For the window to put on the clipboard.
    pub(crate) fn take_copied_text(&mut self) -> Option<String> {
        self.server.as_mut()?.take_copied_text()
    }

    pub(super) fn update_hosting(&mut self, page: Option<Page>, toasts: &mut Toasts) {
        // Opening a server to the internet must be a fresh choice each time.
        if !matches!(page, Some(Page::Host | Page::Connection)) {
            self.host_options.access = ServerAccess::default();
            self.host_options.is_public = false;
        }
        if let Some(lease) = self.stale_leases.as_ref().and_then(|results| results.try_recv().ok()) {
            toasts.warn(&format!("{lease}."));
        }
        self.invite = self.server.as_ref().map(ListenServer::invite_status).unwrap_or_default();
    }

    /// Starts a server as `action` asks, and connects to it like any other client.
    pub(super) fn host(&mut self, action: OnlineAction, context: &GameContext) -> Transition {
        // The last server must give up its port first.
        self.server = None;
        let options = HostOptions { has_invite: action == OnlineAction::HostWithInvite, ..self.host_options.clone() };
        let key = self.key(context).public();
        match ListenServer::start(&options, key, &self.services, context) {
            Ok(server) => {
                let address = self.server.insert(server).address();
                let route = Route { is_own_server: true, ..self.route_to(address.into(), context) };
                let hello = Hello { password: options.password, spectate: false, ..hellos::first(context) };
                self.begin(ConnectAttempt::start(route, hellos::with_others(hello, context)))
            }
            Err(error) => self.fail_to_start(error_dialog("NOT STARTED", &error, action)),
        }
    }

    pub(super) fn stop_server(&mut self, context: &GameContext) {
        if let Some(server) = self.server.take() {
            drop(server);
            // If the router did not close its port, this tries again and tells the player.
            self.close_stale_ports(context);
        }
    }

    pub(super) fn close_stale_ports(&mut self, context: &GameContext) {
        let user_dir = context.user_dir.as_ref().filter(|_| !self.host_options.loopback_only);
        self.stale_leases = user_dir.map(|dir| LeaseDir::of(dir).start_cleanup());
    }
}
