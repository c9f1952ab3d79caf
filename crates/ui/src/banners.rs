//! Messages for the player that show over any screen.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Color32, Painter, Rect, vec2};
use systemflare_core::math::inverse_lerp;

use crate::theme::{AMBER, CORAL, CYAN, INK, WHITE, body, slanted_rect};

/// Seconds for which a warning is shown, and a note.
const WARNING_SECONDS: f64 = 12.0;
const NOTICE_SECONDS: f64 = 2.5;
/// A message may quote a file, and must still fit the screen.
const MAX_CHARS: usize = 400;

/// Messages that are waiting to be read.
#[derive(Debug, Clone, Default)]
pub struct Toasts {
    warnings: VecDeque<String>,
    /// Seconds for which the first has been shown.
    age: f64,
    errors: Vec<String>,
    /// With the seconds that it has left.
    notice: Option<(String, f64)>,
}

impl Toasts {
    /// Adds a warning, unless it is there already. They show one at a time.
    pub fn warn(&mut self, message: &str) {
        let message = truncate(message);
        if !self.warnings.contains(&message) {
            self.warnings.push_back(message);
        }
    }

    /// Says briefly that something went well.
    pub fn notify(&mut self, message: &str) {
        self.notice = Some((truncate(message), NOTICE_SECONDS));
    }

    /// Likewise, for long enough to write it down.
    pub fn notify_long(&mut self, message: &str) {
        self.notice = Some((truncate(message), WARNING_SECONDS));
    }

    /// Shows these until it is told otherwise.
    pub fn set_errors(&mut self, errors: impl Iterator<Item = String>) {
        self.errors = errors.map(|fault| truncate(&fault)).collect();
    }

    /// The warning on the screen.
    fn current_warning(&self) -> Option<&str> {
        self.warnings.front().map(String::as_str)
    }

    /// Lets time pass.
    pub fn update(&mut self, elapsed: Duration) {
        self.age = if self.warnings.is_empty() { 0.0 } else { self.age + elapsed.as_secs_f64() };
        if self.age > WARNING_SECONDS {
            self.warnings.pop_front();
            self.age = 0.0;
        }
        self.notice.iter_mut().for_each(|(_, left)| *left -= elapsed.as_secs_f64());
        self.notice.take_if(|(_, left)| *left <= 0.0);
    }

    pub(crate) fn paint(&self, painter: &Painter) {
        let faults = self.errors.iter().map(|fault| (fault.as_str(), CORAL, f64::MAX));
        let warning = self.current_warning().map(|message| (message, AMBER, WARNING_SECONDS - self.age));
        let note = self.notice.as_ref().map(|(note, left)| (note.as_str(), CYAN, *left));
        let mut top = 38.0;
        for (message, color, left) in faults.chain(warning).chain(note) {
            let mut painter = painter.clone();
            painter.set_opacity(inverse_lerp(left, 0.0, 0.4) as f32);
            top += paint_toast(&painter, top, message, color) + 8.0;
        }
    }
}

fn truncate(message: &str) -> String {
    message.chars().take(MAX_CHARS).collect()
}

/// Returns its height.
fn paint_toast(painter: &Painter, top: f32, message: &str, color: Color32) -> f32 {
    let text = painter.layout(message.to_owned(), body(15.0), WHITE, 420.0);
    let corner = painter.clip_rect().right_top() + vec2(-52.0 - text.size().x, top);
    let backing = Rect::from_min_size(corner, text.size()).expand2(vec2(26.0, 12.0));
    painter.add(slanted_rect(backing, INK));
    painter.add(slanted_rect(backing.with_max_x(backing.left() + 7.0), color));
    painter.galley(corner + vec2(4.0, 0.0), text, WHITE);
    backing.height()
}
