//! Noticing that a file has been saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use systemflare_datafile::FileError;

/// A file is read once it has been the same for this many polls, since an editor may write it in steps.
const DEBOUNCE_POLLS: u32 = 1;
/// An editor may also empty it or move it away first, so that is believed only after this many.
const MISSING_DEBOUNCE_POLLS: u32 = 6;

/// A file's length and when it was changed, if it is there.
type FileStamp = Option<(u64, Option<SystemTime>)>;

pub(super) struct FileWatcher {
    pub(super) path: PathBuf,
    /// How the file was on the last poll, and for how many polls before that.
    seen: (FileStamp, u32),
    /// How it was when it was last read.
    read: Option<FileStamp>,
    error: Option<FileError>,
}

impl FileWatcher {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { seen: (stamp(&path), 0), read: None, error: None, path }
    }

    /// What the file now holds, if it has changed, come to rest, and is good.
    pub(super) fn poll<T>(&mut self, read: fn(&Path) -> Result<T, FileError>) -> Option<T> {
        let now = stamp(&self.path);
        self.seen = (now, if self.seen.0 == now { self.seen.1.saturating_add(1) } else { 0 });
        let patience = if now.is_none_or(|(length, _)| length == 0) { MISSING_DEBOUNCE_POLLS } else { DEBOUNCE_POLLS };
        (self.read != Some(now) && self.seen.1 >= patience).then(|| self.read(read)).flatten()
    }

    /// What the file holds, if it is good.
    pub(super) fn read<T>(&mut self, read: fn(&Path) -> Result<T, FileError>) -> Option<T> {
        let contents = read(&self.path);
        self.error = contents.as_ref().err().cloned();
        // A file that could not even be opened may only have been locked, so it is tried again.
        self.read = self.error.as_ref().is_none_or(|fault| fault.line.is_some()).then_some(self.seen.0);
        contents.ok()
    }

    /// The file's name, without its folder.
    pub(super) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    /// What is wrong with the file, for the player.
    pub(super) fn error_message(&self) -> Option<String> {
        let mut fault = self.error.clone()?;
        fault.file = self.name();
        Some(format!("{fault}\nThe last good version stays until this is fixed."))
    }
}

fn stamp(path: &Path) -> FileStamp {
    std::fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))
}
