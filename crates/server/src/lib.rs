//! Hosts SystemFlare matches, with no window. `docs/hosting.md` is the operator's manual.
//!
//! A [`Server`] is the match and its guests. [`Hosting`] puts one on the network, on a thread of its own, and
//! [`HostArgs`] runs that from a terminal.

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
pub use logic::{ClientId, ClientInfo, Server, ServerRules, ServerStatus};
pub use password::read_password_file;
