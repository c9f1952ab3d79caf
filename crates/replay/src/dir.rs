//! The player's folder of replays.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use systemflare_core::PlayerId;
use systemflare_sim::World;
use systemflare_store::UserDir;

use crate::chunk_index::ChunkIndex;
use crate::info::ReplayHeader;
use crate::recorder::unwritable;
use crate::recording_index::{IndexEntry, RecordingIndex};
use crate::{FileError, ReplayInfo, ReplayRecorder, file_error};

const EXTENSION: &str = "replay";
/// Starts the name of a replay that the game records.
const AUTO_PREFIX: &str = "auto-";

/// The `replays` folder in the player's home.
///
/// The game's own recordings are named like `auto-0042-halo-deathmatch.replay`. One is deleted only while it is exactly
/// as the index lists it.
#[derive(Debug, Clone)]
pub struct ReplayDir {
    folder: PathBuf,
    index: RecordingIndex,
}

/// One file in an [`Archive`].
#[derive(Debug, Clone)]
pub struct ReplayFile {
    /// For [`crate::Replay::open`].
    pub path: PathBuf,
    /// Whether [`Archive::prune`] will delete it in time.
    pub is_automatic: bool,
    /// What is in it, or why it cannot be played. Damage inside the play shows only when it is opened.
    pub info: Result<ReplayInfo, FileError>,
}

impl ReplayDir {
    /// How many automatic replays a player keeps unless they choose otherwise.
    pub const DEFAULT_KEPT: usize = 10;

    /// The folder need not exist yet.
    pub fn of(home: &UserDir) -> Self {
        Self { folder: home.join("replays"), index: RecordingIndex(home.join("replays.toml")) }
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every replay, the newest first and the unreadable last. It reads only headers.
    pub fn list(&self) -> Vec<ReplayFile> {
        let automatic = self.automatic();
        let entry = |path: PathBuf| {
            let about = ChunkIndex::open(&path).and_then(|contents| contents.info());
            ReplayFile { is_automatic: automatic.iter().any(|entry| entry.name == file_name(&path)), info: about, path }
        };
        let mut entries: Vec<ReplayFile> = self.files().map(entry).collect();
        entries.sort_by_cached_key(|ReplayFile { path, info: about, .. }| {
            Reverse((about.as_ref().ok().map(|about| about.recorded), sequence_number(path), path.clone()))
        });
        entries
    }

    /// Starts an automatic replay under a new name, as [`Recorder::create`] would. It deletes no other.
    pub fn record(&self, world: &World, owner: Option<PlayerId>) -> Result<ReplayRecorder, FileError> {
        fs::create_dir_all(&self.folder).map_err(|error| unwritable(&self.folder, &error))?;
        let label = ReplayHeader::of(world, owner);
        let mut next = self.files().filter_map(|path| sequence_number(&path)).max().unwrap_or(0);
        loop {
            next = next.wrapping_add(1);
            let path = self.folder.join(format!("{AUTO_PREFIX}{next:04}-{}.{EXTENSION}", label.slug()));
            match File::create_new(&path) {
                Ok(file) => {
                    let mut recorder = ReplayRecorder::start(file.into(), &path, world, &label)?;
                    recorder.dir = Some(self.clone());
                    return Ok(recorder);
                }
                // Another copy of the game has just taken the name.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(unwritable(&path, &error)),
            }
        }
    }

    /// Lists a finished recording of this many bytes as the newest, unless the player has changed it meanwhile.
    pub(crate) fn add(&self, path: &Path, bytes: u64) -> Result<(), FileError> {
        let mut automatic = self.automatic();
        automatic.extend(IndexEntry::of(path).filter(|entry| entry.bytes == bytes));
        self.index.write(&automatic)
    }

    /// Deletes all finished automatic replays but the newest `count`.
    pub fn prune(&self, count: usize) -> Result<(), FileError> {
        let mut outcome = Ok(());
        for entry in self.automatic().iter().rev().skip(count) {
            let path = self.folder.join(&entry.name);
            // One that will not go must not shield the rest.
            if let Err(error) = fs::remove_file(&path)
                && error.kind() != ErrorKind::NotFound
            {
                outcome = Err(file_error(&path, format!("cannot delete the file: {error}")));
            }
        }
        outcome
    }

    /// Keeps an automatic replay for good, and returns its path from now on.
    pub fn keep(&self, path: &Path) -> Result<PathBuf, FileError> {
        let kept = path.with_file_name(file_name(path).trim_start_matches(AUTO_PREFIX));
        if fs::symlink_metadata(&kept).is_err() {
            fs::rename(path, &kept).map_err(|error| unwritable(&kept, &error))?;
            return Ok(kept);
        }
        // The plain name is another replay's, so this one keeps its own.
        let mut automatic = self.automatic();
        automatic.retain(|entry| entry.name != file_name(path));
        self.index.write(&automatic).map(|()| path.to_owned())
    }

    /// The index's entries whose files are still as it lists them, the oldest first.
    fn automatic(&self) -> Vec<IndexEntry> {
        let mut entries = self.index.read();
        entries.retain(|entry| IndexEntry::of(&self.folder.join(&entry.name)).as_ref() == Some(entry));
        entries
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) && path.is_file())
    }
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// The number that the game gave it, whether or not it has been kept since.
fn sequence_number(path: &Path) -> Option<u64> {
    let (digits, _) = file_name(path).trim_start_matches(AUTO_PREFIX).split_once('-')?;
    digits.parse::<u32>().ok().filter(|_| digits.len() >= 4).map(Into::into)
}
