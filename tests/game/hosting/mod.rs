//! Running a server: its config, its console, its own thread, and real processes that join it.

mod agones;
mod config;
mod console;
mod joining;
mod key_bans;
pub(crate) mod leases;
mod listen_server;
pub(crate) mod namespace;
mod passwords;
pub(crate) mod rig;
#[cfg(unix)]
mod service;
mod services;
mod shared_folder;
