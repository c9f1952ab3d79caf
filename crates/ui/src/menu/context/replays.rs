//! The files in the player's replay folder, and the clip that is marked in one, as the menu shows them.

use std::ops::Range;
use std::time::Duration;

use systemflare_core::{Mutators, Ticks};
use systemflare_sim::Mode;

#[derive(Debug, Clone, Default)]
pub struct ReplayList {
    pub entries: Vec<ReplayEntry>,
    /// The index of the replay being watched, or of the recording of the match just played.
    pub current: Option<usize>,
    /// The index of the best run on the same trial, if the current replay is of a slower one.
    pub best_run: Option<usize>,
    /// `None` unless a replay is being watched.
    pub clip: Option<ClipInfo>,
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
    pub mutators: Mutators,
    pub arena: String,
    pub players: usize,
    pub length: Ticks,
    /// The time since it was recorded.
    pub age: Duration,
    /// Whether the file ends early, as after a crash.
    pub is_truncated: bool,
    /// The finishing time, if it is a run of a time trial.
    pub run_time: Option<Ticks>,
    pub is_best_run: bool,
}

/// The clip that is marked in a replay, and the ways to export it.
#[derive(Debug, Clone)]
pub struct ClipInfo {
    /// The ticks that would be exported.
    pub range: Range<Ticks>,
    /// Whether the player has marked either end.
    pub has_marks: bool,
    pub presets: Vec<ClipPreset>,
    /// Whether a clip, this one or another, is being written.
    pub is_exporting: bool,
}

/// A format with a size and a frame rate.
#[derive(Debug, Clone)]
pub struct ClipPreset {
    pub title: &'static str,
    /// Its size and frame rate.
    pub detail: String,
    pub help: &'static str,
    /// False if it needs ffmpeg, and there is none.
    pub is_available: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClipAction {
    /// With an index into [`ClipInfo::presets`].
    Export(usize),
    CancelExport,
    ClearMarks,
    OpenClipsFolder,
    OpenScreenshotsFolder,
}
