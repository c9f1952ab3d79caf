//! The menus: a stack of immediate-mode pages that can be worked with only keys, only a mouse or only a pad.
//!
//! [`Menu`] holds only navigation state. On each call it borrows the game's data as a [`MenuContext`], rebuilds the
//! current page from it, and returns what the game should do as [`MenuEvent`]s.
//!
//! To add a page, write its function in a new file in `pages`, add its [`Page`] variant, and open it from a row.

mod built_page;
mod context;
mod draw;
mod draw_card;
mod draw_row;
mod event;
mod feedback;
mod grid;
mod input;
mod layout;
mod page;
mod page_desc;
mod pages;
mod row;
mod selection;
mod tuning_slider;

use std::collections::BTreeMap;
use std::time::Duration;

use built_page::{BuiltPage, HitTarget};
pub use context::*;
pub(crate) use draw::DrawParams;
use egui::Pos2;
pub use event::{ChoiceList, HostAction, LobbyAction, MenuEvent, MenuRequest, OnlineAction};
pub use feedback::UiFeedback;
use input::MenuInput;
pub use page::{Page, SettingsTab};
use page_desc::PageDesc;
use selection::{Pending, Selection};
use systemflare_input::{DeviceId, InputEvent, MenuNavigator};
use systemflare_scene::Size;

/// The most of one frame that counts toward key repeat. A key may have gone down at the very end of a slow frame.
const MAX_REPEAT_STEP: Duration = Duration::from_millis(100);
/// In layout units.
const MIN_PREVIEW_WIDTH: f32 = 280.0;

/// The stack of open pages, and the input state of the one on top.
#[derive(Debug, Clone)]
pub struct Menu {
    selection: Selection,
    /// The pages that going back returns to, the nearest last.
    history: Vec<Selection>,
    pending: Pending,
    navigator: MenuNavigator,
    pointer: Pointer,
    /// The one that worked the menu last. `None` until one has.
    device: Option<DeviceId>,
    /// Where each other device left the selection, on a page with a cursor for each local player.
    parked_rows: BTreeMap<DeviceId, usize>,
    /// The screen's size in pixels.
    size: Size,
    /// Seconds since the current page appeared.
    page_age: f64,
}

#[derive(Debug, Clone, Copy, Default)]
struct Pointer {
    pixel: Option<Pos2>,
    /// What the button went down on, while it is held.
    pressed: Option<HitTarget>,
}

impl Menu {
    pub fn new(page: Page, size: Size) -> Self {
        Self {
            selection: Selection::new(page),
            history: Vec::new(),
            pending: Pending::Nothing,
            navigator: MenuNavigator::default(),
            pointer: Pointer::default(),
            device: None,
            parked_rows: BTreeMap::new(),
            size,
            page_age: 0.0,
        }
    }

    pub fn page(&self) -> Page {
        self.selection.page
    }

    /// The label of the selected row.
    pub fn selection(&self, context: MenuContext) -> String {
        self.build_page(context).selected_row().label().to_owned()
    }

    /// Whether a value may still be changing, because a direction or the mouse button is held.
    pub fn is_adjusting(&self) -> bool {
        self.navigator.is_repeating() || self.pointer.pressed.is_some()
    }

    /// Whether the next press will be bound to an action.
    pub fn is_capturing(&self) -> bool {
        self.pending.is_capturing()
    }

    /// Opens `page` on top of the current one, or goes back to it if it is open already.
    pub fn push_page(&mut self, page: Page) {
        if let Some(depth) = self.history.iter().position(|selection| selection.page == page) {
            let selection = self.history.swap_remove(depth);
            self.history.truncate(depth);
            self.switch_to(selection);
        } else if page != self.page() {
            self.history.push(self.selection.suspended());
            self.switch_to(Selection::new(page));
        }
    }

    /// Goes back a page, if there is one to go back to. Returns whether there was.
    pub fn pop_page(&mut self) -> bool {
        self.history.pop().map(|selection| self.switch_to(selection)).is_some()
    }

    /// The arenas and courses on the screen, the most prominent first.
    pub fn shown_levels(&self, context: MenuContext) -> Vec<ShownLevel> {
        self.build_page(context).shown_levels()
    }

    /// `None` except on a page of cosmetics, and on the profile if there is room beside it.
    pub fn cosmetic_preview(&self, context: MenuContext) -> Option<CosmeticPreview> {
        let kind = if let Page::Cosmetics(kind) = self.page() { Some(kind) } else { None };
        if kind.is_none() && self.page() != Page::Profile {
            return None;
        }
        let BuiltPage { selection, layout, desc, .. } = self.build_page(context);
        let cosmetic = kind.and_then(|kind| kind.rewards().nth(selection.row)).map(|(_, cosmetic)| cosmetic);
        let left = layout.list.left() + desc.backdrop_width.unwrap_or(layout.list.width()) + draw::BACKDROP_REACH;
        let area = [f64::from(left / layout.screen.width()), 0.08, 0.98, 0.95];
        (layout.screen.width() - left >= MIN_PREVIEW_WIDTH).then_some(CosmeticPreview { cosmetic, area })
    }

    /// Releases whatever is held, as when the window loses focus.
    pub fn release_all(&mut self) {
        self.navigator = MenuNavigator::default();
        self.pointer = Pointer::default();
        self.pending = Pending::Nothing;
    }

    #[must_use]
    pub fn handle_input(&mut self, event: InputEvent, context: MenuContext) -> Vec<MenuEvent> {
        MenuInput::run(self, context, |input| input.handle_input(event))
    }

    #[must_use]
    pub fn handle_pointer(&mut self, pixel: [f32; 2], context: MenuContext) -> Vec<MenuEvent> {
        MenuInput::run(self, context, |input| input.handle_pointer(pixel.into()))
    }

    /// Runs timers and key repeat. `size` is the screen's, in pixels.
    #[must_use]
    pub fn update(&mut self, elapsed: Duration, size: Size, context: MenuContext) -> Vec<MenuEvent> {
        self.size = size;
        self.page_age += elapsed.as_secs_f64();
        self.pending.update(elapsed);
        MenuInput::run(self, context, |input| input.repeat_held_key(elapsed.min(MAX_REPEAT_STEP)))
    }

    fn switch_to(&mut self, selection: Selection) {
        self.selection = selection;
        self.pending = Pending::Nothing;
        self.parked_rows.clear();
        self.page_age = 0.0;
        self.navigator.stop_repeat();
    }

    fn parked_row(&self, device: DeviceId, desc: &PageDesc) -> usize {
        self.parked_rows.get(&device).map_or(desc.default_row, |row| (*row).min(desc.rows.len() - 1))
    }

    /// Builds and lays out the current page.
    fn build_page<'a>(&self, context: MenuContext<'a>) -> BuiltPage<'a> {
        BuiltPage::new(self, context)
    }
}
