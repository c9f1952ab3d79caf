//! SystemFlare replays: recording a match as states, and playing it back. `docs/replays.md` describes the file.
//!
//! A [`Recorder`] is shown the world after each step. A [`Replay`] gives back, for any tick, a world that can be drawn
//! and heard like the one that was recorded. The [`Archive`] is the player's folder of them.

mod chunk;
mod chunk_index;
mod delta_table;
mod dir;
mod hash;
mod info;
mod reader;
mod recorder;
mod recording_index;
mod rows;
mod streams;

pub use chunk_index::is_replay;
pub use dir::{ReplayDir, ReplayFile};
pub use hash::state_hash;
pub use info::ReplayInfo;
pub use reader::Replay;
pub use recorder::ReplayRecorder;
pub use recording_index::check_index;
pub use rows::{stored_position, stored_velocity};
use systemflare_core::{TICK_RATE, Ticks};
pub use systemflare_datafile::FileError;

/// The most that one replay holds: four hours.
pub const MAX_REPLAY_LENGTH: Ticks = Ticks(4 * 3600 * TICK_RATE);

fn file_error(path: &std::path::Path, cause: impl ToString) -> FileError {
    systemflare_datafile::SourceFile::new(path.display().to_string(), "").error(cause.to_string())
}
