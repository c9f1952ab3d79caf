//! The files in the player's replay folder, as the menu shows them.

use std::time::Duration;

use systemflare_core::Ticks;
use systemflare_sim::Mode;

#[derive(Debug, Clone, Default)]
pub struct ReplayList {
    pub entries: Vec<ReplayEntry>,
    /// The index of the replay being watched, or of the recording of the match just played.
    pub current: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct ReplayEntry {
    pub file_name: String,
    /// Whether newer recordings will push it out.
    pub is_automatic: bool,
    /// The error says why it cannot be played.
    pub details: Result<ReplayDetails, String>,
}

#[derive(Debug, Clone)]
pub struct ReplayDetails {
    pub mode: Mode,
    pub arena: String,
    pub players: usize,
    pub length: Ticks,
    /// The time since it was recorded.
    pub age: Duration,
    /// Whether the file ends early, as after a crash.
    pub is_truncated: bool,
}
