//! Running a server: its config, its console, its own thread, and real processes that join it.

mod config;
mod console;
mod joining;
pub(crate) mod leases;
mod listen_server;
pub(crate) mod namespace;
mod passwords;
pub(crate) mod rig;
#[cfg(unix)]
mod service;
mod shared_folder;
