//! [`systemflare_net::Link`] over QUIC, and its quinn backend. Invites run the same link on iroh's QUIC.

mod config;
mod connection;
pub mod limits;
mod link;
mod socket;
mod verifier;

use std::io;
use std::thread::JoinHandle;

pub(crate) use config::{client_config, server_config};
pub use connection::QuicConnection;
pub use link::QuicLink;
pub(crate) use socket::endpoint;
pub(crate) use verifier::fingerprint_of;

/// A single-threaded runtime for one endpoint. Nothing runs on it until [`spawn`].
pub(crate) fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// Runs `task` on a new thread. Tasks that it spawns end when it does.
pub(crate) fn spawn(
    runtime: tokio::runtime::Runtime,
    task: impl Future<Output = ()> + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    std::thread::Builder::new().name("network".to_owned()).spawn(move || runtime.block_on(task))
}
