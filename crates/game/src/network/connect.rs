//! The state machine of joining a server, with a connection for each local player: the link, by address or by invite,
//! then the game's handshake and the level download.

use std::time::Duration;

use systemflare_invite::{JoinStep, JoinTarget, Joining};
use systemflare_net::{Client, Disconnect, DisconnectReason, Hello};
use systemflare_transport::{ConnectError, Connecting, Fingerprint, InstallationKey, KnownServers, Services};
use systemflare_ui::{OnlineAction, StatusDialog, TextField};

use super::dialogs::{connect_dialog, download_message, error_dialog, invite_dialog};

/// How to reach a server.
pub(super) struct Route {
    pub(super) target: JoinTarget,
    pub(super) key: InstallationKey,
    pub(super) services: Services,
    /// `None` for the player's own server, which is neither pinned nor listed.
    pub(super) known_servers: Option<KnownServers>,
    pub(super) is_own_server: bool,
}

/// One local player's connection.
#[expect(clippy::large_enum_variant, reason = "there are at most four")]
enum Connection {
    ByAddress(Connecting),
    ByInvite(Joining),
    Handshaking(Client),
}

struct Failure {
    dialog: StatusDialog,
    /// The server's certificate, if it is not the pinned one.
    new_certificate: Option<Fingerprint>,
}

enum ConnectState {
    /// In seat order. The others start once the first is in, so that a wrong password or code is tried only once.
    Connecting(Vec<Connection>),
    /// The clients have been handed to the online screen.
    Connected,
    Failed(Failure),
}

pub(super) struct ConnectAttempt {
    route: Route,
    /// In seat order, and never empty.
    hellos: Vec<Hello>,
    state: ConnectState,
}

impl ConnectAttempt {
    pub(super) fn start(route: Route, hellos: Vec<Hello>) -> Self {
        Self { state: ConnectState::Connecting(vec![Connection::start(&route)]), route, hellos }
    }

    /// Starts again, for whoever is at the machine now. The password stays.
    pub(super) fn retry(&mut self, hellos: impl FnOnce(Hello) -> Vec<Hello>) {
        self.hellos = hellos(self.hellos[0].clone());
        self.state = ConnectState::Connecting(vec![Connection::start(&self.route)]);
    }

    pub(super) fn set_password(&mut self, password: String) {
        self.hellos[0].password = password;
    }

    /// Pins the certificate that the last try was refused for.
    pub(super) fn trust_new_certificate(&self) {
        if let ConnectState::Failed(Failure { new_certificate: Some(fingerprint), .. }) = &self.state
            && let (JoinTarget::Address(address), Some(known_servers)) = (&self.route.target, &self.route.known_servers)
        {
            known_servers.trust(address, *fingerprint);
        }
    }

    /// Returns the clients, once, when each has a match to show.
    pub(super) fn update(&mut self, elapsed: Duration) -> Option<Vec<Client>> {
        let ConnectState::Connecting(connections) = &mut self.state else { return None };
        let mut seats = connections.iter_mut().zip(&self.hellos);
        if let Err(failure) = seats.try_for_each(|(connection, hello)| connection.update(elapsed, hello)) {
            self.state = ConnectState::Failed(failure);
            return None;
        }
        let clients = || connections.iter().filter_map(Connection::client);
        let refusal = clients().find_map(Client::disconnected).cloned();
        let is_admitted = clients().any(|client| client.id().is_some());
        let with_a_world = clients().filter(|client| client.world().is_some()).count();
        if let Some(reason) = refusal {
            self.handle_disconnect(&reason);
        } else if with_a_world == self.hellos.len() {
            let clients: Vec<Client> = connections.drain(..).filter_map(Connection::into_client).collect();
            self.state = ConnectState::Connected;
            if let (JoinTarget::Address(address), Some(known)) = (&self.route.target, &self.route.known_servers) {
                known.set_name(address, clients[0].server_name());
            }
            return Some(clients);
        } else if is_admitted {
            connections.resize_with(self.hellos.len(), || Connection::start(&self.route));
        }
        None
    }

    pub(super) fn handle_disconnect(&mut self, reason: &Disconnect) {
        use DisconnectReason::{Full, NoPassword, WrongPassword};
        let players = self.hellos.len();
        let dialog = if matches!(reason, Disconnect::ByServer(NoPassword | WrongPassword)) {
            error_dialog("LOCKED", reason, OnlineAction::Edit(TextField::Password))
        } else if matches!(self.state, ConnectState::Connected) {
            error_dialog("DISCONNECTED", reason, OnlineAction::Retry)
        } else if *reason == Disconnect::ByServer(Full) && players > 1 {
            error_dialog("NOT JOINED", &format!("the server has no room for {players} players"), OnlineAction::Retry)
        } else {
            error_dialog("NOT JOINED", reason, OnlineAction::Retry)
        };
        self.state = ConnectState::Failed(Failure { dialog, new_certificate: None });
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self.state, ConnectState::Failed(_))
    }

    /// What the connection page shows.
    pub(super) fn dialog(&self) -> StatusDialog {
        let connections = match &self.state {
            ConnectState::Failed(failure) => return failure.dialog.clone(),
            ConnectState::Connecting(connections) => &connections[..],
            ConnectState::Connected => &[],
        };
        let download = connections.iter().filter_map(Connection::client).find_map(Client::download);
        let (headline, message) = match (download, &self.route.target) {
            (Some(download), _) => ("JOINING", download_message(download)),
            (None, _) if self.route.is_own_server => ("STARTING", String::new()),
            (None, JoinTarget::Address(address)) => ("JOINING", address.to_string()),
            (None, JoinTarget::Code(code)) => match connections {
                [Connection::ByInvite(joining)] => match joining.step() {
                    JoinStep::LookingUp => ("JOINING", format!("Looking up {code}…")),
                    JoinStep::Connecting => ("JOINING", "The code is right. Calling the host…".to_owned()),
                },
                _ => ("JOINING", "The host has answered.".to_owned()),
            },
        };
        StatusDialog { headline, message, action: None }
    }
}

impl Connection {
    fn start(route: &Route) -> Self {
        match &route.target {
            JoinTarget::Address(address) => {
                Self::ByAddress(Connecting::with_key(address, route.known_servers.as_ref(), &route.key))
            }
            JoinTarget::Code(code) => Self::ByInvite(Joining::start(*code, &route.services, &route.key)),
        }
    }

    fn update(&mut self, elapsed: Duration, hello: &Hello) -> Result<(), Failure> {
        let link = match self {
            Self::ByAddress(connecting) => connecting.poll().transpose().map_err(|error| Failure {
                dialog: connect_dialog(&error),
                new_certificate: if let ConnectError::CertificateChanged { offered, .. } = error {
                    Some(offered)
                } else {
                    None
                },
            })?,
            Self::ByInvite(joining) => {
                let failure = |error| Failure { dialog: invite_dialog(&error), new_certificate: None };
                joining.poll().transpose().map_err(failure)?
            }
            Self::Handshaking(client) => {
                client.advance(elapsed);
                None
            }
        };
        if let Some(link) = link {
            *self = Self::Handshaking(Client::new(link, hello));
        }
        Ok(())
    }

    fn client(&self) -> Option<&Client> {
        if let Self::Handshaking(client) = self { Some(client) } else { None }
    }

    fn into_client(self) -> Option<Client> {
        if let Self::Handshaking(client) = self { Some(client) } else { None }
    }
}
