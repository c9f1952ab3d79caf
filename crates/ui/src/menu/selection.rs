//! The state that a page keeps between frames: its selected row, its scroll position, and any input that it awaits.

use std::time::Duration;

use systemflare_input::BindingSlot;

use super::page::Page;
use super::page_desc::PageDesc;

/// How long a binding slot waits for a control, so that a player without the right device is never stuck.
pub(super) const CAPTURE_SECONDS: f64 = 5.0;

#[derive(Debug, Clone)]
pub(super) struct Selection {
    pub(super) page: Page,
    pub(super) row: usize,
    /// The selected slot, on a binding's row.
    pub(super) slot: BindingSlot,
    /// The first visible line.
    pub(super) scroll: usize,
    lookup: RowLookup,
}

/// How to find the selected row once the page has been rebuilt, perhaps with other rows.
#[derive(Debug, Clone)]
enum RowLookup {
    /// The page has just opened.
    DefaultRow,
    Index,
    /// Servers and players come and go, and the selection must stay on the same one.
    Label(String),
}

impl Selection {
    pub(super) fn new(page: Page) -> Self {
        Self { page, row: 0, slot: BindingSlot::First, scroll: 0, lookup: RowLookup::DefaultRow }
    }

    /// A copy to return to later, by index.
    pub(super) fn suspended(&self) -> Self {
        let lookup =
            if matches!(self.lookup, RowLookup::DefaultRow) { RowLookup::DefaultRow } else { RowLookup::Index };
        Self { lookup, ..*self }
    }

    /// A copy whose `row` is valid in `desc`.
    pub(super) fn resolved(&self, desc: &PageDesc) -> Self {
        let (row, scroll) = match &self.lookup {
            RowLookup::DefaultRow if desc.is_grid() => (desc.default_row, 0),
            RowLookup::DefaultRow => (desc.default_row, desc.default_row.saturating_sub(3)),
            RowLookup::Index => (self.row, self.scroll),
            RowLookup::Label(label) => (self.find(label, desc), self.scroll),
        };
        Self { scroll, ..self.with_row(row.min(desc.rows.len() - 1), desc) }
    }

    /// A copy with `row` selected.
    pub(super) fn with_row(&self, row: usize, desc: &PageDesc) -> Self {
        Self { row, lookup: RowLookup::Label(desc.rows[row].label().to_owned()), ..*self }
    }

    fn find(&self, label: &str, desc: &PageDesc) -> usize {
        if desc.rows.get(self.row).is_some_and(|row| row.label() == label) {
            self.row
        } else if desc.resets_selection {
            desc.default_row
        } else {
            desc.rows.iter().position(|row| row.label() == label).unwrap_or(self.row)
        }
    }
}

/// The input that the selected row is waiting for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pending {
    Nothing,
    /// A control to bind.
    Capture {
        seconds_left: f64,
    },
    /// A second press, before a destructive action.
    Confirmation,
}

impl Pending {
    pub(super) fn is_capturing(self) -> bool {
        matches!(self, Self::Capture { .. })
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        if let Self::Capture { seconds_left } = *self {
            let seconds_left = seconds_left - elapsed.as_secs_f64();
            *self = if seconds_left > 0.0 { Self::Capture { seconds_left } } else { Self::Nothing };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::menu::row::{Row, RowAction};

    fn page(labels: &[&'static str]) -> PageDesc<'static> {
        PageDesc::buttons(labels.iter().map(|label| Row::button(label, RowAction::Back)).collect(), |_| ())
    }

    /// The selected index after the rows change from a, b, c, with b selected.
    fn row_in(desc: &PageDesc) -> usize {
        Selection::new(Page::Players).with_row(1, &page(&["a", "b", "c"])).resolved(desc).row
    }

    #[test]
    fn the_selection_follows_its_row() {
        assert_eq!(row_in(&page(&["x", "y", "a", "b"])), 3);
        assert_eq!(row_in(&page(&["b", "b"])), 1, "a duplicate does not take it");
    }

    #[test]
    fn the_selection_keeps_its_index_when_its_row_is_gone() {
        assert_eq!(row_in(&page(&["a", "c"])), 1);
        assert_eq!(row_in(&page(&["a"])), 0);
    }

    #[test]
    fn a_page_can_reset_the_selection_when_its_row_changes() {
        assert_eq!(row_in(&PageDesc { resets_selection: true, ..page(&["a", "c", "b"]) }), 0);
    }

    #[test]
    fn the_default_row_applies_only_when_a_page_opens() {
        let opened = Selection::new(Page::Lessons).resolved(&PageDesc { default_row: 2, ..page(&["a", "b", "c"]) });
        assert_eq!(opened.suspended().resolved(&page(&["a", "b", "c"])).row, 2);
    }
}
