//! Keeping the fullscreen setting and the window in step, whichever of them changes.

/// What to change, and whether to fullscreen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FullscreenChange {
    /// The player changed the setting.
    Window(bool),
    /// The desktop changed the window, as the green button does on macOS.
    Setting(bool),
}

/// It follows changes and not states, because a window takes a while to obey.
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

    /// Takes the two as they are now. The caller must make the change.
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
