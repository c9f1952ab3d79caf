//! Atomic file output (write to a temporary file, then rename) that also handles symlinks, pipes and devices.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// The same limit as Linux's.
const MAX_LINKS: usize = 40;

/// A file open for writing. An existing regular file is unchanged until [`Self::commit`].
#[derive(Debug)]
pub struct OutputFile(WriteTarget);

#[derive(Debug)]
enum WriteTarget {
    Atomic(AtomicWriteFile),
    Direct(File),
}

impl OutputFile {
    /// A regular file is replaced atomically. A symlink is followed, and a pipe or a device is written to directly.
    pub fn open(path: &Path) -> io::Result<Self> {
        let target = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
            Ok(old) if !old.is_file() => WriteTarget::Direct(File::options().write(true).open(path)?),
            // The rename would succeed even though the file is read-only.
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            Ok(_) | Err(_) => WriteTarget::Atomic(AtomicWriteFile::open(follow_links(path)?)?),
        };
        Ok(Self(target))
    }

    /// Like [`Self::open`], but a new file is written in place, so that partial output survives a crash.
    pub fn open_streaming(path: &Path) -> io::Result<Self> {
        if path.exists() { Self::open(path) } else { File::create_new(follow_links(path)?).map(Self::from) }
    }

    /// Replaces the old file with what was written.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            WriteTarget::Atomic(file) => file.commit(),
            WriteTarget::Direct(_) => Ok(()),
        }
    }

    fn file(&mut self) -> &mut File {
        match &mut self.0 {
            WriteTarget::Atomic(file) => file,
            WriteTarget::Direct(file) => file,
        }
    }
}

impl From<File> for OutputFile {
    fn from(file: File) -> Self {
        Self(WriteTarget::Direct(file))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// Replaces the file at `path` completely or not at all. Creates its folder if needed.
pub fn save_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = OutputFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// The path that a write to `path` would go to. Unlike `canonicalize`, it also resolves a dangling symlink.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it is a loop of links"))
}
