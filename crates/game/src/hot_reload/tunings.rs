//! The numbers that the game is played by: a file's, with the tuning panel's changes on top.

use std::path::{Path, PathBuf};

use systemflare_core::Tuning;
use systemflare_datafile::{FileError, SourceFile};
use systemflare_store::{UserDir, save_atomically};

use super::cycle_index;
use super::watcher::FileWatcher;

const STANDARD: &str = "Standard";
const HEADING: &str = "# Saved from the tuning panel. Every number that is left out keeps its standard value.";

/// A dotted key, and its number.
type Override = (String, f64);

pub(crate) struct TuningSelection {
    /// Without one, it is the standard tuning.
    pub(super) file: Option<FileWatcher>,
    /// A file from the command line, which stays in the list.
    from_command_line: Option<PathBuf>,
    pub(super) saved: Tuning,
    pub(crate) current: Tuning,
    standard: Tuning,
}

impl TuningSelection {
    pub(super) fn new(now: Tuning, given: Option<PathBuf>) -> Self {
        let standard = Tuning::default();
        let saved = if given.is_some() { now.clone() } else { standard.clone() };
        Self { file: given.clone().map(FileWatcher::new), from_command_line: given, saved, current: now, standard }
    }

    /// The file's name as the menu shows it, unless there is no file.
    pub(crate) fn file_name(&self) -> Option<String> {
        self.file.as_ref().map(|file| name_of(&file.path))
    }

    pub(super) fn name(&self) -> String {
        self.file_name().unwrap_or_else(|| STANDARD.to_owned())
    }

    /// What to call it in play, unless every number is standard.
    pub(crate) fn hud_label(&self) -> Option<String> {
        (self.current != self.standard)
            .then(|| self.file_name().filter(|_| self.current == self.saved).unwrap_or("Unsaved".into()))
    }

    pub(super) fn files(&self, home: Option<&UserDir>) -> Vec<PathBuf> {
        self.from_command_line.iter().cloned().chain(home.map(UserDir::tuning_files).unwrap_or_default()).collect()
    }

    /// Changes to the file of this name, if there is one and only the standard tuning is in use.
    pub(crate) fn restore(&mut self, name: &str, home: Option<&UserDir>) {
        if self.current == self.standard && self.file.is_none() {
            self.open(self.files(home).into_iter().find(|path| name_of(path).to_lowercase() == name.to_lowercase()));
        }
    }

    /// Moves one along the list. A file that has a fault is in it too, so that it can be fixed while playing.
    pub(crate) fn cycle(&mut self, forward: bool, home: Option<&UserDir>) {
        let mut list: Vec<_> = [None].into_iter().chain(self.files(home).into_iter().map(Some)).collect();
        let place = list.iter().rposition(|path| path.as_ref() == self.file.as_ref().map(|file| &file.path));
        self.open(list.swap_remove(cycle_index(place, list.len(), forward)));
    }

    fn open(&mut self, path: Option<PathBuf>) {
        self.file = path.map(FileWatcher::new);
        self.saved = self.file.as_mut().and_then(|file| file.read(Tuning::read)).unwrap_or(self.standard.clone());
        self.revert();
    }

    pub(crate) fn revert(&mut self) {
        self.current = self.saved.clone();
    }

    /// Fails if the number would contradict another.
    pub(crate) fn set(&mut self, key: &str, value: f64) -> Result<(), FileError> {
        with_overrides(&self.current, &[(key.to_owned(), value)]).map(|tuning| self.current = tuning)
    }

    /// Takes in the file if it has been saved, and returns whether that changed anything. The panel's changes stay,
    /// except to numbers that the file has just changed too.
    pub(super) fn poll(&mut self) -> bool {
        let read = self.file.as_mut().and_then(|file| file.poll(Tuning::read));
        let Some(saved) = read.filter(|saved| *saved != self.saved) else { return false };
        let (edited, mut kept) = (differences(&saved, &self.saved), differences(&self.current, &self.saved));
        kept.retain(|(key, _)| edited.iter().all(|(other, _)| other != key));
        self.current = with_overrides(&saved, &kept).unwrap_or(saved.clone());
        self.saved = saved;
        true
    }

    /// Writes what is not standard to a file that was not there, and goes on with that file. Returns its name.
    pub(crate) fn save(&mut self, home: Option<&UserDir>) -> Result<String, String> {
        if self.current == self.saved {
            return Err("nothing has been changed".to_owned());
        }
        let folder = home.ok_or("no home folder was found")?.join("tunings");
        let paths = (1..).map(|number| folder.join(format!("Custom {number}.toml")));
        let path = paths.into_iter().find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let text = format!("{HEADING}\n{}", to_toml(&self.current, differences(&self.current, &self.standard)));
        save_atomically(&path, text.as_bytes()).map_err(|error| format!("{}: {error}", path.display()))?;
        self.saved = self.current.clone();
        Ok(self.file.insert(FileWatcher::new(path)).name())
    }
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// Each number of `tuning` that is not as `other` has it.
fn differences(tuning: &Tuning, other: &Tuning) -> Vec<Override> {
    tuning.entries().into_iter().zip(other.entries()).filter(|(own, other)| own != other).map(|(own, _)| own).collect()
}

/// A file in the format of `tuning`'s own text, with just these numbers.
fn to_toml(tuning: &Tuning, numbers: impl IntoIterator<Item = Override>) -> String {
    let format = tuning.text().lines().next().unwrap_or_default().to_owned();
    let lines = numbers.into_iter().map(|(key, number)| format!("{key} = {number}"));
    [format].into_iter().chain(lines).map(|line| line + "\n").collect()
}

/// It goes through the reader, so that a slider is held to the same limits as a file.
fn with_overrides(tuning: &Tuning, changes: &[Override]) -> Result<Tuning, FileError> {
    let latest = |own: Override| changes.iter().find(|(key, _)| *key == own.0).cloned().unwrap_or(own);
    let text = to_toml(tuning, tuning.entries().into_iter().map(latest));
    SourceFile::new("the tuning panel", &text).parse().and_then(Tuning::from_file)
}
