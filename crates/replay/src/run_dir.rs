//! The player's folder of time trial runs: the best on each course, and the last if that was slower.

use std::fs;
use std::path::{Path, PathBuf};

use systemflare_course::CourseRun;
use systemflare_datafile::FileError;
use systemflare_store::UserDir;

use crate::chunk_index::ChunkIndex;
use crate::dir::{ReplayFile, file_name, replays_in};
use crate::run_recorder::RunRecorder;

const BEST_SUFFIX: &str = "-best.replay";
const LAST_SUFFIX: &str = "-last.replay";

/// The `runs` folder in the user directory. It is apart from `replays`, so that retrying a trial pushes out no match.
#[derive(Debug, Clone)]
pub struct RunDir(PathBuf);

impl RunDir {
    /// The folder need not exist yet.
    pub fn of(user_dir: &UserDir) -> Self {
        Self(user_dir.join("runs"))
    }

    /// Saves a finished run in place of the course's best or last, and returns its path.
    pub fn save(&self, recorder: RunRecorder, run: &CourseRun, is_record: bool) -> Result<PathBuf, FileError> {
        let name = run.course().record_name();
        let [best, last] = [BEST_SUFFIX, LAST_SUFFIX].map(|suffix| self.0.join(format!("{name}{suffix}")));
        // Another copy of the game may have saved a better run, or the record may have been lost.
        let saved_time = ChunkIndex::open(&best).and_then(|index| index.info()).ok().and_then(|info| info.run_time());
        if !is_record || saved_time.is_some_and(|time| Some(time) < run.clock()) {
            return recorder.save(run, &last).map(|()| last);
        }
        recorder.save(run, &best)?;
        // It is no longer the last. If it cannot be deleted, the next slower run replaces it.
        let _ = fs::remove_file(last);
        Ok(best)
    }

    /// In no order. It reads only headers.
    pub fn list(&self) -> Vec<ReplayFile> {
        replays_in(&self.0).map(|path| ReplayFile::read(path, true)).collect()
    }

    pub fn contains(&self, path: &Path) -> bool {
        path.parent() == Some(&self.0)
    }

    pub fn is_best(&self, path: &Path) -> bool {
        self.contains(path) && file_name(path).ends_with(BEST_SUFFIX)
    }

    /// Where the best run on the same course would be, if `path` is a last run.
    pub fn best_of(&self, path: &Path) -> Option<PathBuf> {
        let name = file_name(path).strip_suffix(LAST_SUFFIX).filter(|_| self.contains(path))?;
        Some(self.0.join(format!("{name}{BEST_SUFFIX}")))
    }
}
