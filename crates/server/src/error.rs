//! The error of starting or running a server.

use std::io;
use std::net::SocketAddr;

use systemflare_invite::InviteError;
use systemflare_transport::NoService;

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
    #[error(transparent)]
    NoService(#[from] NoService),
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error("a server that admits only this network cannot be on the public list")]
    NotOpen,
    #[error("that player shares your key, so a ban would shut you out too")]
    OwnKey,
    /// Holds the environment variable's name.
    #[error("{0} must be a port, from 1 to 65535")]
    BadPortVariable(&'static str),
    /// A thread could not be started, or a signal handler installed.
    #[error("cannot start the server: {0}")]
    System(io::Error),
    /// The server's thread or the listener's has ended unexpectedly.
    #[error("the server has crashed")]
    Crashed,
}
