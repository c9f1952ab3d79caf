//! The rules of combat, as pure functions and small state machines.
//!
//! Nothing here knows about a world or a physics engine: `sim` detects contacts, and asks these rules for the outcome.
//!
//! Base, Chained, High and Terminal are the tuning's speed tiers. Hits hurt from Base, are heavy from Chained and
//! lethal from High; Terminal is a player's maximum speed.

pub mod assist;
pub mod catch;
pub mod damage;
pub mod flow;
pub mod rail;
pub mod swing;
#[cfg(test)]
mod test_util;
pub mod tether;
