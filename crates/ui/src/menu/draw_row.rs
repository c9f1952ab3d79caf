//! Draws each kind of menu row: buttons, list items, sliders, choices, text fields and binding slots.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_input::{BindingSlot, DeviceKind, InputAction, PadLayout};
use systemflare_scene::Quality;
use systemflare_settings::{Setting, SettingKind, Settings};

use super::context::LevelPictures;
use super::draw_card::{draw_card, draw_picture, gradient};
use super::event::ChoiceList;
use super::layout::{slider_track, slot_rect, value_rect};
use super::row::{BallotEntry, Button, ButtonStyle, Choice, ListItem, Row, RowAction};
use super::selection::{CAPTURE_SECONDS, Pending};
use super::tuning_slider::TuningSlider;
use crate::theme::{AMBER, CYAN, FAINT, HudPalette, INK, MUTED, ROW, SELECTED, TRACK, WHITE, body_font, display_font};
use crate::widgets::{chevron, control_label, slanted_rect, truncated_text};

/// Up to this length, a highlighted button's help fits beside its label in larger type.
const MAX_LARGE_HELP_CHARS: usize = 18;

/// Where and in what state one row is drawn.
pub(super) struct RowPainter<'a> {
    pub(super) painter: &'a Painter,
    pub(super) rect: Rect,
    pub(super) is_selected: bool,
    /// The selected slot and the awaited input, which apply only if the row is selected.
    pub(super) slot: BindingSlot,
    pub(super) pending: Pending,
    pub(super) is_form: bool,
    pub(super) settings: &'a Settings,
    pub(super) pictures: &'a LevelPictures,
    /// What the renderer chose for [`Quality::Auto`].
    pub(super) quality: Quality,
}

impl RowPainter<'_> {
    pub(super) fn draw(&self, row: &Row) {
        if !matches!(row, Row::Button(_) | Row::Item(_) | Row::Card(_) | Row::Vote(_)) {
            self.draw_label(row);
        }
        match row {
            Row::Button(button) => self.draw_button(button),
            Row::Item(item) => self.draw_item(item),
            Row::Card(card) => draw_card(self.painter, self.rect, card, self.is_selected, self.pictures),
            Row::Vote(entry) => self.draw_vote(entry),
            Row::Text(_, text) => self.draw_text_field(text),
            Row::Setting(setting) => self.draw_setting(setting),
            Row::Binding(action, device) => self.draw_binding(*action, *device),
            Row::PadLayout => self.draw_pad_layout(),
            Row::Choice(choice) => self.draw_list_choice(choice),
            Row::Tuning(slider) => self.draw_tuning_slider(slider),
        }
    }

    fn value_color(&self) -> Color32 {
        if self.is_selected { CYAN } else { WHITE }
    }

    /// Returns the background's rectangle.
    fn draw_background(&self) -> Rect {
        let face = self.rect.shrink2(vec2(0.0, 2.0));
        self.painter.add(slanted_rect(face, if self.is_selected { SELECTED } else { ROW }));
        if self.is_selected {
            self.painter.add(slanted_rect(face.with_max_x(face.left() + 6.0), CYAN));
        }
        face
    }

    /// The background and the left part of a row that holds a value.
    fn draw_label(&self, row: &Row) {
        let at = self.draw_background().left_center() + vec2(22.0, 0.0);
        let color = if self.is_selected { WHITE } else { MUTED };
        let label = self.painter.text(at, Align2::LEFT_CENTER, row.label(), body_font(17.0), color);
        if row.warning(self.settings).is_some() {
            draw_warning_icon(self.painter, label.right_center() + vec2(18.0, 0.0));
        }
    }

    fn draw_button(&self, button: &Button) {
        let (painter, is_highlighted) = (self.painter, button.style == ButtonStyle::Highlighted);
        let face = self.rect.shrink2(vec2(0.0, if self.is_form { 2.0 } else { 3.5 }));
        let (fill, color) = match self.is_selected {
            true if self.pending == Pending::Confirmation => (AMBER, INK),
            true => (CYAN, INK),
            false => (ROW, if is_highlighted { AMBER } else { WHITE }),
        };
        let size = if self.is_form && button.style != ButtonStyle::Primary { 16.0 } else { face.height() * 0.54 };
        let at = |x: f32| face.left_center() + vec2(x, 0.0);
        painter.add(slanted_rect(face, fill));
        let label = painter.text(at(22.0), Align2::LEFT_CENTER, button.label.to_uppercase(), display_font(size), color);
        if is_highlighted {
            let start = at((label.width() + 32.0).max(154.0));
            let room = face.right() - start.x - 4.0;
            let font = body_font(if button.help.chars().count() <= MAX_LARGE_HELP_CHARS { 15.0 } else { 12.0 });
            truncated_text(painter, (start, Align2::LEFT_CENTER), &button.help, font, color, room);
        } else if self.is_selected {
            for stripe in 0..3 {
                let x = face.right() - 16.0 - 11.0 * stripe as f32;
                let color = INK.gamma_multiply(0.8 - 0.28 * stripe as f32);
                painter.add(slanted_rect(face.with_min_x(x - 5.0).with_max_x(x), color));
            }
        }
    }

    fn draw_item(&self, item: &ListItem) {
        let (painter, face) = (self.painter, self.draw_background());
        let (size, y_offset) =
            if item.detail.is_empty() { ((face.height() * 0.56).min(23.0), 0.0) } else { (18.0, 9.0) };
        let prefix_at = face.left_center() + vec2(30.0, 0.0);
        painter.text(prefix_at, Align2::CENTER_CENTER, &item.prefix, body_font(size * 0.8), MUTED);

        let end = (face.right_center() - vec2(20.0, 0.0), Align2::RIGHT_CENTER);
        let value = truncated_text(
            painter,
            end,
            &item.value,
            display_font(size.min(18.0)),
            item.value_color,
            face.width() / 3.0,
        );

        let start = face.left_center() + vec2(if item.prefix.is_empty() { 22.0 } else { 54.0 }, 0.0);
        let line = |y: f32, text: &str, font, color| {
            let anchor = (start + vec2(0.0, y), Align2::LEFT_CENTER);
            truncated_text(painter, anchor, text, font, color, value.left() - start.x - 12.0);
        };
        let is_dim = matches!(item.action, RowAction::Refuse) && !self.is_selected;
        line(-y_offset, &item.title, display_font(size), if is_dim { FAINT } else { self.value_color() });
        line(y_offset + 1.0, &item.detail, body_font(13.0), MUTED);
    }

    /// The kind, a box that the player's own vote fills, the name, whether it leads, and its votes. An arena's
    /// picture is behind them.
    fn draw_vote(&self, BallotEntry { option, kind, level }: &BallotEntry) {
        let (painter, face) = (self.painter, self.draw_background());
        if let Some(level) = level {
            let picture = face.with_min_x(face.left() + 80.0).with_max_x(face.right() - 38.0);
            draw_picture(painter, picture, level, self.pictures);
            let [dark, clear] = [0.9, 0.0].map(|opacity| INK.gamma_multiply(opacity));
            let (behind_name, rest) = picture.split_left_right_at_x(picture.left() + 80.0);
            gradient(painter, behind_name, [dark; 4]);
            gradient(painter, rest.with_max_x(rest.left() + 50.0), [dark, clear, dark, clear]);
        }
        let (left, right) = (|x| face.left_center() + vec2(x, 0.0), |x| face.right_center() - vec2(x, 0.0));
        painter.text(left(16.0), Align2::LEFT_CENTER, kind.unwrap_or_default(), body_font(11.0), MUTED);
        let tick_box = Rect::from_center_size(left(68.0), vec2(12.0, 12.0));
        painter.add(slanted_rect(tick_box, if option.is_chosen { CYAN } else { TRACK }));
        let anchor = (left(84.0), Align2::LEFT_CENTER);
        truncated_text(painter, anchor, &option.name, display_font(16.0), self.value_color(), face.width() - 172.0);
        if option.is_leading {
            painter.add(slanted_rect(Rect::from_center_size(right(62.0), vec2(42.0, 16.0)), AMBER));
            painter.text(right(62.0), Align2::CENTER_CENTER, "NEXT", display_font(12.0), INK);
        }
        let color = if option.votes > 0 { WHITE } else { FAINT };
        painter.text(right(22.0), Align2::CENTER_CENTER, option.votes.to_string(), display_font(17.0), color);
    }

    fn draw_text_field(&self, text: &str) {
        let field = value_rect(self.rect).shrink2(vec2(4.0, 7.0));
        let anchor = (field.center(), Align2::CENTER_CENTER);
        self.painter.add(slanted_rect(field, TRACK));
        truncated_text(self.painter, anchor, text, body_font(16.0), self.value_color(), field.width() - 24.0);
    }

    fn draw_setting(&self, setting: &Setting) {
        let (fraction, mut text) = (setting.fraction(self.settings), setting.display_value(self.settings));
        match setting.path {
            ["video", "quality"] if self.settings.video.graphics.quality == Quality::Auto => {
                let labels = [(Quality::Low, " (Low)"), (Quality::Medium, " (Medium)")];
                text +=
                    labels.iter().find(|(quality, _)| *quality == self.quality).map_or(" (High)", |(_, label)| label);
            }
            ["comfort", "colors"] => self.draw_swatches(),
            _ => {}
        }
        match setting.kind {
            SettingKind::Slider { .. } => self.draw_slider(fraction, &text, self.value_color()),
            SettingKind::Presets(_) => self.draw_choice(&text, [fraction > 0.0, fraction < 1.0]),
            SettingKind::Bool(_) | SettingKind::Enum(_) => self.draw_choice(&text, [true; 2]),
        }
    }

    /// A preview of the signal colours.
    fn draw_swatches(&self) {
        let HudPalette { go, throw, enemy } = HudPalette::new(self.settings);
        for (index, color) in [enemy, throw, go].into_iter().enumerate() {
            let center = value_rect(self.rect).left_center() - vec2(20.0 + 30.0 * index as f32, 0.0);
            self.painter.add(slanted_rect(Rect::from_center_size(center, vec2(26.0, 14.0)), color));
        }
    }

    /// A mutator that is on has a lit box, so that a list of them reads at a glance.
    fn draw_list_choice(&self, choice: &Choice) {
        let mutators = self.settings.setup.mutators;
        if let ChoiceList::Mutator(mutator) = choice.list {
            let tick_box =
                Rect::from_center_size(value_rect(self.rect).left_center() - vec2(20.0, 0.0), vec2(14.0, 14.0));
            self.painter.add(slanted_rect(tick_box, if mutators.contains(mutator) { AMBER } else { TRACK }));
        }
        self.draw_choice(&choice.value, [choice.list != ChoiceList::Mutators || mutators.len() < 2; 2]);
    }

    fn draw_pad_layout(&self) {
        let name = match self.settings.input.bindings.pad_layout() {
            Some(PadLayout::Standard) => "Standard",
            Some(PadLayout::BumperJump) => "Bumper jump",
            None => "Custom",
        };
        self.draw_choice(name, [true; 2]);
    }

    /// A slider with a notch at the file's value.
    fn draw_tuning_slider(&self, slider: &TuningSlider) {
        let track = slider_track(self.rect);
        let notch = pos2(track.left() + track.width() * slider.fraction_of(slider.saved) as f32, track.center().y);
        self.painter.add(slanted_rect(Rect::from_center_size(notch, vec2(2.5, 18.0)), MUTED));
        let color = if slider.value == slider.saved { self.value_color() } else { AMBER };
        self.draw_slider(slider.fraction_of(slider.value), &slider.display_value(), color);
    }

    fn draw_slider(&self, fraction: f64, text: &str, color: Color32) {
        let (painter, track) = (self.painter, slider_track(self.rect));
        let x = track.left() + track.width() * fraction as f32;
        painter.add(slanted_rect(track, TRACK));
        painter.add(slanted_rect(track.with_max_x(x.max(track.left() + 1.0)), color.gamma_multiply(0.75)));
        painter.add(slanted_rect(Rect::from_center_size(pos2(x, track.center().y), vec2(8.0, 20.0)), color));
        painter.text(track.left_center() - vec2(18.0, 0.0), Align2::RIGHT_CENTER, text, display_font(16.0), color);
    }

    /// A value between a left and a right arrow, each dimmed unless it is enabled.
    fn draw_choice(&self, text: &str, enabled: [bool; 2]) {
        let (painter, field, color) = (self.painter, value_rect(self.rect), self.value_color());
        let anchor = (field.center(), Align2::CENTER_CENTER);
        truncated_text(painter, anchor, text, display_font(16.0), color, field.width() - 56.0);
        let arrows = [(field.left_center(), -1.0), (field.right_center(), 1.0)];
        for ((end, sign), is_enabled) in arrows.into_iter().zip(enabled) {
            chevron(painter, end - vec2(10.0 * sign, 0.0), sign, if is_enabled { color } else { TRACK });
        }
    }

    fn draw_binding(&self, action: InputAction, device: DeviceKind) {
        let (painter, bindings) = (self.painter, &self.settings.input.bindings);
        for (slot, control) in BindingSlot::ALL.into_iter().zip(bindings.slots(action, device)) {
            let (rect, is_selected) = (slot_rect(self.rect, slot), self.is_selected && slot == self.slot);
            let has_conflict = control.is_some_and(|control| bindings.actions(control).count() > 1);
            let (fill, color) = match (is_selected, has_conflict) {
                (true, false) => (CYAN, INK),
                (true, true) => (AMBER, INK),
                (false, false) => (TRACK, if control.is_some() { WHITE } else { FAINT }),
                (false, true) => (AMBER.gamma_multiply(0.25), AMBER),
            };
            painter.add(slanted_rect(rect, fill));
            let text = if let (Pending::Capture { seconds_left }, true) = (self.pending, is_selected) {
                let countdown_end = rect.left() + 1.0 + (rect.width() - 1.0) * (seconds_left / CAPTURE_SECONDS) as f32;
                painter.add(slanted_rect(rect.with_max_x(countdown_end), WHITE));
                if device == DeviceKind::Pad { "PRESS A BUTTON" } else { "PRESS A KEY" }.to_owned()
            } else {
                control_label(control, self.settings)
            };
            painter.text(rect.center(), Align2::CENTER_CENTER, text, display_font(14.0), color);
        }
    }
}

/// A shape as well as a colour, so that it does not depend on colour vision.
pub(super) fn draw_warning_icon(painter: &Painter, center: Pos2) {
    let corners = [vec2(0.0, -9.0), vec2(9.5, 7.5), vec2(-9.5, 7.5)].map(|corner| center + corner);
    painter.add(Shape::convex_polygon(corners.to_vec(), AMBER, Stroke::NONE));
    painter.text(center + vec2(0.0, 1.5), Align2::CENTER_CENTER, "!", body_font(13.0), INK);
}
