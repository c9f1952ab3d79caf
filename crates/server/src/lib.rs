//! The authoritative game server. `docs/hosting.md` is the operator's manual.
//!
//! It has three layers:
//!
//! - [`Server`] (`logic`) runs matches for its clients. It does no I/O, and reads no clock.
//! - [`ServerHandle`] (`hosting`) runs one in real time on its own thread, with a QUIC listener, invites, the public
//!   list, mDNS and UPnP.
//! - [`HostArgs`] (`dedicated`) runs that from a terminal, with a config file, a console, a log and Agones.

mod agones;
mod dedicated;
mod error;
mod hosting;
mod logic;
mod parse;
mod password;
mod service_args;

pub use agones::AgonesReporter;
pub use dedicated::{HostArgs, check};
pub use error::HostError;
pub use hosting::{HostConfig, Reachability, ServerHandle, ServerMonitor};
use logic::MAX_PLAYERS;
pub use logic::{ClientInfo, Limits, Server, ServerPhase, ServerRules, ServerStatus, SetupChange, WARM_UP, WarmUp};
pub use password::read_password_file;
pub use service_args::ServiceArgs;
