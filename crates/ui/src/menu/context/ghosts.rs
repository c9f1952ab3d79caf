//! The runs in the player's folder of ghosts, and the requests about practice and ghosts.

use systemflare_core::Ticks;

use super::levels::LevelId;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct GhostList {
    pub entries: Vec<GhostEntry>,
    /// How many files are past the limit.
    pub unlisted: usize,
    /// Whether every file has been read.
    pub is_complete: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct GhostEntry {
    pub file_name: String,
    /// Or why it cannot be raced.
    pub details: Result<GhostDetails, String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct GhostDetails {
    pub course: String,
    pub runner: String,
    pub time: Ticks,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrialAction {
    /// Start at the goal with this index, for no record.
    Practice {
        course: LevelId,
        goal: usize,
    },
    /// With an index into [`GhostList::entries`].
    RaceGhost(usize),
    /// Copy the player's best run to the folder of ghosts, and show that in the file manager.
    Share(LevelId),
    OpenGhostFolder,
}
