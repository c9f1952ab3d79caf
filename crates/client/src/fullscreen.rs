//! Two-way sync between the fullscreen setting and the window.

/// Which side to change. The value is true for fullscreen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FullscreenChange {
    /// The player changed the setting, so the window must follow.
    Window(bool),
    /// The desktop changed the window, as the green button does on macOS, so the setting must follow.
    Setting(bool),
}

/// The two as they last were. It reacts to changes and not to states, because a window takes a while to switch.
#[derive(Debug, Clone, Copy)]
pub struct FullscreenSync {
    setting: bool,
    window: bool,
}

impl FullscreenSync {
    /// For a window that was asked to open as `setting` says, and is now as `window` says.
    pub fn new(setting: bool, window: bool) -> Self {
        Self { setting, window }
    }

    /// Call each frame with the two as they are now. The caller must make the change that it returns.
    pub fn update(&mut self, setting: bool, window: bool) -> Option<FullscreenChange> {
        let before = std::mem::replace(self, Self { setting, window });
        if setting != before.setting {
            Some(FullscreenChange::Window(setting))
        } else if window != before.window && window != setting {
            self.setting = window;
            Some(FullscreenChange::Setting(window))
        } else {
            None
        }
    }
}
