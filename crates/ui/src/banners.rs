//! Messages for the player that show over any screen, one at a time.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Painter, Rect, vec2};
use systemflare_core::math::progress;

use crate::theme::{AMBER, INK, WHITE, body, slab};

const SHOWN_FOR: f64 = 12.0;
/// A message may quote a file, and must still fit the screen.
const LONGEST: usize = 400;

/// Messages that are waiting to be read.
#[derive(Debug, Clone, Default)]
pub struct Banners {
    messages: VecDeque<String>,
    /// Seconds for which the first has been shown.
    age: f64,
}

impl Banners {
    /// Adds a message, unless it is there already.
    pub fn post(&mut self, message: &str) {
        let message: String = message.chars().take(LONGEST).collect();
        if !self.messages.contains(&message) {
            self.messages.push_back(message);
        }
    }

    /// The message on the screen.
    pub fn showing(&self) -> Option<&str> {
        self.messages.front().map(String::as_str)
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.age = if self.messages.is_empty() { 0.0 } else { self.age + elapsed.as_secs_f64() };
        if self.age > SHOWN_FOR {
            self.messages.pop_front();
            self.age = 0.0;
        }
    }

    pub(crate) fn paint(&self, painter: &Painter) {
        let Some(message) = self.showing() else { return };
        let mut painter = painter.clone();
        painter.set_opacity(progress(self.age, SHOWN_FOR, SHOWN_FOR - 0.4) as f32);
        let text = painter.layout(message.to_owned(), body(15.0), WHITE, 420.0);
        let corner = painter.clip_rect().right_top() + vec2(-52.0 - text.size().x, 38.0);
        let backing = Rect::from_min_size(corner, text.size()).expand2(vec2(26.0, 12.0));
        painter.add(slab(backing, INK));
        painter.add(slab(backing.with_max_x(backing.left() + 7.0), AMBER));
        painter.galley(corner + vec2(4.0, 0.0), text, WHITE);
    }
}
