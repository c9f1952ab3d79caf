//! All that an invite contacts, on one address.

use std::net::IpAddr;

use systemflare_transport::{NamedServices, Services};

use crate::{Relay, Rendezvous};

/// A relay and a rendezvous on free ports. They stop when dropped.
pub struct InviteServices {
    pub relay: Relay,
    pub rendezvous: Rendezvous,
}

impl InviteServices {
    pub fn start(ip: IpAddr) -> Self {
        Self { relay: Relay::start(ip), rendezvous: Rendezvous::start(ip) }
    }

    /// The options that name them on the command line.
    pub fn arguments(&self) -> [String; 4] {
        ["--relay".to_owned(), self.relay.url(), "--rendezvous".to_owned(), self.rendezvous.url()]
    }

    /// These, and nobody else.
    pub fn services(&self) -> Services {
        let [relay, rendezvous] =
            [self.relay.url(), self.rendezvous.url()].map(|url| url.parse().expect("a valid URL"));
        Services::only(NamedServices { relays: vec![relay], rendezvous: Some(rendezvous), masters: Vec::new() })
    }
}
