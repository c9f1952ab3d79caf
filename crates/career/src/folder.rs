//! The player's own challenges, which are files in a folder of theirs.

use std::path::PathBuf;
use std::sync::Arc;

use systemflare_datafile::FileError;
use systemflare_store::UserDir;

use crate::{Challenge, Rung};

/// Which challenge a menu means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChallengeId {
    Rung(Rung),
    /// An index into the list of [`ChallengeFile`]s that the menu was given.
    File(usize),
}

#[derive(Debug, Clone)]
pub struct ChallengeFile {
    pub path: PathBuf,
    pub challenge: Result<Arc<Challenge>, FileError>,
}

impl ChallengeFile {
    /// The folder's name in the player's own.
    pub const FOLDER: &str = UserDir::CHALLENGES;
    /// The most files that are listed.
    pub const MAX_LISTED: usize = 200;

    pub fn read(path: PathBuf) -> Self {
        Self { challenge: Challenge::read(&path).map(Arc::new), path }
    }

    /// Sorted by file name.
    pub fn list(user_dir: &UserDir) -> Vec<Self> {
        user_dir.challenge_files().into_iter().take(Self::MAX_LISTED).map(Self::read).collect()
    }

    /// What its stars are kept under. No rung's name has a slash.
    pub fn key(&self) -> String {
        format!("own/{}", self.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase())
    }
}
