//! How a list of values looks: tabs, sliders, choices and bindings.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use systemflare_input::{BindingSlot, DeviceKind, InputAction, PadLayout};
use systemflare_scene::Quality;
use systemflare_settings::{Setting, SettingKind, Settings};

use super::layout::{self, Layout};
use super::pointer::Target;
use super::{CAPTURE_TIME, Menu, Page, Row, Waiting};
use crate::Overlay;
use crate::theme::{
    AMBER, CYAN, FAINT, HudPalette, INK, MUTED, ROW, SELECTED, TRACK, WHITE, body, chevron, display, slanted_rect,
    truncated_text, wrapped_text,
};

impl Menu {
    pub(super) fn paint_tabs(&self, painter: &Painter, layout: &Layout, overlay: &Overlay) {
        let pointed = self.target(overlay.settings);
        for &tab in self.tabs() {
            let (rect, is_open) = (layout.tab(tab), self.place.page == Page::Settings(tab));
            let color = if pointed == Some(Target::Tab(tab)) { WHITE } else { MUTED };
            painter.add(slanted_rect(rect.shrink2(vec2(2.0, 0.0)), if is_open { WHITE } else { ROW }));
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                tab.label(),
                display(14.0),
                if is_open { INK } else { color },
            );
            if tab.rows().iter().any(|row| row.warning(overlay.settings).is_some()) {
                paint_warning_sign(painter, rect.right_top() + vec2(-6.0, 0.0));
            }
        }
        for (key, rect) in layout.tab_keys().into_iter().filter(|_| !self.tabs().is_empty()) {
            super::paint::menu_key(painter, rect, key, overlay);
        }
    }

    pub(super) fn paint_value_row(
        &self,
        painter: &Painter,
        (index, row, rect): (usize, &Row, Rect),
        overlay: &Overlay,
    ) {
        let (settings, is_selected) = (overlay.settings, index == self.place.row);
        let face = rect.shrink2(vec2(0.0, 2.0));
        painter.add(slanted_rect(face, if is_selected { SELECTED } else { ROW }));
        if is_selected {
            painter.add(slanted_rect(face.with_max_x(face.left() + 6.0), CYAN));
        }
        let (text, accent) = if is_selected { (WHITE, CYAN) } else { (MUTED, WHITE) };
        let label =
            painter.text(face.left_center() + vec2(22.0, 0.0), Align2::LEFT_CENTER, row.label(), body(17.0), text);
        if row.warning(settings).is_some() {
            paint_warning_sign(painter, label.right_center() + vec2(18.0, 0.0));
        }
        match (row, layout::track(row, rect)) {
            (Row::Setting(setting), Some(track)) => {
                paint_slider(painter, track, setting.fraction(settings), &setting.display_value(settings), accent)
            }
            (Row::Dial(reading), Some(track)) => {
                // A notch keeps the place of the file's own value.
                let x = track.left() + track.width() * reading.share_of(reading.saved) as f32;
                painter
                    .add(slanted_rect(Rect::from_center_size(Pos2::new(x, track.center().y), vec2(2.5, 18.0)), MUTED));
                let accent = if reading.value == reading.saved { accent } else { AMBER };
                paint_slider(painter, track, reading.share_of(reading.value), &reading.shown(), accent);
            }
            (Row::Setting(setting), None) => {
                paint_setting_choice(painter, layout::field(rect), setting, overlay, accent)
            }
            (Row::PadLayout, _) => {
                let name = match settings.input.bindings.pad_layout() {
                    Some(PadLayout::Standard) => "Standard",
                    Some(_) => "Bumper jump",
                    None => "Custom",
                };
                paint_choice(painter, layout::field(rect), name, [true; 2], accent);
            }
            (&Row::Binding(function, device), _) => {
                self.paint_slots(painter, rect, (function, device), is_selected, settings)
            }
            (Row::Text(_, text), _) => {
                let field = layout::field(rect).shrink2(vec2(4.0, 7.0));
                painter.add(slanted_rect(field, TRACK));
                truncated_text(
                    painter,
                    (field.center(), Align2::CENTER_CENTER),
                    text,
                    body(16.0),
                    accent,
                    field.width() - 24.0,
                );
            }
            (Row::Pick(pick), _) => paint_choice(painter, layout::field(rect), &pick.chosen, [true; 2], accent),
            _ => {}
        }
    }

    fn paint_slots(
        &self,
        painter: &Painter,
        row: Rect,
        (function, device): (InputAction, DeviceKind),
        is_selected: bool,
        settings: &Settings,
    ) {
        let bindings = &settings.input.bindings;
        for (slot, control) in
            [BindingSlot::First, BindingSlot::Second].into_iter().zip(bindings.slots(function, device))
        {
            let (rect, is_selected) = (layout::slot(row, slot), is_selected && slot == self.place.slot);
            let conflicts = control.is_some_and(|control| bindings.actions(control).count() > 1);
            let (fill, color) = match (is_selected, conflicts) {
                (true, false) => (CYAN, INK),
                (true, true) => (AMBER, INK),
                (false, false) => (TRACK, if control.is_some() { WHITE } else { FAINT }),
                (false, true) => (AMBER.gamma_multiply(0.25), AMBER),
            };
            let mut name = control.map_or("–".to_owned(), |control| settings.labels.label(control));
            painter.add(slanted_rect(rect, fill));
            if let Waiting::Control(left) = self.waiting
                && is_selected
            {
                painter.add(slanted_rect(
                    rect.with_max_x(rect.left() + 1.0 + (rect.width() - 1.0) * (left / CAPTURE_TIME) as f32),
                    WHITE,
                ));
                name = if device == DeviceKind::Pad { "PRESS A BUTTON" } else { "PRESS A KEY" }.to_owned();
            }
            painter.text(rect.center(), Align2::CENTER_CENTER, name, display(14.0), color);
        }
    }

    pub(super) fn paint_help(&self, painter: &Painter, layout: &Layout, settings: &Settings) {
        let row = self.row(settings);
        let (text, color) = match (self.waiting, row.warning(settings)) {
            (Waiting::Confirmation, _) => {
                ("Press again to put this whole tab back as it was at first.".to_owned(), AMBER)
            }
            (Waiting::Control(_), _) => (format!("Press what you want for {}.", row.label()), WHITE),
            (_, Some(warning)) => (warning, AMBER),
            _ => (row.help(settings).to_owned(), MUTED),
        };
        let room = layout.screen.right() - layout.help().x;
        if self.place.page == Page::Server {
            wrapped_text(painter, layout.help() - vec2(0.0, 9.0), &text, body(15.0), color, layout.list.width());
        } else {
            truncated_text(painter, (layout.help(), Align2::LEFT_CENTER), &text, body(15.0), color, room);
        }
        if let Some(track) = layout.scroll_bar() {
            let y = |row: usize| track.top() + track.height() * row as f32 / layout.rows.len() as f32;
            painter.rect_filled(track, 0.0, TRACK);
            painter.rect_filled(
                track.with_min_y(y(layout.scroll)).with_max_y(y(layout.scroll + layout.rows_shown)),
                0.0,
                MUTED,
            );
        }
    }
}

fn paint_slider(painter: &Painter, track: Rect, share: f64, shown: &str, accent: Color32) {
    let x = track.left() + track.width() * share as f32;
    painter.add(slanted_rect(track, TRACK));
    painter.add(slanted_rect(track.with_max_x(x.max(track.left() + 1.0)), accent.gamma_multiply(0.75)));
    painter.add(slanted_rect(Rect::from_center_size(Pos2::new(x, track.center().y), vec2(8.0, 20.0)), accent));
    painter.text(track.left_center() - vec2(18.0, 0.0), Align2::RIGHT_CENTER, shown, display(16.0), accent);
}

fn paint_setting_choice(painter: &Painter, field: Rect, setting: &Setting, overlay: &Overlay, accent: Color32) {
    let (settings, share) = (overlay.settings, setting.fraction(overlay.settings));
    let mut name = setting.display_value(settings);
    match setting.path {
        ["video", "quality"] if settings.video.graphics.quality == Quality::Auto => {
            name += if overlay.quality == Quality::Low { " (Low)" } else { " (High)" };
        }
        ["comfort", "colors"] => {
            let HudPalette { go, throw, enemy } = HudPalette::new(settings);
            for (index, color) in [enemy, throw, go].into_iter().enumerate() {
                let center = field.left_center() - vec2(20.0 + 30.0 * index as f32, 0.0);
                painter.add(slanted_rect(Rect::from_center_size(center, vec2(26.0, 14.0)), color));
            }
        }
        _ => {}
    }
    let goes_round = !matches!(setting.kind, SettingKind::Presets(_));
    paint_choice(painter, field, &name, [goes_round || share > 0.0, goes_round || share < 1.0], accent);
}

/// A value between two arrows, each dimmed if there is nothing further its way.
fn paint_choice(painter: &Painter, field: Rect, name: &str, can_go: [bool; 2], accent: Color32) {
    truncated_text(painter, (field.center(), Align2::CENTER_CENTER), name, display(16.0), accent, field.width() - 56.0);
    for ((end, way), can_go) in [(field.left_center(), -1.0), (field.right_center(), 1.0)].into_iter().zip(can_go) {
        chevron(painter, end - vec2(10.0 * way, 0.0), way, if can_go { accent } else { TRACK });
    }
}

/// A shape as well as a colour, so that it can be seen by everybody.
fn paint_warning_sign(painter: &Painter, center: Pos2) {
    let corners = [vec2(0.0, -9.0), vec2(9.5, 7.5), vec2(-9.5, 7.5)].map(|corner| center + corner);
    painter.add(Shape::convex_polygon(corners.to_vec(), AMBER, Stroke::NONE));
    painter.text(center + vec2(0.0, 1.5), Align2::CENTER_CENTER, "!", body(13.0), INK);
}
