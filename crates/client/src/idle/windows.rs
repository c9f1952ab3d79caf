//! Idle inhibition on Windows, through `SetThreadExecutionState`.

use windows_sys::Win32::System::Power::{
    ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState,
};
use winit::window::Window;

pub(crate) struct IdleInhibitor {
    inhibited: bool,
}

impl IdleInhibitor {
    pub(crate) fn new(_: &Window) -> Self {
        Self { inhibited: false }
    }

    #[expect(unsafe_code, reason = "only the Windows API can do this")]
    pub(crate) fn set_inhibited(&mut self, inhibited: bool) {
        if std::mem::replace(&mut self.inhibited, inhibited) != inhibited {
            let required = if inhibited { ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED } else { 0 };
            // SAFETY: it takes only flags.
            unsafe { SetThreadExecutionState(ES_CONTINUOUS | required) };
        }
    }
}

impl Drop for IdleInhibitor {
    fn drop(&mut self) {
        self.set_inhibited(false);
    }
}
