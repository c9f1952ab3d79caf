//! The index of the game's automatic recordings, which are the only files that it may delete.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use systemflare_datafile::{Document, FileError, SourceFile};
use systemflare_store::{ConfigValue, save_atomically};

use crate::error::write_error;

const FORMAT: u32 = 1;

/// A recording as the game left it. A file that differs in any field has been changed by the player.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct IndexEntry {
    pub(crate) name: String,
    bytes: u64,
    /// Nanoseconds since 1970.
    modified: i64,
}

impl IndexEntry {
    /// `None` for anything but a writable regular file.
    fn of(path: &Path) -> Option<Self> {
        let file = fs::symlink_metadata(path).ok().filter(|file| file.is_file() && !file.permissions().readonly())?;
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos().try_into().ok()?;
        Some(Self { name: path.file_name()?.to_str()?.to_owned(), bytes: file.len(), modified })
    }
}

#[derive(Deserialize)]
struct IndexFile {
    #[serde(default)]
    recording: Vec<IndexEntry>,
}

/// Validates an index file, and returns how many recordings it lists.
pub fn check_recording_index(file: Document<'_>) -> Result<usize, FileError> {
    decode(file).map(|entries| entries.len())
}

fn decode(mut file: Document<'_>) -> Result<Vec<IndexEntry>, FileError> {
    file.take_format(FORMAT)?;
    Ok(file.decode::<IndexFile>()?.recording)
}

#[derive(Debug, Clone)]
pub(crate) struct RecordingIndex {
    /// It is outside `folder`, so that copying a friend's folder never replaces it.
    pub(crate) path: PathBuf,
    /// Where the recordings are.
    pub(crate) folder: PathBuf,
}

impl RecordingIndex {
    /// The entries that still match their files, the oldest first. A missing or corrupt index has none, so nothing is
    /// deleted.
    pub(crate) fn read(&self) -> Vec<IndexEntry> {
        let mut entries = SourceFile::read(&self.path).and_then(|source| decode(source.parse()?)).unwrap_or_default();
        entries.retain(|entry| IndexEntry::of(&self.folder.join(&entry.name)).as_ref() == Some(entry));
        entries
    }

    /// Adds a finished recording as the newest, unless its size is no longer `bytes`.
    pub(crate) fn add(&self, recording: &Path, bytes: u64) -> Result<(), FileError> {
        let mut entries = self.read();
        entries.extend(IndexEntry::of(recording).filter(|entry| entry.bytes == bytes));
        self.write(&entries)
    }

    pub(crate) fn remove(&self, name: &str) -> Result<(), FileError> {
        let mut entries = self.read();
        entries.retain(|entry| entry.name != name);
        self.write(&entries)
    }

    /// Saves `entries`, unless the file is from a newer game.
    fn write(&self, entries: &[IndexEntry]) -> Result<(), FileError> {
        if self.is_newer() {
            return Ok(());
        }
        let mut text = format!("# The replays that the game may delete, the oldest first.\nformat = {FORMAT}\n");
        for IndexEntry { name, bytes, modified } in entries {
            let name = ConfigValue::Text(name.clone());
            _ = write!(text, "\n[[recording]]\nname = {name}\nbytes = {bytes}\nmodified = {modified}\n");
        }
        save_atomically(&self.path, text.as_bytes()).map_err(|error| write_error(&self.path, &error))
    }

    fn is_newer(&self) -> bool {
        let format = SourceFile::read(&self.path).and_then(|source| source.parse()?.take_format(u32::MAX));
        format.is_ok_and(|format| format > FORMAT)
    }
}
