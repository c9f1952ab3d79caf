//! The sockets under the network protocol: [`systemflare_net::Link`] over QUIC, with certificate pinning.
//!
//! A server gets links from a [`QuicListener`], and a client from a [`Connecting`]. Each runs tokio on its own thread,
//! so the game's API is synchronous. [`lan`] has server discovery and UPnP, and [`Services`] says whom else the
//! game may contact.

mod address;
mod connect;
mod identity;
mod installation_key;
mod key_file;
mod known_servers;
pub mod lan;
pub mod list;
mod listener;
pub mod quic;
mod services;
mod text;

pub use address::{AddressError, DEFAULT_PORT, ServerAddress};
pub use connect::{ConnectError, Connecting};
pub use identity::{Fingerprint, ServerIdentity};
pub use installation_key::{InstallationKey, KeyProof};
pub use known_servers::{KnownServer, KnownServers};
pub use listener::{Admission, QuicListener};
pub use services::{NO_PUBLIC, NamedServices, NoService, Purpose, ServiceUrl, ServiceUrlError, Services};
pub use text::is_printable;
