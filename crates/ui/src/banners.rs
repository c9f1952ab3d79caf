//! Messages for the player that show over any screen.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Color32, Painter, Rect, vec2};
use systemflare_core::math::progress;

use crate::theme::{AMBER, CORAL, CYAN, INK, WHITE, body, slab};

/// Seconds for which a warning is shown, and a note.
const WARNING_TIME: f64 = 12.0;
const NOTE_TIME: f64 = 2.5;
/// A message may quote a file, and must still fit the screen.
const LONGEST: usize = 400;

/// Messages that are waiting to be read.
#[derive(Debug, Clone, Default)]
pub struct Banners {
    messages: VecDeque<String>,
    /// Seconds for which the first has been shown.
    age: f64,
    faults: Vec<String>,
    /// With the seconds that it has left.
    note: Option<(String, f64)>,
}

impl Banners {
    /// Adds a warning, unless it is there already. They show one at a time.
    pub fn post(&mut self, message: &str) {
        let message = shortened(message);
        if !self.messages.contains(&message) {
            self.messages.push_back(message);
        }
    }

    /// Says briefly that something went well.
    pub fn note(&mut self, message: &str) {
        self.note = Some((shortened(message), NOTE_TIME));
    }

    /// Likewise, for long enough to write it down.
    pub fn tell(&mut self, message: &str) {
        self.note = Some((shortened(message), WARNING_TIME));
    }

    /// Shows these until it is told otherwise.
    pub fn pin(&mut self, faults: impl Iterator<Item = String>) {
        self.faults = faults.map(|fault| shortened(&fault)).collect();
    }

    /// The warning on the screen.
    fn showing(&self) -> Option<&str> {
        self.messages.front().map(String::as_str)
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.age = if self.messages.is_empty() { 0.0 } else { self.age + elapsed.as_secs_f64() };
        if self.age > WARNING_TIME {
            self.messages.pop_front();
            self.age = 0.0;
        }
        self.note.iter_mut().for_each(|(_, left)| *left -= elapsed.as_secs_f64());
        self.note.take_if(|(_, left)| *left <= 0.0);
    }

    pub(crate) fn paint(&self, painter: &Painter) {
        let faults = self.faults.iter().map(|fault| (fault.as_str(), CORAL, f64::MAX));
        let warning = self.showing().map(|message| (message, AMBER, WARNING_TIME - self.age));
        let note = self.note.as_ref().map(|(note, left)| (note.as_str(), CYAN, *left));
        let mut top = 38.0;
        for (message, color, left) in faults.chain(warning).chain(note) {
            let mut painter = painter.clone();
            painter.set_opacity(progress(left, 0.0, 0.4) as f32);
            top += paint_banner(&painter, top, message, color) + 8.0;
        }
    }
}

fn shortened(message: &str) -> String {
    message.chars().take(LONGEST).collect()
}

/// Returns its height.
fn paint_banner(painter: &Painter, top: f32, message: &str, color: Color32) -> f32 {
    let text = painter.layout(message.to_owned(), body(15.0), WHITE, 420.0);
    let corner = painter.clip_rect().right_top() + vec2(-52.0 - text.size().x, top);
    let backing = Rect::from_min_size(corner, text.size()).expand2(vec2(26.0, 12.0));
    painter.add(slab(backing, INK));
    painter.add(slab(backing.with_max_x(backing.left() + 7.0), color));
    painter.galley(corner + vec2(4.0, 0.0), text, WHITE);
    backing.height()
}
