//! The courses that the menu offers, and the rows of the pages about them.

use std::sync::Arc;

use systemflare_core::Ticks;
use systemflare_course::{Course, CourseKind, Medal};

use super::item::Item;
use super::pages::{LEAVE, OPEN_SETTINGS, OPEN_TUNING, QUIT, RESUME};
use super::rows::{Deed, Row};
use super::{Menu, MenuRequest, Page};
use crate::course::{short_name, stopwatch};

/// A course, and how the player has done on it.
#[derive(Debug, Clone)]
pub struct CourseEntry {
    /// The course.
    pub course: Arc<Course>,
    /// Their best time.
    pub best: Option<Ticks>,
    /// Their best time under earlier rules.
    pub legacy_best: Option<Ticks>,
}

impl CourseEntry {
    /// `best` is the player's best time, if they have finished it.
    pub fn new(course: Arc<Course>, best: Option<Ticks>) -> Self {
        Self { course, best, legacy_best: None }
    }

    pub(super) fn medal(&self) -> Option<Medal> {
        Medal::earned(self.best?, self.course.par()?)
    }
}

/// Every course that can be played.
#[derive(Debug, Clone, Default)]
pub struct CourseList {
    /// In the order that [`Request::Course`] counts them.
    pub entries: Vec<CourseEntry>,
    /// The one under the menu.
    pub playing: Option<usize>,
}

impl Menu {
    /// Gives it the courses. Its pages about them are empty until then.
    pub fn stock(&mut self, shelf: CourseList) {
        let was_stocked = self.is_stocked();
        self.shelf = shelf;
        if !was_stocked {
            self.select_current_lesson();
        }
    }

    /// In the list of lessons, selects the one that the player has got to.
    pub(super) fn select_current_lesson(&mut self) {
        if self.place.page == Page::Lessons {
            self.place.row = self.shelf.current_lesson();
            self.place.scroll = self.place.row.saturating_sub(3);
        }
    }

    /// Whether it has been given them.
    pub fn is_stocked(&self) -> bool {
        !self.shelf.entries.is_empty()
    }
}

impl CourseList {
    /// The next course of the same kind as the one that is being played.
    pub fn next(&self) -> Option<usize> {
        let playing = self.playing?;
        self.of_kind(self.entries[playing].course.kind).find(|index| *index > playing)
    }

    /// The row of the lesson that is being played, or else of the one after the furthest that is done.
    fn current_lesson(&self) -> usize {
        let rows: Vec<usize> = self.of_kind(CourseKind::Lesson).chain(self.of_kind(CourseKind::Practice)).collect();
        let playing = rows.iter().position(|&index| Some(index) == self.playing);
        let next = rows.iter().rposition(|&index| self.entries[index].best.is_some()).map_or(0, |done| done + 1);
        playing.unwrap_or(next).min(rows.len().saturating_sub(1))
    }

    fn of_kind(&self, kind: CourseKind) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(move |&index| self.entries[index].course.kind == kind)
    }

    /// The card that a row would start, if it shows one.
    pub(super) fn card_of(&self, row: &Row) -> Option<&CourseEntry> {
        let Row::Item(Item { deed: Deed::Ask(MenuRequest::StartCourse(index)), .. }) = row else { return None };
        self.entries.get(*index)
    }

    pub(super) fn list(&self, kinds: &[CourseKind]) -> impl Iterator<Item = Row> {
        let cards = kinds.iter().flat_map(|&kind| self.of_kind(kind)).zip(1..).map(|(index, number)| {
            let CourseEntry { course, best, .. } = &self.entries[index];
            let mut item = Item::new(short_name(course.name()), Deed::Ask(MenuRequest::StartCourse(index)));
            item.mark = if course.kind == CourseKind::Practice { String::new() } else { format!("{number}") };
            item.figure = match course.kind {
                CourseKind::Trial => best.map_or("–".to_owned(), stopwatch),
                _ => best.map(|_| "DONE".to_owned()).unwrap_or_default(),
            };
            Row::Item(item)
        });
        // Until the game has stocked it, a list still needs a row to select.
        cards.chain(self.entries.is_empty().then_some(LEAVE))
    }

    pub(super) fn finish(&self) -> Vec<Row> {
        let next = self.next().map(|index| start("Next course", index));
        [RETRY].into_iter().chain(next).chain([Row::open("All courses", Page::Trials), LEAVE]).collect()
    }

    pub(super) fn graduation(&self) -> Vec<Row> {
        let range = self.of_kind(CourseKind::Practice).next().map(|index| start("Practice range", index));
        let further = [Row::open("Play a match", Page::MatchSetup), Row::open("Time trial", Page::Trials)];
        further.into_iter().chain(range).chain([LEAVE]).collect()
    }

    /// The pause menu, if a course is being played.
    pub(super) fn pause(&self) -> Option<Vec<Row>> {
        let kind = self.entries[self.playing?].course.kind;
        let other = match (kind, self.next()) {
            (CourseKind::Trial, _) => Row::open("All courses", Page::Trials),
            (CourseKind::Lesson, Some(next)) => start("Skip lesson", next),
            _ => Row::open("All lessons", Page::Lessons),
        };
        let tuning = (kind != CourseKind::Lesson).then_some(OPEN_TUNING);
        Some([RESUME, RETRY, other, OPEN_SETTINGS].into_iter().chain(tuning).chain([LEAVE, QUIT]).collect())
    }
}

const RETRY: Row = Row::Button("Retry", Deed::Ask(MenuRequest::Restart), "");

fn start(label: &'static str, index: usize) -> Row {
    Row::ask(label, MenuRequest::StartCourse(index))
}
