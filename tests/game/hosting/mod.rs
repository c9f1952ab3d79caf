//! Running a server: its config, its console, its own thread, and real processes that join it.

mod config;
mod console;
mod handle;
mod joining;
pub(crate) mod leases;
pub(crate) mod namespace;
mod passwords;
pub(crate) mod rig;
#[cfg(unix)]
mod service;
mod shared_folder;
