//! Why a server did not start, or could not go on.

use std::io;
use std::net::SocketAddr;

/// Why hosting failed, in one line for whoever hosts.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// A file is wrong, or cannot be read or written.
    #[error(transparent)]
    File(#[from] systemflare_datafile::FileError),
    /// An arena or a tuning was asked for that is not there.
    #[error("{0}")]
    NotFound(String),
    /// Something else has the port.
    #[error("UDP port {0} is in use; stop the other server, or choose another port")]
    PortInUse(u16),
    /// The system would not open the socket.
    #[error("cannot listen at {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The system would not start a thread or catch a signal.
    #[error("cannot start the server: {0}")]
    System(io::Error),
    /// The match's thread or the listener's has ended unasked.
    #[error("the server has crashed")]
    Crashed,
}
