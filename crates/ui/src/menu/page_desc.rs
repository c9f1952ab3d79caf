//! What a page's function returns: a [`PageDesc`] with its rows, its behaviour, and a closure that draws the rest.

use egui::{Align2, Color32, Painter, Pos2, Rect, pos2, vec2};
use systemflare_input::{DeviceId, DeviceKind};

use super::context::LevelId;
use super::grid::{Columns, Section};
use super::layout::{ListGeometry, ListSpace, PageLayout};
use super::page::Page;
use super::row::Row;
use crate::hud::{Hud, menu_chat_rect};
use crate::theme::{AMBER, CYAN, MUTED, WHITE, body_font, display_font};

/// One page, built from the current context. Start from [`Self::buttons`], [`Self::form`] or [`Self::grid`], and
/// override fields with struct update syntax.
pub(super) struct PageDesc<'a> {
    /// Never empty.
    pub(super) rows: Vec<Row>,
    pub(super) geometry: fn(ListSpace) -> ListGeometry,
    /// Draws the heading and whatever else is behind or beside the rows.
    pub(super) decorate: Box<dyn Fn(&PagePainter) + 'a>,
    /// Whether the rows are compact, scroll, and have a help line under them.
    pub(super) is_form: bool,
    /// If there are any, the rows are cards in a grid, and `geometry` is not used.
    pub(super) sections: Vec<Section>,
    pub(super) columns: Columns,
    /// The level whose picture is in the [panel](PageLayout::panel). On a grid, that is the selected card's.
    pub(super) featured: Option<LevelId>,
    /// The labels and pages of a tab bar, which includes this page.
    pub(super) tabs: Vec<(&'static str, Page)>,
    /// The width that the backdrop must cover, if it is not the rows' width.
    pub(super) backdrop_width: Option<f32>,
    pub(super) dims_world: bool,
    /// Whether going back resumes play, when there is no page to go back to.
    pub(super) back_resumes: bool,
    /// Whether it can open by itself during play, and so must briefly ignore presses that were meant for the match.
    pub(super) delays_input: bool,
    /// The row that is selected when the page opens.
    pub(super) default_row: usize,
    /// Whether a change to the selected row selects the default one. Otherwise the selection follows its row.
    pub(super) resets_selection: bool,
    /// One for each local player, if several work the page at once. Otherwise they share the selection.
    pub(super) cursors: Vec<SeatCursor>,
}

/// A local player's own place on a page.
pub(super) struct SeatCursor {
    pub(super) device: DeviceId,
    pub(super) number: usize,
    pub(super) color: Color32,
}

impl<'a> PageDesc<'a> {
    /// A column of large buttons.
    pub(super) fn buttons(rows: Vec<Row>, decorate: impl Fn(&PagePainter) + 'a) -> Self {
        Self {
            rows,
            geometry: ListGeometry::button_column,
            decorate: Box::new(decorate),
            is_form: false,
            sections: Vec::new(),
            columns: Columns::Five,
            featured: None,
            tabs: Vec::new(),
            backdrop_width: None,
            dims_world: false,
            back_resumes: false,
            delays_input: false,
            default_row: 0,
            resets_selection: false,
            cursors: Vec::new(),
        }
    }

    /// A scrolling list of values or items.
    pub(super) fn form(
        rows: Vec<Row>,
        geometry: fn(ListSpace) -> ListGeometry,
        decorate: impl Fn(&PagePainter) + 'a,
    ) -> Self {
        Self { geometry, is_form: true, ..Self::buttons(rows, decorate) }
    }

    /// Picture cards in `sections`, and under them any rows that are left.
    pub(super) fn grid(rows: Vec<Row>, sections: Vec<Section>, decorate: impl Fn(&PagePainter) + 'a) -> Self {
        Self { sections, ..Self::buttons(rows, decorate) }
    }

    pub(super) fn is_grid(&self) -> bool {
        !self.sections.is_empty()
    }
}

/// What a page draws its decoration with.
pub(super) struct PagePainter<'a> {
    pub(super) painter: &'a Painter,
    pub(super) layout: &'a PageLayout,
    pub(super) selected_row: &'a Row,
    /// The match or replay under the menu.
    pub(super) hud: Option<&'a Hud<'a>>,
    /// The device that key caps are labelled for.
    pub(super) device: DeviceKind,
    /// Whether online chat takes the bottom right corner.
    pub(super) has_chat: bool,
    /// Seconds since the page opened.
    pub(super) age: f64,
}

impl PagePainter<'_> {
    /// The width of [`Self::text_area`].
    pub(super) const TEXT_WIDTH: f32 = 740.0;

    /// Draws a heading at the top of the page, and returns its rectangle.
    pub(super) fn heading(&self, text: &str) -> Rect {
        self.painter.text(self.layout.heading() + vec2(0.0, 10.0), Align2::LEFT_BOTTOM, text, display_font(48.0), WHITE)
    }

    /// Draws a large word `margin` above the rows, under the name of the match or course. "VICTORY" is highlighted.
    pub(super) fn headline(&self, text: &str, margin: f32, hud: &Hud) {
        let at = self.layout.list.left_top() - vec2(0.0, margin);
        let color = if text == "VICTORY" { AMBER } else { WHITE };
        self.painter.text(at + vec2(8.0, -76.0), Align2::LEFT_BOTTOM, hud.title(), body_font(16.0), CYAN);
        self.painter.text(at, Align2::LEFT_BOTTOM, text, display_font(64.0), color);
    }

    /// Draws a large number with its label under it.
    pub(super) fn stat(&self, at: Pos2, value: &str, label: &str, color: Color32) {
        self.painter.text(at, Align2::LEFT_BOTTOM, value, display_font(36.0), color);
        self.painter.text(at + vec2(0.0, -2.0), Align2::LEFT_TOP, label, body_font(12.0), MUTED);
    }

    /// The space between the heading and the rows.
    pub(super) fn text_area(&self) -> Rect {
        let list = self.layout.list;
        Rect::from_min_max(pos2(list.left(), 124.0), pos2(list.left() + Self::TEXT_WIDTH, list.top() - 12.0))
    }

    /// The space to the right of the backdrop.
    pub(super) fn side_area(&self) -> Rect {
        self.layout.screen.with_min_x(self.layout.list.right() + 130.0).shrink(24.0)
    }

    /// [`Self::side_area`], less any chat.
    pub(super) fn side_area_above_chat(&self) -> Rect {
        let area = self.side_area();
        if self.has_chat { area.with_max_y(menu_chat_rect(self.layout.screen).top()) } else { area }
    }
}
