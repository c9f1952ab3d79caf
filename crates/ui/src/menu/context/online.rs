//! The server list, the connection and the current server's players, as the menu shows them. Any of the text may come
//! from the network, so pages draw it truncated.

use super::{LobbyInfo, ServerListInfo};
use crate::menu::event::OnlineAction;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OnlineInfo {
    /// Those on the LAN, then the recent ones.
    pub servers: Vec<ServerEntry>,
    /// One line on the state of LAN discovery.
    pub search_status: String,
    pub list: ServerListInfo,
    /// The state of the last connection attempt.
    pub dialog: StatusDialog,
    /// The password of the player's own server. It is never saved.
    pub server_password: String,
    pub access: ServerAccess,
    /// Whether the player's own server is on the public list, or will be once it starts.
    pub is_public: bool,
    /// What the masters have made of it so far.
    pub listing_status: String,
    pub listing_notice: ServiceNotice,
    pub invite: InviteStatus,
    pub invite_notice: ServiceNotice,
    /// `None` unless the player is on a server.
    pub lobby: Option<LobbyInfo>,
    /// `None` unless the player is in an online match.
    pub is_spectating: Option<bool>,
    /// Everybody else on the server.
    pub players: Vec<OnlinePlayer>,
    /// Empty unless the player is the host.
    pub share_addresses: Vec<ShareAddress>,
}

impl OnlineInfo {
    pub(in crate::menu) fn is_in_match(&self) -> bool {
        self.is_spectating.is_some()
    }

    pub(in crate::menu) fn is_host(&self) -> bool {
        !self.share_addresses.is_empty()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServerEntry {
    pub name: String,
    /// Its mode and arena, or its address.
    pub detail: String,
    /// Its player count, or why else it is listed.
    pub status: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OnlinePlayer {
    /// The server's id for this client.
    pub id: u32,
    pub name: String,
    /// In milliseconds.
    pub ping: u16,
    /// False for a spectator.
    pub is_playing: bool,
    pub is_muted: bool,
}

/// Text that a host can copy for others: an address of their server, or its fingerprint.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ShareAddress {
    pub label: &'static str,
    /// The error is a word or two on why there is none.
    pub text: Result<String, &'static str>,
    pub help: String,
}

/// Whom a feature would contact, or why it cannot be used.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServiceNotice {
    pub is_available: bool,
    /// A sentence.
    pub text: String,
}

/// The invite to the player's own server. Each cause is a sentence.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum InviteStatus {
    #[default]
    Off,
    Pending,
    Open {
        code: String,
        /// Why new guests may not get in just now.
        trouble: Option<String>,
    },
    Failed {
        cause: String,
    },
}

impl InviteStatus {
    pub fn code(&self) -> Option<&str> {
        if let Self::Open { code, .. } = self { Some(code) } else { None }
    }
}

/// The contents of the connection page.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StatusDialog {
    pub headline: &'static str,
    pub message: String,
    /// What the player can do about a failure. `None` while the attempt is in progress.
    pub action: Option<OnlineAction>,
}

/// Who may join the player's own server. It is never saved, so opening a server to the internet is always deliberate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ServerAccess {
    #[default]
    Lan,
    /// Anybody, through a port that the player forwards.
    ForwardedPort,
    /// Anybody, through a port that the router opens on request.
    Upnp,
}

impl ServerAccess {
    /// The next or previous choice, wrapping.
    pub fn cycle(self, forward: bool) -> Self {
        match (self, forward) {
            (Self::Lan, true) | (Self::Upnp, false) => Self::ForwardedPort,
            (Self::ForwardedPort, true) | (Self::Lan, false) => Self::Upnp,
            (Self::Upnp, true) | (Self::ForwardedPort, false) => Self::Lan,
        }
    }
}
