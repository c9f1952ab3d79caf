//! Keeping two processes from changing one file at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// An exclusive lock on a file, which ends when it is dropped or its process dies.
///
/// It is taken on `NAME.lock` beside the file, since an atomic save replaces the file itself.
#[derive(Debug)]
pub struct FileLock {
    file: File,
    path: PathBuf,
}

impl FileLock {
    /// Waits for the lock on `path`, which need not exist yet. Its folder is made if need be.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let lock = Self::open(path)?;
        lock.file.lock()?;
        Ok(lock)
    }

    /// The lock on `path`, or `None` if somebody else holds it.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        let lock = Self::open(path)?;
        match lock.file.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Deletes the lock's own file. Only for a name that is never used again, or two could hold the lock at once.
    pub fn delete(self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Every link to one file must lead to one lock.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).with_added_extension("lock");
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        Ok(Self { file, path })
    }
}
