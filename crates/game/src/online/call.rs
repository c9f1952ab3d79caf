//! One attempt to get onto a server, and what became of it.

use std::time::Duration;

use systemflare_net::{Client, Ending, Hello, Refusal};
use systemflare_transport::{Dial, DialError, Download, Fingerprint, KnownServers, ServerAddress};
use systemflare_ui::{CallCard, Errand, Field};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum State {
    Dialling(Dial),
    Greeting(Client),
    Through,
    /// With the certificate that the player may choose to trust.
    Failed(CallCard, Option<Fingerprint>),
}

pub(crate) struct Call {
    pub(crate) address: ServerAddress,
    pub(crate) hello: Hello,
    /// `None` for the player's own server, which is neither pinned nor listed.
    known: Option<KnownServers>,
    state: State,
}

impl Call {
    pub(crate) fn start(address: ServerAddress, hello: Hello, known: Option<KnownServers>) -> Self {
        Self { state: State::Dialling(Dial::start(&address, known.as_ref())), address, hello, known }
    }

    /// Calls again. With `trust`, a changed certificate is accepted first.
    pub(crate) fn retry(&mut self, trust: bool) {
        if let (State::Failed(_, Some(fingerprint)), Some(known), true) = (&self.state, &self.known, trust) {
            known.trust(&self.address, *fingerprint);
        }
        self.state = State::Dialling(Dial::start(&self.address, self.known.as_ref()));
    }

    /// Returns the client, once, when it has a match to show.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> Option<Client> {
        match &mut self.state {
            State::Dialling(dial) => {
                self.state =
                    dial.poll()?.map_or_else(unreached, |link| State::Greeting(Client::new(link, &self.hello)));
            }
            State::Greeting(client) => {
                client.advance(elapsed);
                if let Some(ending) = client.ending().cloned() {
                    self.end(&ending);
                } else if client.world().is_some() {
                    self.known.iter().for_each(|known| known.set_name(&self.address, client.server_name()));
                    let State::Greeting(client) = std::mem::replace(&mut self.state, State::Through) else {
                        return None;
                    };
                    return Some(client);
                }
            }
            State::Through | State::Failed(..) => {}
        }
        None
    }

    pub(crate) fn end(&mut self, ending: &Ending) {
        let (headline, remedy) = match ending {
            Ending::Refused(Refusal::NoPassword | Refusal::WrongPassword) => ("LOCKED", Errand::Type(Field::Password)),
            _ if matches!(self.state, State::Through) => ("DISCONNECTED", Errand::Retry),
            _ => ("NOT JOINED", Errand::Retry),
        };
        self.state = State::Failed(failure(headline, ending, remedy), None);
    }

    pub(crate) fn has_failed(&self) -> bool {
        matches!(self.state, State::Failed(..))
    }

    pub(crate) fn card(&self) -> CallCard {
        match &self.state {
            State::Failed(card, _) => card.clone(),
            State::Greeting(client) if let Some(download) = client.download() => {
                CallCard::new("JOINING", download_message(download))
            }
            _ if self.known.is_none() => CallCard::new("STARTING", String::new()),
            _ => CallCard::new("JOINING", self.address.to_string()),
        }
    }
}

pub(crate) fn download_message(download: Download) -> String {
    format!("Receiving the arena: {}% of {} kB", download.percent(), download.total / 1000)
}

fn unreached(error: DialError) -> State {
    match &error {
        DialError::CertificateChanged { offered, .. } => {
            let mut card = failure("BE CAREFUL", &error, Errand::Trust);
            card.message += &format!(
                "\n\nAsk its host whether this is the fingerprint on their Server page, or in their log:\n{offered}"
            );
            State::Failed(card, Some(*offered))
        }
        DialError::UnknownName(_) => State::Failed(failure("NOT FOUND", &error, Errand::Type(Field::Address)), None),
        _ => State::Failed(failure("NOT JOINED", &error, Errand::Retry), None),
    }
}

/// `cause` as a sentence.
pub(crate) fn failure(headline: &'static str, cause: &dyn std::fmt::Display, remedy: Errand) -> CallCard {
    let cause = cause.to_string();
    let (first, rest) = cause.split_at(cause.chars().next().map_or(0, char::len_utf8));
    let mut card = CallCard::new(headline, format!("{}{rest}.", first.to_uppercase()));
    card.remedy = Some(remedy);
    card
}
