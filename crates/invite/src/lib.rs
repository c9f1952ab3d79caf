//! Invite codes, and links through NAT on iroh: direct where a hole can be punched, and relayed where not.
//!
//! A host gets a code and its guests' links from an [`InviteListener`], and a guest gets a link from a [`Joining`].
//! Each runs tokio on its own thread, so the game's API is synchronous. They contact only the
//! [`Services`](systemflare_transport::Services) that they are given, and each other.

mod admission;
mod code;
mod connection;
mod endpoint;
mod error;
mod guest;
mod host;
mod record;
mod secrets;
mod service_client;
mod target;
mod thread;
mod tls;

pub use code::{CodeError, InviteCode};
pub use error::InviteError;
pub use guest::{JoinStep, Joining};
pub use host::{InviteListener, InviteState};
pub use target::{JoinTarget, JoinTargetError};
