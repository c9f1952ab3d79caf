//! Where everything on a page goes. Painting and the pointer both go by this.

use egui::{Pos2, Rect, pos2, vec2};
use systemflare_input::{BindingSlot, MenuKey};
use systemflare_settings::Settings;

use super::{Menu, Page, Row, SettingsTab, Waiting};
use crate::canvas;

const FORM_WIDTH: f32 = 720.0;
const BUTTON_WIDTH: f32 = 320.0;
/// Over a column of buttons, for the logo or a headline.
const HEADROOM: f32 = 236.0;
const PROMPT_WIDTH: f32 = 156.0;

pub(super) struct Layout {
    pub(super) screen: Rect,
    /// Pixels in each unit.
    pub(super) scale: f32,
    /// The room for rows.
    pub(super) list: Rect,
    pub(super) rows_shown: usize,
    pub(super) rows: Vec<Row>,
    /// The first row that is shown.
    pub(super) scroll: usize,
    pitch: f32,
}

impl Menu {
    pub(super) fn layout(&self, settings: &Settings) -> Layout {
        let (screen, scale) = canvas::screen_layout(self.size, settings);
        let (page, rows) = (self.place.page, self.rows(settings));
        // On a very wide screen the menu moves in, but stays left of the picture.
        let left = 64.0 + (screen.width() - 1280.0).max(0.0) * 0.16;
        let (floor, count) = (screen.bottom() - 84.0, rows.len() as f32);
        let (top, width, pitch) = match page {
            Page::Settings(_) => (156.0, FORM_WIDTH, 36.0),
            Page::MatchSetup => (120.0, FORM_WIDTH - 100.0, ((floor - 160.0) / count).min(48.0)),
            Page::HowToPlay | Page::Credits => (floor - 40.0, 160.0, 44.0),
            Page::Host => (112.0, FORM_WIDTH - 100.0, 37.0),
            Page::ServerBrowser | Page::Players | Page::Player(_) | Page::Server => (120.0, 600.0, 46.0),
            Page::Connection => ((screen.center().y + 80.0).min(floor - 96.0), BUTTON_WIDTH, 48.0),
            Page::Tuning => (112.0, 520.0, 28.0),
            Page::Trials => (124.0, 440.0, 54.0),
            Page::Replays => (112.0, 560.0, 48.0),
            Page::Lessons => (112.0, 440.0, 30.0),
            _ => {
                let pitch = (screen.height() / 13.0).min(54.0).min((floor - HEADROOM) / count);
                ((screen.center().y - 40.0).min(floor - pitch * count), BUTTON_WIDTH, pitch)
            }
        };
        let room = if page.is_form() { floor - 36.0 - top } else { f32::MAX };
        let rows_shown = ((room / pitch) as usize).clamp(1, rows.len());
        let list = Rect::from_min_size(pos2(left, top), vec2(width, pitch * rows_shown as f32));
        Layout { screen, scale, list, rows_shown, scroll: self.place.scroll.min(rows.len() - rows_shown), rows, pitch }
    }

    /// The keys that do something here, with what each does, for the foot of the page.
    pub(super) fn prompts(&self, settings: &Settings) -> Vec<(MenuKey, &'static str)> {
        if let Waiting::Control(_) = self.waiting {
            return vec![(MenuKey::Menu, "CANCEL")];
        }
        let back = match self.place.page {
            _ if !self.trail.is_empty() => Some((MenuKey::Back, "BACK")),
            page if page.is_over_play() => Some((MenuKey::Back, "RESUME")),
            _ => None,
        };
        let own: &[_] = match self.row(settings) {
            Row::Button(..) | Row::Item(_) => &[(MenuKey::Confirm, "SELECT")],
            Row::Binding(..) => &[(MenuKey::Confirm, "REBIND"), (MenuKey::Clear, "CLEAR")],
            Row::Text(..) => &[(MenuKey::Confirm, "EDIT")],
            Row::Pick(_) => &[(MenuKey::Confirm, "NEXT")],
            Row::Dial(_) => &[(MenuKey::Clear, "UNDO")],
            Row::Setting(_) | Row::PadLayout => &[(MenuKey::Clear, "DEFAULT")],
        };
        back.into_iter().chain(own.iter().copied()).collect()
    }
}

impl Layout {
    /// Each row that is shown: its number, itself and its place.
    pub(super) fn shown(&self) -> impl Iterator<Item = (usize, &Row, Rect)> {
        let rows = self.rows.iter().enumerate().skip(self.scroll).take(self.rows_shown);
        rows.map(|(index, row)| {
            let corner = self.list.min + vec2(0.0, self.pitch * (index - self.scroll) as f32);
            (index, row, Rect::from_min_size(corner, vec2(self.list.width(), self.pitch)))
        })
    }

    /// The left end of the heading's baseline, on a page that is not a few buttons.
    pub(super) fn heading(&self) -> Pos2 {
        pos2(self.list.left(), 92.0)
    }

    /// The left end of the line that explains the selected row.
    pub(super) fn help(&self) -> Pos2 {
        self.list.left_bottom() + vec2(4.0, 24.0)
    }

    pub(super) fn tab(&self, tab: SettingsTab) -> Rect {
        let width = (self.list.width() - 88.0) / SettingsTab::ALL.len() as f32;
        Rect::from_min_size(pos2(self.list.left() + 44.0 + width * tab as usize as f32, 110.0), vec2(width, 32.0))
    }

    /// The key caps at each end of the tabs.
    pub(super) fn tab_keys(&self) -> [(MenuKey, Rect); 2] {
        let cap = |x| Rect::from_center_size(pos2(x, 126.0), vec2(34.0, 22.0));
        [(MenuKey::PreviousTab, cap(self.list.left() + 19.0)), (MenuKey::NextTab, cap(self.list.right() - 19.0))]
    }

    pub(super) fn prompt(&self, index: usize) -> Rect {
        let corner = pos2(self.list.left() + PROMPT_WIDTH * index as f32, self.screen.bottom() - 62.0);
        Rect::from_min_size(corner, vec2(PROMPT_WIDTH - 8.0, 26.0))
    }

    /// The scroll bar's track, if not all the rows fit.
    pub(super) fn scroll_bar(&self) -> Option<Rect> {
        let track = Rect::from_x_y_ranges(self.list.right() + 14.0..=self.list.right() + 19.0, self.list.y_range());
        (self.rows_shown < self.rows.len()).then_some(track)
    }
}

/// The right part of a form's row, which holds its value.
pub(super) fn field(row: Rect) -> Rect {
    row.with_min_x(row.right() - 330.0).with_max_x(row.right() - 16.0)
}

pub(super) fn slot(row: Rect, slot: BindingSlot) -> Rect {
    let (first, second) = field(row).split_left_right_at_fraction(0.5);
    (if slot == BindingSlot::First { first } else { second }).shrink2(vec2(4.0, 6.0))
}

/// A slider's track, if the row has one.
pub(super) fn track(row: &Row, rect: Rect) -> Option<Rect> {
    row.is_slider().then(|| Rect::from_center_size(field(rect).center() + vec2(38.0, 0.0), vec2(220.0, 8.0)))
}
