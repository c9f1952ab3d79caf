//! Working the menu with a mouse.

use egui::Pos2;
use systemflare_input::{BindingSlot, Control, InputEvent, MenuKey};
use systemflare_settings::Settings;

use super::layout::{self, Layout};
use super::{Menu, MenuRequest, Page, Row, SettingsTab, UiFeedback, Waiting};

/// Something that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Target {
    /// A row, and the key that a click on this part of it stands for.
    Row(usize, Option<MenuKey>),
    Slot(usize, BindingSlot),
    Slider(usize),
    Tab(SettingsTab),
    Key(MenuKey),
    ScrollBar,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Pointer {
    /// In pixels.
    at: Option<Pos2>,
    /// What the button went down on.
    pressed: Option<Target>,
}

impl Pointer {
    pub(super) fn is_down(&self) -> bool {
        self.pressed.is_some()
    }
}

impl Menu {
    /// Takes the pointer's place, in pixels.
    pub fn handle_pointer(&mut self, pixel: [f32; 2], settings: &mut Settings) {
        // A pointer that merely rests where a menu opens must not take the selection from the keys.
        let moved = self.pointer.at.replace(pixel.into()).is_some_and(|before| before != pixel.into());
        match self.pointer.pressed {
            Some(target) => self.drag(target, settings),
            None if moved && !matches!(self.waiting, Waiting::Control(_)) => self.hover(settings),
            None => {}
        }
    }

    /// Returns whether `input` was the pointer's.
    pub(super) fn take_from_mouse(&mut self, input: InputEvent, settings: &mut Settings) -> bool {
        match input {
            InputEvent::Press(Control::CLICK) => {
                self.hover(settings);
                self.pointer.pressed = self.target(settings);
                self.pointer.pressed.into_iter().for_each(|target| self.drag(target, settings));
            }
            // A click acts on its release, so that the one that resumes a match fires nothing.
            InputEvent::Release(Control::CLICK) => {
                let clicked = self.pointer.pressed.take().filter(|pressed| Some(*pressed) == self.target(settings));
                clicked.into_iter().for_each(|target| self.click(target, settings));
            }
            InputEvent::Press(Control::WheelUp) => {
                self.scroll_to(self.layout(settings).scroll.saturating_sub(1), settings)
            }
            InputEvent::Press(Control::WheelDown) => self.scroll_to(self.layout(settings).scroll + 1, settings),
            // Clearing is for the row under the pointer, and for nothing when there is none.
            InputEvent::Press(control @ Control::Mouse(_))
                if MenuKey::from_control(control) == Some(MenuKey::Clear) =>
            {
                self.hover(settings);
                return !matches!(self.target(settings), Some(Target::Row(..) | Target::Slot(..) | Target::Slider(_)));
            }
            _ => return false,
        }
        true
    }

    pub(super) fn target(&self, settings: &Settings) -> Option<Target> {
        let layout = self.layout(settings);
        let at = self.pointer.at? / layout.scale;
        let tabs = self.tabs().iter().map(|&tab| (Target::Tab(tab), layout.tab(tab)));
        let tab_keys = layout.tab_keys().into_iter().filter(|_| !self.tabs().is_empty());
        let prompts =
            self.prompts(settings).into_iter().enumerate().map(|(index, (key, _))| (key, layout.prompt(index)));
        let keys = tab_keys.chain(prompts).map(|(key, rect)| (Target::Key(key), rect));
        let bar = layout.scroll_bar().map(|track| (Target::ScrollBar, track.expand(8.0)));
        let fixed = tabs.chain(keys).chain(bar).find(|(_, rect)| rect.contains(at)).map(|(target, _)| target);
        fixed.or_else(|| row_target(&layout, at))
    }

    pub(super) fn tabs(&self) -> &'static [SettingsTab] {
        if matches!(self.place.page, Page::Settings(_)) { SettingsTab::ALL } else { &[] }
    }

    fn hover(&mut self, settings: &Settings) {
        match self.target(settings) {
            Some(Target::Row(row, _) | Target::Slider(row)) => self.select(row, settings),
            Some(Target::Slot(row, slot)) => {
                self.select(row, settings);
                self.place.slot = slot;
            }
            _ => {}
        }
    }

    fn click(&mut self, target: Target, settings: &mut Settings) {
        match target {
            Target::Row(_, Some(key)) | Target::Key(key) => self.press(key, settings),
            Target::Slot(..) => self.press(MenuKey::Confirm, settings),
            Target::Tab(tab) => self.show_tab(tab),
            Target::Row(_, None) | Target::Slider(_) | Target::ScrollBar => {}
        }
    }

    fn drag(&mut self, target: Target, settings: &mut Settings) {
        let layout = self.layout(settings);
        let Some(at) = self.pointer.at.map(|at| at / layout.scale) else { return };
        let dragged = layout.shown().find(|(index, ..)| target == Target::Slider(*index));
        if let Some((_, row, rect)) = dragged
            && let Some(track) = layout::track(row, rect)
        {
            let [before, after] = self.slide(row, ((at.x - track.left()) / track.width()).into(), settings);
            // About twenty ticks from end to end, however fine the steps are.
            if (before * 20.0).round() != (after * 20.0).round() {
                self.sound(UiFeedback::Adjust);
            }
        } else if target == Target::ScrollBar {
            let middle = (at.y - layout.list.top()) / layout.list.height() * layout.rows.len() as f32;
            self.scroll_to((middle - layout.rows_shown as f32 / 2.0).round() as usize, settings);
        }
    }

    /// Puts a slider at `share`. Returns where it was, and where it has come to.
    fn slide(&mut self, row: &Row, share: f64, settings: &mut Settings) -> [f64; 2] {
        match row {
            Row::Setting(setting) => {
                let before = setting.fraction(settings);
                setting.set_fraction(settings, share);
                [before, setting.fraction(settings)]
            }
            Row::Dial(reading) => {
                let value = reading.at_share(share);
                if value != reading.value {
                    self.ask(MenuRequest::SetTuning { key: reading.dial.key, value });
                }
                [reading.value, value].map(|value| reading.share_of(value))
            }
            _ => [0.0; 2],
        }
    }

    fn scroll_to(&mut self, first: usize, settings: &Settings) {
        let layout = self.layout(settings);
        self.place.scroll = first.min(layout.rows.len() - layout.rows_shown);
        self.select(self.place.row.clamp(self.place.scroll, self.place.scroll + layout.rows_shown - 1), settings);
        self.hover(settings);
    }
}

fn row_target(layout: &Layout, at: Pos2) -> Option<Target> {
    let (index, row, rect) = layout.shown().find(|(.., rect)| rect.contains(at))?;
    let field = layout::field(rect);
    Some(match (row, layout::track(row, rect)) {
        _ if row.deed().is_some() => Target::Row(index, Some(MenuKey::Confirm)),
        (Row::Binding(..), _) => {
            Target::Slot(index, if at.x < field.center().x { BindingSlot::First } else { BindingSlot::Second })
        }
        (_, Some(track)) if at.x > track.left() - 10.0 => Target::Slider(index),
        (_, Some(_)) => Target::Row(index, None),
        _ if at.x < field.left() => Target::Row(index, None),
        _ => Target::Row(index, Some(if at.x < field.left() + 90.0 { MenuKey::Left } else { MenuKey::Right })),
    })
}
