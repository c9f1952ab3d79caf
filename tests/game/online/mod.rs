//! The real server and the real client, joined by a seeded, simulated network.

mod aim;
mod company;
mod decoders;
mod early;
pub(crate) mod loading;
mod misuse;
mod names;
pub(crate) mod party;
mod prediction;
mod presses;
mod teams;
