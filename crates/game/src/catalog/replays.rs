//! A listing of the player's replay folder.

use std::path::{Path, PathBuf};

use systemflare_replay::{ReplayDir, ReplayFile};
use systemflare_store::UserDir;
use systemflare_ui::{ReplayDetails, ReplayEntry, ReplayList};

pub(crate) struct ReplayCatalog {
    pub(crate) list: ReplayList,
    /// In the order of `list`.
    paths: Vec<PathBuf>,
}

impl ReplayCatalog {
    /// `current` is the replay that is being watched, or that is of the match just played.
    pub(crate) fn load(user_dir: Option<&UserDir>, current: Option<&Path>) -> Self {
        let files = user_dir.map(|dir| ReplayDir::of(dir).list()).unwrap_or_default();
        let list = ReplayList {
            entries: files.iter().map(list_entry).collect(),
            current: files.iter().position(|file| Some(file.path.as_path()) == current && file.info.is_ok()),
            best_run: None,
            clip: None,
        };
        Self { list, paths: files.into_iter().map(|file| file.path).collect() }
    }

    pub(crate) fn path(&self, index: usize) -> Option<&Path> {
        self.paths.get(index).map(PathBuf::as_path)
    }
}

fn list_entry(file: &ReplayFile) -> ReplayEntry {
    ReplayEntry {
        file_name: file.path.file_name().unwrap_or_default().display().to_string(),
        is_automatic: file.is_automatic,
        details: match &file.info {
            Ok(info) => Ok(ReplayDetails {
                mode: info.mode,
                arena: info.arena.clone(),
                players: info.players,
                length: info.length,
                age: info.recorded.elapsed().unwrap_or_default(),
                is_truncated: info.is_truncated,
            }),
            Err(error) => Err(error.cause.clone()),
        },
    }
}
