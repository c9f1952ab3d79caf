//! Hosts SystemFlare matches, with no window. `docs/hosting.md` is the operator's manual.
//!
//! A [`Server`] is the match and its guests. [`Hosting`] puts one on the network, on a thread of its own, and
//! [`HostArgs`] runs that from a terminal.

mod dedicated;
mod error;
mod game;
mod hosting;
mod password;
mod words;

pub use dedicated::{HostArgs, check};
pub use error::HostError;
use game::MOST_PLAYERS;
pub use game::{GuestId, GuestInfo, Rules, Server, Status};
pub use hosting::{Config, Hosting, Reach};
pub use password::read_password_file;
