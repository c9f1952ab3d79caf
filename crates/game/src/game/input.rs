//! Input routing. An event goes to the first of these that wants it: fullscreen, a screenshot, the text input, a hotkey
//! of the screen, the menu, the screen.

use systemflare_input::{Control, DeviceKind, InputEvent, InputKind, MenuKey};

use super::Game;
use crate::screens::{ActiveScreen, Hotkey};
use crate::transition::Transition;

impl Game {
    pub fn handle_input(&mut self, event: InputEvent) {
        self.active_device = event.active_device().unwrap_or(self.active_device);
        // What is under the pointer may have opened since it last moved.
        if let Some(Control::Mouse(_) | Control::WheelUp | Control::WheelDown) = event.pressed()
            && let Some(pixel) = self.pointer
        {
            self.handle_pointer(pixel);
        }

        let menu_key = event.pressed().and_then(MenuKey::from_control);
        let has_lost_pad = event.kind == InputKind::Disconnect && self.active_device == DeviceKind::Pad;
        if menu_key == Some(MenuKey::Fullscreen) {
            self.context.settings.video.fullscreen ^= true;
        } else if event.pressed().is_some_and(|control| self.is_screenshot_control(control)) {
            self.captures.is_screenshot_due = true;
        } else if self.next_screen.is_some() {
            // The screen and its menu are about to be replaced.
        } else if let Some(text_input) = &mut self.text_input {
            if let Some(result) = text_input.handle_input(event, self.context.window_size, &self.context.settings) {
                self.close_text_input(result);
            }
        } else if let Some(transition) = self.handle_hotkey(event) {
            self.apply(transition);
        } else if let Some(menu) = &mut self.menu {
            let events = menu.handle_input(event, &self.context);
            self.handle_menu_events(events);
        } else if menu_key == Some(MenuKey::Menu) || has_lost_pad {
            self.pause();
        } else {
            if self.is_playing() {
                let settings = &mut self.context.settings;
                settings.used_controls.record(event, &settings.input.bindings);
            }
            self.screen.handle_input(event, &self.context);
        }
    }

    /// A press and its release at once, as a notch of the wheel is.
    pub fn tap(&mut self, control: Control) {
        self.handle_input(InputEvent::press(control));
        self.handle_input(InputEvent::release(control));
    }

    /// Typed or pasted text, for the text input if it is open. A backspace character erases.
    pub fn handle_text(&mut self, text: &str) {
        if let Some(text_input) = &mut self.text_input {
            text_input.handle_text(text);
        }
    }

    /// The pointer's position, in pixels.
    pub fn handle_pointer(&mut self, pixel: [f32; 2]) {
        self.pointer = Some(pixel);
        if let Some(text_input) = &mut self.text_input {
            return text_input.handle_pointer(pixel, self.context.window_size, &self.context.settings);
        }
        self.screen.handle_pointer(pixel, &self.context);
        if let Some(menu) = &mut self.menu {
            let events = menu.handle_pointer(pixel, &self.context);
            self.handle_menu_events(events);
        }
    }

    /// Opens the screen's pause menu, and releases every held control.
    pub fn pause(&mut self) {
        if let Some(open) = &mut self.menu {
            open.menu.release_all();
        } else {
            let transition = self.screen.pause(&mut self.context);
            self.apply(transition);
        }
    }

    /// Whether the controls move a player, and not a spectator's camera.
    fn is_playing(&self) -> bool {
        match self.screen.as_active() {
            ActiveScreen::Local(_) => true,
            ActiveScreen::Online(session) => session.player().is_some(),
            ActiveScreen::Attract | ActiveScreen::Replay(_) => false,
        }
    }

    fn handle_hotkey(&mut self, event: InputEvent) -> Option<Transition> {
        let control = event.pressed()?;
        let action = self.context.settings.input.bindings.interrupting_action(control)?;
        self.screen.handle_hotkey(Hotkey { action, control, page: self.page() }, &mut self.context)
    }
}
