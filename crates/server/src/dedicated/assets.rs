//! Resolving the name of an arena or a tuning to its file, and loading it.

use std::path::{Path, PathBuf};

use systemflare_arena::{Arena, match_arenas};
use systemflare_core::Tuning;
use systemflare_datafile::unknown_name;
use systemflare_store::UserDir;
use tracing::warn;

use crate::HostError;

/// Looks among the built-in arenas, then at a path relative to `folder`, then in the user's folder. Nothing is cached.
pub(super) struct AssetLocator {
    folder: PathBuf,
    user_dir: Option<UserDir>,
}

impl AssetLocator {
    /// Paths are relative to the working directory.
    pub(super) fn in_working_dir(user_dir: Option<&UserDir>) -> Self {
        Self { folder: PathBuf::new(), user_dir: user_dir.cloned() }
    }

    /// Paths are relative to the folder that holds `file`.
    pub(super) fn beside(file: &Path, user_dir: Option<&UserDir>) -> Self {
        Self { folder: file.parent().unwrap_or(file).to_owned(), user_dir: user_dir.cloned() }
    }

    /// The built-in arenas, and then the user's.
    pub(super) fn arena_names(&self) -> Vec<String> {
        match_arenas()
            .map(str::to_owned)
            .chain(self.user_files(UserDir::arena_files).iter().map(|path| stem(path)))
            .collect()
    }

    pub(super) fn arena(&self, name: &str) -> Result<Arena, HostError> {
        let name = name.trim();
        let cause = match (Arena::find(name, &self.folder), self.user_file_named(name, UserDir::arena_files)) {
            (Ok(read), _) => return Ok(read?),
            (Err(_), Some(path)) => return Ok(Arena::read(&path)?),
            (Err(no_file), None) if name.contains(['.', '/', '\\']) => no_file,
            (Err(_), None) => {
                unknown_name("arena", &name.to_lowercase(), self.arena_names().iter().map(String::as_str))
            }
        };
        Err(HostError::NotFound(cause))
    }

    /// An empty name gives the default tuning.
    pub(super) fn tuning(&self, name: &str) -> Result<Tuning, HostError> {
        let name = name.trim();
        if name.is_empty() {
            return Ok(Tuning::default());
        }
        let paths = [self.folder.join(name), self.folder.join(name.replace('\\', "/"))];
        let path =
            paths.into_iter().find(|path| path.is_file()).or_else(|| self.user_file_named(name, UserDir::tuning_files));
        Ok(Tuning::read(&path.ok_or_else(|| HostError::NotFound(format!("there is no tuning file at `{name}`")))?)?)
    }

    fn user_files(&self, kind: fn(&UserDir) -> Vec<PathBuf>) -> Vec<PathBuf> {
        self.user_dir.as_ref().map(kind).unwrap_or_default()
    }

    fn user_file_named(&self, name: &str, kind: fn(&UserDir) -> Vec<PathBuf>) -> Option<PathBuf> {
        let name = name.to_lowercase();
        let is_whole_name =
            |path: &Path| path.file_name().is_some_and(|own| own.to_string_lossy().to_lowercase() == name);
        self.user_files(kind).into_iter().find(|path| stem(path) == name || is_whole_name(path))
    }
}

/// Logs what was left out of a `.map`.
pub(super) fn log_notes(arena: &Arena) {
    for note in arena.notes() {
        warn!("{note}");
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
