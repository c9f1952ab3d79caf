//! A listen server: the dedicated server's code on threads of the game, set up from the menu.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use systemflare_net::ClientId;
use systemflare_server::{HostConfig, HostError, Reachability, ServerHandle, ServerRules};
use systemflare_sim::Level;
use systemflare_transport::Admission;
use systemflare_transport::lan::ForwardingState;
use systemflare_ui::{ServerAccess, ShareAddress, Toasts};

use crate::context::GameContext;
use crate::match_config::MatchConfig;

/// The options that are never saved. The rest are in the settings.
#[derive(Default)]
pub(super) struct HostOptions {
    /// Empty for none.
    pub(super) password: String,
    pub(super) access: ServerAccess,
    pub(super) loopback_only: bool,
}

/// It stops when dropped.
pub(super) struct ListenServer(ServerHandle);

impl ListenServer {
    /// Starts on the default port, or on any free one if that is taken.
    pub(super) fn start(options: &HostOptions, context: &GameContext) -> Result<Self, HostError> {
        let mut config = host_config(options, context);
        let mut result = ServerHandle::start(config.clone(), context.user_dir.as_ref());
        if let Err(HostError::PortInUse(_)) = result {
            config.bind.set_port(0);
            result = ServerHandle::start(config, context.user_dir.as_ref());
        }
        result.map(Self)
    }

    /// Where this machine can connect to it.
    pub(super) fn address(&self) -> SocketAddr {
        self.0.address()
    }

    pub(super) fn reachability(&self) -> Reachability {
        self.0.reachability()
    }

    /// Ends the match, and starts one in the arena that is now selected.
    pub(super) fn change_level(&self, context: &GameContext) {
        self.0.change_level(Arc::new(selected_level(context)));
    }

    pub(super) fn kick(&mut self, id: ClientId) {
        self.0.kick(id);
    }

    pub(super) fn ban(&mut self, id: ClientId, toasts: &mut Toasts) {
        let Some(client) = self.0.clients().into_iter().find(|client| client.id == id) else { return };
        if client.peer.ip().is_some_and(|ip| ip.is_loopback()) {
            toasts.warn("A ban on this machine would shut you out too.");
        } else if let Err(error) = self.0.ban(client.peer) {
            toasts.warn(&format!("The ban lasts only until you close the server.\n{error}"));
        }
    }

    /// What the host can pass on: the server's addresses, nearest first, and then its fingerprint.
    pub(super) fn share_addresses(&self) -> Vec<ShareAddress> {
        let reachability = self.reachability();
        let mut addresses = match reachability.lan {
            None => {
                vec![share("On this machine", Ok(reachability.share_address().to_string()), "It is on no network.")]
            }
            Some(lan) => vec![
                share("On your network", Ok(lan.to_string()), "It is in their list of servers too."),
                internet_address(&reachability, lan),
            ],
        };
        let help = "A guest who is warned that the certificate has changed can compare it with this.";
        addresses.push(share("Fingerprint", Ok(self.0.fingerprint().to_string()), help));
        addresses
    }
}

fn selected_level(context: &GameContext) -> Level {
    context.content.level_with_limits(context.settings.setup.into())
}

fn host_config(options: &HostOptions, context: &GameContext) -> HostConfig {
    let (online, setup) = (&context.settings.online, context.settings.setup);
    let MatchConfig { bots, skills, .. } = setup.into();
    let rules = ServerRules {
        name: online.server_name(),
        mode: setup.mode,
        max_players: online.max_players as usize,
        // Each person takes a bot's place, and the host is one of them.
        bots: bots + 1,
        skills,
        seed: context.seed,
        password: Some(options.password.clone()).filter(|password| !password.is_empty()),
        ..ServerRules::new(selected_level(context))
    };
    let (admission, upnp) = match options.access {
        ServerAccess::Lan => (Admission::LocalNetwork, false),
        ServerAccess::ForwardedPort => (Admission::Anybody, false),
        ServerAccess::Upnp => (Admission::Anybody, true),
    };
    let defaults = HostConfig::new(rules);
    let bind = if options.loopback_only { (Ipv4Addr::LOCALHOST, 0).into() } else { defaults.bind };
    HostConfig { bind, admission, upnp, ..defaults }
}

fn internet_address(reachability: &Reachability, lan: SocketAddr) -> ShareAddress {
    let by_hand = format!(
        "In your router, forward UDP port {} to {}, and give friends its public address.",
        lan.port(),
        lan.ip()
    );
    let (text, help) = match (&reachability.forwarding, reachability.admission) {
        (Some(ForwardingState::Open(public)), _) => (Ok(public.to_string()), "Your router has opened the port."),
        (Some(ForwardingState::Pending), _) => (Err("Not yet"), "Asking your router…"),
        (Some(ForwardingState::Failed(cause)), _) => (Err("Not yet"), &*format!("{by_hand} UPnP failed: {cause}.")),
        (None, Admission::Anybody) => (Err("Open to anybody who can reach the port"), &*by_hand),
        (None, Admission::LocalNetwork) => {
            (Err("Closed"), "To let others in, close the server, and open it to the internet when you host again.")
        }
    };
    share("On the internet", text, help)
}

/// An `Err` in `text` is a placeholder, which cannot be copied.
fn share(label: &'static str, text: Result<String, &'static str>, help: &str) -> ShareAddress {
    ShareAddress { label, text, help: help.to_owned() }
}
