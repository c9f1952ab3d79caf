//! The real server and the real client, joined by a seeded, simulated network.

mod cosmetics;
mod decoders;
mod enemies;
mod forwarded_inputs;
pub(crate) mod harness;
mod lag_compensation;
pub(crate) mod loading;
mod misuse;
mod names;
mod packet_loss;
mod prediction;
mod sessions;
mod teams;
mod transit;
