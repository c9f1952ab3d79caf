//! Who can get to a server, and what its host can do about it.

use std::fmt;
use std::net::SocketAddr;

use systemflare_transport::lan::ForwardingState;
use systemflare_transport::{Admission, ServerAddress};

/// How players get to a server. It prints as advice for the host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reachability {
    /// Where it is listening.
    pub bound: SocketAddr,
    /// Its address on the LAN, unless it is bound to loopback or the machine is on no network.
    pub lan: Option<SocketAddr>,
    /// Whose calls it answers.
    pub admission: Admission,
    /// What came of asking the router, if it was asked.
    pub forwarding: Option<ForwardingState>,
}

impl Reachability {
    /// The address to give to friends: the one that works from furthest away.
    pub fn share_address(&self) -> ServerAddress {
        match self.forwarding {
            Some(ForwardingState::Open(outside)) => outside.into(),
            _ => self.lan.unwrap_or(self.bound).into(),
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
            Some(ForwardingState::Open(outside)) => write!(formatter, ", and on the internet at {outside}"),
            Some(ForwardingState::Failed(cause)) => {
                write!(formatter, "; for the internet, forward UDP port {} to {} ({cause})", lan.port(), lan.ip())
            }
        }
    }
}
