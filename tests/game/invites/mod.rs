//! Invites: codes, the services that may be contacted, keys, and real links through a local relay and through NAT.

mod codes;
mod command_line;
mod failures;
mod keys;
mod links;
mod nat;
mod prediction;
pub(crate) mod rig;
mod services;
mod two_homes;
