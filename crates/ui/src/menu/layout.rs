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

pub(super) struct PageLayout {
    pub(super) screen: Rect,
    /// The rectangle of the visible rows.
    pub(super) list: Rect,
    pub(super) row_count: usize,
    /// The indices of the visible rows.
    pub(super) visible: Range<usize>,
    row_height: f32,
}

impl PageLayout {
    /// With `scroll`, the list shows only the rows that fit, starting from that one if it can.
    pub(super) fn new(
        screen: Rect,
        geometry: fn(ListSpace) -> ListGeometry,
        row_count: usize,
        scroll: Option<usize>,
    ) -> Self {
        // On a very wide screen the menu moves inward, but stays left of the centre.
        let left = 64.0 + (screen.width() - 1280.0).max(0.0) * 0.16;
        let bottom = screen.bottom() - 84.0;
        let ListGeometry { top, width, row_height } = geometry(ListSpace { screen, bottom, row_count });
        let visible = scroll.map_or(0..row_count, |scroll| {
            let count = (((bottom - HELP_HEIGHT - top) / row_height) as usize).clamp(1, row_count);
            let first = scroll.min(row_count - count);
            first..first + count
        });
        let list = Rect::from_min_size(pos2(left, top), vec2(width, row_height * visible.len() as f32));
        Self { screen, list, row_count, visible, row_height }
    }

    /// Each visible row's index and rectangle.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.visible.clone().map(|index| {
            let corner = self.list.min + vec2(0.0, self.row_height * (index - self.visible.start) as f32);
            (index, Rect::from_min_size(corner, vec2(self.list.width(), self.row_height)))
        })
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

    /// The scroll bar's track, unless all the rows fit.
    pub(super) fn scroll_bar(&self) -> Option<Rect> {
        let track = Rect::from_x_y_ranges(self.list.right() + 14.0..=self.list.right() + 19.0, self.list.y_range());
        (self.visible.len() < self.row_count).then_some(track)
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
