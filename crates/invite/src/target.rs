//! Telling an invite code from a server's address.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use systemflare_transport::{AddressError, ServerAddress};

use crate::code::{is_separator, trim_punctuation};
use crate::{CodeError, InviteCode};

/// What a player may enter to join a match.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum JoinTarget {
    Address(ServerAddress),
    Code(InviteCode),
}

/// Why some text is not the [`JoinTarget`] that it looks most like.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum JoinTargetError {
    #[error(transparent)]
    Address(#[from] AddressError),
    #[error(transparent)]
    Code(#[from] CodeError),
}

impl FromStr for JoinTarget {
    type Err = JoinTargetError;

    fn from_str(text: &str) -> Result<Self, JoinTargetError> {
        Ok(if is_meant_as_code(text) { Self::Code(text.parse()?) } else { Self::Address(text.parse()?) })
    }
}

/// A mistyped code counts too, so that it gets a code's error, and most of a secret is not sent to a DNS server.
fn is_meant_as_code(text: &str) -> bool {
    let text = trim_punctuation(text);
    if text.contains(['.', ':']) {
        return false;
    }
    let groups: Vec<&str> = text.split(is_separator).filter(|group| !group.is_empty()).collect();
    let Some(first) = groups.first() else { return false };
    let length: usize = groups.iter().map(|group| group.chars().count()).sum();
    if first.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        let is_in_fours = groups.iter().filter(|group| group.len() == 4).count() >= 2;
        let allowed_slip = if groups.len() == 1 { 1 } else { 0 };
        is_in_fours || length.abs_diff(InviteCode::LENGTH) <= allowed_slip || text.contains(' ')
    } else {
        // No real code starts with a letter, but this is not how a host's name is written.
        groups.len() == 3 && groups.iter().all(|group| group.len() == 4 && !group.contains(char::is_lowercase))
    }
}

impl fmt::Display for JoinTarget {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(formatter),
            Self::Code(code) => code.fmt(formatter),
        }
    }
}

impl From<ServerAddress> for JoinTarget {
    fn from(address: ServerAddress) -> Self {
        Self::Address(address)
    }
}

impl From<SocketAddr> for JoinTarget {
    fn from(address: SocketAddr) -> Self {
        Self::Address(address.into())
    }
}

impl From<InviteCode> for JoinTarget {
    fn from(code: InviteCode) -> Self {
        Self::Code(code)
    }
}
