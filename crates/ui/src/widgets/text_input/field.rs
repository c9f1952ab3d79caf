//! What a text input is for, and what it says about that.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextField {
    /// The player's online name.
    Name,
    /// A server to join.
    Address,
    /// An invite to join by.
    InviteCode,
    /// The password of the server being joined.
    Password,
    /// The name of the player's own server.
    ServerName,
    /// The password of the player's own server.
    ServerPassword,
    Chat,
}

impl TextField {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Name => "Your name",
            Self::Address => "Server address",
            Self::InviteCode => "Invite code",
            Self::Password | Self::ServerPassword => "Password",
            Self::ServerName => "Server name",
            Self::Chat => "Say",
        }
    }

    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Name => "What the others see.",
            Self::Address => "A name or a number, and a port if it is not the usual one: 192.168.1.20:27650",
            Self::InviteCode | Self::Password => "Ask whoever is hosting.",
            Self::ServerName => "How it is listed.",
            Self::ServerPassword => "With none, anybody who can reach you may join.",
            Self::Chat => "Everybody on the server will see it.",
        }
    }

    pub(super) fn is_secret(self) -> bool {
        matches!(self, Self::Password | Self::ServerPassword)
    }

    /// `text`, masked if it is a password and in groups if it is a code.
    pub(crate) fn display_text(self, text: &str) -> String {
        if self.is_secret() {
            "•".repeat(text.chars().count())
        } else if self == Self::InviteCode {
            super::code::grouped(text)
        } else {
            text.into()
        }
    }
}
