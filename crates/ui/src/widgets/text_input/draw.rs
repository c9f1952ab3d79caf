//! Layout and drawing of the text input and its on-screen keyboard.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_input::{DeviceKind, MenuKey};
use systemflare_scene::Size;
use systemflare_settings::Settings;

use super::{COLUMNS, TextInput, VirtualKey};
use crate::theme::{CYAN, INK, MUTED, PANEL, TRACK, WHITE, body_font, display_font};
use crate::widgets::{key_cap, screen_layout, slanted_rect, truncated_text, wrapped_text};

const CELL_SIZE: [f32; 2] = [58.0, 44.0];

/// The chat line during play, above the gauges and the death panel.
pub(crate) fn chat_input_rect(screen: Rect) -> Rect {
    Align2::LEFT_BOTTOM.anchor_size(screen.left_bottom() + vec2(28.0, -206.0), vec2(420.0, 28.0))
}

fn panel_rect(screen: Rect) -> Rect {
    Rect::from_center_size(screen.center(), vec2(CELL_SIZE[0] * COLUMNS as f32 + 64.0, 436.0))
}

impl TextInput {
    /// Both cells of a wide key have the same rectangle. Every keyboard ends at the same height.
    pub(super) fn cell_rect(&self, screen: Rect, cell: usize) -> Rect {
        let width = if cell >= self.cell_count() - COLUMNS { 2 } else { 1 };
        let (column, rows_up) = (cell % COLUMNS / width * width, self.cell_count() / COLUMNS - cell / COLUMNS);
        let offset = vec2(32.0 + CELL_SIZE[0] * column as f32, -46.0 - CELL_SIZE[1] * rows_up as f32);
        Rect::from_min_size(panel_rect(screen).left_bottom() + offset, vec2(CELL_SIZE[0] * width as f32, CELL_SIZE[1]))
    }

    /// The line's left, top, right and bottom in pixels, beside which an input method puts its list of candidates.
    pub fn line_bounds(&self, size: Size, settings: &Settings) -> [f32; 4] {
        let (screen, scale) = screen_layout(size, settings);
        let line = self.line_rect(screen) * scale;
        [line.left(), line.top(), line.right(), line.bottom()]
    }

    fn line_rect(&self, screen: Rect) -> Rect {
        if self.has_keyboard {
            let inner = panel_rect(screen).shrink(32.0);
            Rect::from_min_size(inner.min + vec2(0.0, 42.0), vec2(inner.width(), 48.0))
        } else {
            chat_input_rect(screen)
        }
    }

    pub(crate) fn draw(&self, painter: &Painter, settings: &Settings, device: DeviceKind) {
        let screen = painter.clip_rect();
        let line = self.line_rect(screen);
        if !self.has_keyboard {
            painter.add(slanted_rect(line, INK.gamma_multiply(0.92)));
            let label = painter.text(
                line.left_center() + vec2(12.0, 0.0),
                Align2::LEFT_CENTER,
                "SAY",
                display_font(14.0),
                CYAN,
            );
            return self.draw_text(painter, line.with_min_x(label.right() + 10.0).shrink2(vec2(0.0, 3.0)), 15.0);
        }
        let panel = panel_rect(screen);
        let inner = panel.shrink(32.0);
        painter.rect_filled(screen, 0.0, PANEL);
        painter.rect_filled(panel, 0.0, INK);
        painter.rect_filled(panel.with_max_y(panel.top() + 3.0), 0.0, CYAN);
        let title = self.field.label().to_uppercase();
        painter.text(inner.min - vec2(0.0, 8.0), Align2::LEFT_TOP, title, display_font(28.0), WHITE);
        painter.add(slanted_rect(line, TRACK));
        if let Some(entry) = &self.code {
            self.draw_text(painter, line.shrink2(vec2(16.0, 6.0)), 34.0);
            let count = format!("{} / {}", self.text.len(), entry.length);
            painter.text(line.right_center() - vec2(20.0, 0.0), Align2::RIGHT_CENTER, count, body_font(15.0), MUTED);
            let corner = line.left_bottom() + vec2(0.0, 12.0);
            wrapped_text(painter, corner, &entry.notice, body_font(14.0), MUTED, inner.width());
        } else {
            self.draw_text(painter, line.shrink2(vec2(16.0, 10.0)), 22.0);
            let under = (line.left_bottom() + vec2(0.0, 22.0), Align2::LEFT_CENTER);
            truncated_text(painter, under, self.field.help(), body_font(14.0), MUTED, inner.width());
        }
        let cells = self.cell_count();
        for index in (0..cells).filter(|index| *index < cells - COLUMNS || index % 2 == 0) {
            self.draw_key(painter, index, settings, device);
        }
    }

    fn draw_key(&self, painter: &Painter, index: usize, settings: &Settings, device: DeviceKind) {
        let (rect, key) = (self.cell_rect(painter.clip_rect(), index), self.key(index));
        let is_selected = rect == self.cell_rect(painter.clip_rect(), self.cell)
            && (device == DeviceKind::Pad || self.pointer.is_some());
        let (fill, color) = if is_selected { (CYAN, INK) } else { (TRACK, WHITE) };
        // The shortcuts are on the keyboard and on the pad.
        let (name, shortcuts) = match key {
            VirtualKey::Character(' ') => ("SPACE".to_owned(), [None, Some(MenuKey::NextTab)]),
            VirtualKey::Character(character) => (character.to_string(), [None; 2]),
            VirtualKey::Shift => ("SHIFT".to_owned(), [None, Some(MenuKey::PreviousTab)]),
            VirtualKey::Erase => ("ERASE".to_owned(), [None, Some(MenuKey::Clear)]),
            VirtualKey::Clear => ("CLEAR".to_owned(), [None, Some(MenuKey::PreviousTab)]),
            VirtualKey::Paste => ("PASTE".to_owned(), [None, Some(MenuKey::NextTab)]),
            VirtualKey::Done => (
                if self.code.is_some() { "JOIN" } else { "DONE" }.to_owned(),
                [Some(MenuKey::Confirm), Some(MenuKey::Menu)],
            ),
            VirtualKey::Cancel => ("CANCEL".to_owned(), [Some(MenuKey::Back); 2]),
        };
        painter.add(slanted_rect(rect.shrink(3.0), fill));
        let font = if name.len() > 1 { display_font(15.0) } else { body_font(20.0) };
        painter.text(rect.center(), Align2::CENTER_CENTER, name, font, color);
        if let Some(control) = shortcuts[usize::from(device == DeviceKind::Pad)].and_then(|key| key.control(device)) {
            let cap = Rect::from_center_size(rect.center_bottom() + vec2(-4.0, 10.0), vec2(52.0, 16.0));
            key_cap(painter, cap, &settings.labels.label(control));
        }
    }
}
