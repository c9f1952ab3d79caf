//! Carries bytes between SystemFlare servers and clients, over QUIC. It knows nothing of the game.
//!
//! A [`Listener`] and a [`Dial`] each give a [`Link`], and each runs on a thread of its own. [`lan`] finds servers
//! nearby and opens the way through a home router.

mod address;
mod dial;
mod identity;
mod known;
pub mod lan;
mod link;
mod listener;
mod quic;
mod text;

pub use address::{BadAddress, DEFAULT_PORT, ServerAddress, household};
pub use dial::{Dial, DialError};
pub use identity::{Fingerprint, Identity};
pub use known::{KnownServer, KnownServers};
pub use link::{Arrival, Closure, Download, Link, MOST_DATAGRAM_BYTES, Traffic};
pub use listener::{Admission, Listener};
pub use text::is_printable;
