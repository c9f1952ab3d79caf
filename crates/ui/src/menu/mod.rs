//! The menus. Each can be worked with only keys, only a mouse or only a pad.
//!
//! `pages` says which `rows` are on each page, `layout` where they go, and `paint` how they look. `presses` and
//! `pointer` are what they do, which for the game is `requests`. What only the game knows, it gives to the menu: the
//! courses as a `shelf`, the replays as `reels`, all that is online as a `lobby`, and the arena and the tuning as a
//! `bench`.

mod backdrop;
mod bench;
mod cards;
mod dials;
mod form;
mod item;
mod layout;
mod lobby;
mod pages;
mod paint;
mod pointer;
mod presses;
mod reels;
mod requests;
mod rows;
mod shelf;

use std::time::Duration;

pub use bench::ContentInfo;
pub use lobby::{OnlineAction, OnlineInfo, OnlinePlayer, ServerAccess, ServerEntry, ShareAddress, StatusDialog};
pub use pages::{Page, SettingsTab};
use pointer::Pointer;
pub use reels::{ReplayDetails, ReplayEntry, ReplayList};
pub use requests::{ChoiceList, MenuRequest};
use rows::Row;
pub use shelf::{CourseEntry, CourseList};
use systemflare_input::{BindingSlot, InputEvent, MenuKey, MenuNavigator};
use systemflare_scene::Size;
use systemflare_settings::Settings;

/// Seconds that a slot waits for its control, so that nobody is stuck for want of the right device.
const CAPTURE_TIME: f64 = 5.0;
/// Seconds for which the results ignore a button that was still being pressed for the fight.
const SETTLING_TIME: f64 = 0.6;

/// How a press or a run went, for the ear.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UiFeedback {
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
    /// A goal of a course was met.
    Checkpoint,
    /// Its last goal was.
    Finish,
    /// The run has earned a better medal.
    Medal,
}

/// Something for the game to do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MenuEvent {
    /// Make a sound.
    Feedback(UiFeedback),
    /// Start, stop or leave.
    Request(MenuRequest),
}

/// A page, and the player's place on it.
#[derive(Debug, Clone, Copy)]
struct Place {
    page: Page,
    row: usize,
    slot: BindingSlot,
    /// The first row that is shown.
    scroll: usize,
}

impl From<Page> for Place {
    fn from(page: Page) -> Self {
        Self { page, row: 0, slot: BindingSlot::First, scroll: 0 }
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
    navigator: MenuNavigator,
    pointer: Pointer,
    shelf: CourseList,
    bench: ContentInfo,
    lobby: OnlineInfo,
    reels: Option<ReplayList>,
    size: Size,
    /// Seconds on this page.
    age: f64,
    outcomes: Vec<MenuEvent>,
}

impl Menu {
    /// Opens at `page`, on a screen of `size`.
    pub fn new(page: Page, size: Size) -> Self {
        let (trail, navigator, pointer, shelf, bench, lobby, outcomes) = Default::default();
        Self {
            place: page.into(),
            trail,
            waiting: Waiting::Nothing,
            navigator,
            pointer,
            shelf,
            bench,
            lobby,
            reels: None,
            size,
            age: 0.0,
            outcomes,
        }
    }

    /// The page that is showing.
    pub fn page(&self) -> Page {
        self.place.page
    }

    /// The label of the selected row.
    pub fn selection(&self, settings: &Settings) -> String {
        self.row(settings).label().to_owned()
    }

    /// Whether a value is being dragged or stepped, and has yet to come to rest.
    pub fn is_adjusting(&self) -> bool {
        self.navigator.is_repeating() || self.pointer.is_down()
    }

    /// What the game should do about the presses so far.
    pub fn take_outcomes(&mut self) -> Vec<MenuEvent> {
        std::mem::take(&mut self.outcomes)
    }

    /// Lets go of whatever is held, as when the window loses focus.
    pub fn release_all(&mut self) {
        (self.navigator, self.pointer) = Default::default();
        self.waiting = Waiting::Nothing;
    }

    /// Lets time pass, on a screen that is now of `size`.
    pub fn update(&mut self, elapsed: Duration, size: Size, settings: &mut Settings) {
        self.size = size;
        self.age += elapsed.as_secs_f64();
        if let Waiting::Control(left) = self.waiting {
            let left = left - elapsed.as_secs_f64();
            self.waiting = if left > 0.0 { Waiting::Control(left) } else { Waiting::Nothing };
        }
        // A list stops at its end, and a value that goes round moves once for each press.
        if let Some(key) = self.navigator.update(elapsed) {
            let (row, last) = (self.place.row, self.rows(settings).len() - 1);
            match key {
                MenuKey::Up if row == 0 => {}
                MenuKey::Down if row == last => {}
                MenuKey::Left | MenuKey::Right if !self.row(settings).is_number() => {}
                _ => self.press(key, settings),
            }
        }
    }

    /// Takes something that the player did.
    pub fn handle_input(&mut self, input: InputEvent, settings: &mut Settings) {
        let key = self.navigator.handle_input(input);
        match (self.waiting, input) {
            (Waiting::Control(_), InputEvent::Press(control)) => self.capture(control, settings),
            (Waiting::Control(_), _) => self.navigator.stop_repeat(),
            _ if self.place.page.is_result() && self.trail.is_empty() && self.age < SETTLING_TIME => {}
            _ if self.take_from_mouse(input, settings) => {}
            _ => key.into_iter().for_each(|key| self.press(key, settings)),
        }
    }

    fn row(&self, settings: &Settings) -> Row {
        let mut rows = self.rows(settings);
        rows.swap_remove(self.place.row.min(rows.len() - 1))
    }

    fn ask(&mut self, request: MenuRequest) {
        self.outcomes.push(MenuEvent::Request(request));
    }

    fn sound(&mut self, feedback: UiFeedback) {
        self.outcomes.push(MenuEvent::Feedback(feedback));
    }
}
