//! Turns raw mouse reports into relative motion, including those of absolute pointing devices.
//!
//! A remote desktop, a virtual machine or a pen reports positions, and on Windows and X11 winit passes them on as if
//! they were motion, with nothing to tell them apart but their values.

/// Positions run from 0 to this, across the screen.
const POSITION_RANGE: f64 = 65535.0;
/// A report this large, from a device that has never gone left or up, is a position.
const MIN_POSITION: f64 = 2048.0;
/// A larger step between positions is not motion: a pen was lifted, or the pointer left and came back.
const MAX_STEP: f64 = POSITION_RANGE / 4.0;

/// Turns one device's reports into motion.
#[derive(Debug, Clone, Copy, Default)]
pub struct RawMouse(ReportKind);

#[derive(Debug, Clone, Copy, Default)]
enum ReportKind {
    #[default]
    Unknown,
    /// It has reported a negative value, which no position is. So a real mouse is never mistaken, however fast.
    Relative,
    /// With its last position.
    Absolute([f64; 2]),
}

impl RawMouse {
    /// How far the device moved, right and down: in counts, or for positions in pixels of a `screen` of this size.
    pub fn motion(&mut self, report: [f64; 2], screen: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = report;
        if x < 0.0 || y < 0.0 {
            self.0 = ReportKind::Relative;
        }
        let is_large = x.max(y) >= MIN_POSITION;
        match self.0 {
            ReportKind::Relative => Some(report),
            ReportKind::Absolute([last_x, last_y]) => {
                let (right, down) = (x - last_x, y - last_y);
                let step = right.abs().max(down.abs());
                // Some remote desktops change to motion when the cursor is captured.
                if !is_large && step > MIN_POSITION {
                    self.0 = ReportKind::Unknown;
                    return None;
                }
                self.0 = ReportKind::Absolute(report);
                (step <= MAX_STEP).then(|| [right * screen[0] / POSITION_RANGE, down * screen[1] / POSITION_RANGE])
            }
            ReportKind::Unknown if is_large => {
                self.0 = ReportKind::Absolute(report);
                None
            }
            ReportKind::Unknown => Some(report),
        }
    }
}
