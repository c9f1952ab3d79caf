//! The authoritative game server. `docs/hosting.md` is the operator's manual.
//!
//! It has three layers:
//!
//! - [`Server`] (`logic`) runs matches for its clients. It does no I/O, and reads no clock.
//! - [`ServerHandle`] (`hosting`) runs one in real time on its own thread, with a QUIC listener, mDNS and UPnP.
//! - [`HostArgs`] (`dedicated`) runs that from a terminal, with a config file, a console and a log.

mod dedicated;
mod error;
mod hosting;
mod logic;
mod parse;
mod password;

pub use dedicated::{HostArgs, check};
pub use error::HostError;
pub use hosting::{HostConfig, Reachability, ServerHandle};
use logic::MAX_PLAYERS;
pub use logic::{ClientInfo, Server, ServerRules, ServerStatus};
pub use password::read_password_file;
