//! How the end of a match shares the screen's width between the menu, the podium and the scores.

use egui::{Rangef, Rect};
use systemflare_scene::Size;
use systemflare_settings::Settings;
use systemflare_sim::{Mode, Scoring};

use super::TOP_BAND;
use crate::widgets::screen_layout;

/// The space round the scores and the awards.
pub(super) const MARGIN: f32 = 24.0;
/// The height of the band along the bottom, which has the awards.
pub(super) const BOTTOM_BAND: f32 = 84.0;
/// The share of the screen's height that the heading takes, and the height under it for the winner's tag.
const HEADING_SHARE: f32 = 0.2;
const TAG_ROOM: f32 = 56.0;
/// With less room than this, the podium is only a backdrop for the scores.
const MIN_PODIUM_WIDTH: f32 = 280.0;

/// What is on the screen with the podium.
#[derive(Debug, Clone, Copy)]
pub struct PodiumLayout {
    pub has_menu: bool,
    pub has_scores: bool,
    /// Whether the scores have a column for the ping.
    pub has_ping: bool,
    pub mode: Mode,
}

impl PodiumLayout {
    /// Where the podium goes: its left, top, right and bottom, as fractions of the screen.
    pub fn podium_area(self, size: Size, settings: &Settings) -> [f64; 4] {
        let (screen, _) = screen_layout(size, settings);
        let range = self.podium_range(screen).unwrap_or(self.free_range(screen)).shrink(MARGIN);
        let (top, bottom) = (screen.height() * HEADING_SHARE + TAG_ROOM, screen.height() - BOTTOM_BAND - MARGIN);
        let [width, height] = [screen.width(), screen.height()].map(|side| side.max(1.0));
        [range.min / width, top / height, range.max / width, bottom / height].map(f64::from)
    }

    /// `None` if the scores leave no room for it.
    pub(super) fn podium_range(self, screen: Rect) -> Option<Rangef> {
        let free = self.free_range(screen);
        let right = if self.has_scores { free.max - self.scores_width() - MARGIN } else { free.max };
        (right - free.min >= MIN_PODIUM_WIDTH).then(|| Rangef::new(free.min, right))
    }

    /// All of the width that the menu leaves. On a very wide screen it keeps to the middle, as the menu does.
    pub(super) fn free_range(self, screen: Rect) -> Rangef {
        let inset = (screen.width() - 1280.0).max(0.0) * 0.16;
        Rangef::new(screen.left() + inset + if self.has_menu { 456.0 } else { 0.0 }, screen.right() - inset)
    }

    pub(super) fn scores_area(self, screen: Rect) -> Rect {
        let free = self.free_range(screen);
        let left = self.podium_range(screen).map_or(free.min + 2.0 * MARGIN, |podium| podium.max);
        Rect::from_x_y_ranges(left..=free.max - MARGIN, screen.top() + TOP_BAND..=screen.bottom() - BOTTOM_BAND - 8.0)
    }

    fn scores_width(self) -> f32 {
        let objective = match self.mode.info().scoring {
            Scoring::Kills => 0.0,
            Scoring::Points => 76.0,
            Scoring::CoreSeconds | Scoring::Rounds => 60.0,
        };
        360.0 + objective + if self.has_ping { 60.0 } else { 0.0 }
    }
}
