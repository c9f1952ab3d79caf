//! A row whose words are known only as the game runs: one of a list of courses, replays or the like.

use egui::{Align2, Painter, Rect, vec2};

use super::rows::Deed;
use crate::theme::{CYAN, MUTED, ROW, SELECTED, WHITE, body, display, slanted_rect, truncated_text};

/// Any of its words may be left empty, and any may be a stranger's.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Item {
    /// Two or three characters at the left, such as its place in the list.
    pub(super) mark: String,
    pub(super) title: String,
    /// A line under the title, for a page whose rows have the height.
    pub(super) detail: String,
    /// A few characters at the right.
    pub(super) figure: String,
    pub(super) help: String,
    pub(super) deed: Deed,
}

impl Item {
    pub(super) fn new(title: String, deed: Deed) -> Self {
        let (mark, detail, figure, help) = Default::default();
        Self { mark, title, detail, figure, help, deed }
    }

    /// Leaves `spare` at the right end for the caller.
    pub(super) fn paint(&self, painter: &Painter, rect: Rect, is_selected: bool, spare: f32) {
        let face = rect.shrink2(vec2(0.0, 2.0));
        painter.add(slanted_rect(face, if is_selected { SELECTED } else { ROW }));
        if is_selected {
            painter.add(slanted_rect(face.with_max_x(face.left() + 6.0), CYAN));
        }
        let (size, lift) = if self.detail.is_empty() { ((face.height() * 0.56).min(23.0), 0.0) } else { (18.0, 9.0) };
        painter.text(face.left_center() + vec2(30.0, 0.0), Align2::CENTER_CENTER, &self.mark, body(size * 0.8), MUTED);
        let end = (face.right_center() - vec2(20.0 + spare, 0.0), Align2::RIGHT_CENTER);
        let figure = truncated_text(painter, end, &self.figure, display(size.min(18.0)), MUTED, face.width() / 3.0);
        let start = face.left_center() + vec2(if self.mark.is_empty() { 22.0 } else { 54.0 }, 0.0);
        let line = |down: f32, words: &str, font, color| {
            let place = (start + vec2(0.0, down), Align2::LEFT_CENTER);
            truncated_text(painter, place, words, font, color, figure.left() - start.x - 12.0);
        };
        line(-lift, &self.title, display(size), if is_selected { CYAN } else { WHITE });
        line(lift + 1.0, &self.detail, body(13.0), MUTED);
    }
}
