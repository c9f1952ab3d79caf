//! The player's replay directory: listing, automatic recording and pruning.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use systemflare_core::PlayerId;
use systemflare_datafile::FileError;
use systemflare_sim::World;
use systemflare_store::{UserDir, save_atomically};

use crate::chunk_index::ChunkIndex;
use crate::error::{file_error, read_error, write_error};
use crate::info::{ReplayHeader, ReplayInfo};
use crate::recorder::ReplayRecorder;
use crate::recording_index::RecordingIndex;

const EXTENSION: &str = "replay";
const AUTO_PREFIX: &str = "auto-";

/// The `replays` folder in the user directory.
///
/// The game's own recordings are named like `auto-0042-halo-deathmatch.replay`. One is pruned only while it still
/// matches its entry in the index, `replays.toml`.
#[derive(Debug, Clone)]
pub struct ReplayDir {
    index: RecordingIndex,
}

/// One file in a [`ReplayDir`] or a [`RunDir`](crate::RunDir).
#[derive(Debug, Clone)]
pub struct ReplayFile {
    pub path: PathBuf,
    /// Whether later recordings may delete or replace it.
    pub is_automatic: bool,
    /// Its metadata, or why it cannot be played. Corruption inside a tick shows only when it is opened.
    pub info: Result<ReplayInfo, FileError>,
}

impl ReplayFile {
    pub(crate) fn read(path: PathBuf, is_automatic: bool) -> Self {
        Self { info: ChunkIndex::open(&path).and_then(|chunks| chunks.info()), is_automatic, path }
    }
}

impl ReplayDir {
    /// How many automatic replays a player keeps unless they choose otherwise.
    pub const DEFAULT_KEPT: usize = 10;

    /// The folder need not exist yet.
    pub fn of(user_dir: &UserDir) -> Self {
        Self { index: RecordingIndex { path: user_dir.join("replays.toml"), folder: user_dir.join("replays") } }
    }

    pub fn folder(&self) -> &Path {
        &self.index.folder
    }

    /// Every replay, the newest first and the unreadable last. It reads only headers.
    pub fn list(&self) -> Vec<ReplayFile> {
        let automatic = self.index.read();
        let describe = |path: PathBuf| {
            let is_automatic = automatic.iter().any(|entry| entry.name == file_name(&path));
            ReplayFile::read(path, is_automatic)
        };
        let mut files: Vec<ReplayFile> = self.files().map(describe).collect();
        files.sort_by_cached_key(|ReplayFile { path, info, .. }| {
            Reverse((info.as_ref().ok().map(|info| info.recorded), sequence_number(path), path.clone()))
        });
        files
    }

    /// Starts an automatic recording under a new name. It prunes nothing.
    pub fn record(&self, world: &World, owner: Option<PlayerId>) -> Result<ReplayRecorder, FileError> {
        fs::create_dir_all(self.folder()).map_err(|error| write_error(self.folder(), &error))?;
        let header = ReplayHeader::of(world, owner);
        let mut next = self.files().filter_map(|path| sequence_number(&path)).max().unwrap_or(0);
        loop {
            next = next.wrapping_add(1);
            let path = self.folder().join(format!("{AUTO_PREFIX}{next:04}-{}.{EXTENSION}", header.slug()));
            match File::create_new(&path) {
                Ok(file) => return ReplayRecorder::start(file.into(), &path, world, &header, Some(self.index.clone())),
                // Another copy of the game has just taken the name.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(write_error(&path, &error)),
            }
        }
    }

    /// Deletes all finished automatic replays but the newest `count`.
    pub fn prune(&self, count: usize) -> Result<(), FileError> {
        let mut result = Ok(());
        for entry in self.index.read().iter().rev().skip(count) {
            let path = self.folder().join(&entry.name);
            // One failure must not stop the rest from being deleted.
            if let Err(error) = fs::remove_file(&path)
                && error.kind() != ErrorKind::NotFound
            {
                result = Err(file_error(&path, format!("cannot delete the file: {error}")));
            }
        }
        result
    }

    /// Exempts an automatic replay from pruning, and returns its new path.
    pub fn keep(&self, path: &Path) -> Result<PathBuf, FileError> {
        let kept = path.with_file_name(file_name(path).trim_start_matches(AUTO_PREFIX));
        if fs::symlink_metadata(&kept).is_err() {
            fs::rename(path, &kept).map_err(|error| write_error(&kept, &error))?;
            return Ok(kept);
        }
        // The name without the prefix is taken, so only the index changes.
        self.index.remove(file_name(path)).map(|()| path.to_owned())
    }

    /// Copies a replay from another folder under an unused name, and returns the copy's path. It is never pruned.
    pub fn import(&self, path: &Path) -> Result<PathBuf, FileError> {
        let contents = fs::read(path).map_err(|error| read_error(path, &error))?;
        let number = self.files().filter_map(|path| sequence_number(&path)).max().unwrap_or(0) + 1;
        let copy = self.folder().join(format!("{number:04}-{}", file_name(path)));
        save_atomically(&copy, &contents).map_err(|error| write_error(&copy, &error))?;
        Ok(copy)
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        replays_in(self.folder())
    }
}

pub(crate) fn replays_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)) && path.is_file()
    })
}

pub(crate) fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// From the file's name, with or without the prefix.
fn sequence_number(path: &Path) -> Option<u64> {
    let (digits, _) = file_name(path).trim_start_matches(AUTO_PREFIX).split_once('-')?;
    digits.parse::<u32>().ok().filter(|_| digits.len() >= 4).map(Into::into)
}
