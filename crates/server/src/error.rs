//! The error of starting or running a server.

use std::io;
use std::net::SocketAddr;

/// Each displays as one line for the host.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// A file is invalid, or cannot be read or written.
    #[error(transparent)]
    File(#[from] systemflare_datafile::FileError),
    /// No arena or tuning has the given name.
    #[error("{0}")]
    NotFound(String),
    #[error("UDP port {0} is in use; stop the other server, or choose another port")]
    PortInUse(u16),
    #[error("cannot listen at {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// A thread could not be started, or a signal handler installed.
    #[error("cannot start the server: {0}")]
    System(io::Error),
    /// The server's thread or the listener's has ended unexpectedly.
    #[error("the server has crashed")]
    Crashed,
}
