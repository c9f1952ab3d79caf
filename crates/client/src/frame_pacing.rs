//! Frame pacing: the frame limiter, background throttling, and detection of a stalled redraw.

use std::time::Duration;

/// The time between frames while the window is unfocused or hidden.
const BACKGROUND_INTERVAL: Duration = Duration::from_millis(50);
/// The most frames a second in a menu, where more would only waste power.
const MAX_MENU_RATE: f64 = 165.0;
/// The most tries a second while frames are skipped, since a skipped frame does not wait for the display.
const MAX_SKIPPED_RATE: f64 = 100.0;
/// Below this, the menu could hardly be used to undo the cap.
const MIN_FRAME_CAP: f64 = 10.0;
/// A focused window that has waited this long for a redraw will not get one.
const REDRAW_TIMEOUT: Duration = Duration::from_millis(250);

/// The state that decides when the next frame is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FramePacing {
    /// The most frames a second, or 0 for no limit.
    pub frame_cap: f64,
    pub in_menu: bool,
    pub focused: bool,
    /// Whether the system says that none of the window can be seen.
    pub occluded: bool,
    /// Whether the renderer showed nothing for the last frame.
    pub skipped_frame: bool,
}

impl FramePacing {
    /// The minimum time between two frames.
    pub fn interval(self) -> Duration {
        let mut rate = if self.frame_cap == 0.0 { f64::INFINITY } else { self.frame_cap.max(MIN_FRAME_CAP) };
        if self.in_menu {
            rate = rate.min(MAX_MENU_RATE);
        }
        if self.skipped_frame {
            rate = rate.min(MAX_SKIPPED_RATE);
        }
        let interval = Duration::from_secs_f64(1.0 / rate);
        if self.focused && !self.occluded { interval } else { interval.max(BACKGROUND_INTERVAL) }
    }

    /// Whether to draw without a redraw that was asked for `waited` ago.
    ///
    /// On Wayland winit holds redraws back until the last frame has been shown, which a skipped one never is. Not
    /// every skip is reported, hence the timeout. It is only for a focused window: a hidden one gets no redraws either,
    /// and presenting to it can block.
    pub fn is_stalled(self, waited: Duration) -> bool {
        self.skipped_frame || (self.focused && !self.occluded && waited > REDRAW_TIMEOUT)
    }
}
