//! Idle inhibition on macOS, through an `NSProcessInfo` activity.

use objc2::rc::Retained;
use objc2::runtime::{NSObjectProtocol, ProtocolObject};
use objc2_foundation::{NSActivityOptions, NSProcessInfo, ns_string};
use winit::window::Window;

pub(crate) struct IdleInhibitor {
    activity: Option<Retained<ProtocolObject<dyn NSObjectProtocol>>>,
}

impl IdleInhibitor {
    pub(crate) fn new(_: &Window) -> Self {
        Self { activity: None }
    }

    #[expect(unsafe_code, reason = "Foundation cannot check what it is given to end")]
    pub(crate) fn set_inhibited(&mut self, inhibited: bool) {
        if inhibited {
            let options = NSActivityOptions::IdleDisplaySleepDisabled | NSActivityOptions::IdleSystemSleepDisabled;
            self.activity.get_or_insert_with(|| {
                NSProcessInfo::processInfo().beginActivityWithOptions_reason(options, ns_string!("Playing SystemFlare"))
            });
        } else if let Some(activity) = self.activity.take() {
            // SAFETY: this is the object that beginning the activity returned.
            unsafe { NSProcessInfo::processInfo().endActivity(&activity) };
        }
    }
}

impl Drop for IdleInhibitor {
    fn drop(&mut self) {
        self.set_inhibited(false);
    }
}
