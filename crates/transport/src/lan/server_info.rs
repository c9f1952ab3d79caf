//! A server's entry in the server browser, and its encoding as a DNS TXT record.

use mdns_sd::TxtProperties;

use crate::text::printable_prefix;

/// At four bytes a character, this still fits the 255 of a DNS string.
const MAX_TEXT_CHARS: usize = 48;

/// Each string is cut to 48 printable characters, both when sent and when received.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServerInfo {
    pub name: String,
    pub arena: String,
    pub mode: String,
    /// Humans only.
    pub players: u16,
    pub max_players: u16,
    pub has_password: bool,
    /// The server's protocol version.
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

    /// Only `protocol` is required, so that a server of a later version is still listed.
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
