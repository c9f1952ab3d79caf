//! The menu's mouse handling: hovering, clicking, dragging sliders and scrolling.

use egui::Pos2;
use systemflare_input::{Control, DeviceId, InputEvent, InputKind, MenuKey};

use super::MenuInput;
use crate::menu::built_page::HitTarget;
use crate::menu::feedback::UiFeedback;
use crate::menu::layout;
use crate::menu::row::Row;

/// How many times a slider clicks from end to end, however fine its steps are.
const SLIDER_DETENTS: f64 = 20.0;

impl MenuInput<'_> {
    pub(in crate::menu) fn handle_pointer(&mut self, pixel: Pos2) {
        // A pointer that merely rests where a menu opens must not take the selection from the keys.
        let has_moved = self.menu.pointer.pixel.replace(pixel).is_some_and(|previous| previous != pixel);
        if self.menu.pointer.pressed.is_some() {
            self.drag();
        } else if has_moved && !self.menu.pending.is_capturing() {
            self.use_device(DeviceId::KeyboardMouse);
            self.hover();
        }
    }

    /// Returns whether it consumed the event.
    pub(super) fn handle_mouse_button(&mut self, event: InputEvent) -> bool {
        match event.pressed() {
            Some(Control::CLICK) => {
                self.hover();
                self.menu.pointer.pressed = self.build_page().hit_test();
                self.drag();
            }
            Some(Control::WheelUp) => self.scroll_to(self.build_page().layout.visible.start.saturating_sub(1)),
            Some(Control::WheelDown) => self.scroll_to(self.build_page().layout.visible.start + 1),
            // From the mouse, clear applies to the row under the pointer. With none there, it is consumed.
            Some(control @ Control::Mouse(_)) if MenuKey::from_control(control) == Some(MenuKey::Clear) => {
                self.hover();
                let target = self.build_page().hit_test();
                return !matches!(target, Some(HitTarget::Row(..) | HitTarget::Slot(..) | HitTarget::Slider(_)));
            }
            // A click acts on release, so that the click that resumes a match does not also fire in it.
            None if event.kind == InputKind::Release(Control::CLICK) => self.release_click(),
            _ => return false,
        }
        true
    }

    fn hover(&mut self) {
        match self.build_page().hit_test() {
            Some(HitTarget::Row(row, _) | HitTarget::Slider(row)) => self.select_row(row),
            Some(HitTarget::Slot(row, slot)) => {
                self.select_row(row);
                self.menu.selection.slot = slot;
            }
            Some(HitTarget::Tab(_) | HitTarget::Key(_) | HitTarget::ScrollBar) | None => {}
        }
    }

    fn release_click(&mut self) {
        let pressed = self.menu.pointer.pressed.take();
        match self.build_page().hit_test().filter(|target| pressed == Some(*target)) {
            Some(HitTarget::Row(_, Some(key)) | HitTarget::Key(key)) => self.press(key),
            Some(HitTarget::Slot(..)) => self.press(MenuKey::Confirm),
            Some(HitTarget::Tab(page)) => self.open_tab(page),
            Some(HitTarget::Row(_, None) | HitTarget::Slider(_) | HitTarget::ScrollBar) | None => {}
        }
    }

    /// Moves the held slider or scroll bar to the pointer.
    fn drag(&mut self) {
        let built = self.build_page();
        let (Some(target), Some(at), layout) = (self.menu.pointer.pressed, built.pointer, &built.layout) else {
            return;
        };
        if let Some((index, rect)) = layout.rows().find(|(index, _)| target == HitTarget::Slider(*index)) {
            let track = layout::slider_track(rect);
            self.drag_slider(&built.desc.rows[index], ((at.x - track.left()) / track.width()).into());
        } else if target == HitTarget::ScrollBar {
            let middle = (at.y - layout.list.top()) / layout.list.height() * layout.lines.len() as f32;
            self.scroll_to((middle - layout.visible.len() as f32 / 2.0).round() as usize);
        }
    }

    fn drag_slider(&mut self, row: &Row, fraction: f64) {
        let [before, after] = if let Row::Tuning(slider) = row {
            let value = slider.value_at(fraction);
            self.set_tuning(slider, value);
            [slider.fraction_of(slider.value), slider.fraction_of(value)]
        } else if let (Row::Setting(setting), true) = (row, row.is_slider()) {
            let Some(edited) = self.edit_settings(|settings| setting.set_fraction(settings, fraction)) else { return };
            [setting.fraction(self.settings()), setting.fraction(&edited)]
        } else {
            return;
        };
        if (before * SLIDER_DETENTS).round() != (after * SLIDER_DETENTS).round() {
            self.play_feedback(UiFeedback::Adjust);
        }
    }

    /// Makes `first` the first visible line, and keeps the selection in view.
    fn scroll_to(&mut self, first: usize) {
        let layout = self.build_page().layout;
        let first = first.min(layout.lines.len() - layout.visible.len());
        let row = self.menu.selection.row;
        if let Some(line) = layout.line_of(row) {
            self.select_row(layout.row_in_line(line.clamp(first, first + layout.visible.len() - 1), row));
        }
        self.menu.selection.scroll = first;
        self.hover();
    }
}
