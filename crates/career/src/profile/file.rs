//! Loading and saving `profile.toml`. A save locks the file, reads it again and adds only what is new, so two copies
//! of the game lose nothing of each other's.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fs, io};

use systemflare_datafile::{FileError, SourceFile};
use systemflare_store::{FileLock, UserDir, back_up_damaged, follow_links, save_atomically};

use super::{Career, format};
use crate::StarTable;

const MAX_MEBIBYTES: u64 = 1;
/// Another copy of the game holds the lock for milliseconds. One that has hung must not hang this one.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(2);
/// The length of the random end of a temporary file's name, as `atomic-write-file` makes it.
const TEMPORARY_SUFFIX_LEN: usize = 6;

/// One profile's career, and the part of it that is not in its file yet.
#[derive(Debug)]
pub struct CareerFile {
    /// With none, the career lasts for this run.
    path: Option<PathBuf>,
    /// All that the file has been seen to hold.
    saved: Career,
    unsaved: Career,
    /// The sum of those two.
    career: Career,
    /// Why the last [`Self::sync`] failed, so that the player is told once.
    failure: Option<String>,
    warnings: Vec<String>,
    /// The last that [`Self::save_bests_in_background`] started.
    background_save: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Contents {
    /// Of a damaged file, what could be salvaged.
    career: Career,
    damage: Option<FileError>,
}

impl CareerFile {
    pub const NAME: &str = "profile.toml";

    /// Loads the profile whose folder is `dir`. It never fails: an error becomes a warning.
    pub fn open(dir: Option<&UserDir>) -> Self {
        let mut file = Self {
            path: dir.map(|dir| dir.join(Self::NAME)),
            saved: Career::default(),
            unsaved: Career::default(),
            career: Career::default(),
            failure: None,
            warnings: Vec::new(),
            background_save: None,
        };
        file.sync();
        file
    }

    pub fn career(&self) -> &Career {
        &self.career
    }

    /// It is only in memory until the next [`Self::sync`].
    pub fn add(&mut self, more: &Career) {
        self.unsaved.add(more);
        self.career.add(more);
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved == Career::default()
    }

    /// Takes in what other copies of the game have saved, and saves what is new here. What cannot be saved waits for
    /// the next call.
    pub fn sync(&mut self) {
        let Some(path) = self.path.clone() else { return };
        wait_for(self.background_save.take());
        let failure = self.try_sync(&path).err().map(|error| error.to_string());
        if let Some(error) = failure.as_ref().filter(|_| failure != self.failure) {
            self.warnings
                .push(format!("Your profile is left as it is, and what you earn is not being saved.\n{error}"));
        }
        self.failure = failure;
        self.career = self.saved.clone();
        self.career.add(&self.unsaved);
    }

    /// Saves the stars and the bests without waiting for the disk, so that a crash in mid-match does not lose them.
    /// Saving those twice does no harm. The counts, and any error, are left to the next [`Self::sync`].
    pub fn save_bests_in_background(&mut self) {
        let Some(path) = self.path.clone() else { return };
        let Career { stars, bests, survival, .. } = self.career.clone();
        let earlier = self.background_save.take();
        let save = move || {
            wait_for(earlier);
            if let Ok(_lock) = lock(&path)
                && let Ok(Contents { mut career, damage: None }) = read(&path)
            {
                career.catch_up(&Career { stars, bests, survival, ..Career::default() });
                _ = replace(&path, &career);
            }
        };
        self.background_save = thread::Builder::new().name("profile".into()).spawn(save).ok();
    }

    /// Drains the messages for the player.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn try_sync(&mut self, path: &Path) -> Result<(), FileError> {
        // A save replaces the whole file at once, so only a writer needs the lock.
        let Contents { career, damage } = read(path)?;
        self.saved.catch_up(&career);
        if damage.is_none() && self.is_saved() {
            return Ok(());
        }
        let failed =
            |error: io::Error| FileError { file: path.display().to_string(), line: None, cause: error.to_string() };
        let _lock = lock(path).map_err(failed)?;
        let Contents { career, damage } = read(path)?;
        self.saved.catch_up(&career);
        let copy = damage.is_some().then(|| back_up_damaged(path)).transpose().map_err(failed)?;
        let mut merged = self.saved.clone();
        merged.add(&self.unsaved);
        replace(path, &merged).map_err(failed)?;
        (self.saved, self.unsaved) = (merged, Career::default());
        if let Some((error, copy)) = damage.zip(copy) {
            let name = copy.file_name().unwrap_or_default().display();
            self.warnings.push(format!(
                "Your profile was damaged. All that could be read is still yours, and the file was kept as \
                 {name}.\n{error}"
            ));
        }
        Ok(())
    }
}

/// Fails if the file must not be replaced: it cannot be read, or is from a newer game.
fn read(path: &Path) -> Result<Contents, FileError> {
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Contents::default());
        }
        // A read of a pipe could wait for ever.
        Ok(found) if !found.is_file() => {
            return Err(SourceFile::new(path.display().to_string(), "").error("it is not a file"));
        }
        Ok(_) | Err(_) => {}
    }
    let source = SourceFile::read_up_to(path, MAX_MEBIBYTES)?;
    match format::read(&source) {
        Ok(career) => Ok(Contents { career, damage: None }),
        Err(error) if format::is_newer(&source) => Err(error),
        Err(error) => Ok(Contents { career: format::salvage(&source), damage: Some(error) }),
    }
}

/// Call this with the lock.
fn replace(path: &Path, career: &Career) -> io::Result<()> {
    remove_interrupted_saves(path);
    let text = format::write(career);
    // Some shared folders take the new file and then fail to flush. Trying again would add its counts twice.
    let is_replaced = || fs::read(path).is_ok_and(|found| found == text.as_bytes());
    save_atomically(path, text.as_bytes()).or_else(|error| if is_replaced() { Ok(()) } else { Err(error) })
}

fn wait_for(save: Option<JoinHandle<()>>) {
    // A panic there has been logged, and what it had to save is still in memory.
    _ = save.map(JoinHandle::join);
}

fn lock(path: &Path) -> io::Result<FileLock> {
    let start = Instant::now();
    while start.elapsed() < LOCK_PATIENCE {
        if let Some(lock) = FileLock::try_acquire(path)? {
            return Ok(lock);
        }
        thread::sleep(LOCK_POLL_INTERVAL);
    }
    Err(io::Error::other("another copy of the game is holding it"))
}

/// A game that is killed during a save leaves its temporary file. Call this with the lock, when no other is saving.
fn remove_interrupted_saves(path: &Path) {
    let Ok(path) = follow_links(path) else { return };
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().display());
    for entry in path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten() {
        let is_random =
            |end: &str| end.len() == TEMPORARY_SUFFIX_LEN && end.bytes().all(|it| it.is_ascii_alphanumeric());
        if entry.file_name().to_string_lossy().strip_prefix(&prefix).is_some_and(is_random) {
            // One that stays does no harm.
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Validates a profile, and says what it holds. `None` for any other file.
pub fn check_profile(path: &Path) -> Option<Result<String, FileError>> {
    // A pipe can be read only once, and other kinds of file are yet to be tried.
    let source = path.is_file().then(|| SourceFile::read_up_to(path, MAX_MEBIBYTES))?;
    let has_name = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CareerFile::NAME));
    let has_section = source.as_ref().is_ok_and(|source| source.parse().is_ok_and(|file| format::is_profile(&file)));
    let describe = |career: Career| {
        let (stars, kills) = (career.stars.total(), career.total_kills());
        let unit = if kills == 1 { "kill" } else { "kills" };
        format!("a valid profile, with {stars} of {} stars and {kills} {unit}", StarTable::MAX)
    };
    (has_name || has_section).then(|| format::read(&source?).map(describe))
}
