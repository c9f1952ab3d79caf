//! One list of levels, the arenas or the courses: the built-in ones, and then the player's files.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use systemflare_datafile::FileError;
use systemflare_store::UserDir;
use systemflare_ui::{LevelEntry, LevelFolder, LevelId, LevelState, LevelSummary};

use super::source::LevelSource;

/// The most files of one folder that are listed.
const MAX_FILES: usize = 500;

pub(crate) struct Shelf {
    folder: LevelFolder,
    /// `None` if the player has no home folder.
    path: Option<PathBuf>,
    levels: Vec<ShelvedLevel>,
    /// `None` until the folder has been listed.
    listing: Option<Listing>,
    /// It stays on the shelf when its file goes, since the last good version is still being played.
    in_use: Option<LevelId>,
    next_id: u32,
    /// Goes up with every change.
    revision: u64,
}

pub(crate) struct ShelvedLevel {
    pub(crate) source: LevelSource,
    /// What the menu shows. After a save, it is of the version before until the new one has been read.
    pub(crate) entry: LevelEntry,
    /// Whether `entry` is of this `source`.
    pub(crate) is_read: bool,
}

#[derive(PartialEq)]
pub(super) struct Listing {
    files: Vec<LevelSource>,
    /// How many are past the limit.
    unlisted: usize,
}

impl Listing {
    pub(super) fn read(folder: LevelFolder, user_dir: &UserDir) -> Self {
        let paths = match folder {
            LevelFolder::Arenas => user_dir.arena_files(),
            LevelFolder::Courses => user_dir.course_files(),
        };
        let files = paths.iter().take(MAX_FILES).map(|path| LevelSource::file(folder, path)).collect();
        Self { files, unlisted: paths.len().saturating_sub(MAX_FILES) }
    }
}

impl Shelf {
    pub(super) fn new(folder: LevelFolder, path: Option<PathBuf>, built_in: impl Iterator<Item = LevelSource>) -> Self {
        // The two shelves take turns with the ids, so that no arena has a course's.
        let next_id = folder as u32;
        let mut shelf = Self { folder, path, levels: Vec::new(), listing: None, in_use: None, next_id, revision: 0 };
        for source in built_in {
            let level = shelf.new_level(source);
            shelf.levels.push(level);
        }
        shelf
    }

    /// In the menu's order. A level that has no file is left out.
    pub(crate) fn listed(&self) -> impl Iterator<Item = &ShelvedLevel> {
        self.levels.iter().filter(|level| !level.source.is_text())
    }

    pub(crate) fn get(&self, id: LevelId) -> Option<&ShelvedLevel> {
        self.levels.iter().find(|level| level.entry.id == id)
    }

    /// In any letter case.
    pub(crate) fn named(&self, name: &str) -> Option<LevelId> {
        self.listed().find(|level| level.entry.name.eq_ignore_ascii_case(name)).map(|level| level.entry.id)
    }

    pub(crate) fn unlisted(&self) -> usize {
        self.listing.as_ref().map_or(0, |listing| listing.unlisted)
    }

    /// Whether the folder has been listed, and each file in it read.
    pub(crate) fn is_complete(&self) -> bool {
        (self.listing.is_some() || self.path.is_none()) && self.unread_files().next().is_none()
    }

    pub(super) fn unread_files(&self) -> impl Iterator<Item = &ShelvedLevel> {
        self.levels.iter().filter(|level| !level.is_read && level.source.path().is_some())
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// The path that a file of this name has in the player's folder.
    pub(crate) fn path_of(&self, file_name: &str) -> Option<PathBuf> {
        Some(self.path.as_ref()?.join(Path::new(file_name).file_name()?))
    }

    pub(crate) fn is_in_folder(&self, source: &LevelSource) -> bool {
        source.path().is_some_and(|path| path.parent() == self.path.as_deref())
    }

    /// Adds a file that may be anywhere, unless it is on the shelf.
    pub(crate) fn add_file(&mut self, path: &Path) -> LevelId {
        let in_folder = path.file_name().and_then(|name| Some(self.path.as_ref()?.join(name)));
        let is_same = |other: &PathBuf| other.canonicalize().is_ok_and(|other| path.canonicalize().ok() == Some(other));
        let path = in_folder.filter(is_same).unwrap_or_else(|| path.to_owned());
        match self.levels.iter().find(|level| level.source.path() == Some(&path)) {
            Some(level) => level.entry.id,
            None => self.add(LevelSource::file(self.folder, &path)),
        }
    }

    /// Adds a level that has no file, in place of any other that is not in use.
    pub(crate) fn add_text(&mut self, text: &str) -> LevelId {
        self.levels.retain(|level| !level.source.is_text() || Some(level.entry.id) == self.in_use);
        self.add(LevelSource::Text(self.folder, text.into()))
    }

    pub(crate) fn set_in_use(&mut self, id: LevelId) {
        self.in_use = Some(id);
    }

    /// Keeps what came of reading `source`, a version of the level `id`.
    pub(crate) fn set_read(&mut self, id: LevelId, source: LevelSource, summary: Result<LevelSummary, FileError>) {
        let Some(level) = self.levels.iter_mut().find(|level| level.entry.id == id) else { return };
        level.entry.state = match summary {
            Ok(summary) => LevelState::Ready(Arc::new(summary)),
            Err(error) => LevelState::Broken(error.to_string()),
        };
        (level.source, level.is_read) = (source, true);
        self.handle_change();
    }

    /// Takes in new files, drops those that have gone, and marks those that have been saved as unread.
    pub(super) fn set_listing(&mut self, listing: Listing) {
        if self.listing.as_ref() == Some(&listing) {
            return;
        }
        let levels = std::mem::take(&mut self.levels);
        let (in_folder, mut levels): (Vec<_>, Vec<_>) =
            levels.into_iter().partition(|it| self.is_in_folder(&it.source));
        let by_path = |level: ShelvedLevel| (level.source.path().map(|path| path.as_os_str().to_owned()), level);
        let mut known: BTreeMap<_, _> = in_folder.into_iter().map(by_path).collect();
        for source in &listing.files {
            levels.push(match known.remove(&source.path().map(|path| path.as_os_str().to_owned())) {
                Some(level) if level.source == *source => level,
                Some(level) => ShelvedLevel { source: source.clone(), is_read: false, ..level },
                None => self.new_level(source.clone()),
            });
        }
        levels.extend(known.into_values().filter(|level| Some(level.entry.id) == self.in_use));
        (self.levels, self.listing) = (levels, Some(listing));
        self.handle_change();
    }

    fn add(&mut self, source: LevelSource) -> LevelId {
        let level = self.new_level(source);
        let id = level.entry.id;
        self.levels.push(level);
        self.handle_change();
        id
    }

    fn new_level(&mut self, source: LevelSource) -> ShelvedLevel {
        self.next_id += 2;
        let (name, file_name) = (source.provisional_name(), source.file_name());
        let entry = LevelEntry { id: LevelId(self.next_id), name, file_name, state: LevelState::Unread };
        ShelvedLevel { source, entry, is_read: false }
    }

    /// Numbers each name that is taken, as that of a copied file is.
    fn handle_change(&mut self) {
        self.revision += 1;
        let (mut taken, mut last_numbers) = (HashSet::new(), BTreeMap::new());
        for ShelvedLevel { source, entry, .. } in &mut self.levels {
            let name = entry.summary().map_or_else(|| source.provisional_name(), |summary| summary.name.clone());
            entry.name.clone_from(&name);
            while !source.is_text() && !taken.insert(entry.name.to_lowercase()) {
                let number = last_numbers.entry(name.clone()).and_modify(|number| *number += 1).or_insert(2);
                entry.name = format!("{name} {number}");
            }
        }
    }
}
