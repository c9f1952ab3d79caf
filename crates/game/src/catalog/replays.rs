//! A listing of the player's replays and trial runs.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use systemflare_replay::{ReplayDir, ReplayFile, RunDir};
use systemflare_store::UserDir;
use systemflare_ui::{ReplayDetails, ReplayEntry, ReplayList};

pub(crate) struct ReplayCatalog {
    pub(crate) list: ReplayList,
    /// In the order of `list`.
    paths: Vec<PathBuf>,
}

impl ReplayCatalog {
    /// `current` is the replay that is being watched, or that is of the match or the run just played. Matches are
    /// everybody's, and the runs are those in `profile_dir`.
    pub(crate) fn load(user_dir: Option<&UserDir>, profile_dir: Option<&UserDir>, current: Option<&Path>) -> Self {
        let runs = profile_dir.map(RunDir::of);
        let mut files = user_dir.map(|dir| ReplayDir::of(dir).list()).unwrap_or_default();
        files.extend(runs.iter().flat_map(RunDir::list));
        files.sort_by_key(|file| Reverse(file.info.as_ref().ok().map(|info| info.recorded)));
        let index_of = |path: &Path| files.iter().position(|file| file.path == path && file.info.is_ok());
        let list = ReplayList {
            entries: files.iter().map(|file| list_entry(file, runs.as_ref())).collect(),
            current: current.and_then(index_of),
            best_run: runs.as_ref().zip(current).and_then(|(runs, current)| index_of(&runs.best_of(current)?)),
            clip: None,
        };
        Self { list, paths: files.into_iter().map(|file| file.path).collect() }
    }

    pub(crate) fn path(&self, index: usize) -> Option<&Path> {
        self.paths.get(index).map(PathBuf::as_path)
    }
}

fn list_entry(file: &ReplayFile, runs: Option<&RunDir>) -> ReplayEntry {
    ReplayEntry {
        file_name: file.path.file_name().unwrap_or_default().display().to_string(),
        is_automatic: file.is_automatic,
        details: match &file.info {
            Ok(info) => Ok(ReplayDetails {
                mode: info.mode,
                mutators: info.mutators,
                arena: info.arena.clone(),
                players: info.players,
                length: info.length,
                age: info.recorded.elapsed().unwrap_or_default(),
                is_truncated: info.is_truncated,
                run_time: info.run_time(),
                is_best_run: runs.is_some_and(|runs| runs.is_best(&file.path)),
            }),
            Err(error) => Err(error.cause.clone()),
        },
    }
}
