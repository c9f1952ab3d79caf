//! The index of the game's own recordings, which are the only files that it may delete.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use systemflare_datafile::{Document, SourceFile};
use systemflare_store::{ConfigValue, save_atomically};

use crate::FileError;
use crate::recorder::unwritable;

const FORMAT: u32 = 1;

/// A recording as the game left it. A file that differs in any field is the player's.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct IndexEntry {
    pub(crate) name: String,
    pub(crate) bytes: u64,
    /// Nanoseconds since 1970.
    modified: i64,
}

impl IndexEntry {
    /// `None` for anything but a plain file that can be written.
    pub(crate) fn of(path: &Path) -> Option<Self> {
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

/// How many recordings an index file lists.
pub fn check_index(file: Document<'_>) -> Result<usize, FileError> {
    decode(file).map(|entries| entries.len())
}

fn decode(mut file: Document<'_>) -> Result<Vec<IndexEntry>, FileError> {
    file.take_format(FORMAT)?;
    Ok(file.decode::<IndexFile>()?.recording)
}

/// The file `replays.toml`. It is outside the folder of replays, so that a copy of a friend's folder never brings one.
#[derive(Debug, Clone)]
pub(crate) struct RecordingIndex(pub(crate) PathBuf);

impl RecordingIndex {
    /// The oldest first. A missing or damaged index is empty, which keeps every replay.
    pub(crate) fn read(&self) -> Vec<IndexEntry> {
        SourceFile::read(&self.0).and_then(|source| decode(source.parse()?)).unwrap_or_default()
    }

    /// Saves `entries`, unless the file is from a newer game.
    pub(crate) fn write(&self, entries: &[IndexEntry]) -> Result<(), FileError> {
        if self.is_newer() {
            return Ok(());
        }
        let mut text = format!("# The replays that the game may delete, the oldest first.\nformat = {FORMAT}\n");
        for IndexEntry { name, bytes, modified } in entries {
            let name = ConfigValue::Text(name.clone());
            _ = write!(text, "\n[[recording]]\nname = {name}\nbytes = {bytes}\nmodified = {modified}\n");
        }
        save_atomically(&self.0, text.as_bytes()).map_err(|error| unwritable(&self.0, &error))
    }

    fn is_newer(&self) -> bool {
        let format = SourceFile::read(&self.0).and_then(|source| source.parse()?.take_format(u32::MAX));
        format.is_ok_and(|format| format > FORMAT)
    }
}
