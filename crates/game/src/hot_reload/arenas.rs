//! The arena that matches are played in, and the others that could be.

use std::path::{Path, PathBuf};

use systemflare_arena::{Arena, match_arenas};
use systemflare_store::UserDir;

use super::watcher::FileWatcher;
use super::{MAX_USER_ARENAS, cycle_index};

pub(crate) struct ArenaSelection {
    pub(crate) arena: Arena,
    pub(super) file: Option<FileWatcher>,
}

impl ArenaSelection {
    pub(super) fn new(arena: Arena, file: Option<PathBuf>) -> Self {
        Self { arena, file: file.map(FileWatcher::new) }
    }

    /// Changes to the arena of this name, if there is one and only the default is in use.
    pub(crate) fn restore(&mut self, name: &str, home: Option<&UserDir>) {
        let is_default = match_arenas().next().is_some_and(|default| self.arena.name.eq_ignore_ascii_case(default));
        if is_default
            && !name.is_empty()
            && let Some(chosen) =
                list_arenas(home).0.into_iter().find(|each| each.arena.name.eq_ignore_ascii_case(name))
        {
            *self = chosen;
        }
    }

    /// Moves one along the list, which is read afresh. Returns a warning for each file that is left out of it.
    pub(crate) fn cycle(&mut self, forward: bool, home: Option<&UserDir>) -> Vec<String> {
        let (mut arenas, warnings) = list_arenas(home);
        let place = arenas.iter().position(|each| each.arena.name == self.arena.name);
        *self = arenas.swap_remove(cycle_index(place, arenas.len(), forward));
        warnings
    }

    /// Takes in the file if it has been saved, and returns whether that changed anything.
    pub(super) fn poll(&mut self) -> bool {
        let Some(mut arena) = self.file.as_mut().and_then(|file| file.poll(Arena::read)) else { return false };
        let number = self.arena.name.strip_prefix(&arena.name).and_then(|rest| rest.strip_prefix(' '));
        if number.is_some_and(|number| number.parse::<u32>().is_ok()) {
            arena.name.clone_from(&self.arena.name);
        }
        std::mem::replace(&mut self.arena, arena) != self.arena
    }
}

/// The built-in arenas and then the player's own, with a warning for each file that is left out.
fn list_arenas(home: Option<&UserDir>) -> (Vec<ArenaSelection>, Vec<String>) {
    let own = home.map(UserDir::arena_files).unwrap_or_default();
    let mut warnings = Vec::new();
    if own.len() > MAX_USER_ARENAS {
        warnings.push(format!("Only the first {MAX_USER_ARENAS} files in your arenas folder are listed."));
    }
    let built_in = match_arenas().filter_map(|name| Some((Arena::find(name, Path::new("")).ok()?, None)));
    let mut arenas: Vec<ArenaSelection> = Vec::new();
    for (read, file) in
        built_in.chain(own.into_iter().take(MAX_USER_ARENAS).map(|path| (Arena::read(&path), Some(path))))
    {
        match read {
            Ok(mut arena) => {
                // A copy of another arena's file still has that one's name.
                let name = arena.name.clone();
                let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
                arena.name =
                    names.find(|name| arenas.iter().all(|other| other.arena.name != *name)).unwrap_or_default();
                arenas.push(ArenaSelection::new(arena, file));
            }
            Err(error) => warnings.push(format!("An arena was left out.\n{error}")),
        }
    }
    (arenas, warnings)
}
