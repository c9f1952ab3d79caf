//! The playable courses and the player's best times, as the menu shows them.

use std::sync::Arc;

use systemflare_core::Ticks;
use systemflare_course::{Course, CourseKind, Medal};

#[derive(Debug, Clone)]
pub struct CourseEntry {
    pub course: Arc<Course>,
    pub best: Option<Ticks>,
    /// The best time under an earlier version of the rules.
    pub legacy_best: Option<Ticks>,
}

impl CourseEntry {
    pub(in crate::menu) fn medal(&self) -> Option<Medal> {
        Medal::earned(self.best?, self.course.par()?)
    }
}

#[derive(Debug, Clone, Default)]
pub struct CourseList {
    pub entries: Vec<CourseEntry>,
    /// The index of the course in progress.
    pub playing: Option<usize>,
}

impl CourseList {
    /// The index of the next course of the same kind as the one in progress.
    pub fn next(&self) -> Option<usize> {
        let playing = self.playing?;
        self.indices_of(self.entries[playing].course.kind).find(|index| *index > playing)
    }

    pub(in crate::menu) fn indices_of(&self, kind: CourseKind) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(move |&index| self.entries[index].course.kind == kind)
    }
}
