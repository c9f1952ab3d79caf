//! Carries bytes between SystemFlare servers and clients, over QUIC. It knows nothing of the game.

mod link;

pub use link::{Arrival, Closure, Link, MOST_DATAGRAM_BYTES, Traffic};
