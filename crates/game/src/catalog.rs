//! The courses that can be played, and the player's best run on each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_course::{Course, CourseKind, CourseRecord, CourseRun, built_in_courses};
use systemflare_datafile::SourceFile;
use systemflare_store::{UserDir, back_up_damaged, save_atomically};
use systemflare_ui::{CourseEntry, CourseList};

use crate::course_attempt::CourseAttempt;

/// How many of the player's own course files are read.
const MAX_USER_COURSES: usize = 32;

pub(crate) struct CourseCatalog {
    entries: Vec<CatalogEntry>,
    /// What all but the lessons are played by.
    tuning: Tuning,
    warnings: Vec<String>,
}

struct CatalogEntry {
    course: Arc<Course>,
    /// Where the best run is kept. `None` if a file there must not be replaced.
    path: Option<PathBuf>,
    best: Option<Arc<CourseRecord>>,
    /// The best run under earlier rules, which is only ever read.
    earlier: Option<Arc<CourseRecord>>,
}

impl CourseCatalog {
    /// Reads the built-in courses, the player's own, and their records. What goes wrong becomes a warning.
    pub(crate) fn open(home: Option<&UserDir>) -> Self {
        let mut library = Self { entries: Vec::new(), tuning: Tuning::default(), warnings: Vec::new() };
        let own = home.map(UserDir::course_files).unwrap_or_default();
        if own.len() > MAX_USER_COURSES {
            library
                .warnings
                .push(format!("Only the first {MAX_USER_COURSES} files in your courses folder are listed."));
        }
        for source in
            built_in_courses().map(Ok).chain(own.iter().take(MAX_USER_COURSES).map(|path| SourceFile::read(path)))
        {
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
    pub(crate) fn retune(&mut self, tuning: &Tuning, home: Option<&UserDir>) {
        if self.tuning == *tuning {
            return;
        }
        self.tuning = tuning.clone();
        for index in 0..self.entries.len() {
            let course = &self.entries[index].course;
            match (course.kind != CourseKind::Lesson).then(|| course.with_tuning(tuning)) {
                Some(Ok(course)) => self.entries[index] = self.entry(course, home),
                Some(Err(error)) => self.warnings.push(format!("A course keeps its tuning.\n{error}")),
                None => {}
            }
        }
    }

    fn entry(&mut self, course: Course, home: Option<&UserDir>) -> CatalogEntry {
        let path = home.map(|home| home.record_path(&course.record_name()));
        let (best, path) = match path.as_deref().filter(|path| path.exists()).map(|path| read_record(path, &course)) {
            None => (None, path),
            Some(Ok(record)) => (Some(Arc::new(record)), path),
            Some(Err((warning, is_moved))) => {
                self.warnings.push(warning);
                (None, path.filter(|_| is_moved))
            }
        };
        let earlier_paths = course.earlier_record_names().filter_map(|name| Some(home?.record_path(&name)));
        let earlier = earlier_paths.filter(|path| path.exists()).find_map(|path| {
            let unread = |error: &_| self.warnings.push(format!("An earlier record is left as it is.\n{error}"));
            SourceFile::read(&path).and_then(|source| CourseRecord::read(&source)).inspect_err(unread).ok()
        });
        CatalogEntry { course: Arc::new(course), path, best, earlier: earlier.map(Arc::new) }
    }

    pub(crate) fn shelf(&self, playing: Option<usize>) -> CourseList {
        let card = |entry: &CatalogEntry| {
            let mut card = CourseEntry::new(entry.course.clone(), entry.best.as_deref().map(CourseRecord::time));
            card.legacy_best = entry.earlier.as_deref().map(CourseRecord::time);
            card
        };
        let mut shelf = CourseList::default();
        (shelf.entries, shelf.playing) = (self.entries.iter().map(card).collect(), playing);
        shelf
    }

    /// A new attempt at a course.
    pub(crate) fn outing(&self, index: usize) -> CourseAttempt {
        let entry = &self.entries[index];
        let alike =
            |entries: &[CatalogEntry]| entries.iter().filter(|other| other.course.kind == entry.course.kind).count();
        let place = [alike(&self.entries[..=index]), alike(&self.entries)];
        CourseAttempt::new(
            index,
            place,
            CourseRun::new(entry.course.clone()),
            [entry.best.clone(), entry.earlier.clone()],
        )
    }

    /// Keeps `record` if it is the best on its course.
    pub(crate) fn submit_record(&mut self, course: &Arc<Course>, record: CourseRecord) {
        let Some(entry) = self.entries.iter_mut().find(|entry| Arc::ptr_eq(&entry.course, course)) else { return };
        if entry.best.as_ref().is_some_and(|best| best.time() <= record.time()) {
            return;
        }
        // Another copy of the game may have set a better time since this one read the file.
        let is_beaten = |path: &&PathBuf| {
            SourceFile::read(path)
                .and_then(|source| CourseRecord::read(&source))
                .is_ok_and(|kept| kept.time() <= record.time())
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
fn read_record(path: &Path, course: &Course) -> Result<CourseRecord, (String, bool)> {
    let name = course.name();
    let left =
        |error| (format!("Your record on {name} is left as it is, and no new one will be saved.\n{error}"), false);
    let source = SourceFile::read(path).map_err(left)?;
    CourseRecord::read(&source).map_err(|error| {
        let copy = (!CourseRecord::is_newer(&source)).then(|| back_up_damaged(path).ok()).flatten();
        match copy.filter(|_| std::fs::remove_file(path).is_ok()) {
            Some(copy) => {
                let copy = copy.file_name().unwrap_or_default().display();
                (format!("Your record on {name} was damaged, and was kept as {copy}. No other is affected."), true)
            }
            None => left(error),
        }
    })
}
