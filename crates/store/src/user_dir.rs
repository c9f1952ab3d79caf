//! The user directory, where a player's settings, records and own content are kept.

use std::fs;
use std::path::PathBuf;

use etcetera::BaseStrategy;

const LEVEL_EXTENSIONS: &[&str] = &["toml", "map"];

/// The folder that holds a player's files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UserDir(PathBuf);

impl UserDir {
    /// The folder of runs to race and to send.
    pub const GHOSTS: &str = "ghosts";
    /// The folder of the player's own challenges.
    pub const CHALLENGES: &str = "challenges";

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

    /// Whether a record has ever been saved here.
    pub fn has_records(&self) -> bool {
        self.0.join("records").exists()
    }

    /// The player's own course files, sorted by name.
    pub fn course_files(&self) -> Vec<PathBuf> {
        self.files_in("courses", LEVEL_EXTENSIONS)
    }

    /// The player's own arena files, sorted by name.
    pub fn arena_files(&self) -> Vec<PathBuf> {
        self.files_in("arenas", LEVEL_EXTENSIONS)
    }

    /// The record files in [`Self::GHOSTS`], sorted by name.
    pub fn ghost_files(&self) -> Vec<PathBuf> {
        self.files_in(Self::GHOSTS, &["toml"])
    }

    /// The files in [`Self::CHALLENGES`], sorted by name.
    pub fn challenge_files(&self) -> Vec<PathBuf> {
        self.files_in(Self::CHALLENGES, &["toml"])
    }

    /// The player's own tuning files, sorted by name.
    pub fn tuning_files(&self) -> Vec<PathBuf> {
        self.files_in("tunings", &["toml"])
    }

    /// The path of a file or folder directly inside it.
    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Folders inside it, such as TrenchBroom's `autosave`, are not searched. Hidden files are left out, since editors
    /// and macOS keep their own beside the player's, and so are pipes and devices, which a read could wait on for ever.
    fn files_in(&self, folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let is_wanted = |path: &PathBuf| {
            path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
                && path.is_file()
        };
        let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).filter(is_wanted).collect();
        paths.sort_by_cached_key(|path| (path.as_os_str().to_ascii_lowercase(), path.clone()));
        paths
    }
}
