//! The menu's input handling: what each key does to the selected row. Mouse clicks are turned into keys too.

mod mouse;

use std::mem::discriminant;
use std::time::Duration;

use systemflare_input::{BindingSlot, Control, DeviceId, InputEvent, MenuKey, PadLayout};
use systemflare_settings::Settings;

use super::Menu;
use super::built_page::BuiltPage;
use super::context::MenuContext;
use super::event::{MenuEvent, MenuRequest};
use super::feedback::UiFeedback;
use super::page::Page;
use super::row::{Card, Row, RowAction};
use super::selection::{CAPTURE_SECONDS, Pending, Selection};
use super::tuning_slider::TuningSlider;

/// How long a page that [delays input](super::page_desc::PageDesc::delays_input) ignores it.
const INPUT_DELAY_SECONDS: f64 = 0.6;

/// A menu, its context and the events so far, for the length of one call.
pub(super) struct MenuInput<'a> {
    menu: &'a mut Menu,
    context: MenuContext<'a>,
    events: Vec<MenuEvent>,
}

impl<'a> MenuInput<'a> {
    pub(super) fn run(menu: &'a mut Menu, context: MenuContext<'a>, step: impl FnOnce(&mut Self)) -> Vec<MenuEvent> {
        menu.selection = menu.build_page(context).selection;
        let mut controller = Self { menu, context, events: Vec::new() };
        step(&mut controller);
        controller.events
    }

    fn build_page(&self) -> BuiltPage<'a> {
        self.menu.build_page(self.context)
    }

    fn settings(&self) -> &'a Settings {
        self.context.settings
    }

    pub(super) fn handle_input(&mut self, event: InputEvent) {
        if event.active_device().is_some() {
            self.use_device(event.device);
        }
        let key = self.menu.navigator.handle_input(event);
        if self.menu.pending.is_capturing() {
            match event.pressed() {
                Some(control) => self.capture_binding(control),
                None => self.menu.navigator.stop_repeat(),
            }
        } else if !self.is_delaying_input()
            && !self.handle_mouse_button(event)
            && let Some(key) = key
        {
            self.press(key);
        }
    }

    /// On a page with a cursor for each local player, goes back to the row where `device` left off.
    fn use_device(&mut self, device: DeviceId) {
        let Some(previous) = self.menu.device.replace(device).filter(|previous| *previous != device) else { return };
        let built = self.build_page();
        if !built.desc.cursors.is_empty() {
            self.menu.parked_rows.insert(previous, built.selection.row);
            self.move_selection(self.menu.parked_row(device, &built.desc), &built);
        }
    }

    /// A repeat never wraps: it stops at the ends of the list, and skips values that wrap.
    pub(super) fn repeat_held_key(&mut self, elapsed: Duration) {
        let Some(key) = self.menu.navigator.update(elapsed) else { return };
        let built = self.build_page();
        let would_wrap = if matches!(key, MenuKey::Up | MenuKey::Down) {
            built.neighbor(key == MenuKey::Down).is_none()
        } else {
            !built.selected_row().has_limits() && !matches!(built.selected_row(), Row::Card(_))
        };
        if !would_wrap {
            self.press(key);
        }
    }

    fn press(&mut self, key: MenuKey) {
        let built = self.build_page();
        let last = built.desc.rows.len() - 1;
        match key {
            MenuKey::Up => self.select_row(built.neighbor(false).unwrap_or(built.in_same_column(last))),
            MenuKey::Down => self.select_row(built.neighbor(true).unwrap_or(built.in_same_column(0))),
            MenuKey::Left | MenuKey::Right | MenuKey::Confirm => self.activate(built.selected_row(), key),
            MenuKey::Clear => self.clear(built.selected_row()),
            MenuKey::Options => self.open_options(built.selected_row()),
            MenuKey::PreviousTab | MenuKey::NextTab if built.desc.is_grid() => self.turn_page(key == MenuKey::NextTab),
            MenuKey::PreviousTab | MenuKey::NextTab => self.cycle_tab(&built.desc.tabs, key == MenuKey::NextTab),
            MenuKey::Menu | MenuKey::Back => self.go_back(),
            MenuKey::Fullscreen => {}
        }
    }

    fn select_row(&mut self, row: usize) {
        let built = self.build_page();
        if row != built.selection.row {
            self.menu.pending = Pending::Nothing;
            self.play_feedback(UiFeedback::Move);
        }
        self.move_selection(row, &built);
    }

    /// Selects a row silently, and scrolls it into view.
    fn move_selection(&mut self, row: usize, built: &BuiltPage) {
        let selection = &mut self.menu.selection;
        *selection = selection.with_row(row, &built.desc);
        if let Some(line) = built.layout.line_of(row) {
            selection.scroll = selection.scroll.clamp((line + 1).saturating_sub(built.layout.visible.len()), line);
        }
    }

    /// On a grid, selects the next card or the one before, in reading order, and likewise for its buttons.
    fn step_sideways(&mut self, forward: bool) {
        let built = self.build_page();
        let next = built.selection.row.checked_add_signed(if forward { 1 } else { -1 });
        let is_alike =
            |row: &usize| built.desc.rows.get(*row).map(discriminant) == Some(discriminant(built.selected_row()));
        if let Some(row) = next.filter(is_alike).filter(|_| built.desc.is_grid()) {
            self.select_row(row);
        }
    }

    /// Moves the selection and the grid by a screenful.
    fn turn_page(&mut self, forward: bool) {
        let built = self.build_page();
        let (layout, row) = (&built.layout, built.selection.row);
        let (step, last) = (layout.visible.len(), layout.lines.len() - 1);
        let moved = |line: usize| if forward { (line + step).min(last) } else { line.saturating_sub(step) };
        self.select_row(layout.row_in_line(moved(layout.line_of(row).unwrap_or(last)), row));
        self.menu.selection.scroll = moved(layout.visible.start);
    }

    fn open_options(&mut self, row: &Row) {
        if let Row::Card(Card { options: Some(page), .. }) = *row {
            self.perform(page.into());
        }
    }

    fn open_tab(&mut self, page: Page) {
        self.menu.switch_to(Selection::new(page));
        self.play_feedback(UiFeedback::Move);
    }

    /// Applies `edit` to a copy of the settings and, if that changed them, emits and returns the copy.
    fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) -> Option<Settings> {
        let mut edited = self.settings().clone();
        edit(&mut edited);
        (edited != *self.settings()).then(|| {
            self.events.push(MenuEvent::SetSettings(Box::new(edited.clone())));
            edited
        })
    }

    /// Returns whether `value` is a change.
    fn set_tuning(&mut self, slider: &TuningSlider, value: f64) -> bool {
        let is_change = value != slider.value;
        if is_change {
            self.request(MenuRequest::SetTuning { key: slider.def.key, value });
        }
        is_change
    }

    fn play_feedback(&mut self, feedback: UiFeedback) {
        self.events.push(MenuEvent::Feedback(feedback));
    }

    fn request(&mut self, request: MenuRequest) {
        self.events.push(MenuEvent::Request(request));
    }

    fn is_delaying_input(&self) -> bool {
        self.menu.history.is_empty() && self.menu.page_age < INPUT_DELAY_SECONDS && self.build_page().desc.delays_input
    }

    /// Handles left, right and confirm. On a value, confirm steps up as right does.
    fn activate(&mut self, row: &Row, key: MenuKey) {
        let forward = key != MenuKey::Left;
        if let (MenuKey::Confirm, Some(page)) = (key, row.picker()) {
            return self.perform(page.into());
        }
        match row {
            Row::Card(_) | Row::Button(_) if key != MenuKey::Confirm => self.step_sideways(forward),
            Row::Button(_) | Row::Item(_) | Row::Card(_) | Row::Vote(_) | Row::Text(..) => {
                if let (MenuKey::Confirm, Some(action)) = (key, row.action()) {
                    self.perform(action);
                }
            }
            Row::Binding(..) if key == MenuKey::Confirm => {
                self.menu.pending = Pending::Capture { seconds_left: CAPTURE_SECONDS };
                self.play_feedback(UiFeedback::Confirm);
            }
            Row::Binding(..) => self.select_slot(if forward { BindingSlot::Second } else { BindingSlot::First }),
            Row::Choice(choice) => {
                self.request(MenuRequest::Cycle { list: choice.list, forward });
                self.play_feedback(UiFeedback::Adjust);
            }
            Row::Tuning(slider) => self.adjust_tuning(slider, slider.stepped(forward)),
            Row::Setting(setting) => self.adjust_settings(|settings| setting.step(settings, forward)),
            Row::PadLayout => self.adjust_settings(toggle_pad_layout),
        }
    }

    fn clear(&mut self, row: &Row) {
        let slot = self.menu.selection.slot;
        match *row {
            Row::Binding(action, device) => self.adjust_settings(|all| all.input.bindings.clear(action, device, slot)),
            Row::Tuning(slider) => self.adjust_tuning(&slider, slider.saved),
            Row::Setting(_) | Row::PadLayout => self.adjust_settings(|settings| row.reset(settings)),
            // A right click is this key.
            Row::Card(_) => self.open_options(row),
            Row::Button(_) | Row::Item(_) | Row::Vote(_) | Row::Text(..) | Row::Choice(_) => {}
        }
    }

    fn perform(&mut self, action: RowAction) {
        match action {
            RowAction::Open(page) => self.menu.push_page(page),
            RowAction::Back => return self.go_back(),
            RowAction::Refuse => return self.play_feedback(UiFeedback::Refused),
            RowAction::Request(request) => self.request(request),
            RowAction::EditSettings(edit) => _ = self.edit_settings(edit),
            RowAction::RestoreDefaults if self.menu.pending == Pending::Confirmation => {
                let rows = self.build_page().desc.rows;
                self.edit_settings(|settings| {
                    for row in &rows {
                        row.reset(settings);
                    }
                });
                self.menu.pending = Pending::Nothing;
            }
            RowAction::RestoreDefaults => self.menu.pending = Pending::Confirmation,
        }
        self.play_feedback(UiFeedback::Confirm);
    }

    fn go_back(&mut self) {
        if !self.menu.pop_page() {
            if !self.build_page().desc.back_resumes {
                return;
            }
            self.request(MenuRequest::Resume);
        }
        self.play_feedback(UiFeedback::Back);
    }

    fn cycle_tab(&mut self, tabs: &[(&str, Page)], forward: bool) {
        if let Some(index) = tabs.iter().position(|(_, page)| *page == self.menu.page()) {
            let step = if forward { 1 } else { tabs.len() - 1 };
            self.open_tab(tabs[(index + step) % tabs.len()].1);
        }
    }

    fn select_slot(&mut self, slot: BindingSlot) {
        if std::mem::replace(&mut self.menu.selection.slot, slot) != slot {
            self.play_feedback(UiFeedback::Move);
        }
    }

    fn adjust_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        let has_changed = self.edit_settings(edit).is_some();
        self.finish_adjustment(has_changed);
    }

    fn adjust_tuning(&mut self, slider: &TuningSlider, value: f64) {
        let has_changed = self.set_tuning(slider, value);
        self.finish_adjustment(has_changed);
    }

    /// At a limit, plays the refusal once and stops key repeat.
    fn finish_adjustment(&mut self, has_changed: bool) {
        if !has_changed {
            self.menu.navigator.stop_repeat();
        }
        self.play_feedback(if has_changed { UiFeedback::Adjust } else { UiFeedback::Refused });
    }

    /// Binds `control` to the selected slot. One from another device, or one that cannot be bound, cancels.
    fn capture_binding(&mut self, control: Control) {
        let Row::Binding(action, device) = *self.build_page().selected_row() else { return };
        self.menu.navigator.stop_repeat();
        self.menu.pending = Pending::Nothing;
        if control.device() == device && control.name().is_some() {
            let slot = self.menu.selection.slot;
            self.edit_settings(|settings| settings.input.bindings.bind(action, slot, control));
            self.play_feedback(UiFeedback::Confirm);
        } else {
            self.play_feedback(UiFeedback::Back);
        }
    }
}

fn toggle_pad_layout(settings: &mut Settings) {
    let bindings = &mut settings.input.bindings;
    let is_standard = bindings.pad_layout() == Some(PadLayout::Standard);
    bindings.set_pad_layout(if is_standard { PadLayout::BumperJump } else { PadLayout::Standard });
}
