//! Playing online: finding a server, calling it, being on it, and running one.

mod call;
mod directory;
mod visit;

use std::net::Ipv4Addr;

pub(crate) use call::{Call, download_message, failure};
pub(crate) use directory::Directory;
use systemflare_server::{Config, HostError, Hosting, Reach};
use systemflare_store::Home;
use systemflare_transport::Admission;
use systemflare_transport::lan::ForwardingState;
use systemflare_ui::Invitation;
pub use visit::Visit;

/// Starts a server at the usual port, or if that is taken, at any.
pub(crate) fn host(mut config: Config, is_confined: bool, home: Option<&Home>) -> Result<Hosting, HostError> {
    if is_confined {
        config.bind = (Ipv4Addr::LOCALHOST, 0).into();
    }
    match Hosting::start(config.clone(), home) {
        Err(HostError::PortInUse(_)) => config.bind.set_port(0),
        outcome => return outcome,
    }
    Hosting::start(config, home)
}

/// The ways to reach a server, and then its fingerprint.
pub(crate) fn invitations(hosting: &Hosting) -> Vec<Invitation> {
    let advice = "A guest who is warned that the certificate has changed can compare it with this.";
    let mut invitations = addresses(&hosting.reach());
    invitations.push(Invitation::new("Fingerprint", Ok(hosting.fingerprint().to_string()), advice));
    invitations
}

/// The nearest first.
fn addresses(reach: &Reach) -> Vec<Invitation> {
    let Some(lan) = reach.lan else {
        return vec![Invitation::new("On this machine", Ok(reach.to_share().to_string()), "It is on no network.")];
    };
    let by_hand = format!(
        "In your router, forward UDP port {} to {}, and give friends its public address.",
        lan.port(),
        lan.ip()
    );
    let (outside, advice) = match &reach.forwarding {
        Some(ForwardingState::Open(outside)) => {
            (Ok(outside.to_string()), "Your router has opened the port.".to_owned())
        }
        Some(ForwardingState::Asking) => (Err("Not yet"), "Asking your router…".to_owned()),
        Some(ForwardingState::Failed(cause)) => (Err("Not yet"), format!("{by_hand} UPnP failed: {cause}.")),
        None => match reach.admission {
            Admission::Anybody => (Err("Open to anybody who can reach the port"), by_hand),
            Admission::ThisNetwork => (
                Err("Closed"),
                "To let others in, close the server, and open it to the internet when you host again.".to_owned(),
            ),
        },
    };
    let nearby = Invitation::new("On your network", Ok(lan.to_string()), "It is in their list of servers too.");
    vec![nearby, Invitation::new("On the internet", outside, &advice)]
}
