//! The built-in courses and the player's own, each with one profile's best run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_course::{Course, CourseKind, CourseRecord, CourseRun, built_in_courses};
use systemflare_datafile::{FileError, SourceFile};
use systemflare_settings::ProfileId;
use systemflare_store::{UserDir, back_up_damaged, save_atomically};
use systemflare_ui::{CourseEntry, CourseList};

use super::RunRecording;
use super::course_attempt::{CourseAttempt, Reported};

const MAX_USER_COURSES: usize = 32;

/// Every playable course. A file that cannot be read or saved becomes a warning, and costs no other.
pub(crate) struct CourseCatalog {
    entries: Vec<CatalogEntry>,
    /// The tuning of every course but the lessons.
    tuning: Tuning,
    /// The folder with the profile's records.
    records_dir: Option<UserDir>,
    warnings: Vec<String>,
}

struct CatalogEntry {
    course: Arc<Course>,
    /// Where to save the best run. `None` if a file there must not be replaced.
    record_path: Option<PathBuf>,
    best: Option<Arc<CourseRecord>>,
    /// The best run under an earlier version of the rules. It is never written.
    legacy_best: Option<Arc<CourseRecord>>,
    /// Whether it is a lesson that was finished in any layout that it has had.
    was_ever_done: bool,
}

impl CourseCatalog {
    /// Loads every course under the standard tuning.
    pub(crate) fn load(user_dir: Option<&UserDir>, records_dir: Option<UserDir>) -> Self {
        let mut catalog = Self { entries: Vec::new(), tuning: Tuning::default(), records_dir, warnings: Vec::new() };
        let user_files = user_dir.map(UserDir::course_files).unwrap_or_default();
        if user_files.len() > MAX_USER_COURSES {
            catalog
                .warnings
                .push(format!("Only the first {MAX_USER_COURSES} files in your courses folder are listed."));
        }
        let user_sources = user_files.iter().take(MAX_USER_COURSES).map(|path| SourceFile::read(path));
        for source in built_in_courses().map(Ok).chain(user_sources) {
            match source.and_then(|source| Course::read(&source, &catalog.tuning)) {
                Ok(course) => catalog.push(course.into()),
                Err(error) => catalog.warnings.push(format!("A course was left out.\n{error}")),
            }
        }
        catalog
    }

    /// The same courses, with another profile's records.
    pub(crate) fn with_records_in(&self, records_dir: Option<UserDir>) -> Self {
        let mut catalog = Self { entries: Vec::new(), tuning: self.tuning.clone(), records_dir, warnings: Vec::new() };
        for entry in &self.entries {
            catalog.push(entry.course.clone());
        }
        catalog
    }

    fn push(&mut self, course: Arc<Course>) {
        self.entries.push(CatalogEntry::load(course, self.records_dir.as_ref(), &mut self.warnings));
    }

    /// Swaps each course and its records for those of `tuning`. Lessons teach the standard game, and stay as they are.
    pub(crate) fn set_tuning(&mut self, tuning: &Tuning) {
        if self.tuning == *tuning {
            return;
        }
        self.tuning = tuning.clone();
        for entry in self.entries.iter_mut().filter(|entry| entry.course.kind != CourseKind::Lesson) {
            match entry.course.with_tuning(tuning) {
                Ok(course) => *entry = CatalogEntry::load(course.into(), self.records_dir.as_ref(), &mut self.warnings),
                Err(error) => self.warnings.push(format!("A course keeps its tuning.\n{error}")),
            }
        }
    }

    /// The list for the menu. `playing` is the index of the course under it.
    pub(crate) fn list(&self, playing: Option<usize>) -> CourseList {
        let entries = self.entries.iter().map(|entry| CourseEntry {
            course: entry.course.clone(),
            best: entry.best.as_deref().map(CourseRecord::time),
            legacy_best: entry.legacy_best.as_deref().map(CourseRecord::time),
            is_done: entry.best.is_some() || entry.was_ever_done,
            offer: None,
        });
        CourseList { entries: entries.collect(), playing }
    }

    pub(crate) fn kind_of(&self, index: usize) -> CourseKind {
        self.entries[index].course.kind
    }

    pub(crate) fn start_attempt(&self, index: usize, profile: ProfileId) -> CourseAttempt {
        let CatalogEntry { course, best, legacy_best, .. } = &self.entries[index];
        let count_of_kind =
            |entries: &[CatalogEntry]| entries.iter().filter(|entry| entry.course.kind == course.kind).count();
        let is_lesson = course.kind == CourseKind::Lesson;
        let counted = self.list(None).first_fight().filter(|_| is_lesson).unwrap_or(self.entries.len());
        CourseAttempt {
            index,
            profile,
            run: CourseRun::new(course.clone()),
            ordinal: [count_of_kind(&self.entries[..=index]), count_of_kind(&self.entries[..counted])],
            best: best.clone(),
            legacy_best: legacy_best.clone(),
            reported: Reported::default(),
            recording: RunRecording::default(),
        }
    }

    /// Saves `record` if it is the best on its course.
    pub(crate) fn submit_record(&mut self, course: &Arc<Course>, record: CourseRecord) {
        let Some(entry) = self.entries.iter_mut().find(|entry| Arc::ptr_eq(&entry.course, course)) else { return };
        if entry.best.as_ref().is_some_and(|best| best.time() <= record.time()) {
            return;
        }
        // Another copy of the game may have saved a better time since this one read the file.
        if let Some(path) = &entry.record_path
            && !read_record(path).is_ok_and(|saved| saved.time() <= record.time())
            && let Err(error) = save_atomically(path, record.to_text().as_bytes())
        {
            self.warnings.push(format!("Your time was not saved: {}: {error}", path.display()));
        }
        entry.best = Some(Arc::new(record));
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}

impl CatalogEntry {
    /// Reads the player's records on `course`.
    fn load(course: Arc<Course>, user_dir: Option<&UserDir>, warnings: &mut Vec<String>) -> Self {
        let mut record_path = user_dir.map(|dir| dir.record_path(&course.record_name()));
        let mut best = None;
        if let Some(path) = record_path.as_deref().filter(|path| path.exists()) {
            match read_or_back_up_record(path) {
                Ok(record) => best = Some(Arc::new(record)),
                Err(BadRecord::BackedUp(backup)) => warnings.push(format!(
                    "Your record on {} was damaged, and was kept as {}. No other is affected.",
                    course.name(),
                    backup.file_name().unwrap_or_default().display()
                )),
                Err(BadRecord::LeftInPlace(error)) => {
                    let name = course.name();
                    warnings.push(format!(
                        "Your record on {name} is left as it is, and no new one will be saved.\n{error}"
                    ));
                    record_path = None;
                }
            }
        }
        let legacy_paths = course.earlier_record_names().filter_map(|name| Some(user_dir?.record_path(&name)));
        let legacy_best = legacy_paths.filter(|path| path.exists()).find_map(|path| {
            let warn = |error: &_| warnings.push(format!("An earlier record is left as it is.\n{error}"));
            read_record(&path).inspect_err(warn).ok()
        });
        let was_ever_done = course.kind == CourseKind::Lesson
            && record_path.as_deref().and_then(Path::parent).is_some_and(|folder| has_record_in(folder, &course));
        Self { course, record_path, best, legacy_best: legacy_best.map(Arc::new), was_ever_done }
    }
}

/// What became of a record file that cannot be used.
enum BadRecord {
    /// It was damaged, and has been moved to this path.
    BackedUp(PathBuf),
    /// It is unreadable, from a newer game, or could not be moved.
    LeftInPlace(FileError),
}

fn has_record_in(folder: &Path, course: &Course) -> bool {
    let mut names = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.any(|name| {
        let stem = name.to_str().and_then(|name| name.strip_suffix(".toml"));
        stem.is_some_and(|stem| course.is_record_name_in_any_layout(stem))
    })
}

fn read_record(path: &Path) -> Result<CourseRecord, FileError> {
    CourseRecord::read(&SourceFile::read(path)?)
}

fn read_or_back_up_record(path: &Path) -> Result<CourseRecord, BadRecord> {
    let source = SourceFile::read(path).map_err(BadRecord::LeftInPlace)?;
    CourseRecord::read(&source).map_err(|error| {
        if !CourseRecord::is_newer(&source)
            && let Ok(backup) = back_up_damaged(path)
            && std::fs::remove_file(path).is_ok()
        {
            BadRecord::BackedUp(backup)
        } else {
            BadRecord::LeftInPlace(error)
        }
    })
}
