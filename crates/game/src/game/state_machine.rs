//! Applies transitions: replaces the screen, and opens and closes the menu and the text input over it.

use systemflare_core::Seed;
use systemflare_scene::Renderer;
use systemflare_ui::{Page, TextField, TextInput, TextInputResult};

use super::Game;
use super::open_menu::OpenMenu;
use crate::screens;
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
        let page = matches!(next, NextScreen::Attract).then_some(Page::Title);
        let Some(screen) = screens::load(next, &mut self.context, renderer) else { return false };
        std::mem::replace(&mut self.screen, screen).stop_recording(&mut self.context.toasts);
        // The new screen was built from the content as it is now.
        self.context.content.take_changed();
        self.set_menu(page);
        let transition = self.network.handle_screen_change(self.is_online(), &mut self.context.toasts);
        self.apply(transition);
        true
    }

    /// Opens a new menu at `page`, or with none, closes the menu.
    pub(super) fn set_menu(&mut self, page: Option<Page>) {
        self.menu = page.map(|page| OpenMenu::new(page, &self.context));
        self.release_screen_controls();
        self.refresh_menu();
    }

    pub(super) fn refresh_menu(&mut self) {
        let is_exporting = self.is_exporting();
        if let Some(menu) = &mut self.menu {
            menu.refresh(&mut *self.screen, &self.network, &mut self.context);
            menu.refresh_clip(self.screen.as_active(), is_exporting);
        }
    }

    fn release_screen_controls(&mut self) {
        self.screen.set_menu_open(self.menu.is_some(), &self.context);
    }

    fn open_text_input(&mut self, field: TextField) {
        let (text, max_chars) = self.network.initial_text(field, &self.context.settings);
        self.text_input = Some(TextInput::new(field, &text, max_chars, self.active_device));
        if let Some(open) = &mut self.menu {
            open.menu.release_all();
        }
        self.release_screen_controls();
    }

    pub(super) fn close_text_input(&mut self, result: TextInputResult) {
        self.text_input = None;
        let TextInputResult::Submitted(field, text) = result else { return };
        if field != TextField::Chat {
            let transition = self.network.submit_text(field, text, &mut self.context);
            self.apply(transition);
            self.refresh_menu();
        } else if !text.trim().is_empty() {
            self.screen.send_chat(&text);
            // A message that was sent from the pause menu returns to play.
            self.menu.take_if(|open| open.menu.page() == Page::Pause);
            self.release_screen_controls();
        }
    }
}
