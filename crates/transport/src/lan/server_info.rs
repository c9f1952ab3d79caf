//! What a server says of itself on the LAN.

use mdns_sd::TxtProperties;

use crate::text::printable_prefix;

/// At four bytes a character, this still fits the 255 of a DNS string.
const MAX_TEXT_CHARS: usize = 48;

/// A server's entry in a list. Each text is cut to 48 printable characters, going out and coming in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServerInfo {
    /// What it calls itself.
    pub name: String,
    /// Where the match is being played.
    pub arena: String,
    /// The kind of match.
    pub mode: String,
    /// How many people are playing.
    pub players: u16,
    /// How many may.
    pub max_players: u16,
    /// Whether joining needs a password.
    pub has_password: bool,
    /// The version of the game's protocol that it speaks.
    pub protocol: u32,
}

impl ServerInfo {
    pub(super) fn to_txt(&self) -> [(&'static str, String); 7] {
        [
            ("name", printable_prefix(&self.name, MAX_TEXT_CHARS)),
            ("arena", printable_prefix(&self.arena, MAX_TEXT_CHARS)),
            ("mode", printable_prefix(&self.mode, MAX_TEXT_CHARS)),
            ("players", self.players.to_string()),
            ("limit", self.max_players.to_string()),
            ("password", self.has_password.to_string()),
            ("protocol", self.protocol.to_string()),
        ]
    }

    /// Only the protocol has to be there, so that a later version's server is still listed.
    pub(super) fn from_txt(properties: &TxtProperties) -> Option<Self> {
        let text = |key| printable_prefix(properties.get_property_val_str(key).unwrap_or_default(), MAX_TEXT_CHARS);
        Some(Self {
            name: text("name"),
            arena: text("arena"),
            mode: text("mode"),
            players: text("players").parse().unwrap_or_default(),
            max_players: text("limit").parse().unwrap_or_default(),
            has_password: text("password") == "true",
            protocol: text("protocol").parse().ok()?,
        })
    }
}
