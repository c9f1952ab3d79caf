//! Drives the game with several pads, each known by its number.

use gilrs::Axis;
use systemflare_core::DT;
use systemflare_input::{Control, DeviceId, DeviceKind, InputAction, InputEvent, InputKind, MenuKey, PadId};
use systemflare_scene::Renderer;

use crate::GameDriver;

/// No page has more rows.
const MAX_ROWS: usize = 24;

impl<R: Renderer> GameDriver<R> {
    /// Sends one event from a pad, and runs a frame.
    pub fn send_from(&mut self, pad: usize, kind: InputKind) -> &mut Self {
        self.send(InputEvent { device: DeviceId::Pad(PadId(pad)), kind })
    }

    pub fn tap_on(&mut self, pad: usize, control: Control) -> &mut Self {
        self.send_from(pad, InputKind::Press(control)).send_from(pad, InputKind::Release(control))
    }

    /// Taps the button that is `key` in a menu.
    pub fn menu_key(&mut self, pad: usize, key: MenuKey) -> &mut Self {
        self.tap_on(pad, key.control(DeviceKind::Pad).expect("a pad has that key"))
    }

    /// Tilts the right stick so that the next tick turns the view left and up by these degrees, or as far as it can.
    pub(crate) fn tilt_look_stick(&mut self, pad: usize, [left, up]: [f64; 2]) {
        let settings = &self.game.settings().input.pad;
        let response = [-left / settings.turn_speed, up / settings.pitch_speed].map(|seconds| seconds / DT);
        let (curve, dead_zone) = (settings.curve, settings.look_dead_zone);
        self.tilt(pad, [Axis::RightStickX, Axis::RightStickY], response, |length| {
            dead_zone + (1.0 - dead_zone) * length.powf(curve.recip())
        });
    }

    /// Tilts the left stick to give `movement`, and presses or releases the button of each action that has one.
    pub(crate) fn hold_on_pad(&mut self, pad: usize, movement: [f64; 2], actions: &[(InputAction, bool)]) {
        let dead_zone = self.game.settings().input.pad.move_dead_zone;
        self.tilt(pad, [Axis::LeftStickX, Axis::LeftStickY], movement, |length| dead_zone + (1.0 - dead_zone) * length);
        for &(action, is_down) in actions {
            if let Some(control) = self.game.settings().input.bindings.first(action, DeviceKind::Pad) {
                let kind = if is_down { InputKind::Press(control) } else { InputKind::Release(control) };
                self.game.handle_input(InputEvent { device: DeviceId::Pad(PadId(pad)), kind });
            }
        }
    }

    /// `tilt_for` inverts the stick's response curve, for a response from 0 to 1.
    fn tilt(&mut self, pad: usize, axes: [Axis; 2], response: [f64; 2], tilt_for: impl Fn(f64) -> f64) {
        let length = response[0].hypot(response[1]);
        let scale = if length > 0.0 { tilt_for(length.min(1.0)) / length } else { 0.0 };
        for (axis, part) in axes.into_iter().zip(response) {
            self.game.handle_input(InputEvent {
                device: DeviceId::Pad(PadId(pad)),
                kind: InputKind::Axis(axis, part * scale),
            });
        }
    }

    /// Goes down the page to the row of this name.
    #[track_caller]
    pub fn select(&mut self, pad: usize, label: &str) -> &mut Self {
        for _ in 0..MAX_ROWS {
            if self.game.menu_selection().as_deref() == Some(label) {
                return self;
            }
            self.menu_key(pad, MenuKey::Down);
        }
        panic!("pad {pad} cannot reach {label:?} on {:?}", self.game.menu().map(|menu| menu.page()))
    }

    /// Goes to the row of this name, and confirms it.
    #[track_caller]
    pub fn choose(&mut self, pad: usize, label: &str) -> &mut Self {
        self.select(pad, label).menu_key(pad, MenuKey::Confirm)
    }

    /// From the main menu, pad 0 opens the split-screen page, and the next pads join until there are `count` players.
    #[track_caller]
    pub fn seat_pads(&mut self, count: usize) -> &mut Self {
        self.choose(0, "Split-screen");
        (1..count).fold(self, |driver, pad| driver.menu_key(pad, MenuKey::Confirm))
    }
}
