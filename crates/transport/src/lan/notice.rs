//! What a server says of itself on the LAN.

use mdns_sd::TxtProperties;

use crate::text::clean;

/// At four bytes a character, this still fits the 255 of a DNS string.
const LONGEST_TEXT: usize = 48;

/// A server's entry in a list. Each text is cut to 48 printable characters, going out and coming in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notice {
    /// What it calls itself.
    pub name: String,
    /// Where the match is being played.
    pub arena: String,
    /// The kind of match.
    pub mode: String,
    /// How many people are playing.
    pub players: u16,
    /// How many may.
    pub limit: u16,
    /// Whether joining needs a password.
    pub has_password: bool,
    /// The version of the game's protocol that it speaks.
    pub protocol: u32,
}

impl Notice {
    pub(super) fn properties(&self) -> [(&'static str, String); 7] {
        [
            ("name", clean(&self.name, LONGEST_TEXT)),
            ("arena", clean(&self.arena, LONGEST_TEXT)),
            ("mode", clean(&self.mode, LONGEST_TEXT)),
            ("players", self.players.to_string()),
            ("limit", self.limit.to_string()),
            ("password", self.has_password.to_string()),
            ("protocol", self.protocol.to_string()),
        ]
    }

    /// Only the protocol has to be there, so that a later version's server is still listed.
    pub(super) fn read(properties: &TxtProperties) -> Option<Self> {
        let text = |key| clean(properties.get_property_val_str(key).unwrap_or_default(), LONGEST_TEXT);
        Some(Self {
            name: text("name"),
            arena: text("arena"),
            mode: text("mode"),
            players: text("players").parse().unwrap_or_default(),
            limit: text("limit").parse().unwrap_or_default(),
            has_password: text("password") == "true",
            protocol: text("protocol").parse().ok()?,
        })
    }
}
