//! The course that is being played, which follows its file and the tuning.

use std::path::Path;
use std::sync::Arc;

use systemflare_arena::read_level_file;
use systemflare_core::Tuning;
use systemflare_course::{Course, CourseKind};
use systemflare_datafile::FileError;
use systemflare_ui::{LevelId, Toasts};

use super::watcher::FileWatcher;
use crate::context::GameContext;
use crate::library::{LevelSource, Shelf, course_summary, notes_of};

pub(crate) struct OpenCourse {
    pub(crate) id: LevelId,
    pub(crate) source: LevelSource,
    pub(crate) course: Arc<Course>,
    /// That of `course`, which takes a while to work out.
    pub(crate) record_name: String,
    /// `None` for a built-in course.
    pub(super) watcher: Option<FileWatcher>,
    /// The tuning that `course` was last asked to take, even if it could not.
    tuning: Tuning,
}

impl OpenCourse {
    fn new(id: LevelId, source: LevelSource, course: Arc<Course>, shelf: &mut Shelf) -> Self {
        shelf.set_in_use(id);
        shelf.set_read(id, source.clone(), Ok(course_summary(&course)));
        let (record_name, tuning) = (course.record_name(), course.level.tuning().clone());
        Self { id, source, course, record_name, watcher: None, tuning }
    }

    /// Lessons teach the standard game, and stay as they are.
    fn follow_tuning(&mut self, tuning: &Tuning, toasts: &mut Toasts) {
        if self.course.kind == CourseKind::Lesson || self.tuning == *tuning {
            return;
        }
        self.tuning = tuning.clone();
        match self.course.with_tuning(tuning) {
            Ok(course) => (self.record_name, self.course) = (course.record_name(), course.into()),
            Err(error) => toasts.warn(&format!("The course keeps its tuning.\n{error}")),
        }
    }

    /// Reloads the file if it has been saved. Returns whether that changed the course.
    pub(super) fn poll(&mut self, shelf: &mut Shelf) -> bool {
        let read = |path: &Path| Course::read(&read_level_file(path)?, &Tuning::default());
        let Some(course) = self.watcher.as_mut().and_then(|watcher| watcher.poll(read)) else { return false };
        let [before, now] = [&*self.course, &course].map(|course| course.level.arena());
        if before.text() == now.text() && notes_of(before) == notes_of(now) {
            return false;
        }
        *self = Self { watcher: self.watcher.take(), ..Self::new(self.id, self.source.latest(), course.into(), shelf) };
        true
    }
}

impl GameContext {
    /// Makes `id` the course that attempts are started on, and returns its kind. If its file is broken, it warns, and
    /// any course that was open stays so.
    pub(crate) fn open_course(&mut self, id: LevelId) -> Option<CourseKind> {
        if self.content.course.as_ref().is_none_or(|open| open.id != id) {
            let source = self.library.courses.get(id)?.source.clone();
            let open = self.read_course(id, &source);
            let open = open.inspect_err(|error| self.toasts.warn(&format!("That course cannot be played.\n{error}")));
            let open = self.content.course.insert(open.ok()?);
            if let Some(notes) = notes_of(open.course.level.arena()) {
                self.toasts.notify_long(&notes);
            }
        }
        self.current_course().map(|open| open.course.kind)
    }

    /// The open course, under the tuning that is in use.
    pub(crate) fn current_course(&mut self) -> Option<&OpenCourse> {
        let open = self.content.course.as_mut()?;
        open.follow_tuning(self.content.tuning.for_courses(), &mut self.toasts);
        Some(open)
    }

    /// Whether `course` is the open one as it is now, and not an earlier version or under another tuning.
    pub(crate) fn is_current_course(&mut self, course: &Arc<Course>) -> bool {
        self.current_course().is_some_and(|open| Arc::ptr_eq(&open.course, course))
    }

    pub(crate) fn close_course(&mut self) {
        (self.content.course, self.trial_plan) = (None, None);
    }

    fn read_course(&mut self, id: LevelId, source: &LevelSource) -> Result<OpenCourse, FileError> {
        let (watcher, source) = (source.path().map(FileWatcher::of_loaded), source.latest());
        let shelf = &mut self.library.courses;
        let course = self.progress.take_timed_course(&source).map_or_else(|| source.read_course(), Ok);
        let course = course.inspect_err(|error| shelf.set_read(id, source.clone(), Err(error.clone())))?;
        Ok(OpenCourse { watcher, ..OpenCourse::new(id, source, course, shelf) })
    }
}
