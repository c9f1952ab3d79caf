//! The selected arena, out of the built-in ones and the player's own files.

use std::path::PathBuf;

use systemflare_arena::Arena;
use systemflare_datafile::FileError;
use systemflare_ui::{LevelEntry, LevelId};

use super::cycle::cycle_index;
use super::watcher::FileWatcher;
use crate::context::GameContext;
use crate::library::{LevelSource, Library, Shelf, arena_summary, notes_of};

/// One step through the list gives up after finding this many files broken, since it reads each.
const MAX_BROKEN_IN_A_STEP: usize = 3;

pub(super) struct ArenaSelection {
    id: LevelId,
    pub(super) arena: Arena,
    /// `None` for a built-in arena.
    pub(super) watcher: Option<FileWatcher>,
    /// The name of an arena to select once the player's files have been read.
    awaited: Option<String>,
}

impl ArenaSelection {
    /// The arena that the game starts with. `file` is where it was read from.
    pub(super) fn new(arena: Arena, file: Option<PathBuf>, library: &mut Library) -> Self {
        let known =
            file.as_ref().map(|file| library.arenas.add_file(file)).or_else(|| library.arenas.named(&arena.name));
        let id = known.unwrap_or_else(|| library.add_unlisted(&arena).id);
        if let Some(source) = library.arenas.get(id).map(|level| level.source.clone()) {
            put_in_use(&mut library.arenas, id, source, &arena);
        }
        Self { id, arena, watcher: file.map(FileWatcher::of_launch), awaited: None }
    }

    fn read(id: LevelId, source: &LevelSource, shelf: &mut Shelf) -> Result<Self, FileError> {
        let (watcher, source) = (source.path().map(FileWatcher::of_loaded), source.latest());
        let mut arena =
            source.read_arena().inspect_err(|error| shelf.set_read(id, source.clone(), Err(error.clone())))?;
        arena.name = put_in_use(shelf, id, source, &arena);
        Ok(Self { id, arena, watcher, awaited: None })
    }

    pub(super) fn entry(&self, shelf: &Shelf) -> LevelEntry {
        let entry = shelf.get(self.id).map(|level| level.entry.clone()).unwrap_or_default();
        LevelEntry { name: self.arena.name.clone(), ..entry }
    }

    /// Reloads the file if it has been saved. Returns whether that changed the arena.
    pub(super) fn poll(&mut self, shelf: &mut Shelf) -> bool {
        let Some(mut arena) = self.watcher.as_mut().and_then(|watcher| watcher.poll(Arena::read)) else { return false };
        let Some(level) = shelf.get(self.id) else { return false };
        let is_renamed = level.entry.summary().is_none_or(|summary| summary.name != arena.name);
        let listed_name = put_in_use(shelf, self.id, level.source.latest(), &arena);
        arena.name = if is_renamed { listed_name } else { self.arena.name.clone() };
        let before = std::mem::replace(&mut self.arena, arena);
        before != self.arena || notes_of(&before) != notes_of(&self.arena)
    }
}

/// Returns the name that it is listed under.
fn put_in_use(shelf: &mut Shelf, id: LevelId, source: LevelSource, arena: &Arena) -> String {
    shelf.set_in_use(id);
    shelf.set_read(id, source, Ok(arena_summary(arena)));
    shelf.get(id).map_or(&arena.name, |level| &level.entry.name).clone()
}

impl GameContext {
    /// Selects the arena that the settings name, if the default is in use. Only that one is read.
    pub(crate) fn restore_arena(&mut self) {
        let (name, shelf) = (self.settings.arena.clone(), &mut self.library.arenas);
        if name.is_empty() || shelf.listed().next().is_none_or(|default| default.entry.id != self.content.arena.id) {
            return;
        }
        let file = shelf.path_of(&name).filter(|path| path.is_file());
        match shelf.named(&name).or_else(|| Some(shelf.add_file(&file?))) {
            Some(id) if id == self.content.arena.id => {}
            Some(id) => _ = self.read_arena(id),
            None => self.content.arena.awaited = Some(name),
        }
    }

    /// Whether the settings name an arena by the `name` inside its file, which has not been found yet.
    pub(crate) fn is_awaiting_arena(&self) -> bool {
        self.content.arena.awaited.is_some()
    }

    /// Selects that arena once every file has been read, or gives up if `may_change` no longer holds. Returns whether
    /// it selected one.
    pub(crate) fn select_awaited_arena(&mut self, may_change: bool) -> bool {
        let shelf = &self.library.arenas;
        let name = self.content.arena.awaited.take_if(|_| !may_change || shelf.is_complete());
        name.filter(|_| may_change).and_then(|name| shelf.named(&name)).is_some_and(|id| self.select_arena(id))
    }

    /// Selects an arena, and remembers it in the settings. If its file is broken, it warns and returns `false`.
    pub(crate) fn select_arena(&mut self, id: LevelId) -> bool {
        if id != self.content.arena.id {
            if !self.read_arena(id) {
                return false;
            }
            self.content.has_changed = true;
        }
        self.content.arena.awaited = None;
        // The player's own is remembered by its file, which the next launch can find without reading the others.
        let shelf = &self.library.arenas;
        let file_name = shelf.get(id).filter(|it| shelf.is_in_folder(&it.source)).and_then(|it| it.source.file_name());
        self.settings.arena = file_name.unwrap_or_else(|| self.content.arena.arena.name.clone());
        true
    }

    /// Selects the arena of this name, if there is one.
    pub(crate) fn select_arena_named(&mut self, name: &str) {
        if let Some(id) = self.library.arenas.named(name).filter(|_| self.content.arena.arena.name != name) {
            self.select_arena(id);
        }
    }

    /// Selects the next arena or the previous one, passing over files that are broken.
    pub(crate) fn cycle_arena(&mut self, forward: bool) {
        self.library.list_arenas();
        for _ in 0..MAX_BROKEN_IN_A_STEP {
            let current = self.content.arena.id;
            let playable = self
                .library
                .arenas
                .listed()
                .filter(|it| !(it.is_read && it.entry.is_broken()) || it.entry.id == current);
            let ids: Vec<LevelId> = playable.map(|level| level.entry.id).collect();
            if self.select_arena(ids[cycle_index(ids.iter().position(|&id| id == current), ids.len(), forward)]) {
                return;
            }
        }
    }

    /// Returns whether it could.
    fn read_arena(&mut self, id: LevelId) -> bool {
        let Some(source) = self.library.arenas.get(id).map(|level| level.source.clone()) else { return false };
        let selection = ArenaSelection::read(id, &source, &mut self.library.arenas);
        let selection =
            selection.inspect_err(|error| self.toasts.warn(&format!("That arena cannot be played.\n{error}")));
        selection.map(|selection| self.content.arena = selection).is_ok()
    }
}
