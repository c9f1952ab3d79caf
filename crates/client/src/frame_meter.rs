//! Times the frames that are shown against the display's refresh rate, for Auto quality.

use std::time::{Duration, Instant};

use systemflare_game::FrameReport;
use winit::window::Window;

use crate::frame_pacing::FramePacing;

/// For a display that does not give its rate, in millihertz.
const DEFAULT_REFRESH_RATE: u32 = 60_000;
/// The window may move to another display. Asking is a system call, so it is not done every frame.
const REFRESH_RATE_LIFETIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct FrameMeter {
    last_shown: Option<Instant>,
    /// The display's refresh interval, and when it was asked for.
    refresh: Option<(Duration, Instant)>,
}

impl FrameMeter {
    /// Call after each frame. One that is throttled or skipped says nothing of the device, and gives no report.
    pub(crate) fn measure(&mut self, window: &Window, pacing: FramePacing) -> Option<FrameReport> {
        if !pacing.focused || pacing.occluded || pacing.skipped_frame {
            self.last_shown = None;
            return None;
        }
        let now = Instant::now();
        let elapsed = now - self.last_shown.replace(now)?;
        self.refresh.take_if(|(_, asked)| now - *asked > REFRESH_RATE_LIFETIME);
        let (refresh, _) = *self.refresh.get_or_insert_with(|| (refresh_interval(window), now));
        Some(FrameReport { elapsed, target: refresh.max(pacing.interval()) })
    }
}

fn refresh_interval(window: &Window) -> Duration {
    let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / rate.filter(|&rate| rate > 0).unwrap_or(DEFAULT_REFRESH_RATE)
}
