//! What the window and the tests read from the game, and the few things that the window reports to it.

use systemflare_input::{ControlLabels, DeviceKind};
use systemflare_settings::Settings;
use systemflare_ui::{Menu, Page, TextInput, UiFeedback};

use super::Game;
use crate::screens::ActiveScreen;

impl Game {
    pub fn active_screen(&self) -> ActiveScreen<'_> {
        self.screen.as_active()
    }

    /// The menu, if it is open.
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref().map(|open| &open.menu)
    }

    pub(super) fn page(&self) -> Option<Page> {
        self.menu().map(Menu::page)
    }

    /// The label of the selected row, if the menu is open.
    pub fn menu_selection(&self) -> Option<String> {
        self.menu.as_ref().map(|open| open.menu.selection(open.context(&self.context.settings)))
    }

    /// The text input, if it is open.
    pub fn text_input(&self) -> Option<&TextInput> {
        self.text_input.as_ref()
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.visible_text()
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// For the window to report what is printed on the player's keys and pad.
    pub fn labels_mut(&mut self) -> &mut ControlLabels {
        &mut self.context.settings.labels
    }

    /// Changes the setting. The window follows it.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.context.settings.video.fullscreen = fullscreen;
    }

    /// Shows a warning on the screen.
    pub fn warn(&mut self, message: &str) {
        self.context.toasts.warn(message);
    }

    /// Shows a brief notice on the screen.
    pub fn notify(&mut self, message: &str) {
        self.context.toasts.notify(message);
    }

    /// Shows a notice for long enough to write it down.
    pub fn notify_long(&mut self, message: &str) {
        self.context.toasts.notify_long(message);
    }

    /// Whether the player is on a server, which must hear from them even while no frame is drawn.
    pub fn is_online(&self) -> bool {
        self.screen.status().is_online
    }

    /// Whether a local match or course is stopped under the menu.
    pub fn is_paused(&self) -> bool {
        self.screen.status().is_paused
    }

    /// Whether no ticks are being played or watched, so that the audio should idle.
    pub fn is_frozen(&self) -> bool {
        let status = self.screen.status();
        status.is_frozen || (self.menu.is_some() && !status.is_online)
    }

    /// Whether the mouse points at things, and does not turn the view.
    pub fn wants_pointer(&self) -> bool {
        self.menu.is_some() || self.screen.status().wants_pointer
    }

    /// The strength of the pad's heavy and light motor, each from 0 to 1.
    pub fn rumble(&self) -> [f64; 2] {
        let is_felt = self.menu.is_none() && self.active_device == DeviceKind::Pad;
        self.screen.status().rumble.levels(if is_felt { self.context.settings.input.pad.rumble } else { 0.0 })
    }

    /// The interface sounds to play, since the last call.
    pub fn take_feedback(&mut self) -> Vec<UiFeedback> {
        std::mem::take(&mut self.context.feedback)
    }

    /// Text that the player has asked to copy to the clipboard, since the last call.
    pub fn take_copied_text(&mut self) -> Option<String> {
        self.network.take_copied_text()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}
