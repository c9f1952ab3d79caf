//! The courses that can be played, and the player's best run on each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_course::{Course, Kind, Record, Run, built_in};
use systemflare_datafile::Source;
use systemflare_store::{Home, keep_damaged, save_atomically};
use systemflare_ui::{Card, Shelf};

use crate::outing::Outing;

/// How many of the player's own course files are read.
const MOST_OWN: usize = 32;

pub(crate) struct Library {
    entries: Vec<Entry>,
    /// What all but the lessons are played by.
    tuning: Tuning,
    warnings: Vec<String>,
}

struct Entry {
    course: Arc<Course>,
    /// Where the best run is kept. `None` if a file there must not be replaced.
    path: Option<PathBuf>,
    best: Option<Arc<Record>>,
    /// The best run under earlier rules, which is only ever read.
    earlier: Option<Arc<Record>>,
}

impl Library {
    /// Reads the built-in courses, the player's own, and their records. What goes wrong becomes a warning.
    pub(crate) fn open(home: Option<&Home>) -> Self {
        let mut library = Self { entries: Vec::new(), tuning: Tuning::default(), warnings: Vec::new() };
        let own = home.map(Home::courses).unwrap_or_default();
        if own.len() > MOST_OWN {
            library.warnings.push(format!("Only the first {MOST_OWN} files in your courses folder are listed."));
        }
        for source in built_in().map(Ok).chain(own.iter().take(MOST_OWN).map(|path| Source::read(path))) {
            match source.and_then(|source| Course::read(&source, &library.tuning)) {
                Ok(course) => {
                    let entry = library.entry(course, home);
                    library.entries.push(entry);
                }
                Err(error) => library.warnings.push(format!("A course was left out.\n{error}")),
            }
        }
        library
    }

    /// Swaps each course and its record for those of `tuning`. Lessons teach the standard game, and stay as they are.
    pub(crate) fn retune(&mut self, tuning: &Tuning, home: Option<&Home>) {
        if self.tuning == *tuning {
            return;
        }
        self.tuning = tuning.clone();
        for index in 0..self.entries.len() {
            let course = &self.entries[index].course;
            match (course.kind != Kind::Lesson).then(|| course.retuned(tuning)) {
                Some(Ok(course)) => self.entries[index] = self.entry(course, home),
                Some(Err(error)) => self.warnings.push(format!("A course keeps its tuning.\n{error}")),
                None => {}
            }
        }
    }

    fn entry(&mut self, course: Course, home: Option<&Home>) -> Entry {
        let path = home.map(|home| home.record(&course.record_name()));
        let (best, path) = match path.as_deref().filter(|path| path.exists()).map(|path| read(path, &course)) {
            None => (None, path),
            Some(Ok(record)) => (Some(Arc::new(record)), path),
            Some(Err((warning, is_moved))) => {
                self.warnings.push(warning);
                (None, path.filter(|_| is_moved))
            }
        };
        let earlier_paths = course.earlier_record_names().filter_map(|name| Some(home?.record(&name)));
        let earlier = earlier_paths.filter(|path| path.exists()).find_map(|path| {
            let unread = |error: &_| self.warnings.push(format!("An earlier record is left as it is.\n{error}"));
            Source::read(&path).and_then(|source| Record::read(&source)).inspect_err(unread).ok()
        });
        Entry { course: Arc::new(course), path, best, earlier: earlier.map(Arc::new) }
    }

    pub(crate) fn shelf(&self, playing: Option<usize>) -> Shelf {
        let card = |entry: &Entry| {
            let mut card = Card::new(entry.course.clone(), entry.best.as_deref().map(Record::time));
            card.earlier = entry.earlier.as_deref().map(Record::time);
            card
        };
        let mut shelf = Shelf::default();
        (shelf.cards, shelf.playing) = (self.entries.iter().map(card).collect(), playing);
        shelf
    }

    /// A new attempt at a course.
    pub(crate) fn outing(&self, index: usize) -> Outing {
        let entry = &self.entries[index];
        let alike = |entries: &[Entry]| entries.iter().filter(|other| other.course.kind == entry.course.kind).count();
        let place = [alike(&self.entries[..=index]), alike(&self.entries)];
        Outing::new(index, place, Run::new(entry.course.clone()), [entry.best.clone(), entry.earlier.clone()])
    }

    /// Keeps `record` if it is the best on its course.
    pub(crate) fn offer(&mut self, course: &Arc<Course>, record: Record) {
        let Some(entry) = self.entries.iter_mut().find(|entry| Arc::ptr_eq(&entry.course, course)) else { return };
        if entry.best.as_ref().is_some_and(|best| best.time() <= record.time()) {
            return;
        }
        // Another copy of the game may have set a better time since this one read the file.
        let is_beaten = |path: &&PathBuf| {
            Source::read(path).and_then(|source| Record::read(&source)).is_ok_and(|kept| kept.time() <= record.time())
        };
        if let Some(path) = entry.path.as_ref().filter(|path| !is_beaten(path))
            && let Err(error) = save_atomically(path, record.to_text().as_bytes())
        {
            self.warnings.push(format!("Your time was not saved: {}: {error}", path.display()));
        }
        entry.best = Some(Arc::new(record));
    }

    /// What the player should be told, once.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}

/// The error is a warning, and whether the file has been moved out of the way.
fn read(path: &Path, course: &Course) -> Result<Record, (String, bool)> {
    let name = course.name();
    let left =
        |error| (format!("Your record on {name} is left as it is, and no new one will be saved.\n{error}"), false);
    let source = Source::read(path).map_err(left)?;
    Record::read(&source).map_err(|error| {
        let copy = (!Record::is_newer(&source)).then(|| keep_damaged(path).ok()).flatten();
        match copy.filter(|_| std::fs::remove_file(path).is_ok()) {
            Some(copy) => {
                let copy = copy.file_name().unwrap_or_default().display();
                (format!("Your record on {name} was damaged, and was kept as {copy}. No other is affected."), true)
            }
            None => left(error),
        }
    })
}
