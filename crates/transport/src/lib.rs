//! Carries bytes between SystemFlare servers and clients, over QUIC. It knows nothing of the game.
//!
//! A [`Listener`] and a [`Dial`] each give a [`Link`], and each runs on a thread of its own. [`lan`] finds servers
//! nearby and opens the way through a home router.

mod address;
mod connect;
mod identity;
mod known_servers;
pub mod lan;
mod link;
mod listener;
mod quic;
mod text;

pub use address::{AddressError, DEFAULT_PORT, ServerAddress, subnet_key};
pub use connect::{ConnectError, Connecting};
pub use identity::{Fingerprint, ServerIdentity};
pub use known_servers::{KnownServer, KnownServers};
pub use link::{CloseReason, DownloadProgress, Link, LinkEvent, LinkStats, MAX_DATAGRAM_BYTES};
pub use listener::{Admission, QuicListener};
pub use text::is_printable;
