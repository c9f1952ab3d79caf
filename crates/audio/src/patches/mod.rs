//! The patch of every sound effect. An impact is a click, a body and a tail. Pitched sounds are in the music's A minor.
//!
//! The arguments are `Patch::action(falloff, layers)`, `LoopPatch::new(falloff, response, layers)`, and for most layers
//! `(resonance or filter opening, pitch, gain)`. `patch.rs` describes each.

pub(crate) mod callouts;
pub(crate) mod combat;
pub(crate) mod condition;
pub(crate) mod duel;
pub(crate) mod endings;
pub(crate) mod enemies;
pub(crate) mod impacts;
pub(crate) mod kills;
pub(crate) mod loops;
pub(crate) mod movement;
mod notes;
pub(crate) mod signals;
pub(crate) mod survival;
pub(crate) mod transit;
pub(crate) mod tricks;
