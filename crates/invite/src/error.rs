//! Why an invite could not be made or followed.

use std::error::Error;

use systemflare_transport::{NoService, is_printable};

const MAX_CAUSE_CHARS: usize = 120;

/// The messages are shown to the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error(transparent)]
    NoService(#[from] NoService),
    #[error("no match has that code; check it with the host")]
    UnknownCode,
    #[error("that code has been replaced, or its match has ended; ask the host for a new one")]
    Expired,
    /// The rendezvous holds a record that the host did not write.
    #[error("somebody who knows the code has tampered with it; the host must replace it")]
    Overwritten,
    #[error("cannot reach the relay {relay}: {cause}")]
    RelayDown { relay: String, cause: String },
    #[error("cannot use the rendezvous {rendezvous}: {cause}")]
    RendezvousDown { rendezvous: String, cause: String },
    /// Holds the name of the host's relay, which is not contacted.
    #[error("the host uses the relay {0}, which is not one of yours; you both need the same --relay")]
    OtherRelay(String),
    #[error("the host does not answer; the match may have ended, or have too many connections")]
    NoAnswer,
    /// The operating system could not open a socket or start a thread.
    #[error("cannot use the network: {0}")]
    System(String),
}

impl InviteError {
    pub(crate) fn system(error: impl Error + 'static) -> Self {
        Self::System(root_cause(&error))
    }
}

/// The innermost cause, which is the one that says what happened. It may quote a server.
pub(crate) fn root_cause(error: &(dyn Error + 'static)) -> String {
    let root = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
    root.to_string().chars().filter(|&character| is_printable(character)).take(MAX_CAUSE_CHARS).collect()
}
