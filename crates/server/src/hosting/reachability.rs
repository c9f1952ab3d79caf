//! Where a server can be reached from: this machine, the LAN or the internet.

use std::fmt;
use std::net::SocketAddr;

use systemflare_transport::lan::ForwardingState;
use systemflare_transport::{Admission, ServerAddress};

/// It displays as advice for the host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reachability {
    pub bound: SocketAddr,
    /// `None` if the server is bound to loopback, or the machine is on no network.
    pub lan: Option<SocketAddr>,
    pub admission: Admission,
    /// `None` if UPnP is off.
    pub forwarding: Option<ForwardingState>,
}

impl Reachability {
    /// The address to give to friends: the public one, or else the LAN's, or else loopback.
    pub fn share_address(&self) -> ServerAddress {
        match self.forwarding {
            Some(ForwardingState::Open(external)) => external.into(),
            Some(ForwardingState::Pending | ForwardingState::Failed(_)) | None => self.lan.unwrap_or(self.bound).into(),
        }
    }
}

impl fmt::Display for Reachability {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(lan) = self.lan else {
            return write!(formatter, "only this machine can join, at {}", self.share_address());
        };
        if self.admission == Admission::LocalNetwork {
            return write!(formatter, "only players on this network can join, at {lan}");
        }
        write!(formatter, "players on this network join at {lan}")?;
        match &self.forwarding {
            None => write!(formatter, "; so can anybody else who can reach UDP port {}", lan.port()),
            Some(ForwardingState::Pending) => write!(formatter, "; asking the router to let others in"),
            Some(ForwardingState::Open(external)) => write!(formatter, ", and on the internet at {external}"),
            Some(ForwardingState::Failed(cause)) => {
                write!(formatter, "; for the internet, forward UDP port {} to {} ({cause})", lan.port(), lan.ip())
            }
        }
    }
}
