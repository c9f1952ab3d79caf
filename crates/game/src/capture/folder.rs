//! The player's folders of clips and screenshots, and the names of the files in them.

use std::path::PathBuf;
use std::{fs, io};

use systemflare_store::{OutputFile, UserDir};

#[derive(Clone, Copy)]
pub(crate) enum CaptureFolder {
    Clips,
    Screenshots,
}

impl CaptureFolder {
    /// Creates it if needed, and returns its path.
    pub(crate) fn create(self, user_dir: Option<&UserDir>) -> io::Result<PathBuf> {
        let name = match self {
            Self::Clips => "clips",
            Self::Screenshots => "screenshots",
        };
        create_folder(name, user_dir)
    }

    /// Opens a file such as `clip-0042.gif`, with a higher number than any other there.
    pub(super) fn new_file(self, user_dir: Option<&UserDir>, extension: &str) -> io::Result<(PathBuf, OutputFile)> {
        let prefix = match self {
            Self::Clips => "clip-",
            Self::Screenshots => "screenshot-",
        };
        let folder = self.create(user_dir)?;
        // A file that is still being written has its name after a dot, and counts too.
        let number = |name: &str| name.trim_start_matches('.').strip_prefix(prefix)?.split('.').next()?.parse().ok();
        let numbers = fs::read_dir(&folder)?.flatten().filter_map(|entry| number(entry.file_name().to_str()?));
        let highest: u32 = numbers.filter(|&number| number < u32::MAX).max().unwrap_or(0);
        let path = folder.join(format!("{prefix}{:04}.{extension}", highest + 1));
        let file = OutputFile::open(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        Ok((path, file))
    }
}

/// Creates a folder in the player's own if needed, and returns its path.
pub(crate) fn create_folder(name: &str, user_dir: Option<&UserDir>) -> io::Result<PathBuf> {
    let user_dir = user_dir.ok_or_else(|| io::Error::other("no home folder was found"))?;
    let path = std::path::absolute(user_dir.join(name))?;
    fs::create_dir_all(&path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
    Ok(path)
}
