//! The real server and the real client, joined by a seeded, simulated network.

mod aim;
mod company;
mod decoders;
mod early;
mod hostile;
mod misuse;
pub(crate) mod party;
mod prediction;
mod presses;
pub(crate) mod wire;
