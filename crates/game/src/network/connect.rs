//! The state machine of connecting to a server: QUIC, then the game's handshake and the level download.

use std::fmt::Display;
use std::time::Duration;

use systemflare_net::{Client, Disconnect, DisconnectReason, DownloadProgress, Hello};
use systemflare_transport::{ConnectError, Connecting, Fingerprint, KnownServers, ServerAddress};
use systemflare_ui::{OnlineAction, StatusDialog, TextField};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum ConnectState {
    Connecting(Connecting),
    Handshaking(Client),
    /// The client has been handed to the online screen.
    Connected,
    Failed {
        dialog: StatusDialog,
        /// The server's certificate, if it is not the pinned one.
        new_certificate: Option<Fingerprint>,
    },
}

pub(super) struct ConnectAttempt {
    address: ServerAddress,
    hello: Hello,
    /// `None` for the player's own server, which is neither pinned nor listed.
    known_servers: Option<KnownServers>,
    state: ConnectState,
}

impl ConnectAttempt {
    pub(super) fn start(address: ServerAddress, hello: Hello, known_servers: Option<KnownServers>) -> Self {
        let state = ConnectState::Connecting(Connecting::start(&address, known_servers.as_ref()));
        Self { address, hello, known_servers, state }
    }

    pub(super) fn retry(&mut self) {
        self.state = ConnectState::Connecting(Connecting::start(&self.address, self.known_servers.as_ref()));
    }

    pub(super) fn set_password(&mut self, password: String) {
        self.hello.password = password;
    }

    /// Pins the certificate that the last try was refused for.
    pub(super) fn trust_new_certificate(&self) {
        if let ConnectState::Failed { new_certificate: Some(fingerprint), .. } = &self.state
            && let Some(known_servers) = &self.known_servers
        {
            known_servers.trust(&self.address, *fingerprint);
        }
    }

    /// Returns the client, once, when it has a match to show.
    pub(super) fn update(&mut self, elapsed: Duration) -> Option<Client> {
        match &mut self.state {
            ConnectState::Connecting(connecting) => {
                self.state = match connecting.poll()? {
                    Ok(link) => ConnectState::Handshaking(Client::new(link, &self.hello)),
                    Err(error) => failed_to_connect(&error),
                };
            }
            ConnectState::Handshaking(client) => {
                client.advance(elapsed);
                if let Some(reason) = client.disconnected().cloned() {
                    self.handle_disconnect(&reason);
                } else if client.world().is_some()
                    && let ConnectState::Handshaking(client) =
                        std::mem::replace(&mut self.state, ConnectState::Connected)
                {
                    if let Some(known_servers) = &self.known_servers {
                        known_servers.set_name(&self.address, client.server_name());
                    }
                    return Some(client);
                }
            }
            ConnectState::Connected | ConnectState::Failed { .. } => {}
        }
        None
    }

    pub(super) fn handle_disconnect(&mut self, reason: &Disconnect) {
        use DisconnectReason::{NoPassword, WrongPassword};
        let (headline, action) = if matches!(reason, Disconnect::ByServer(NoPassword | WrongPassword)) {
            ("LOCKED", OnlineAction::Edit(TextField::Password))
        } else if matches!(self.state, ConnectState::Connected) {
            ("DISCONNECTED", OnlineAction::Retry)
        } else {
            ("NOT JOINED", OnlineAction::Retry)
        };
        self.state = ConnectState::Failed { dialog: error_dialog(headline, reason, action), new_certificate: None };
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self.state, ConnectState::Failed { .. })
    }

    /// What the connection page shows.
    pub(super) fn dialog(&self) -> StatusDialog {
        let (headline, message) = match &self.state {
            ConnectState::Failed { dialog, .. } => return dialog.clone(),
            ConnectState::Handshaking(client) if let Some(download) = client.download() => {
                ("JOINING", download_message(download))
            }
            ConnectState::Connecting(_) | ConnectState::Handshaking(_) | ConnectState::Connected => {
                match self.known_servers {
                    Some(_) => ("JOINING", self.address.to_string()),
                    None => ("STARTING", String::new()),
                }
            }
        };
        StatusDialog { headline, message, action: None }
    }
}

pub(crate) fn download_message(download: DownloadProgress) -> String {
    format!("Receiving the arena: {}% of {} kB", download.percent(), download.total / 1000)
}

/// A dialog that shows `cause` as a sentence, and offers `action`.
pub(super) fn error_dialog(headline: &'static str, cause: &dyn Display, action: OnlineAction) -> StatusDialog {
    let cause = cause.to_string();
    let (first, rest) = cause.split_at(cause.chars().next().map_or(0, char::len_utf8));
    StatusDialog { headline, message: format!("{}{rest}.", first.to_uppercase()), action: Some(action) }
}

fn failed_to_connect(error: &ConnectError) -> ConnectState {
    if let ConnectError::CertificateChanged { offered, .. } = error {
        let mut dialog = error_dialog("BE CAREFUL", error, OnlineAction::Trust);
        dialog.message += &format!(
            "\n\nAsk its host whether this is the fingerprint on their Server page, or in their log:\n{offered}"
        );
        return ConnectState::Failed { dialog, new_certificate: Some(*offered) };
    }
    let dialog = if let ConnectError::UnknownName(_) = error {
        error_dialog("NOT FOUND", error, OnlineAction::Edit(TextField::Address))
    } else {
        error_dialog("NOT JOINED", error, OnlineAction::Retry)
    };
    ConnectState::Failed { dialog, new_certificate: None }
}
