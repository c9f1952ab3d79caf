//! Capturing the mouse, and the raw motion that comes while it is captured.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Window};

#[derive(Debug, Default)]
pub(crate) struct Cursor {
    hidden: bool,
    grabbed: bool,
    /// While the cursor is confined, X11 delivers every raw motion twice in a row.
    echoes: bool,
    expected_echo: Option<(f64, f64)>,
}

impl Cursor {
    /// Hides and holds the cursor, or gives it back. It is cheap to call each frame, which retries a refused grab.
    pub(crate) fn set_captured(&mut self, window: &Window, captured: bool) {
        if (self.hidden, self.grabbed) == (captured, captured) {
            return;
        }
        window.set_cursor_visible(!captured);
        // macOS can only lock and X11 can only confine. If neither works, the game is still playable.
        let modes: &[_] =
            if captured { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        let mode = modes.iter().copied().find(|&mode| window.set_cursor_grab(mode).is_ok());
        let on_x11 = (window.window_handle())
            .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)));
        *self = Self {
            hidden: captured,
            grabbed: captured && mode.is_some(),
            echoes: on_x11 && mode == Some(CursorGrabMode::Confined),
            expected_echo: None,
        };
    }

    /// The motion, unless it is only the echo of the last one.
    pub(crate) fn motion(&mut self, delta: (f64, f64)) -> Option<(f64, f64)> {
        if self.expected_echo.take() == Some(delta) {
            return None;
        }
        self.expected_echo = self.echoes.then_some(delta);
        Some(delta)
    }
}
