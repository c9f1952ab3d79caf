//! SystemFlare replays: recording a match as states, and playing it back. `docs/replays.md` describes the file.
//!
//! A [`Recorder`] is shown the world after each step. A [`Replay`] gives back, for any tick, a world that can be drawn
//! and heard like the one that was recorded. The [`Archive`] is the player's folder of them.

mod about;
mod archive;
mod chunk;
mod contents;
mod hash;
mod index;
mod reader;
mod recorder;
mod rows;
mod streams;
mod table;

pub use about::About;
pub use archive::{Archive, Entry};
pub use contents::is_replay;
pub use hash::state_hash;
pub use index::check_index;
pub use reader::Replay;
pub use recorder::Recorder;
pub use rows::{stored_position, stored_velocity};
use systemflare_core::{TICK_RATE, Ticks};
pub use systemflare_datafile::Error;

/// The most that one replay holds: four hours.
pub const LONGEST: Ticks = Ticks(4 * 3600 * TICK_RATE);

fn refusal(path: &std::path::Path, cause: impl ToString) -> Error {
    systemflare_datafile::Source::new(path.display().to_string(), "").refusal(cause.to_string())
}
