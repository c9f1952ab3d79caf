//! Playing online: finding a server, calling it, being on it, and running one.

mod browser;
mod connect;
mod session;

use std::net::Ipv4Addr;

pub(crate) use browser::ServerBrowser;
pub(crate) use connect::{ConnectAttempt, download_message, failure};
pub use session::OnlineSession;
use systemflare_server::{HostConfig, HostError, Reachability, ServerHandle};
use systemflare_store::UserDir;
use systemflare_transport::Admission;
use systemflare_transport::lan::ForwardingState;
use systemflare_ui::ShareAddress;

/// Starts a server at the usual port, or if that is taken, at any.
pub(crate) fn host(
    mut config: HostConfig,
    is_confined: bool,
    home: Option<&UserDir>,
) -> Result<ServerHandle, HostError> {
    if is_confined {
        config.bind = (Ipv4Addr::LOCALHOST, 0).into();
    }
    match ServerHandle::start(config.clone(), home) {
        Err(HostError::PortInUse(_)) => config.bind.set_port(0),
        outcome => return outcome,
    }
    ServerHandle::start(config, home)
}

/// The ways to reach a server, and then its fingerprint.
pub(crate) fn invitations(hosting: &ServerHandle) -> Vec<ShareAddress> {
    let advice = "A guest who is warned that the certificate has changed can compare it with this.";
    let mut invitations = addresses(&hosting.reachability());
    invitations.push(ShareAddress::new("Fingerprint", Ok(hosting.fingerprint().to_string()), advice));
    invitations
}

/// The nearest first.
fn addresses(reach: &Reachability) -> Vec<ShareAddress> {
    let Some(lan) = reach.lan else {
        return vec![ShareAddress::new(
            "On this machine",
            Ok(reach.share_address().to_string()),
            "It is on no network.",
        )];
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
        Some(ForwardingState::Pending) => (Err("Not yet"), "Asking your router…".to_owned()),
        Some(ForwardingState::Failed(cause)) => (Err("Not yet"), format!("{by_hand} UPnP failed: {cause}.")),
        None => match reach.admission {
            Admission::Anybody => (Err("Open to anybody who can reach the port"), by_hand),
            Admission::LocalNetwork => (
                Err("Closed"),
                "To let others in, close the server, and open it to the internet when you host again.".to_owned(),
            ),
        },
    };
    let nearby = ShareAddress::new("On your network", Ok(lan.to_string()), "It is in their list of servers too.");
    vec![nearby, ShareAddress::new("On the internet", outside, &advice)]
}
