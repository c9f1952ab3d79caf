//! Input routing. The seats say whose an event is. It then goes to the first of these that wants it: fullscreen, a
//! screenshot, the text input, a hotkey of the screen, the menu, the screen.

use systemflare_input::{Control, DeviceId, InputEvent, MenuKey};
use systemflare_ui::{Menu, Page};

use super::Game;
use super::seating::LIST_PAGE;
use crate::screens::Hotkey;
use crate::seats::SeatId;
use crate::transition::Transition;

impl Game {
    pub fn handle_input(&mut self, event: InputEvent) {
        let Some(seat) = self.seat_for(event) else { return };
        // What is under the pointer may have opened since it last moved.
        if let Some(Control::Mouse(_) | Control::WheelUp | Control::WheelDown) = event.pressed()
            && let Some(pixel) = self.pointer
        {
            self.handle_pointer(pixel);
        }

        let menu_key = event.pressed().and_then(MenuKey::from_control);
        let is_menu_key = menu_key == Some(MenuKey::Menu);
        if menu_key == Some(MenuKey::Fullscreen) {
            self.context.settings.video.fullscreen ^= true;
        } else if event.pressed().is_some_and(|control| self.is_screenshot_control(seat, control)) {
            self.captures.is_screenshot_due = true;
        } else if self.next_screen.is_some() {
            // The screen and its menu are about to be replaced.
        } else if let Some(holder) = self.interface_holder().filter(|&holder| holder != seat) {
            self.handle_bystander(seat, holder, event, is_menu_key);
        } else if self.text_input.is_some() {
            self.handle_text_input(event);
        } else if let Some(transition) = self.handle_hotkey(seat, event) {
            self.apply(transition);
        } else if self.menu.is_some() {
            self.handle_menu_input(seat, event);
        } else if is_menu_key {
            self.pause_for(seat);
        } else {
            self.handle_play_input(seat, event);
        }
    }

    /// A press and its release at once, as a notch of the wheel is.
    pub fn tap(&mut self, control: Control) {
        self.handle_input(InputEvent::press(control));
        self.handle_input(InputEvent::release(control));
    }

    /// Typed or pasted text, for the text input if it is open. A backspace character erases.
    pub fn handle_text(&mut self, text: &str) {
        if self.keyboard_reaches_interface()
            && let Some(text_input) = &mut self.text_input
        {
            text_input.handle_text(text);
        }
    }

    /// What an input method is composing, for the text input if it is open. Empty once it has finished.
    pub fn handle_composition(&mut self, text: &str) {
        if self.keyboard_reaches_interface()
            && let Some(text_input) = &mut self.text_input
        {
            text_input.set_composition(text);
        }
    }

    /// The left, top, right and bottom of the line that is being typed, in pixels.
    pub fn text_input_bounds(&self) -> Option<[f32; 4]> {
        let area = self.interface_area();
        let [left, top, right, bottom] = self.text_input.as_ref()?.line_bounds(area.size, self.context.menu_settings());
        let (x, y) = (area.left as f32, area.top as f32);
        Some([x + left, y + top, x + right, y + bottom])
    }

    /// The pointer's position, in pixels.
    pub fn handle_pointer(&mut self, pixel: [f32; 2]) {
        self.pointer = Some(pixel);
        if !self.keyboard_reaches_interface() {
            return;
        }
        let area = self.interface_area();
        let within = [pixel[0] - area.left as f32, pixel[1] - area.top as f32];
        if let Some(text_input) = &mut self.text_input {
            return text_input.handle_pointer(within, area.size, self.context.menu_settings());
        }
        self.screen.handle_pointer(pixel, &self.context);
        if let Some(menu) = &mut self.menu {
            let events = menu.handle_pointer(within, &self.context);
            self.handle_menu_events(events);
        }
    }

    /// Opens the screen's pause menu, and releases every held control, as when the window loses focus.
    pub fn pause(&mut self) {
        if let Some(open) = &mut self.menu {
            open.menu.release_all();
        } else {
            self.pause_for(self.context.seats.keyboard_owner());
        }
        self.release_all_controls();
    }

    pub(super) fn pause_for(&mut self, seat: SeatId) {
        if self.text_input.is_none() {
            self.context.seats.set_operator(seat);
        }
        let transition = self.screen.pause(&mut self.context);
        self.apply(transition);
    }

    /// The one seat that may work what is open. `None` if nothing is, or if anybody may.
    ///
    /// A pause is its opener's, or another's jump would resume it. So are the settings, which show their profile.
    pub(super) fn interface_holder(&self) -> Option<SeatId> {
        let operator = self.context.seats.operator();
        let is_personal = self.text_input.is_some()
            || matches!(self.page(), Some(Page::Pause | Page::Settings(_) | Page::Tuning))
            || self.private_interface().is_some();
        (is_personal && !self.context.seats.is_waiting(operator)).then_some(operator)
    }

    /// Whether the keyboard and mouse work what is open. They may be lent to its holder: to type a name, or if their
    /// owner is using a pad.
    pub(super) fn keyboard_reaches_interface(&self) -> bool {
        let seats = &self.context.seats;
        self.interface_holder().is_none_or(|holder| holder == seats.keyboard_owner())
            || seats.is_keyboard_idle()
            || (self.text_input.is_some() && self.private_interface().is_none())
    }

    /// `None` for an event that is nobody's, or that has changed the seats and is spent.
    fn seat_for(&mut self, event: InputEvent) -> Option<SeatId> {
        // Somebody alone takes the keyboard up by using it, except where that would give their pad away.
        let may_lend = self.context.seats.count() > 1 || self.page() == Some(LIST_PAGE);
        let is_lent = may_lend && event.device == DeviceId::KeyboardMouse;
        if let Some(holder) = self.interface_holder().filter(|_| is_lent && self.keyboard_reaches_interface()) {
            return Some(holder);
        }
        let routed = self.context.seats.route(event, self.joining());
        self.handle_routed(routed, event)
    }

    /// An event from somebody other than the `holder` of the menu or the text input.
    fn handle_bystander(&mut self, seat: SeatId, holder: SeatId, event: InputEvent, is_menu_key: bool) {
        if self.private_interface().is_none() {
            // They can always back out, in case the holder has walked away.
            if is_menu_key && self.text_input.is_none() && !self.menu().is_some_and(Menu::is_capturing) {
                self.handle_menu_input(holder, event);
            }
        } else if is_menu_key {
            self.context.toasts.notify(&format!("{} is using the menu", self.context.shown_name(holder)));
        } else if !self.hotkey(seat, event, None).is_some_and(|hotkey| self.handle_ready_key(seat, hotkey)) {
            self.handle_play_input(seat, event);
        }
    }

    fn handle_text_input(&mut self, event: InputEvent) {
        let (size, settings) = (self.interface_area().size, self.context.menu_settings());
        if let Some(result) = self.text_input.as_mut().and_then(|input| input.handle_input(event, size, settings)) {
            self.close_text_input(result);
        }
    }

    /// Whatever the event changes is changed for `seat`.
    pub(super) fn handle_menu_input(&mut self, seat: SeatId, event: InputEvent) {
        let Some(menu) = &mut self.menu else { return };
        let before = self.context.seats.operator();
        self.context.seats.set_operator(seat);
        let events = menu.handle_input(event, &self.context);
        // A stick that drifts must not take the menu over.
        if events.is_empty() && event.pressed().is_none() {
            self.context.seats.set_operator(before);
        }
        self.handle_menu_events(events);
    }

    fn handle_play_input(&mut self, seat: SeatId, event: InputEvent) {
        if self.screen.player_of(seat).is_some() {
            let settings = self.context.settings_of(seat);
            let mut used = settings.used_controls;
            used.record(event, &settings.input.bindings);
            if used != settings.used_controls {
                self.context.edit_settings(seat, |settings| settings.used_controls = used);
            }
        }
        self.screen.handle_input(seat, event, &self.context);
    }

    fn handle_hotkey(&mut self, seat: SeatId, event: InputEvent) -> Option<Transition> {
        let hotkey = self.hotkey(seat, event, self.page())?;
        self.context.seats.set_operator(seat);
        if self.handle_ready_key(seat, hotkey) {
            return Some(Transition::Stay);
        }
        self.screen.handle_hotkey(hotkey, &mut self.context)
    }

    fn hotkey(&self, seat: SeatId, event: InputEvent, page: Option<Page>) -> Option<Hotkey> {
        let control = event.pressed()?;
        let action = self.context.settings_of(seat).input.bindings.interrupting_action(control)?;
        Some(Hotkey { action, control, page })
    }
}
