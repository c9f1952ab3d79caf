//! Why a server ends a connection.

/// Why a server turned somebody away. The numbers are the same in every version.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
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

impl DisconnectReason {
    pub(crate) fn from_code(code: u32) -> Option<Self> {
        use DisconnectReason::*;
        [Version, Full, NoPassword, WrongPassword, Guessing, Banned, Kicked, Stopped, Malformed, Flooding, Silent]
            .into_iter()
            .find(|refusal| *refusal as u32 == code)
    }
}
