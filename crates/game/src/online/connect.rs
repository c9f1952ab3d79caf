//! One attempt to get onto a server, and what became of it.

use std::time::Duration;

use systemflare_net::{Client, Disconnect, DisconnectReason, Hello};
use systemflare_transport::{ConnectError, Connecting, DownloadProgress, Fingerprint, KnownServers, ServerAddress};
use systemflare_ui::{OnlineAction, StatusDialog, TextField};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum ConnectState {
    Connecting(Connecting),
    Handshaking(Client),
    Connected,
    /// With the certificate that the player may choose to trust.
    Failed(StatusDialog, Option<Fingerprint>),
}

pub(crate) struct ConnectAttempt {
    pub(crate) address: ServerAddress,
    pub(crate) hello: Hello,
    /// `None` for the player's own server, which is neither pinned nor listed.
    known: Option<KnownServers>,
    state: ConnectState,
}

impl ConnectAttempt {
    pub(crate) fn start(address: ServerAddress, hello: Hello, known: Option<KnownServers>) -> Self {
        Self { state: ConnectState::Connecting(Connecting::start(&address, known.as_ref())), address, hello, known }
    }

    /// Calls again. With `trust`, a changed certificate is accepted first.
    pub(crate) fn retry(&mut self, trust: bool) {
        if let (ConnectState::Failed(_, Some(fingerprint)), Some(known), true) = (&self.state, &self.known, trust) {
            known.trust(&self.address, *fingerprint);
        }
        self.state = ConnectState::Connecting(Connecting::start(&self.address, self.known.as_ref()));
    }

    /// Returns the client, once, when it has a match to show.
    pub(crate) fn update(&mut self, elapsed: Duration) -> Option<Client> {
        match &mut self.state {
            ConnectState::Connecting(dial) => {
                self.state = dial
                    .poll()?
                    .map_or_else(unreached, |link| ConnectState::Handshaking(Client::new(link, &self.hello)));
            }
            ConnectState::Handshaking(client) => {
                client.advance(elapsed);
                if let Some(ending) = client.disconnected().cloned() {
                    self.end(&ending);
                } else if client.world().is_some() {
                    self.known.iter().for_each(|known| known.set_name(&self.address, client.server_name()));
                    let ConnectState::Handshaking(client) = std::mem::replace(&mut self.state, ConnectState::Connected)
                    else {
                        return None;
                    };
                    return Some(client);
                }
            }
            ConnectState::Connected | ConnectState::Failed(..) => {}
        }
        None
    }

    pub(crate) fn end(&mut self, ending: &Disconnect) {
        let (headline, remedy) = match ending {
            Disconnect::ByServer(DisconnectReason::NoPassword | DisconnectReason::WrongPassword) => {
                ("LOCKED", OnlineAction::Edit(TextField::Password))
            }
            _ if matches!(self.state, ConnectState::Connected) => ("DISCONNECTED", OnlineAction::Retry),
            _ => ("NOT JOINED", OnlineAction::Retry),
        };
        self.state = ConnectState::Failed(failure(headline, ending, remedy), None);
    }

    pub(crate) fn has_failed(&self) -> bool {
        matches!(self.state, ConnectState::Failed(..))
    }

    pub(crate) fn card(&self) -> StatusDialog {
        match &self.state {
            ConnectState::Failed(card, _) => card.clone(),
            ConnectState::Handshaking(client) if let Some(download) = client.download() => {
                StatusDialog::new("JOINING", download_message(download))
            }
            _ if self.known.is_none() => StatusDialog::new("STARTING", String::new()),
            _ => StatusDialog::new("JOINING", self.address.to_string()),
        }
    }
}

pub(crate) fn download_message(download: DownloadProgress) -> String {
    format!("Receiving the arena: {}% of {} kB", download.percent(), download.total / 1000)
}

fn unreached(error: ConnectError) -> ConnectState {
    match &error {
        ConnectError::CertificateChanged { offered, .. } => {
            let mut card = failure("BE CAREFUL", &error, OnlineAction::Trust);
            card.message += &format!(
                "\n\nAsk its host whether this is the fingerprint on their Server page, or in their log:\n{offered}"
            );
            ConnectState::Failed(card, Some(*offered))
        }
        ConnectError::UnknownName(_) => {
            ConnectState::Failed(failure("NOT FOUND", &error, OnlineAction::Edit(TextField::Address)), None)
        }
        _ => ConnectState::Failed(failure("NOT JOINED", &error, OnlineAction::Retry), None),
    }
}

/// `cause` as a sentence.
pub(crate) fn failure(headline: &'static str, cause: &dyn std::fmt::Display, remedy: OnlineAction) -> StatusDialog {
    let cause = cause.to_string();
    let (first, rest) = cause.split_at(cause.chars().next().map_or(0, char::len_utf8));
    let mut card = StatusDialog::new(headline, format!("{}{rest}.", first.to_uppercase()));
    card.action = Some(remedy);
    card
}
