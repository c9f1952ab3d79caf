//! The best runs on the courses that are being played, and their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use systemflare_course::{Course, CourseKind, CourseRecord};
use systemflare_datafile::FileError;
use systemflare_settings::ProfileId;
use systemflare_store::{UserDir, back_up_damaged, save_atomically};
use systemflare_ui::{CourseProgress, Toasts};

/// By profile and by the record's name. A file that cannot be read or saved becomes a warning, and costs no other.
#[derive(Default)]
pub(crate) struct RecordBook(BTreeMap<(ProfileId, String), Records>);

/// One player's, on one course.
#[derive(Default)]
pub(super) struct Records {
    /// Where to save the best run. `None` if a file there must not be replaced.
    path: Option<PathBuf>,
    pub(super) best: Option<Arc<CourseRecord>>,
    /// The best run under an earlier version of the rules. It is never written.
    pub(super) legacy_best: Option<Arc<CourseRecord>>,
    /// Whether `best` is only in memory.
    is_unsaved: bool,
}

impl RecordBook {
    /// The records of `profile`, whose folder is `dir`, under `name`. Those of other courses are dropped, unless they
    /// could not be read again.
    pub(super) fn open(
        &mut self,
        (profile, dir): (ProfileId, Option<&UserDir>),
        (course, name): (&Course, &str),
        toasts: &mut Toasts,
    ) -> &Records {
        self.0.retain(|(_, other), records| other == name || records.is_unsaved);
        let load = || dir.map(|dir| Records::load(course, dir.record_path(name), dir, toasts)).unwrap_or_default();
        self.0.entry((profile, name.to_owned())).or_insert_with(load)
    }

    /// Saves `record` if it is the best under its name.
    pub(super) fn submit(&mut self, profile: ProfileId, name: &str, record: CourseRecord, toasts: &mut Toasts) {
        let Some(records) = self.0.get_mut(&(profile, name.to_owned())) else { return };
        if records.best.as_ref().is_some_and(|best| best.time() <= record.time()) {
            return;
        }
        records.is_unsaved = records.path.is_none();
        // Another copy of the game may have saved a better time since this one read the file.
        if let Some(path) = &records.path
            && !read_record(path).is_ok_and(|saved| saved.time() <= record.time())
            && let Err(error) = save_atomically(path, record.to_text().as_bytes())
        {
            toasts.warn(&format!("Your time was not saved: {}: {error}", path.display()));
            records.is_unsaved = true;
        }
        records.best = Some(Arc::new(record));
    }
}

impl Records {
    fn load(course: &Course, path: PathBuf, dir: &UserDir, toasts: &mut Toasts) -> Self {
        let (mut best, mut may_replace) = (None, true);
        match path.exists().then(|| read_or_back_up_record(&path)) {
            None => {}
            Some(Ok(record)) => best = Some(Arc::new(record)),
            Some(Err(BadRecord::BackedUp(backup))) => toasts.warn(&format!(
                "Your record on {} was damaged, and was kept as {}. No other is affected.",
                course.name(),
                backup.file_name().unwrap_or_default().display()
            )),
            Some(Err(BadRecord::LeftInPlace(error))) => {
                let name = course.name();
                toasts.warn(&format!("Your record on {name} is left as it is, and no new one will be saved.\n{error}"));
                may_replace = false;
            }
        }
        let legacy_best = legacy_paths(course, dir).find_map(|path| {
            let warn = |error: &_| toasts.warn(&format!("An earlier record is left as it is.\n{error}"));
            read_record(&path).inspect_err(warn).ok()
        });
        Self { path: may_replace.then_some(path), best, legacy_best: legacy_best.map(Arc::new), is_unsaved: false }
    }
}

/// The times that `dir` has on `course`, without its par. It changes no file, so any thread may call it.
pub(super) fn read_progress(course: &Course, dir: &UserDir) -> CourseProgress {
    let path = dir.record_path(&course.record_name());
    let best = read_record(&path).ok().map(|record| record.time());
    let legacy_best = legacy_paths(course, dir).find_map(|path| read_record(&path).ok()).map(|record| record.time());
    let was_ever_done = course.kind == CourseKind::Lesson && path.parent().is_some_and(|it| has_record_in(it, course));
    CourseProgress { best, legacy_best, is_done: best.is_some() || was_ever_done, par: None }
}

/// The files of its records under earlier versions of the rules, the latest first.
fn legacy_paths(course: &Course, dir: &UserDir) -> impl Iterator<Item = PathBuf> {
    course.earlier_record_names().map(|name| dir.record_path(&name)).filter(|path| path.exists())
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

pub(super) fn read_record(path: &Path) -> Result<CourseRecord, FileError> {
    CourseRecord::read(&CourseRecord::read_source(path)?)
}

fn read_or_back_up_record(path: &Path) -> Result<CourseRecord, BadRecord> {
    let source = CourseRecord::read_source(path).map_err(BadRecord::LeftInPlace)?;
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
