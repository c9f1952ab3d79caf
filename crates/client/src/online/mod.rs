//! Playing online: finding a server, calling it, being on it, and running one.

mod call;
mod directory;
mod visit;

use std::net::Ipv4Addr;

pub(crate) use call::{Call, failure};
pub(crate) use directory::Directory;
use systemflare_server::{Config, HostError, Hosting, Reach};
use systemflare_store::Home;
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

/// The ways to reach a server, the nearest first.
pub(crate) fn invitations(reach: &Reach) -> Vec<Invitation> {
    let Some(lan) = reach.lan else {
        return vec![Invitation::new("On this machine", Some(reach.to_share().to_string()), "It is on no network.")];
    };
    let by_hand = format!(
        "In your router, forward UDP port {} to {}, and give friends its public address.",
        lan.port(),
        lan.ip()
    );
    let (outside, advice) = match &reach.forwarding {
        Some(ForwardingState::Open(outside)) => {
            (Some(outside.to_string()), "Your router has opened the port.".to_owned())
        }
        Some(ForwardingState::Asking) => (None, "Asking your router…".to_owned()),
        Some(ForwardingState::Failed(cause)) => (None, format!("{by_hand} UPnP failed: {cause}.")),
        None => (None, by_hand),
    };
    let nearby = Invitation::new("On your network", Some(lan.to_string()), "It is in their list of servers too.");
    vec![nearby, Invitation::new("On the internet", outside, &advice)]
}
