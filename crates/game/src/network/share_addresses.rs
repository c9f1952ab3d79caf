//! What a host can pass on to those who join by address.

use std::net::SocketAddr;

use systemflare_server::{Reachability, ServerHandle};
use systemflare_transport::Admission;
use systemflare_transport::lan::ForwardingState;
use systemflare_ui::ShareAddress;

/// The server's addresses, nearest first, and then its fingerprint.
pub(super) fn of(server: &ServerHandle) -> Vec<ShareAddress> {
    let reachability = server.reachability();
    let mut addresses = match reachability.lan {
        None => vec![share("On this machine", Ok(reachability.share_address().to_string()), "It is on no network.")],
        Some(lan) => vec![
            share("On your network", Ok(lan.to_string()), "It is in their list of servers too."),
            internet_address(&reachability, lan),
        ],
    };
    let help = "A guest who is warned that the certificate has changed can compare it with this.";
    addresses.push(share("Fingerprint", Ok(server.fingerprint().to_string()), help));
    addresses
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
        (None, Admission::LocalNetwork) => (Err("Closed"), "Friends elsewhere need no address: invite them."),
    };
    share("On the internet", text, help)
}

/// An `Err` in `text` is a placeholder, which cannot be copied.
fn share(label: &'static str, text: Result<String, &'static str>, help: &str) -> ShareAddress {
    ShareAddress { label, text, help: help.to_owned() }
}
