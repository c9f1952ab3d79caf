//! Translates window, mouse and gamepad events into the game's input.

use std::time::Instant;

use systemflare_input::{Control, InputEvent, InputKind};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{DeviceId, ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::DesktopApp;
use crate::keyboard_layout;

/// On a touchpad, this many pixels of scrolling are one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 36.0;
/// The most notches that one event counts for.
const MAX_NOTCHES: f64 = 8.0;

impl DesktopApp<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "the game needs few of winit's events")]
    pub(crate) fn handle_window_event(&mut self, event: WindowEvent) {
        // Before its press, so that the key that opens the text input is not also typed into it.
        if let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = &event {
            self.handle_typed_text(event);
        }
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CloseRequested => self.closing = true,
            WindowEvent::DroppedFile(path) => self.game.handle_dropped_file(&path),
            WindowEvent::Focused(focused) => self.focused = focused,
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Ime(Ime::Commit(text)) => self.game.handle_text(&text),
            WindowEvent::Ime(Ime::Enabled) => self.place_candidates(),
            WindowEvent::Ime(Ime::Preedit(text, _)) => {
                self.game.handle_composition(&text);
                self.place_candidates();
            }
            WindowEvent::Ime(Ime::Disabled) => self.game.handle_composition(""),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if self.is_fullscreen_shortcut(&event) => {
                self.game.set_fullscreen(!self.game.settings().video.fullscreen);
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !event.repeat => {
                // winit makes up events when the focus changes. Such a press was meant for another program.
                if let PhysicalKey::Code(key) = event.physical_key
                    && !(is_synthetic && event.state.is_pressed())
                {
                    keyboard_layout::learn_from_press(self.game.labels_mut(), &event);
                    self.handle_button(Control::Key(key), event.state);
                }
            }
            // The click that brings the window forward is not meant for the game.
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } if !self.was_focused => {}
            WindowEvent::MouseInput { button, state, .. } => self.handle_button(Control::Mouse(button), state),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, up), .. } => self.handle_wheel(up.into()),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                self.handle_wheel(by.y / PIXELS_PER_NOTCH)
            }
            WindowEvent::CursorMoved { position, .. } => self.game.handle_pointer(position.into()),
            _ => {}
        }
    }

    /// Pauses on losing focus. Call it after each batch of events, since focus flickers as a window opens or changes
    /// mode.
    pub(crate) fn update_focus(&mut self) {
        if std::mem::replace(&mut self.was_focused, self.focused) && !self.focused {
            self.game.pause();
            self.sync_window();
        }
    }

    pub(crate) fn handle_mouse_motion(&mut self, device: DeviceId, report: [f64; 2]) {
        if let Some(counts) = self.cursor.motion(device, report).filter(|_| self.focused) {
            self.game.handle_input(InputEvent::mouse_motion(counts));
        }
    }

    /// Has the input method put its list of candidates beside the line that is being typed.
    fn place_candidates(&self) {
        if let Some([left, top, right, bottom]) = self.game.text_input_bounds() {
            let size = PhysicalSize::new(right - left, bottom - top);
            self.window.set_ime_cursor_area(PhysicalPosition::new(left, top), size);
        }
    }

    /// Ctrl+Cmd+F: the usual shortcut on macOS, where the system takes F11.
    fn is_fullscreen_shortcut(&self, event: &KeyEvent) -> bool {
        let is_f = keyboard_layout::character(event).is_some_and(|character| character.eq_ignore_ascii_case(&'f'));
        let is_chord = self.modifiers.control_key() && self.modifiers.super_key();
        is_chord && (is_f || event.physical_key == KeyCode::KeyF) && event.state.is_pressed() && !event.repeat
    }

    fn handle_typed_text(&mut self, event: &KeyEvent) {
        if self.game.text_input().is_none() || !event.state.is_pressed() {
            return;
        }
        // On Windows, AltGr is control and alt together, and types.
        let is_shortcut = self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        let text = event.text.as_deref().unwrap_or_default();
        if !is_shortcut {
            self.game.handle_text(text);
        } else if text.eq_ignore_ascii_case("v") || event.physical_key == KeyCode::KeyV {
            self.game.handle_text(self.clipboard.text().trim());
        }
    }

    fn handle_button(&mut self, control: Control, state: ElementState) {
        self.game.handle_input(if state.is_pressed() {
            InputEvent::press(control)
        } else {
            InputEvent::release(control)
        });
    }

    fn handle_wheel(&mut self, notches_up: f64) {
        self.wheel_remainder += if notches_up.is_finite() { notches_up.clamp(-MAX_NOTCHES, MAX_NOTCHES) } else { 0.0 };
        while self.wheel_remainder.abs() >= 1.0 {
            self.game.tap(if self.wheel_remainder > 0.0 { Control::WheelUp } else { Control::WheelDown });
            self.wheel_remainder -= self.wheel_remainder.signum();
        }
    }

    pub(super) fn poll_gamepads(&mut self) {
        while let Some(event) = self.gamepads.poll() {
            // Pads report to every program at once, focused or not. One that is unplugged meanwhile is still gone.
            if !self.focused && event.kind != InputKind::Disconnect {
                continue;
            }
            self.game.handle_input(event);
            if let systemflare_input::DeviceId::Pad(pad) = event.device
                && event.active_device().is_some()
            {
                self.last_pad_input = Some(Instant::now());
                self.game.set_pad_brand(pad, self.gamepads.brand(pad));
            }
        }
    }
}
