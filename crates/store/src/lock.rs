//! Advisory file locks, which keep two processes from changing one file at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// An exclusive lock on a file, released when it is dropped or its process dies.
///
/// It is taken on `NAME.lock` beside the file, since an atomic save replaces the file itself.
#[derive(Debug)]
pub struct FileLock {
    file: File,
    path: PathBuf,
}

impl FileLock {
    /// Blocks until it has the lock on `path`, which need not exist yet. Creates its folder if needed.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let lock = Self::open(path)?;
        lock.file.lock()?;
        Ok(lock)
    }

    /// Like [`Self::acquire`], but returns `None` if the lock is held.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        let lock = Self::open(path)?;
        match lock.file.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Deletes the lock file. Safe only if the name is never used again; otherwise two processes could both hold it.
    pub fn delete(self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Every symlink to one file must resolve to the same lock.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).with_added_extension("lock");
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        Ok(Self { file, path })
    }
}
