//! Idle inhibition on Linux, through Wayland or X11, whichever the window is on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};
use x11rb::rust_connection::RustConnection;

use super::wayland::WaylandInhibitor;

const X11_RESET_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) enum IdleInhibitor {
    Wayland(Box<WaylandInhibitor>),
    /// It resets the server's idle time, as a key would. Desktops' lock screens go by that too.
    X11 {
        connection: Box<RustConnection>,
        last_reset: Instant,
    },
    Unsupported,
}

impl IdleInhibitor {
    pub(crate) fn new(window: &Arc<Window>) -> Self {
        let inhibitor = if let Ok(RawWindowHandle::Wayland(_)) = window.window_handle().map(|handle| handle.as_raw()) {
            WaylandInhibitor::new(window).map(|inhibitor| Self::Wayland(inhibitor.into()))
        } else {
            let connected = x11rb::connect(None).ok();
            connected.map(|(connection, _)| Self::X11 { connection: connection.into(), last_reset: Instant::now() })
        };
        inhibitor.unwrap_or(Self::Unsupported)
    }

    /// It must be called each frame.
    pub(crate) fn set_inhibited(&mut self, inhibited: bool) {
        match self {
            Self::Wayland(inhibitor) => inhibitor.set_inhibited(inhibited),
            Self::X11 { connection, last_reset } if inhibited && last_reset.elapsed() >= X11_RESET_INTERVAL => {
                *last_reset = Instant::now();
                // It fails only once the server has gone, which the event loop reports.
                let _ = connection.force_screen_saver(ScreenSaver::RESET).and_then(|_| connection.flush());
            }
            Self::X11 { .. } | Self::Unsupported => {}
        }
    }
}
