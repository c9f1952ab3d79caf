//! The selected tuning: a file's numbers, with the tuning panel's overrides on top.

use std::path::{Path, PathBuf};

use systemflare_core::{Mutators, Tuning};
use systemflare_datafile::{FileError, SourceFile};
use systemflare_store::{UserDir, save_atomically};

use super::cycle::cycle_index;
use super::watcher::{FileWatcher, stem_of};

const SAVED_FILE_HEADER: &str =
    "# Saved from the tuning panel. Every number that is left out keeps its standard value.";

/// A dotted key, and its number.
type Override = (String, f64);

pub(super) struct TuningSelection {
    /// `None` for the standard tuning.
    pub(super) watcher: Option<FileWatcher>,
    /// It stays in the list of files, wherever it is.
    command_line_file: Option<PathBuf>,
    /// As the file has it.
    pub(super) saved: Tuning,
    /// `saved`, with the panel's overrides.
    pub(super) current: Tuning,
    standard: Tuning,
    /// `current` with the mutators of courses, if they have any.
    mutated: Option<Tuning>,
}

impl TuningSelection {
    pub(super) fn new(current: Tuning, command_line_file: Option<PathBuf>) -> Self {
        let standard = Tuning::default();
        let saved = if command_line_file.is_some() { current.clone() } else { standard.clone() };
        let watcher = command_line_file.clone().map(FileWatcher::new);
        Self { watcher, command_line_file, saved, current, standard, mutated: None }
    }

    pub(super) fn for_courses(&self) -> &Tuning {
        self.mutated.as_ref().unwrap_or(&self.current)
    }

    pub(super) fn set_course_mutators(&mut self, mutators: Mutators) {
        self.mutated = (!mutators.is_empty()).then(|| self.current.mutated(mutators));
    }

    fn set_current(&mut self, tuning: Tuning) {
        self.current = tuning;
        self.set_course_mutators(self.for_courses().mutators);
    }

    pub(super) fn file_stem(&self) -> Option<&str> {
        self.watcher.as_ref().map(FileWatcher::file_stem)
    }

    pub(super) fn name(&self) -> &str {
        self.file_stem().unwrap_or("Standard")
    }

    /// `None` while every number is standard.
    pub(super) fn hud_label(&self) -> Option<&str> {
        let label = || self.file_stem().filter(|_| self.current == self.saved).unwrap_or("Unsaved");
        (self.current != self.standard).then(label)
    }

    /// The files to choose from.
    pub(super) fn files(&self, user_dir: Option<&UserDir>) -> Vec<PathBuf> {
        self.command_line_file.iter().cloned().chain(user_dir.map(UserDir::tuning_files).unwrap_or_default()).collect()
    }

    /// Selects the file of this name, if there is one and the standard tuning is in use.
    pub(super) fn restore(&mut self, name: &str, user_dir: Option<&UserDir>) {
        if self.current == self.standard && self.watcher.is_none() {
            let name = name.to_lowercase();
            self.select(self.files(user_dir).into_iter().find(|path| stem_of(path).to_lowercase() == name));
        }
    }

    /// Moves one along the list. An invalid file is in it too, so that it can be fixed while playing.
    pub(super) fn cycle(&mut self, forward: bool, user_dir: Option<&UserDir>) {
        let mut choices: Vec<_> = [None].into_iter().chain(self.files(user_dir).into_iter().map(Some)).collect();
        let selected: Option<&Path> = self.watcher.as_ref().map(FileWatcher::path);
        let current = choices.iter().rposition(|path| path.as_deref() == selected);
        self.select(choices.swap_remove(cycle_index(current, choices.len(), forward)));
    }

    fn select(&mut self, path: Option<PathBuf>) {
        self.watcher = path.map(FileWatcher::new);
        let loaded = self.watcher.as_mut().and_then(|watcher| watcher.load(Tuning::read));
        self.saved = loaded.unwrap_or_else(|| self.standard.clone());
        self.revert();
    }

    pub(super) fn revert(&mut self) {
        self.set_current(self.saved.clone());
    }

    /// Fails if the number would contradict another.
    pub(super) fn set(&mut self, key: &str, value: f64) -> Result<(), FileError> {
        self.set_current(with_overrides(&self.current, &[(key.to_owned(), value)])?);
        Ok(())
    }

    /// Reloads the file if it has been saved. Returns whether that changed anything. The panel's overrides stay, except
    /// those of numbers that the file has just changed too.
    pub(super) fn poll(&mut self) -> bool {
        let loaded = self.watcher.as_mut().and_then(|watcher| watcher.poll(Tuning::read));
        let Some(saved) = loaded.filter(|saved| *saved != self.saved) else { return false };
        let file_edits = differences(&saved, &self.saved);
        let mut overrides = differences(&self.current, &self.saved);
        overrides.retain(|(key, _)| file_edits.iter().all(|(edited, _)| edited != key));
        self.set_current(with_overrides(&saved, &overrides).unwrap_or_else(|_| saved.clone()));
        self.saved = saved;
        true
    }

    /// Writes the numbers that are not standard to a new file, and selects it. Returns its name.
    pub(super) fn save(&mut self, user_dir: Option<&UserDir>) -> Result<String, String> {
        if self.current == self.saved {
            return Err("nothing has been changed".to_owned());
        }
        let folder = user_dir.ok_or("no home folder was found")?.join("tunings");
        let mut candidates = (1..).map(|number| folder.join(format!("Custom {number}.toml")));
        let path = candidates.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let text =
            format!("{SAVED_FILE_HEADER}\n{}", to_toml(&self.current, differences(&self.current, &self.standard)));
        save_atomically(&path, text.as_bytes()).map_err(|error| format!("{}: {error}", path.display()))?;
        self.saved = self.current.clone();
        Ok(self.watcher.insert(FileWatcher::new(path)).file_name())
    }
}

/// Each number of `tuning` that differs from `base`.
fn differences(tuning: &Tuning, base: &Tuning) -> Vec<Override> {
    tuning.entries().into_iter().zip(base.entries()).filter(|(own, base)| own != base).map(|(own, _)| own).collect()
}

/// A tuning file with the `format` line of `tuning`, and just these numbers.
fn to_toml(tuning: &Tuning, numbers: impl IntoIterator<Item = Override>) -> String {
    let format = tuning.text().lines().next().unwrap_or_default().to_owned();
    let lines = numbers.into_iter().map(|(key, number)| format!("{key} = {number}"));
    [format].into_iter().chain(lines).map(|line| line + "\n").collect()
}

/// It goes through the file parser, so that a slider is held to the same limits as a file.
fn with_overrides(tuning: &Tuning, overrides: &[Override]) -> Result<Tuning, FileError> {
    let apply = |own: Override| overrides.iter().find(|(key, _)| *key == own.0).cloned().unwrap_or(own);
    let text = to_toml(tuning, tuning.entries().into_iter().map(apply));
    SourceFile::new("the tuning panel", &text).parse().and_then(Tuning::from_file)
}
