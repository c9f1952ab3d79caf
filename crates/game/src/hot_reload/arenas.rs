//! The selected arena, out of the built-in ones and the player's own files.

use std::path::{Path, PathBuf};

use systemflare_arena::{Arena, match_arenas};
use systemflare_store::UserDir;

use super::cycle::cycle_index;
use super::watcher::FileWatcher;

const MAX_USER_ARENAS: usize = 32;

pub(super) struct ArenaSelection {
    pub(super) arena: Arena,
    /// `None` for a built-in arena.
    pub(super) watcher: Option<FileWatcher>,
}

impl ArenaSelection {
    pub(super) fn new(arena: Arena, file: Option<PathBuf>) -> Self {
        Self { arena, watcher: file.map(FileWatcher::new) }
    }

    /// Selects the arena of this name, if there is one and the default is in use.
    pub(super) fn restore(&mut self, name: &str, user_dir: Option<&UserDir>) {
        let is_default = match_arenas().next().is_some_and(|default| self.arena.name.eq_ignore_ascii_case(default));
        if is_default && !name.is_empty() {
            self.select(name, user_dir);
        }
    }

    /// Selects the arena of this name, if there is one.
    pub(super) fn select(&mut self, name: &str, user_dir: Option<&UserDir>) {
        let (choices, _) = list_arenas(user_dir);
        if let Some(choice) = choices.into_iter().find(|choice| choice.arena.name.eq_ignore_ascii_case(name)) {
            *self = choice;
        }
    }

    /// Moves one along the list, which is read afresh. Returns a warning for each file that is left out of it.
    pub(super) fn cycle(&mut self, forward: bool, user_dir: Option<&UserDir>) -> Vec<String> {
        let (mut choices, warnings) = list_arenas(user_dir);
        let current = choices.iter().position(|choice| choice.arena.name == self.arena.name);
        *self = choices.swap_remove(cycle_index(current, choices.len(), forward));
        warnings
    }

    /// Reloads the file if it has been saved. Returns whether that changed the arena.
    pub(super) fn poll(&mut self) -> bool {
        let Some(mut arena) = self.watcher.as_mut().and_then(|watcher| watcher.poll(Arena::read)) else { return false };
        // Keep the number that `list_arenas` gave to a duplicate name.
        let suffix = self.arena.name.strip_prefix(&arena.name).and_then(|rest| rest.strip_prefix(' '));
        if suffix.is_some_and(|suffix| suffix.parse::<u32>().is_ok()) {
            arena.name.clone_from(&self.arena.name);
        }
        std::mem::replace(&mut self.arena, arena) != self.arena
    }
}

/// The built-in arenas and then the player's own, with a warning for each file that is left out.
fn list_arenas(user_dir: Option<&UserDir>) -> (Vec<ArenaSelection>, Vec<String>) {
    let user_files = user_dir.map(UserDir::arena_files).unwrap_or_default();
    let mut warnings = Vec::new();
    if user_files.len() > MAX_USER_ARENAS {
        warnings.push(format!("Only the first {MAX_USER_ARENAS} files in your arenas folder are listed."));
    }
    let built_in = match_arenas().filter_map(|name| Some((Arena::find(name, Path::new("")).ok()?, None)));
    let user_made = user_files.into_iter().take(MAX_USER_ARENAS).map(|path| (Arena::read(&path), Some(path)));
    let mut choices = Vec::new();
    for (result, file) in built_in.chain(user_made) {
        match result {
            Ok(mut arena) => {
                arena.name = unique_name(&arena.name, &choices);
                choices.push(ArenaSelection::new(arena, file));
            }
            Err(error) => warnings.push(format!("An arena was left out.\n{error}")),
        }
    }
    (choices, warnings)
}

/// Numbers a name that is taken, as that of a copied arena file is.
fn unique_name(name: &str, taken: &[ArenaSelection]) -> String {
    let mut candidates = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
    candidates.find(|candidate| taken.iter().all(|other| other.arena.name != *candidate)).unwrap_or_default()
}
