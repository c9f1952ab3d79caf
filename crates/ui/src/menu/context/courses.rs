//! The playable courses and the player's best times, as the menu shows them.

use std::sync::Arc;

use systemflare_core::Ticks;
use systemflare_course::{Course, CourseKind, Medal, Trouble};

#[derive(Debug, Clone)]
pub struct CourseEntry {
    pub course: Arc<Course>,
    pub best: Option<Ticks>,
    /// The best time under an earlier version of the rules.
    pub legacy_best: Option<Ticks>,
    /// Whether it has been finished, for a lesson in any layout that it has had.
    pub is_done: bool,
    /// Why this lesson is on offer, if it is.
    pub offer: Option<Trouble>,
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
    /// The index of the next course of the same kind as the one in progress. The first fight has none.
    pub fn next(&self) -> Option<usize> {
        let playing = self.playing.filter(|&playing| Some(playing) != self.first_fight())?;
        self.indices_of(self.entries[playing].course.kind).find(|index| *index > playing)
    }

    /// The index of the lesson that ends the tutorial. Those after it are optional.
    pub fn first_fight(&self) -> Option<usize> {
        self.indices_of(CourseKind::Lesson).find(|&index| self.entries[index].course.has_rival())
    }

    /// The index of the lesson on offer, and why it is.
    pub(in crate::menu) fn offer(&self) -> Option<(usize, Trouble)> {
        self.entries.iter().enumerate().find_map(|(index, entry)| Some((index, entry.offer?)))
    }

    pub(in crate::menu) fn indices_of(&self, kind: CourseKind) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(move |&index| self.entries[index].course.kind == kind)
    }
}
