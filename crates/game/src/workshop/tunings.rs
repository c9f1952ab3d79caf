//! The numbers that the game is played by: a file's, with the tuning panel's changes on top.

use std::path::{Path, PathBuf};

use systemflare_core::Tuning;
use systemflare_datafile::{Error, Source};
use systemflare_store::{Home, save_atomically};

use super::neighbour;
use super::watch::Watch;

const STANDARD: &str = "Standard";
const HEADING: &str = "# Saved from the tuning panel. Every number that is left out keeps its standard value.";

/// A dotted key, and its number.
type Change = (String, f64);

pub(crate) struct ChosenTuning {
    /// Without one, it is the standard tuning.
    pub(super) file: Option<Watch>,
    /// A file from the command line, which stays in the list.
    given: Option<PathBuf>,
    pub(super) saved: Tuning,
    pub(crate) now: Tuning,
    standard: Tuning,
}

impl ChosenTuning {
    pub(super) fn new(now: Tuning, given: Option<PathBuf>) -> Self {
        let standard = Tuning::default();
        let saved = if given.is_some() { now.clone() } else { standard.clone() };
        Self { file: given.clone().map(Watch::new), given, saved, now, standard }
    }

    /// The file's name as the menu shows it, unless there is no file.
    pub(crate) fn file_name(&self) -> Option<String> {
        self.file.as_ref().map(|file| name_of(&file.path))
    }

    pub(super) fn name(&self) -> String {
        self.file_name().unwrap_or_else(|| STANDARD.to_owned())
    }

    /// What to call it in play, unless every number is standard.
    pub(crate) fn tag(&self) -> Option<String> {
        (self.now != self.standard)
            .then(|| self.file_name().filter(|_| self.now == self.saved).unwrap_or("Unsaved".into()))
    }

    pub(super) fn files(&self, home: Option<&Home>) -> Vec<PathBuf> {
        self.given.iter().cloned().chain(home.map(Home::tunings).unwrap_or_default()).collect()
    }

    /// Changes to the file of this name, if there is one and only the standard tuning is in use.
    pub(crate) fn recall(&mut self, name: &str, home: Option<&Home>) {
        if self.now == self.standard && self.file.is_none() {
            self.open(self.files(home).into_iter().find(|path| name_of(path).to_lowercase() == name.to_lowercase()));
        }
    }

    /// Moves one along the list. A file that has a fault is in it too, so that it can be fixed while playing.
    pub(crate) fn pick(&mut self, forward: bool, home: Option<&Home>) {
        let mut list: Vec<_> = [None].into_iter().chain(self.files(home).into_iter().map(Some)).collect();
        let place = list.iter().rposition(|path| path.as_ref() == self.file.as_ref().map(|file| &file.path));
        self.open(list.swap_remove(neighbour(place, list.len(), forward)));
    }

    fn open(&mut self, path: Option<PathBuf>) {
        self.file = path.map(Watch::new);
        self.saved = self.file.as_mut().and_then(|file| file.read(Tuning::read)).unwrap_or(self.standard.clone());
        self.undo();
    }

    pub(crate) fn undo(&mut self) {
        self.now = self.saved.clone();
    }

    /// Fails if the number would contradict another.
    pub(crate) fn set(&mut self, key: &str, value: f64) -> Result<(), Error> {
        changed(&self.now, &[(key.to_owned(), value)]).map(|tuning| self.now = tuning)
    }

    /// Takes in the file if it has been saved, and returns whether that changed anything. The panel's changes stay,
    /// except to numbers that the file has just changed too.
    pub(super) fn poll(&mut self) -> bool {
        let read = self.file.as_mut().and_then(|file| file.poll(Tuning::read));
        let Some(saved) = read.filter(|saved| *saved != self.saved) else { return false };
        let (edited, mut kept) = (differences(&saved, &self.saved), differences(&self.now, &self.saved));
        kept.retain(|(key, _)| edited.iter().all(|(other, _)| other != key));
        self.now = changed(&saved, &kept).unwrap_or(saved.clone());
        self.saved = saved;
        true
    }

    /// Writes what is not standard to a file that was not there, and goes on with that file. Returns its name.
    pub(crate) fn save(&mut self, home: Option<&Home>) -> Result<String, String> {
        if self.now == self.saved {
            return Err("nothing has been changed".to_owned());
        }
        let folder = home.ok_or("no home folder was found")?.file("tunings");
        let paths = (1..).map(|number| folder.join(format!("Custom {number}.toml")));
        let path = paths.into_iter().find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let text = format!("{HEADING}\n{}", file_of(&self.now, differences(&self.now, &self.standard)));
        save_atomically(&path, text.as_bytes()).map_err(|error| format!("{}: {error}", path.display()))?;
        self.saved = self.now.clone();
        Ok(self.file.insert(Watch::new(path)).name())
    }
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// Each number of `tuning` that is not as `other` has it.
fn differences(tuning: &Tuning, other: &Tuning) -> Vec<Change> {
    tuning.numbers().into_iter().zip(other.numbers()).filter(|(own, other)| own != other).map(|(own, _)| own).collect()
}

/// A file in the format of `tuning`'s own text, with just these numbers.
fn file_of(tuning: &Tuning, numbers: impl IntoIterator<Item = Change>) -> String {
    let format = tuning.text().lines().next().unwrap_or_default().to_owned();
    let lines = numbers.into_iter().map(|(key, number)| format!("{key} = {number}"));
    [format].into_iter().chain(lines).map(|line| line + "\n").collect()
}

/// It goes through the reader, so that a slider is held to the same limits as a file.
fn changed(tuning: &Tuning, changes: &[Change]) -> Result<Tuning, Error> {
    let latest = |own: Change| changes.iter().find(|(key, _)| *key == own.0).cloned().unwrap_or(own);
    let text = file_of(tuning, tuning.numbers().into_iter().map(latest));
    Source::new("the tuning panel", &text).parse().and_then(Tuning::from_file)
}
