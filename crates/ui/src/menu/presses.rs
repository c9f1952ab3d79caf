//! What each press does.

use systemflare_input::{BindingSlot, Control, MenuKey};
use systemflare_settings::Settings;

use super::dials::Reading;
use super::rows::{Deed, Row};
use super::{CAPTURE_TIME, Menu, MenuRequest, Page, Place, SettingsTab, UiFeedback, Waiting};

impl Menu {
    pub(super) fn press(&mut self, key: MenuKey, settings: &mut Settings) {
        let (row, count) = (self.row(settings), self.rows(settings).len());
        let is_step = matches!(key, MenuKey::Left | MenuKey::Right | MenuKey::Confirm);
        match (key, &row, self.place.page) {
            (MenuKey::Up, ..) => self.select((self.place.row + count - 1) % count, settings),
            (MenuKey::Down, ..) => self.select((self.place.row + 1) % count, settings),
            (MenuKey::Confirm, ..) if let Some(deed) = row.deed() => self.perform(deed, settings),
            (MenuKey::Left | MenuKey::Right, ..) if row.deed().is_some() => {}
            (MenuKey::Left, Row::Binding(..), _) => self.select_slot(BindingSlot::First),
            (MenuKey::Right, Row::Binding(..), _) => self.select_slot(BindingSlot::Second),
            (MenuKey::Confirm, Row::Binding(..), _) => {
                self.waiting = Waiting::Control(CAPTURE_TIME);
                self.sound(UiFeedback::Confirm);
            }
            (_, Row::Pick(pick), _) if is_step => {
                self.ask(MenuRequest::Cycle { list: pick.list, forward: key != MenuKey::Left });
                self.sound(UiFeedback::Adjust);
            }
            (_, Row::Dial(reading), _) if is_step => self.turn(reading, reading.stepped(key != MenuKey::Left)),
            _ if is_step => self.adjust(settings, |all| row.step(all, key != MenuKey::Left)),
            (MenuKey::Clear, &Row::Binding(function, device), _) => {
                let slot = self.place.slot;
                self.adjust(settings, |all| all.input.bindings.clear(function, device, slot));
            }
            (MenuKey::Clear, Row::Dial(reading), _) => self.turn(reading, reading.saved),
            (MenuKey::Clear, Row::Setting(_) | Row::PadLayout, _) => self.adjust(settings, |all| row.reset(all)),
            (MenuKey::PreviousTab | MenuKey::NextTab, _, Page::Settings(tab)) => {
                self.show_tab(tab.neighbour(key == MenuKey::NextTab));
            }
            (MenuKey::Menu | MenuKey::Back, ..) => self.perform(Deed::Back, settings),
            _ => {}
        }
    }

    pub(super) fn select(&mut self, row: usize, settings: &Settings) {
        if std::mem::replace(&mut self.place.row, row) != row {
            self.waiting = Waiting::Nothing;
            self.sound(UiFeedback::Move);
        }
        let shown = self.layout(settings).rows_shown;
        self.place.scroll = self.place.scroll.clamp((row + 1).saturating_sub(shown), row);
    }

    fn select_slot(&mut self, slot: BindingSlot) {
        if std::mem::replace(&mut self.place.slot, slot) != slot {
            self.sound(UiFeedback::Move);
        }
    }

    pub(super) fn show_tab(&mut self, tab: SettingsTab) {
        self.turn_to(Page::Settings(tab).into());
        self.sound(UiFeedback::Move);
    }

    /// Goes to `page`, unless it is showing. Going back leads here again.
    pub fn push_page(&mut self, page: Page) {
        if page != self.place.page {
            self.trail.push(self.place);
            self.turn_to(page.into());
            self.select_current_lesson();
        }
    }

    fn turn_to(&mut self, place: Place) {
        (self.place, self.waiting, self.age) = (place, Waiting::Nothing, 0.0);
        self.navigator.stop_repeat();
    }

    fn adjust(&mut self, settings: &mut Settings, change: impl FnOnce(&mut Settings)) {
        let before = settings.clone();
        change(settings);
        if *settings == before {
            self.navigator.stop_repeat();
        }
        self.sound(if *settings == before { UiFeedback::Refused } else { UiFeedback::Adjust });
    }

    fn turn(&mut self, reading: &Reading, value: f64) {
        if value == reading.value {
            self.navigator.stop_repeat();
            return self.sound(UiFeedback::Refused);
        }
        self.ask(MenuRequest::SetTuning { key: reading.dial.key, value });
        self.sound(UiFeedback::Adjust);
    }

    fn perform(&mut self, deed: Deed, settings: &mut Settings) {
        match deed {
            Deed::Open(page) => self.push_page(page),
            Deed::Ask(request) => self.ask(request),
            Deed::Back => return self.go_back(),
            Deed::Reset(tab) if self.waiting == Waiting::Confirmation => {
                tab.rows().into_iter().for_each(|row| row.reset(settings));
                self.waiting = Waiting::Nothing;
            }
            Deed::Reset(_) => self.waiting = Waiting::Confirmation,
            Deed::Calm => {
                let comfort = &mut settings.comfort;
                [comfort.fov_gain, comfort.streaks, comfort.shake, comfort.flashes] = [0.0; 4];
                comfort.steady_stun = true;
            }
        }
        self.sound(UiFeedback::Confirm);
    }

    fn go_back(&mut self) {
        match self.trail.pop() {
            Some(place) => self.turn_to(place),
            None if self.place.page.is_over_play() => self.ask(MenuRequest::Resume),
            None => return,
        }
        self.sound(UiFeedback::Back);
    }

    pub(super) fn capture(&mut self, control: Control, settings: &mut Settings) {
        let Row::Binding(function, device) = self.row(settings) else { return };
        self.navigator.stop_repeat();
        self.waiting = Waiting::Nothing;
        if control.device() == device && control.name().is_some() {
            settings.input.bindings.bind(function, self.place.slot, control);
            self.sound(UiFeedback::Confirm);
        } else {
            self.sound(UiFeedback::Back);
        }
    }
}
