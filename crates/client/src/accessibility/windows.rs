//! Switches the accessibility shortcuts through `SystemParametersInfoW`. Nothing is written to the player's profile, so
//! no change outlasts their login.

use windows_sys::Win32::UI::Accessibility::{FILTERKEYS, STICKYKEYS, TOGGLEKEYS};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    SPI_GETFILTERKEYS, SPI_GETSTICKYKEYS, SPI_GETTOGGLEKEYS, SPI_SETFILTERKEYS, SPI_SETSTICKYKEYS, SPI_SETTOGGLEKEYS,
    SystemParametersInfoW,
};

use super::AccessibilityFlags;

/// An accessibility feature, with the `SPI_` actions that read and write it.
#[derive(Clone, Copy)]
struct Feature {
    get: u32,
    set: u32,
    /// The size of its structure, which is all `u32`s and starts with `cbSize` and `dwFlags`.
    size: usize,
}

const FEATURES: [Feature; 3] = [
    Feature { get: SPI_GETSTICKYKEYS, set: SPI_SETSTICKYKEYS, size: size_of::<STICKYKEYS>() },
    Feature { get: SPI_GETFILTERKEYS, set: SPI_SETFILTERKEYS, size: size_of::<FILTERKEYS>() },
    Feature { get: SPI_GETTOGGLEKEYS, set: SPI_SETTOGGLEKEYS, size: size_of::<TOGGLEKEYS>() },
];

impl Feature {
    /// Returns whether it changed anything.
    #[expect(unsafe_code, reason = "only the Windows API has these settings")]
    fn change(self, change: impl FnOnce(AccessibilityFlags) -> Option<AccessibilityFlags>) -> bool {
        let call = |action, fields: &mut [u32]| {
            // SAFETY: `fields` has the size and the layout of the structure that this action reads or fills.
            unsafe { SystemParametersInfoW(action, self.size as u32, fields.as_mut_ptr().cast(), 0) != 0 }
        };
        let mut fields = vec![0; self.size / size_of::<u32>()];
        fields[0] = self.size as u32;
        if !call(self.get, &mut fields) {
            return false;
        }
        let Some(AccessibilityFlags(flags)) = change(AccessibilityFlags(fields[1])) else { return false };
        fields[1] = flags;
        call(self.set, &mut fields)
    }
}

/// Keeps the shortcuts off until it is dropped. It holds the features that it changed.
pub(crate) struct ShortcutGuard(Vec<Feature>);

impl ShortcutGuard {
    pub(crate) fn new() -> Self {
        Self(FEATURES.into_iter().filter(|feature| feature.change(AccessibilityFlags::without_shortcut)).collect())
    }
}

impl Drop for ShortcutGuard {
    fn drop(&mut self) {
        for feature in &self.0 {
            feature.change(|flags| Some(flags.with_shortcut()));
        }
    }
}
