//! The geometry of a page, in layout units. Drawing and hit testing share it, so they cannot disagree.

use std::ops::Range;

use egui::{Pos2, Rect, pos2, vec2};
use systemflare_input::{BindingSlot, MenuKey};

pub(super) const BUTTON_WIDTH: f32 = 320.0;
/// The space above a column of buttons, for the logo or a headline.
pub(super) const HEADROOM: f32 = 236.0;
const PROMPT_WIDTH: f32 = 156.0;
/// The space under a form, for the help line.
const HELP_HEIGHT: f32 = 36.0;
/// The space between the rows and the panel, which has the scroll bar in it.
pub(super) const PANEL_GAP: f32 = 34.0;
const MAX_PANEL_WIDTH: f32 = 380.0;
const MAX_PANEL_HEIGHT: f32 = 640.0;

/// What a page may need to know to place its rows.
#[derive(Debug, Clone, Copy)]
pub(super) struct ListSpace {
    pub(super) screen: Rect,
    /// The lowest that a row may reach, above the prompts.
    pub(super) bottom: f32,
    pub(super) row_count: usize,
}

/// Where a page puts its rows. Their left edge is the same on every page.
#[derive(Debug, Clone, Copy)]
pub(super) struct ListGeometry {
    pub(super) top: f32,
    pub(super) width: f32,
    pub(super) row_height: f32,
}

impl ListGeometry {
    /// A column of large buttons, starting near the middle of the screen and shrinking to fit.
    pub(super) fn button_column(ListSpace { screen, bottom, row_count }: ListSpace) -> Self {
        let count = row_count as f32;
        let row_height = (screen.height() / 13.0).min(54.0).min((bottom - HEADROOM) / count);
        Self { top: (screen.center().y - 40.0).min(bottom - row_height * count), width: BUTTON_WIDTH, row_height }
    }
}

/// On a very wide screen the menu moves inward, but stays left of the centre.
pub(super) fn left_margin(screen: Rect) -> f32 {
    64.0 + (screen.width() - 1280.0).max(0.0) * 0.16
}

pub(super) fn right_margin(screen: Rect) -> f32 {
    left_margin(screen) - 36.0
}

/// The lowest that a row may reach, above the prompts.
pub(super) fn bottom(screen: Rect) -> f32 {
    screen.bottom() - 84.0
}

/// The width that a grid leaves for its [panel](PageLayout::panel).
pub(super) fn panel_width(screen: Rect) -> f32 {
    (screen.width() * 0.245).clamp(250.0, MAX_PANEL_WIDTH)
}

pub(super) struct PageLayout {
    pub(super) screen: Rect,
    /// The rectangle of the visible lines.
    pub(super) list: Rect,
    /// The rows in each line that scrolls. A list has one in each, and a grid several.
    pub(super) lines: Vec<Range<usize>>,
    /// The indices of the visible lines.
    pub(super) visible: Range<usize>,
    /// Each visible row's index and rectangle.
    pub(super) cells: Vec<(usize, Rect)>,
    /// Each visible section's index, and the rectangle of its heading.
    pub(super) headers: Vec<(usize, Rect)>,
}

impl PageLayout {
    /// With `scroll`, the list shows only the rows that fit, starting from that one if it can.
    pub(super) fn of_list(
        screen: Rect,
        geometry: fn(ListSpace) -> ListGeometry,
        row_count: usize,
        scroll: Option<usize>,
    ) -> Self {
        let bottom = bottom(screen);
        let ListGeometry { top, width, row_height } = geometry(ListSpace { screen, bottom, row_count });
        let visible = scroll.map_or(0..row_count, |scroll| {
            let count = (((bottom - HELP_HEIGHT - top) / row_height) as usize).clamp(1, row_count);
            let first = scroll.min(row_count - count);
            first..first + count
        });
        let list = Rect::from_min_size(pos2(left_margin(screen), top), vec2(width, row_height * visible.len() as f32));
        let cell = |(order, row)| {
            (row, Rect::from_min_size(list.min + vec2(0.0, row_height * order as f32), vec2(width, row_height)))
        };
        let cells = visible.clone().enumerate().map(cell).collect();
        let lines = (0..row_count).map(|row| row..row + 1).collect();
        Self { screen, list, lines, visible, cells, headers: Vec::new() }
    }

    /// Each visible row's index and rectangle.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.cells.iter().copied()
    }

    /// `None` for a row of a grid that is not a card.
    pub(super) fn line_of(&self, row: usize) -> Option<usize> {
        self.lines.iter().position(|line| line.contains(&row))
    }

    /// The row of `line` that is nearest to being above or below `row`.
    pub(super) fn row_in_line(&self, line: usize, row: usize) -> usize {
        let column = self.line_of(row).map_or(0, |own| row - self.lines[own].start);
        (self.lines[line].start + column).min(self.lines[line].end - 1)
    }

    /// The space to the right of the rows, for a level's picture and details.
    pub(super) fn panel(&self) -> Rect {
        let (left, right) = (self.list.right() + PANEL_GAP, self.screen.right() - right_margin(self.screen));
        let width = (right - left).clamp(1.0, MAX_PANEL_WIDTH);
        // Beside a list it keeps to the right, so that the arena behind the menu shows between them.
        let left = if self.headers.is_empty() { right - width } else { left };
        let top = (self.screen.height() - 500.0).clamp(40.0, self.list.top().max(40.0));
        Rect::from_x_y_ranges(left..=left + width, top..=bottom(self.screen).min(top + MAX_PANEL_HEIGHT).max(top))
    }

    pub(super) fn panel_picture(&self) -> Rect {
        let panel = self.panel();
        panel.with_max_y(panel.top() + (panel.width() * 9.0 / 16.0).min(panel.height() * 0.4))
    }

    /// The left end of the heading's baseline.
    pub(super) fn heading(&self) -> Pos2 {
        pos2(self.list.left(), 92.0)
    }

    /// The left end of the selected row's help line.
    pub(super) fn help(&self) -> Pos2 {
        self.list.left_bottom() + vec2(4.0, 24.0)
    }

    pub(super) fn tab(&self, index: usize, count: usize) -> Rect {
        let width = (self.list.width() - 88.0) / count as f32;
        Rect::from_min_size(pos2(self.list.left() + 44.0 + width * index as f32, 110.0), vec2(width, 32.0))
    }

    /// The key caps at the ends of the tab bar.
    pub(super) fn tab_keys(&self) -> [(MenuKey, Rect); 2] {
        let cap = |x| Rect::from_center_size(pos2(x, 126.0), vec2(34.0, 22.0));
        [(MenuKey::PreviousTab, cap(self.list.left() + 19.0)), (MenuKey::NextTab, cap(self.list.right() - 19.0))]
    }

    /// One of the button prompts at the bottom of the page.
    pub(super) fn prompt(&self, index: usize) -> Rect {
        let corner = pos2(self.list.left() + PROMPT_WIDTH * index as f32, self.screen.bottom() - 62.0);
        Rect::from_min_size(corner, vec2(PROMPT_WIDTH - 8.0, 26.0))
    }

    /// The scroll bar's track, unless all the lines fit.
    pub(super) fn scroll_bar(&self) -> Option<Rect> {
        let track = Rect::from_x_y_ranges(self.list.right() + 14.0..=self.list.right() + 19.0, self.list.y_range());
        (self.visible.len() < self.lines.len()).then_some(track)
    }
}

/// The right part of a form's row, which holds its value.
pub(super) fn value_rect(row: Rect) -> Rect {
    row.with_min_x(row.right() - 330.0).with_max_x(row.right() - 16.0)
}

pub(super) fn slot_rect(row: Rect, slot: BindingSlot) -> Rect {
    let (first, second) = value_rect(row).split_left_right_at_fraction(0.5);
    (if slot == BindingSlot::First { first } else { second }).shrink2(vec2(4.0, 6.0))
}

pub(super) fn slider_track(row: Rect) -> Rect {
    Rect::from_center_size(value_rect(row).center() + vec2(38.0, 0.0), vec2(220.0, 8.0))
}
