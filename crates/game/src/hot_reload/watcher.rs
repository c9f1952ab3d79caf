//! A polling file watcher with debounce. Polling works on every file system, and with editors that replace the file.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use systemflare_datafile::FileError;

/// A file is loaded once it has been unchanged for this many polls, since an editor may write it in steps.
const DEBOUNCE_POLLS: u32 = 4;
/// The same for a file that is empty or missing, as it is for a moment while some editors save.
const MISSING_DEBOUNCE_POLLS: u32 = 27;
/// A file this large waits for only one, since it is slow to read, and an editor writes it without a pause.
const LARGE_FILE_BYTES: u64 = 1 << 20;
/// A file that was saved this recently at launch may have changed since it was read.
const RECENT_SAVE: Duration = Duration::from_secs(5);

/// A file's length and modification time. `None` if it is missing.
pub(crate) type FileStamp = Option<(u64, Option<SystemTime>)>;

pub(super) struct FileWatcher {
    path: PathBuf,
    stem: String,
    /// As of the last poll.
    stamp: FileStamp,
    unchanged_polls: u32,
    /// As of the last load. `None` if the file is yet to be loaded.
    loaded_stamp: Option<FileStamp>,
    /// Why the last load failed.
    error: Option<FileError>,
}

impl FileWatcher {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { stem: stem_of(&path), stamp: stamp_of(&path), unchanged_polls: 0, loaded_stamp: None, error: None, path }
    }

    /// For a file that the caller is about to load, so that only a later save is loaded again.
    pub(super) fn of_loaded(path: &Path) -> Self {
        let watcher = Self::new(path.to_owned());
        Self { loaded_stamp: Some(watcher.stamp), ..watcher }
    }

    /// For a file that was read at launch. It is read again only if it may have changed, since a large one is slow.
    pub(super) fn of_launch(path: PathBuf) -> Self {
        let watcher = Self::new(path);
        let age = watcher.stamp.and_then(|(_, modified)| modified?.elapsed().ok());
        Self { loaded_stamp: age.is_some_and(|age| age > RECENT_SAVE).then_some(watcher.stamp), ..watcher }
    }

    /// The file's contents, if it has changed, has stopped changing, and is valid.
    pub(super) fn poll<T>(&mut self, read: fn(&Path) -> Result<T, FileError>) -> Option<T> {
        let stamp = stamp_of(&self.path);
        self.unchanged_polls = if stamp == self.stamp { self.unchanged_polls.saturating_add(1) } else { 0 };
        self.stamp = stamp;
        let debounce = match stamp {
            None | Some((0, _)) => MISSING_DEBOUNCE_POLLS,
            Some((LARGE_FILE_BYTES.., _)) => 1,
            Some(_) => DEBOUNCE_POLLS,
        };
        if self.loaded_stamp != Some(stamp) && self.unchanged_polls >= debounce { self.load(read) } else { None }
    }

    /// The file's contents, if it is valid.
    pub(super) fn load<T>(&mut self, read: fn(&Path) -> Result<T, FileError>) -> Option<T> {
        let contents = read(&self.path);
        self.error = contents.as_ref().err().cloned();
        // A file that could not be read at all may only be locked, so it is tried again.
        let was_unreadable = self.error.as_ref().is_some_and(|error| error.cause.starts_with("cannot read the file"));
        self.loaded_stamp = (!was_unreadable).then_some(self.stamp);
        contents.ok()
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    pub(super) fn file_stem(&self) -> &str {
        &self.stem
    }

    /// What is wrong with the file, for the player.
    pub(super) fn error_message(&self) -> Option<String> {
        let error = FileError { file: self.file_name(), ..self.error.clone()? };
        Some(format!("{error}\nThe last good version stays until this is fixed."))
    }
}

pub(super) fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

pub(crate) fn stamp_of(path: &Path) -> FileStamp {
    std::fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()))
}
