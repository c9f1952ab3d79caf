//! Disables Windows' shortcuts for Sticky Keys, Filter Keys and Toggle Keys while the cursor is captured. Five dashes,
//! or holding the right Shift, would open a prompt that takes the focus.

#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub(crate) use windows::ShortcutGuard;

/// Other systems have no such shortcut unless the player has asked for it.
#[cfg(not(windows))]
pub(crate) struct ShortcutGuard;

#[cfg(not(windows))]
impl ShortcutGuard {
    pub(crate) fn new() -> Self {
        Self
    }
}

/// The `dwFlags` of Sticky Keys, Filter Keys or Toggle Keys. These bits are the same in all three.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AccessibilityFlags(pub u32);

impl AccessibilityFlags {
    const FEATURE_ON: u32 = 0x1;
    const HOTKEY_ACTIVE: u32 = 0x4;

    /// With the shortcut off. None if it is off already, or if the player uses the feature and so needs it.
    pub fn without_shortcut(self) -> Option<Self> {
        let is_unused_shortcut = self.0 & (Self::FEATURE_ON | Self::HOTKEY_ACTIVE) == Self::HOTKEY_ACTIVE;
        is_unused_shortcut.then_some(Self(self.0 & !Self::HOTKEY_ACTIVE))
    }

    /// With the shortcut on again.
    pub fn with_shortcut(self) -> Self {
        Self(self.0 | Self::HOTKEY_ACTIVE)
    }
}
