//! A record file from anywhere, such as a friend's, read to be raced as a ghost.

use std::path::Path;

use systemflare_core::Tuning;
use systemflare_datafile::{FileError, SourceFile};

use crate::record_name::{TUNED_MARK, tuning_changes};
use crate::{Course, CourseKind, CourseRecord};

/// A run, and the trial that it holds a copy of.
#[derive(Debug)]
pub struct SharedRun {
    pub record: CourseRecord,
    /// Under the standard tuning.
    pub course: Course,
    /// Whether its file is named as that of a tuned run is. Before format 3, only the name says so.
    has_tuned_name: bool,
}

impl SharedRun {
    /// Fails unless the file is a whole record of a trial that can be played. Its times are taken on trust.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let source = CourseRecord::read_source(path)?;
        if !source.parse()?.has_value("splits") {
            return Err(source.error("this is not the record of a time trial"));
        }
        let record = CourseRecord::read(&source)?;
        let course = Course::read(&SourceFile::new("its course", &record.course), &Tuning::default())
            .map_err(|error| source.error(format!("the record cannot be raced: {error}")))?;
        if course.kind != CourseKind::Trial {
            return Err(source.error("this is the record of a lesson, and only a time trial's can be raced"));
        }
        let (splits, goals) = (record.splits.len(), course.goals.len());
        if splits != goals {
            return Err(source.error(format!("the record has {splits} splits, and its course has {goals} goals")));
        }
        if record.ghost.seconds() == 0.0 {
            return Err(source.error("the record has no ghost"));
        }
        let has_tuned_name = path.file_name().is_some_and(|name| name.to_string_lossy().contains(TUNED_MARK));
        Ok(Self { record, course, has_tuned_name })
    }

    /// Whether it is known to have been run under another tuning than `tuning`.
    pub fn has_other_tuning(&self, tuning: &Tuning) -> bool {
        let changes = tuning_changes(tuning);
        self.record.tuning.as_ref().map_or(self.has_tuned_name == changes.is_empty(), |own| *own != changes)
    }
}
