//! Why a connection ended. Each value displays as a message for the player.

use systemflare_datafile::FileError;

use crate::Malformed;

/// Why a server closed a connection. It is sent as the link's close code, so the numbers are the same in every version.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, strum::FromRepr)]
#[repr(u32)]
pub enum DisconnectReason {
    #[error("the server runs another version of the game; one of you needs to update")]
    Version = 1,
    #[error("the server is full")]
    Full = 2,
    #[error("the server needs a password")]
    NoPassword = 3,
    #[error("the password is wrong")]
    WrongPassword = 4,
    #[error("too many wrong passwords; wait a minute")]
    Guessing = 5,
    #[error("you are banned from this server")]
    Banned = 6,
    #[error("the host removed you")]
    Kicked = 7,
    #[error("the host closed the server")]
    Stopped = 8,
    #[error("the server could not read what this game sent")]
    Malformed = 9,
    #[error("this game sent more than the server allows")]
    Flooding = 10,
    #[error("the server heard nothing from this game")]
    Silent = 11,
}

/// Why a [`Client`](crate::Client) is no longer connected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Disconnect {
    #[error("{0}")]
    ByServer(DisconnectReason),
    /// The close code is not a known [`DisconnectReason`].
    #[error("the server closed the connection")]
    Closed,
    #[error("the connection to the server was lost")]
    TimedOut,
    #[error("the server sent something that this game cannot read")]
    Malformed,
    #[error("the server's match cannot be played: {0}")]
    InvalidLevel(FileError),
}

impl From<Malformed> for Disconnect {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}
