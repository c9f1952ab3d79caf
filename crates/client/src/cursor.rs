//! Cursor capture for mouse look, and the platform quirks of raw mouse motion.

use std::collections::HashMap;

use winit::dpi::PhysicalPosition;
use winit::event::DeviceId;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Window};

use crate::raw_mouse::RawMouse;

#[derive(Debug, Default)]
pub(crate) struct Cursor {
    hidden: bool,
    grabbed: bool,
    /// While the cursor is confined, X11 delivers every raw motion twice in a row.
    duplicates_motion: bool,
    expected_duplicate: Option<[f64; 2]>,
    /// macOS adds the distance that the game has moved the cursor to the next motion.
    skip_next_motion: bool,
    /// The size of the window's screen, in pixels.
    screen_size: [f64; 2],
    devices: HashMap<DeviceId, RawMouse>,
}

impl Cursor {
    /// Hides and grabs the cursor, or releases it. It is cheap to call each frame, which retries a refused grab.
    /// Returns the pixel that it has moved the cursor to, if it has.
    pub(crate) fn set_captured(&mut self, window: &Window, captured: bool) -> Option<[f32; 2]> {
        if (self.hidden, self.grabbed) == (captured, captured) {
            return None;
        }
        // Windows and macOS lock the cursor where it is, even outside the window. On macOS a move undoes a lock.
        let moved_to = if captured && !self.hidden { move_to_center(window) } else { None };
        window.set_cursor_visible(!captured);
        // macOS can only lock and X11 can only confine. If neither works, the game is still playable.
        let modes: &[_] =
            if captured { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        let mode = modes.iter().copied().find(|&mode| window.set_cursor_grab(mode).is_ok());
        #[cfg(windows)]
        if self.grabbed && !captured {
            release_clip();
        }
        let on_x11 = (window.window_handle())
            .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)));
        *self = Self {
            hidden: captured,
            grabbed: captured && mode.is_some(),
            duplicates_motion: on_x11 && mode == Some(CursorGrabMode::Confined),
            expected_duplicate: None,
            skip_next_motion: cfg!(target_os = "macos") && moved_to.is_some(),
            screen_size: window.current_monitor().map_or(window.inner_size(), |monitor| monitor.size()).into(),
            devices: std::mem::take(&mut self.devices),
        };
        moved_to
    }

    /// The player's motion in `report`, unless it is a duplicate or was caused by the game.
    pub(crate) fn motion(&mut self, device: DeviceId, report: [f64; 2]) -> Option<[f64; 2]> {
        if self.expected_duplicate.take() == Some(report) || std::mem::take(&mut self.skip_next_motion) {
            return None;
        }
        self.expected_duplicate = self.duplicates_motion.then_some(report);
        self.devices.entry(device).or_default().motion(report, self.screen_size)
    }
}

/// Returns the pixel. Wayland refuses the move, and locks the cursor only once it is over the window.
fn move_to_center(window: &Window) -> Option<[f32; 2]> {
    let size = window.inner_size();
    let center = PhysicalPosition::new(size.width / 2, size.height / 2);
    window.set_cursor_position(center).ok()?;
    Some(center.into())
}

/// winit keeps the cursor's clip rectangle once the window has lost focus, which would trap the cursor.
#[cfg(windows)]
#[expect(unsafe_code, reason = "winit has no way to do this")]
fn release_clip() {
    // SAFETY: a null rectangle is the documented way to free the cursor.
    unsafe { windows_sys::Win32::UI::WindowsAndMessaging::ClipCursor(std::ptr::null()) };
}
