//! The courses that the menu offers, and the rows of the pages about them.

use std::sync::Arc;

use systemflare_core::Ticks;
use systemflare_course::{Course, Kind, Medal};

use super::pages::{Deed, LEAVE, OPEN_SETTINGS, QUIT, Row};
use super::{Menu, Page, Request};

/// A course, and how the player has done on it.
#[derive(Debug, Clone)]
pub struct Card {
    /// The course.
    pub course: Arc<Course>,
    /// Their best time.
    pub best: Option<Ticks>,
}

impl Card {
    pub(super) fn medal(&self) -> Option<Medal> {
        Medal::earned(self.best?, self.course.par()?)
    }
}

/// Every course that can be played.
#[derive(Debug, Clone, Default)]
pub struct Shelf {
    /// In the order that [`Request::Course`] counts them.
    pub cards: Vec<Card>,
    /// The one under the menu.
    pub playing: Option<usize>,
}

impl Menu {
    /// Gives it the courses. Its pages about them are empty until then.
    pub fn stock(&mut self, shelf: Shelf) {
        self.shelf = shelf;
    }

    /// Whether it has been given them.
    pub fn is_stocked(&self) -> bool {
        !self.shelf.cards.is_empty()
    }
}

impl Shelf {
    /// The next course of the same kind as the one that is being played.
    pub fn next(&self) -> Option<usize> {
        let playing = self.playing?;
        self.of_kind(self.cards[playing].course.kind).find(|index| *index > playing)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(move |&index| self.cards[index].course.kind == kind)
    }

    /// The card that a row would start, if it shows one.
    pub(super) fn card_of(&self, row: Row) -> Option<&Card> {
        if let Row::Button("", Deed::Ask(Request::Course(index)), _) = row { self.cards.get(index) } else { None }
    }

    /// The rows of a page that depends on the courses.
    pub(super) fn rows(&self, page: Page) -> Option<Vec<Row>> {
        let start = |label, index| Row::Button(label, Deed::Ask(Request::Course(index)), "");
        let open = |label, page| Row::Button(label, Deed::Open(page), "");
        let list = |kinds: &[Kind]| {
            let cards = kinds.iter().flat_map(|&kind| self.of_kind(kind)).map(|index| start("", index));
            // Until the game has stocked it, a list still needs a row to select.
            cards.chain(self.cards.is_empty().then_some(LEAVE)).collect()
        };
        let retry = Row::Button("Retry", Deed::Ask(Request::Rematch), "");
        Some(match page {
            Page::Trials => list(&[Kind::Trial]),
            Page::Lessons => list(&[Kind::Lesson, Kind::Practice]),
            Page::Finish => {
                let next = self.next().map(|index| start("Next course", index));
                [retry].into_iter().chain(next).chain([open("All courses", Page::Trials), LEAVE]).collect()
            }
            Page::Graduation => {
                let range = self.of_kind(Kind::Practice).next().map(|index| start("Practice range", index));
                let further = [open("Play a match", Page::Setup), open("Time trial", Page::Trials)];
                further.into_iter().chain(range).chain([LEAVE]).collect()
            }
            Page::Pause => {
                let other = match (self.cards[self.playing?].course.kind, self.next()) {
                    (Kind::Trial, _) => open("All courses", Page::Trials),
                    (Kind::Lesson, Some(next)) => start("Skip lesson", next),
                    _ => open("All lessons", Page::Lessons),
                };
                vec![Row::Button("Resume", Deed::Ask(Request::Resume), ""), retry, other, OPEN_SETTINGS, LEAVE, QUIT]
            }
            _ => return None,
        })
    }
}
