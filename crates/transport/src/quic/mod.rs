//! Everything that is particular to QUIC.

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

/// The largest message that a server accepts.
const MAX_CLIENT_MESSAGE_BYTES: usize = 2 << 10;
/// The largest message that a client accepts.
const MAX_SERVER_MESSAGE_BYTES: usize = 10 << 20;

/// The name in the handshake and on every certificate. Versions are told apart later, where it can be explained.
pub(crate) const ALPN: &str = "systemflare";

/// A runtime for one endpoint. Nothing runs on it until [`spawn`].
pub(crate) fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// Runs `work` on a thread of its own. Its tasks end with it.
pub(crate) fn spawn(
    runtime: tokio::runtime::Runtime,
    work: impl Future<Output = ()> + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    std::thread::Builder::new().name("network".to_owned()).spawn(move || runtime.block_on(work))
}
