//! Idle inhibition: keeps the screen from blanking or locking. Desktops do not count a gamepad, or watching a replay,
//! as activity.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;

use std::time::Duration;

#[cfg(target_os = "linux")]
pub(crate) use linux::IdleInhibitor;
#[cfg(target_os = "macos")]
pub(crate) use macos::IdleInhibitor;
#[cfg(windows)]
pub(crate) use windows::IdleInhibitor;

/// How long a pad's last press keeps the screen on in a menu.
const PAD_ACTIVITY_TIMEOUT: Duration = Duration::from_secs(60);

/// The state that decides whether the screen is kept on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Activity {
    pub focused: bool,
    /// Whether a match or a replay is running, with no menu over it.
    pub playing: bool,
    /// The time since a pad was last used, if one has been.
    pub since_pad_input: Option<Duration>,
}

impl Activity {
    /// Whether the screen should be kept on.
    pub fn inhibits_idle(self) -> bool {
        self.focused && (self.playing || self.since_pad_input.is_some_and(|since| since < PAD_ACTIVITY_TIMEOUT))
    }
}
