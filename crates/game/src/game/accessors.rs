//! What the window and the tests read from the game, and the few things that the window reports to it.

use systemflare_core::PlayerId;
use systemflare_input::{ControlLabels, DeviceKind, PadId};
use systemflare_settings::Settings;
use systemflare_sim::World;
use systemflare_ui::{Menu, Page, TextInput, UiFeedback};

use super::Game;
use crate::screens::ActiveScreen;
use crate::seats::SeatId;

impl Game {
    pub fn active_screen(&self) -> ActiveScreen<'_> {
        self.screen.as_active()
    }

    /// For each seat in order, the player whom it controls, and their world.
    pub fn local_players(&self) -> Vec<Option<(&World, PlayerId)>> {
        self.context.seats.ids().into_iter().map(|seat| self.screen.player_of(seat)).collect()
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
        self.menu.as_ref().map(|open| open.menu.selection(open.context(&self.context)))
    }

    /// The text input, if it is open.
    pub fn text_input(&self) -> Option<&TextInput> {
        self.text_input.as_ref()
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.visible_text()
    }

    /// The shared settings, and the main profile.
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// For the window to report what is printed on the player's keys.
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
        (self.menu.is_some() && self.interface_covers(self.context.seats.keyboard_owner()))
            || self.screen.status().wants_pointer
    }

    /// The strength of a pad's heavy and light motor, each from 0 to 1. It is what its own player feels.
    pub fn rumble(&self, pad: PadId) -> [f64; 2] {
        let seats = &self.context.seats;
        let is_felt = |&seat: &SeatId| {
            seats.device_kind(seat) == DeviceKind::Pad && !(self.menu.is_some() && self.interface_covers(seat))
        };
        let levels = |seat| self.screen.rumble(seat).levels(self.context.settings_of(seat).input.pad.rumble);
        seats.pad_owner(pad).filter(is_felt).map_or([0.0; 2], levels)
    }

    /// The interface sounds to play, since the last call.
    pub fn take_feedback(&mut self) -> Vec<UiFeedback> {
        std::mem::take(&mut self.context.feedback)
    }

    /// Text that the player has asked to copy to the clipboard, since the last call.
    pub fn take_copied_text(&mut self) -> Option<String> {
        self.network.take_copied_text()
    }

    /// Whether the player has asked for the clipboard to be pasted, since the last call.
    pub fn take_paste_request(&mut self) -> bool {
        self.text_input.as_mut().is_some_and(TextInput::take_paste_request)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}
