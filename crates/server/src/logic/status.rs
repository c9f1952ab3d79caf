//! What the server tells its host, and through them the server lists, about the match and its clients.

use std::net::SocketAddr;
use std::time::Duration;

use systemflare_core::{Mutators, Team};
use systemflare_net::{ClientId, PeerId, PlayerKey};
use systemflare_sim::Mode;

use super::Server;
use super::connection::Connection;

/// A summary of the current match.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerStatus {
    pub arena: String,
    pub mode: Mode,
    pub mutators: Mutators,
    pub phase: ServerPhase,
    /// Humans who are playing.
    pub players: usize,
    pub spectators: usize,
    pub bots: usize,
    /// How many humans can play at once. It is less than the rules' limit in a mode with fewer places.
    pub max_players: usize,
}

/// Where the server is in its cycle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ServerPhase {
    WarmUp,
    Match,
    Vote,
}

impl ServerPhase {
    pub const fn name(self) -> &'static str {
        match self {
            Self::WarmUp => "warm-up",
            Self::Match => "match",
            Self::Vote => "vote",
        }
    }
}

/// An admitted client, as the host sees it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClientInfo {
    pub id: ClientId,
    /// Sanitized, so it is safe to print.
    pub name: String,
    /// Their address, or their key if they came by an invite.
    pub peer: PeerId,
    pub key: Option<PlayerKey>,
    /// `None` if the link has no direct path.
    pub address: Option<SocketAddr>,
    pub ping: Duration,
    /// False for a spectator.
    pub is_playing: bool,
    pub team: Option<Team>,
    pub kills: u32,
}

impl Server {
    /// Every admitted client, spectators included.
    pub fn clients(&self) -> Vec<ClientInfo> {
        let info = |client: &Connection| ClientInfo {
            id: client.id,
            name: client.name.clone(),
            peer: client.link.peer(),
            key: client.key,
            address: client.link.remote_address().map(|address| (address.ip().to_canonical(), address.port()).into()),
            ping: client.link.stats().round_trip,
            is_playing: client.player.is_some(),
            team: client.team,
            kills: client.player.map_or(0, |player| self.world().referee().score(player).kills),
        };
        self.admitted().map(info).collect()
    }

    pub fn status(&self) -> ServerStatus {
        ServerStatus {
            arena: self.world().level().arena().name.clone(),
            mode: self.current.mode(),
            mutators: self.world().level().tuning().mutators,
            phase: self.phase(),
            players: self.human_count(),
            spectators: self.admitted().count() - self.human_count(),
            bots: self.current.bot_count(),
            max_players: self.rules.max_players.min(self.current.mode().info().max_players),
        }
    }
}
