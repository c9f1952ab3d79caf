//! The user directory, where a player's settings, records and own content are kept.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::OutputFile;

/// The folder that holds a player's files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UserDir(PathBuf);

impl UserDir {
    /// `SYSTEMFLARE_HOME` if it is set, otherwise the platform's standard location. It need not exist yet.
    pub fn find() -> Option<Self> {
        if let Some(folder) = std::env::var_os("SYSTEMFLARE_HOME").filter(|folder| !folder.is_empty()) {
            return Some(Self::at(folder));
        }
        let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
        // On macOS, the configuration folder is for property lists that the system manages.
        Some(Self(match std::env::consts::OS {
            "macos" => platform.data_dir().join("SystemFlare"),
            "windows" => platform.config_dir().join("SystemFlare"),
            _ => platform.config_dir().join("systemflare"),
        }))
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn settings_path(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    /// The file of the course record called `name`. Each has its own, so a damaged file loses only one.
    pub fn record_path(&self, name: &str) -> PathBuf {
        self.0.join("records").join(format!("{name}.toml"))
    }

    /// The player's own course files, sorted by name.
    pub fn course_files(&self) -> Vec<PathBuf> {
        self.toml_files_in("courses")
    }

    /// The player's own arena files, sorted by name.
    pub fn arena_files(&self) -> Vec<PathBuf> {
        self.toml_files_in("arenas")
    }

    /// The player's own tuning files, sorted by name.
    pub fn tuning_files(&self) -> Vec<PathBuf> {
        self.toml_files_in("tunings")
    }

    /// The path of a file or folder directly inside it.
    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn toml_files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        let is_toml = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_toml).collect();
        paths.sort();
        paths
    }
}

/// Replaces the file at `path` completely or not at all. Creates its folder if needed.
pub fn save_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = OutputFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// Copies a damaged file to an unused name beside it, unless an identical copy exists. Returns the copy's path.
pub fn back_up_damaged(path: &Path) -> io::Result<PathBuf> {
    let contents = fs::read(path)?;
    let mut number = 0;
    loop {
        number += 1;
        let copy = path.with_extension(format!("damaged-{number}.toml"));
        match File::create_new(&copy) {
            Ok(mut file) => return file.write_all(&contents).and_then(|()| file.sync_all()).map(|()| copy),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if fs::read(&copy).is_ok_and(|kept| kept == contents) => return Ok(copy),
            Err(_) => {}
        }
    }
}
