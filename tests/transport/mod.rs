//! Real QUIC on loopback, and discovery on a private LAN.

mod addresses;
mod dialling;
mod discovery;
mod files;
pub(crate) mod forwarding;
mod links;
mod relay;
pub(crate) mod rig;
mod weather;
