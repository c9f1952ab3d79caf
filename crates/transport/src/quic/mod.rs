//! The quinn backend: endpoint setup, TLS, and the [`systemflare_net::Link`] implementation.

mod config;
mod link;
mod socket;
mod verifier;

use std::io;
use std::thread::JoinHandle;

pub(crate) use config::{client_config, server_config};
pub(crate) use link::QuicLink;
pub(crate) use socket::endpoint;
pub(crate) use verifier::fingerprint_of;

/// The largest message that each side may send.
const MAX_CLIENT_MESSAGE_BYTES: usize = 2 << 10;
const MAX_SERVER_MESSAGE_BYTES: usize = 10 << 20;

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
