//! Applies transitions: replaces the screen, and opens and closes the menu and the text input over it.

use systemflare_core::{Mutators, Seed};
use systemflare_scene::Renderer;
use systemflare_ui::{Page, TextField, TextInputResult};

use super::Game;
use super::open_menu::OpenMenu;
use crate::screens;
use crate::seats::SeatId;
use crate::transition::{NextScreen, Transition};

impl Game {
    pub(super) fn apply(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Switch(next) => {
                self.context.seed = Seed(self.context.seed.0.wrapping_add(1));
                self.next_screen = Some(next);
                // Saved even if unchanged: once the file exists, the welcome page is not shown again.
                self.settings_file.save(&self.context.settings);
            }
            Transition::SwitchKeepingSeed(next) => self.next_screen = Some(next),
            Transition::Disconnected(reason) => {
                self.network.handle_disconnect(&reason);
                self.text_input = None;
                self.apply(Transition::Switch(NextScreen::Attract));
            }
            Transition::RemoveSeat(seat) => self.remove_seats(&[seat]),
            Transition::OpenMenu(page) => self.set_menu(Some(page)),
            Transition::PushPage(page) => {
                if let Some(open) = &mut self.menu {
                    open.menu.push_page(page);
                }
                self.refresh_menu();
            }
            Transition::CloseMenu => self.set_menu(None),
            Transition::EditText(field) => self.open_text_input(field),
            Transition::Quit => self.has_quit = true,
        }
    }

    /// Returns whether it replaced the screen.
    pub(super) fn load_next_screen(&mut self, renderer: &mut dyn Renderer) -> bool {
        let Some(next) = self.next_screen.take() else { return false };
        let career_pages =
            if let NextScreen::Career(tab) = next { [Some(Page::Career), tab.map(Page::Cosmetics)] } else { [None; 2] };
        let page = matches!(next, NextScreen::Attract | NextScreen::Career(_)).then_some(Page::Title);
        let Some(screen) = screens::load(next, &mut self.context, renderer) else { return false };
        std::mem::replace(&mut self.screen, screen).stop_recording(&mut self.context.toasts);
        if self.screen.status().course.is_none() {
            self.context.close_course();
        }
        if page.is_some() {
            self.context.content.set_course_mutators(Mutators::NONE);
        }
        // The new screen was built from the content as it is now.
        self.context.content.take_changed();
        self.context.careers.start_match();
        self.set_menu(page);
        for page in career_pages.into_iter().flatten() {
            self.apply(Transition::PushPage(page));
        }
        let transition = self.network.handle_screen_change(self.is_online(), &mut self.context.toasts);
        self.apply(transition);
        true
    }

    /// Opens a new menu at `page`, or with none, closes the menu.
    pub(super) fn set_menu(&mut self, page: Option<Page>) {
        let was_private = self.private_interface();
        let was_shared = self.menu.is_some() && was_private.is_none();
        if page.is_some() {
            self.context.careers.sync();
        }
        self.menu = page.map(|page| OpenMenu::new(page, &self.context));
        // The others are free again even if one of them is still typing.
        if was_shared {
            self.release_all_controls();
        } else {
            self.release_screen_controls(was_private);
        }
        self.refresh_menu();
    }

    pub(super) fn refresh_menu(&mut self) {
        self.context.refresh_seat_settings();
        if self.menu.is_some() {
            self.refresh_lobby();
        }
        let is_exporting = self.is_exporting();
        if let Some(menu) = &mut self.menu {
            menu.refresh(&mut *self.screen, &self.network, &mut self.context);
            menu.refresh_clip(self.screen.as_active(), is_exporting);
        }
        let preview = self.menu.as_ref().and_then(|open| open.menu.cosmetic_preview(open.context(&self.context)));
        self.context.careers.set_preview(self.context.operator_profile(), preview);
    }

    /// Call when the menu or the text input has opened or closed. One that is in a single view, or `was_private` to
    /// one, does not disturb the other seats.
    fn release_screen_controls(&mut self, was_private: Option<SeatId>) {
        let is_open = self.menu.is_some() || self.text_input.is_some();
        let only = if is_open { self.private_interface() } else { was_private };
        for seat in only.map_or_else(|| self.context.seats.ids(), |seat| vec![seat]) {
            self.screen.set_menu_open(seat, self.menu.is_some(), &self.context);
        }
    }

    pub(super) fn release_all_controls(&mut self) {
        for seat in self.context.seats.ids() {
            self.screen.set_menu_open(seat, self.menu.is_some() && self.interface_covers(seat), &self.context);
        }
    }

    fn open_text_input(&mut self, field: TextField) {
        let device = self.context.seats.device_kind(self.context.seats.operator());
        self.text_input = Some(self.network.text_input(field, self.context.menu_settings(), device));
        if let Some(open) = &mut self.menu {
            open.menu.release_all();
        }
        self.release_screen_controls(None);
    }

    pub(super) fn close_text_input(&mut self, result: TextInputResult) {
        let (seat, was_private) = (self.context.seats.operator(), self.private_interface());
        self.text_input = None;
        let TextInputResult::Submitted(field, text) = result else { return };
        if field != TextField::Chat {
            let transition = self.network.submit_text(field, text, &mut self.context);
            self.apply(transition);
            if field == TextField::Name {
                self.handle_seats_change();
            }
            self.refresh_menu();
        } else if !text.trim().is_empty() {
            self.screen.send_chat(seat, &text);
            // A message that was sent from the pause menu returns to play.
            self.menu.take_if(|open| open.menu.page() == Page::Pause);
            self.release_screen_controls(was_private);
        }
    }
}
