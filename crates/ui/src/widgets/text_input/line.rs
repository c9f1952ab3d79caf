//! The line that is being typed: its text, its caret, and what an input method is still composing.

use egui::{Painter, Rangef, Rect, pos2, vec2};

use super::TextInput;
use crate::text::{caret_offset, keep_direction};
use crate::theme::{CYAN, WHITE, body_font};

impl TextInput {
    /// Shows `text` at the caret, underlined, until the next call. It is not part of the result.
    pub fn set_composition(&mut self, text: &str) {
        self.composition = text.chars().filter(|c| !c.is_control()).take(self.max_chars).collect();
        self.blink_time = 0.0;
    }

    /// Scrolls the text left as far as needed to keep the caret in `area`.
    pub(super) fn draw_text(&self, painter: &Painter, area: Rect, size: f32) {
        let (before, after) = self.text.split_at(self.caret);
        let shown = |parts: &[&[char]]| self.field.display_text(&String::from_iter(parts.concat()));
        let (text, font) = (keep_direction(shown(&[before, &self.composition, after])), body_font(size));
        let offset_after = |parts: &[&[char]]| {
            let bytes = text.chars().take(shown(parts).chars().count()).map(char::len_utf8).sum();
            caret_offset(painter, &text, bytes, &font)
        };
        let (start, caret) = (offset_after(&[before]), offset_after(&[before, &self.composition]));
        let whole = painter.layout_no_wrap(text, font, WHITE);
        let left = area.left() - (caret + 12.0 - area.width()).max(0.0);
        let clipped = painter.with_clip_rect(area.expand2(vec2(0.0, 8.0)));
        clipped.galley(pos2(left, area.center().y - whole.size().y / 2.0), whole, WHITE);
        if !self.composition.is_empty() {
            let underline = Rangef::new(left + start, left + caret).as_positive();
            clipped.rect_filled(Rect::from_x_y_ranges(underline, area.bottom() - 1.5..=area.bottom()), 0.0, CYAN);
        }
        if self.blink_time.fract() < 0.6 {
            painter.rect_filled(Rect::from_x_y_ranges(left + caret..=left + caret + 2.0, area.y_range()), 0.0, CYAN);
        }
    }
}
