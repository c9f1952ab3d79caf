//! The menus. Each can be worked with only keys, only a mouse or only a pad.
//!
//! `pages` says what is on each page, `layout` where it goes, and `paint` how it looks. This file and `pointer` are
//! what it does.

mod backdrop;
mod form;
mod layout;
mod pages;
mod paint;
mod pointer;

use std::time::Duration;

use pages::{Deed, Row};
pub use pages::{Page, Request, Tab};
use pointer::Pointer;
use systemflare_input::{Control, Input, MenuKey, Navigator, Slot};
use systemflare_scene::Size;
use systemflare_settings::{Domain, Settings};

/// Seconds that a slot waits for its control, so that nobody is stuck for want of the right device.
const CAPTURE_TIME: f64 = 5.0;
/// Seconds for which the results ignore a button that was still being pressed for the fight.
const SETTLING_TIME: f64 = 0.6;

/// How a press went, for the ear.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feedback {
    /// The selection moved.
    Move,
    /// A value changed.
    Adjust,
    /// Something was chosen.
    Confirm,
    /// A page was left.
    Back,
    /// Nothing came of it.
    Refused,
}

/// Something for the game to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Make a sound.
    Feedback(Feedback),
    /// Start, stop or leave.
    Request(Request),
}

/// A page, and the player's place on it.
#[derive(Debug, Clone, Copy)]
struct Place {
    page: Page,
    row: usize,
    slot: Slot,
    /// The first row that is shown.
    scroll: usize,
}

impl From<Page> for Place {
    fn from(page: Page) -> Self {
        Self { page, row: 0, slot: Slot::First, scroll: 0 }
    }
}

/// What the selected row is waiting for.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Waiting {
    Nothing,
    /// The control to bind, for this many more seconds.
    Control(f64),
    /// A second press, before it throws anything away.
    Confirmation,
}

/// The pages that are open, and the player's way round them.
#[derive(Debug, Clone)]
pub struct Menu {
    place: Place,
    /// Where each step back leads.
    trail: Vec<Place>,
    waiting: Waiting,
    navigator: Navigator,
    pointer: Pointer,
    size: Size,
    /// Seconds on this page.
    age: f64,
    outcomes: Vec<Outcome>,
}

impl Menu {
    /// Opens at `page`, on a screen of `size`.
    pub fn new(page: Page, size: Size) -> Self {
        let (trail, navigator, pointer, outcomes) = Default::default();
        Self { place: page.into(), trail, waiting: Waiting::Nothing, navigator, pointer, size, age: 0.0, outcomes }
    }

    /// The page that is showing.
    pub fn page(&self) -> Page {
        self.place.page
    }

    /// The label of the selected row.
    pub fn selection(&self, settings: &Settings) -> &'static str {
        self.row(settings).label()
    }

    /// Whether a value is being dragged or stepped, and has yet to come to rest.
    pub fn is_adjusting(&self) -> bool {
        self.navigator.is_repeating() || self.pointer.is_down()
    }

    /// What the game should do about the presses so far.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes)
    }

    /// Lets go of whatever is held, as when the window loses focus.
    pub fn release_all(&mut self) {
        (self.navigator, self.pointer) = Default::default();
        self.waiting = Waiting::Nothing;
    }

    /// Lets time pass, on a screen that is now of `size`.
    pub fn advance(&mut self, elapsed: Duration, size: Size, settings: &mut Settings) {
        self.size = size;
        self.age += elapsed.as_secs_f64();
        if let Waiting::Control(left) = self.waiting {
            let left = left - elapsed.as_secs_f64();
            self.waiting = if left > 0.0 { Waiting::Control(left) } else { Waiting::Nothing };
        }
        // A list stops at its end, and a value that goes round moves once for each press.
        if let Some(key) = self.navigator.advance(elapsed) {
            let (row, last) = (self.place.row, self.place.page.rows(settings).len() - 1);
            match key {
                MenuKey::Up if row == 0 => {}
                MenuKey::Down if row == last => {}
                MenuKey::Left | MenuKey::Right if !self.is_on_number(settings) => {}
                _ => self.press(key, settings),
            }
        }
    }

    /// Takes something that the player did.
    pub fn take(&mut self, input: Input, settings: &mut Settings) {
        let key = self.navigator.take(input);
        match (self.waiting, input) {
            (Waiting::Control(_), Input::Press(control)) => self.capture(control, settings),
            (Waiting::Control(_), _) => self.navigator.stop(),
            _ if self.place.page == Page::Results && self.trail.is_empty() && self.age < SETTLING_TIME => {}
            _ if self.take_from_mouse(input, settings) => {}
            _ => key.into_iter().for_each(|key| self.press(key, settings)),
        }
    }

    fn row(&self, settings: &Settings) -> Row {
        let rows = self.place.page.rows(settings);
        rows[self.place.row.min(rows.len() - 1)]
    }

    fn is_on_number(&self, settings: &Settings) -> bool {
        matches!(self.row(settings), Row::Setting(it) if matches!(it.domain, Domain::Slider { .. } | Domain::Stops(_)))
    }

    fn press(&mut self, key: MenuKey, settings: &mut Settings) {
        let (row, count) = (self.row(settings), self.place.page.rows(settings).len());
        match (key, row, self.place.page) {
            (MenuKey::Up, ..) => self.select((self.place.row + count - 1) % count, settings),
            (MenuKey::Down, ..) => self.select((self.place.row + 1) % count, settings),
            (MenuKey::Left, Row::Binding(..), _) => self.select_slot(Slot::First),
            (MenuKey::Right, Row::Binding(..), _) => self.select_slot(Slot::Second),
            (MenuKey::Left | MenuKey::Right, Row::Button(..), _) => {}
            (MenuKey::Left | MenuKey::Right, ..) => self.adjust(settings, |all| row.step(all, key == MenuKey::Right)),
            (MenuKey::Confirm, Row::Button(_, deed, _), _) => self.perform(deed, settings),
            (MenuKey::Confirm, Row::Binding(..), _) => {
                self.waiting = Waiting::Control(CAPTURE_TIME);
                self.sound(Feedback::Confirm);
            }
            (MenuKey::Confirm, ..) => self.adjust(settings, |all| row.step(all, true)),
            (MenuKey::Clear, Row::Binding(function, device), _) => {
                let slot = self.place.slot;
                self.adjust(settings, |all| all.handling.bindings.clear(function, device, slot));
            }
            (MenuKey::Clear, Row::Setting(_) | Row::PadLayout, _) => self.adjust(settings, |all| row.reset(all)),
            (MenuKey::PreviousTab | MenuKey::NextTab, _, Page::Settings(tab)) => {
                self.show_tab(tab.neighbour(key == MenuKey::NextTab));
            }
            (MenuKey::Menu | MenuKey::Back, ..) => self.perform(Deed::Back, settings),
            _ => {}
        }
    }

    fn select(&mut self, row: usize, settings: &Settings) {
        if std::mem::replace(&mut self.place.row, row) != row {
            self.waiting = Waiting::Nothing;
            self.sound(Feedback::Move);
        }
        let shown = self.layout(settings).rows_shown;
        self.place.scroll = self.place.scroll.clamp((row + 1).saturating_sub(shown), row);
    }

    fn select_slot(&mut self, slot: Slot) {
        if std::mem::replace(&mut self.place.slot, slot) != slot {
            self.sound(Feedback::Move);
        }
    }

    fn show_tab(&mut self, tab: Tab) {
        self.turn_to(Page::Settings(tab).into());
        self.sound(Feedback::Move);
    }

    fn turn_to(&mut self, place: Place) {
        (self.place, self.waiting, self.age) = (place, Waiting::Nothing, 0.0);
        self.navigator.stop();
    }

    fn adjust(&mut self, settings: &mut Settings, change: impl FnOnce(&mut Settings)) {
        let before = settings.clone();
        change(settings);
        if *settings == before {
            self.navigator.stop();
        }
        self.sound(if *settings == before { Feedback::Refused } else { Feedback::Adjust });
    }

    fn perform(&mut self, deed: Deed, settings: &mut Settings) {
        match deed {
            Deed::Open(page) => {
                self.trail.push(self.place);
                self.turn_to(page.into());
            }
            Deed::Ask(request) => self.outcomes.push(Outcome::Request(request)),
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
        self.sound(Feedback::Confirm);
    }

    fn go_back(&mut self) {
        match self.trail.pop() {
            Some(place) => self.turn_to(place),
            None if self.place.page == Page::Pause => self.outcomes.push(Outcome::Request(Request::Resume)),
            None => return,
        }
        self.sound(Feedback::Back);
    }

    fn capture(&mut self, control: Control, settings: &mut Settings) {
        let Row::Binding(function, device) = self.row(settings) else { return };
        self.navigator.stop();
        self.waiting = Waiting::Nothing;
        if control.device() == device && control.name().is_some() {
            settings.handling.bindings.bind(function, self.place.slot, control);
            self.sound(Feedback::Confirm);
        } else {
            self.sound(Feedback::Back);
        }
    }

    fn sound(&mut self, feedback: Feedback) {
        self.outcomes.push(Outcome::Feedback(feedback));
    }
}
