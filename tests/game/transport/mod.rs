//! Real QUIC on loopback, and discovery on a private LAN.

mod addresses;
mod admission;
mod bad_network;
mod connecting;
mod discovery;
mod files;
pub(crate) mod forwarding;
mod links;
pub(crate) mod relay;
pub(crate) mod rig;
