//! Facts about a match that the HUD, the sound and the rumble all report, worked out in one place so that they agree.
//!
//! Everything here only reads a world and its events, so it works alike offline, online and in a replay.

pub mod awards;
pub mod callouts;
pub mod combos;
pub mod condition;
pub mod emphasis;
pub mod kills;
pub mod near_misses;
pub mod survival;
pub mod threats;
