//! State-based replays: recording and playback. `docs/replays.md` describes the file.
//!
//! A [`ReplayRecorder`] is given the world after each step. A [`Replay`] gives back, for any tick, a world that looks
//! and sounds like the recorded one. [`ReplayDir`] is the player's folder of them. A time trial has a
//! [`RunRecorder`] and a [`RunDir`] in their place.
//!
//! A tick is quantised into rows of integers (`rows`), delta-coded (`delta_table`), written as varints (`streams`), and
//! compressed a second at a time (`chunk`). Each chunk starts with a keyframe.

mod chunk;
mod chunk_index;
mod chunk_writer;
mod delta_table;
mod dir;
mod error;
mod info;
mod open_chunk;
mod reader;
mod recorder;
mod recording_index;
mod rows;
mod run_dir;
mod run_recorder;
mod streams;

pub use chunk::MAX_REPLAY_LENGTH;
pub use chunk_index::is_replay;
pub use dir::{ReplayDir, ReplayFile};
pub use info::ReplayInfo;
pub use reader::Replay;
pub use recorder::ReplayRecorder;
pub use recording_index::check_recording_index;
pub use rows::{stored_position, stored_velocity};
pub use run_dir::RunDir;
pub use run_recorder::RunRecorder;
pub use systemflare_datafile::FileError;
