//! Drives the game with several pads, each known by its number.

use systemflare_input::{Control, DeviceId, DeviceKind, InputEvent, InputKind, MenuKey, PadId};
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
