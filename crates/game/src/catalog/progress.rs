//! Each player's times and medals on the courses that the menu shows, read on a background thread.
//!
//! A medal needs the route bot's times. So the bot runs only for a course that has a record, and for the selected one.

use std::collections::BTreeMap;
use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_course::{Course, CourseKind};
use systemflare_settings::ProfileId;
use systemflare_store::UserDir;
use systemflare_ui::{CourseProgress, LevelId, ShownLevel};

use super::records::read_progress;
use crate::library::{LevelSource, Shelf};
use crate::worker::Worker;

pub(crate) struct ProgressTable {
    known: BTreeMap<(ProfileId, LevelId), Known>,
    /// What all but the lessons in `known` are under.
    tuning: Arc<Tuning>,
    worker: Worker<Job, Outcome>,
    /// The course that was selected last, whose route bot need not run again when it is played.
    timed_course: Option<(LevelSource, Arc<Course>)>,
    /// Goes up with every change.
    revision: u64,
}

struct Known {
    source: LevelSource,
    progress: CourseProgress,
    /// Whether the route bot has run, even if it did not finish.
    is_timed: bool,
    is_lesson: bool,
}

#[derive(Clone, PartialEq)]
struct Job {
    key: (ProfileId, LevelId),
    source: LevelSource,
    wants_par: bool,
    dir: Option<UserDir>,
    tuning: Arc<Tuning>,
}

/// `None` if there was no need to read the course, or it cannot be read.
type Outcome = Option<(Arc<Course>, CourseProgress)>;

impl Job {
    fn run(&self) -> Outcome {
        if !self.wants_par && !self.dir.as_ref().is_some_and(UserDir::has_records) {
            return None;
        }
        let mut course = self.source.read_course().ok()?;
        if course.kind != CourseKind::Lesson && *course.level.tuning() != *self.tuning {
            course = course.with_tuning(&self.tuning).map_or(course, Arc::new);
        }
        let mut progress = self.dir.as_ref().map(|dir| read_progress(&course, dir)).unwrap_or_default();
        progress.par = (self.wants_par || progress.best.is_some()).then(|| course.par()).flatten();
        Some((course, progress))
    }
}

impl ProgressTable {
    pub(crate) fn new(tuning: &Tuning) -> Self {
        let (tuning, worker) = (Arc::new(tuning.clone()), Worker::new("course times", Job::run));
        Self { known: BTreeMap::new(), tuning, worker, timed_course: None, revision: 0 }
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(super) fn get(&self, key: (ProfileId, LevelId), source: &LevelSource) -> Option<CourseProgress> {
        self.current(key, source).map(|known| known.progress)
    }

    /// Each tuning has records of its own.
    pub(crate) fn set_tuning(&mut self, tuning: &Tuning) {
        if *self.tuning != *tuning {
            self.tuning = Arc::new(tuning.clone());
            self.known.retain(|_, known| known.is_lesson);
            self.revision += 1;
        }
    }

    /// Adds what has been learnt of `course`. A time never gets worse, since a read may have begun before a save.
    pub(super) fn merge(
        &mut self,
        key: (ProfileId, LevelId),
        source: LevelSource,
        course: &Course,
        new: CourseProgress,
    ) {
        let is_lesson = course.kind == CourseKind::Lesson;
        if is_lesson || *course.level.tuning() == *self.tuning {
            self.merge_known(key, Known { source, progress: new, is_timed: new.par.is_some(), is_lesson });
        }
    }

    /// The course, if it is the one that was last timed.
    pub(crate) fn take_timed_course(&mut self, source: &LevelSource) -> Option<Arc<Course>> {
        self.timed_course.take().filter(|(timed, _)| timed == source).map(|(_, course)| course)
    }

    /// Takes in what has been read, and asks for the courses that are `shown` to `profile`, whose folder is `dir`.
    pub(crate) fn update(&mut self, shown: &[ShownLevel], shelf: &Shelf, profile: ProfileId, dir: Option<UserDir>) {
        for (job, outcome) in self.worker.take_finished() {
            if Arc::ptr_eq(&job.tuning, &self.tuning) {
                self.take_in(job, outcome.flatten());
            }
        }
        self.timed_course.take_if(|_| shown.is_empty());
        let job = |shown: &ShownLevel| {
            let (key, level) = ((profile, shown.id), shelf.get(shown.id)?);
            let wants_par = match self.current(key, &level.source) {
                None => shown.is_featured,
                Some(known) if !known.is_timed && !known.is_lesson && (shown.is_featured || known.progress.is_done) => {
                    true
                }
                Some(_) => return None,
            };
            let (source, dir, tuning) = (level.source.clone(), dir.clone(), self.tuning.clone());
            (level.is_read && !level.entry.is_broken()).then_some(Job { key, source, wants_par, dir, tuning })
        };
        let jobs = shown.iter().filter_map(job).collect();
        self.worker.set_jobs(jobs);
    }

    fn take_in(&mut self, Job { key, source, wants_par, .. }: Job, outcome: Outcome) {
        let progress = outcome.as_ref().map(|(_, progress)| *progress).unwrap_or_default();
        let is_lesson = outcome.as_ref().is_some_and(|(course, _)| course.kind == CourseKind::Lesson);
        if let Some((course, _)) = outcome.filter(|_| wants_par) {
            self.timed_course = Some((source.clone(), course));
        }
        self.merge_known(key, Known { source, progress, is_timed: wants_par || progress.best.is_some(), is_lesson });
    }

    fn merge_known(&mut self, key: (ProfileId, LevelId), mut new: Known) {
        if let Some(old) = self.current(key, &new.source) {
            new.is_timed |= old.is_timed;
            new.progress = CourseProgress {
                best: old.progress.best.into_iter().chain(new.progress.best).min(),
                legacy_best: new.progress.legacy_best.or(old.progress.legacy_best),
                is_done: new.progress.is_done || old.progress.is_done,
                par: new.progress.par.or(old.progress.par),
            };
        }
        self.known.insert(key, new);
        self.revision += 1;
    }

    fn current(&self, key: (ProfileId, LevelId), source: &LevelSource) -> Option<&Known> {
        self.known.get(&key).filter(|known| known.source == *source)
    }
}
