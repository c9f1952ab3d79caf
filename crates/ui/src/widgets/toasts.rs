//! Toasts: messages in the top right corner, over any screen.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_core::math::inverse_lerp;

use super::reward::RewardToast;
use super::shapes::{gauge, slanted_rect};
use crate::theme::{AMBER, CORAL, CYAN, INK, VIOLET, WHITE, body_font, display_font};

const WARNING_SECONDS: f64 = 12.0;
const NOTICE_SECONDS: f64 = 2.5;
/// A message may quote a file, and must still fit the screen.
const MAX_CHARS: usize = 400;

/// The toasts on screen: persistent errors, then one queued warning, one notice, one reward and one progress bar.
#[derive(Debug, Clone, Default)]
pub struct Toasts {
    warnings: VecDeque<String>,
    /// Seconds for which the first warning has been shown.
    age: f64,
    errors: Vec<String>,
    /// The text, and its remaining seconds.
    notice: Option<(String, f64)>,
    reward: Option<RewardToast>,
    /// What is being done, and the fraction of it that is.
    progress: Option<(String, f64)>,
}

impl Toasts {
    /// Queues a warning, unless it is queued already. Warnings show one at a time.
    pub fn warn(&mut self, message: &str) {
        let message = truncate(message);
        if !self.warnings.contains(&message) {
            self.warnings.push_back(message);
        }
    }

    /// Shows a brief notice, replacing the current one.
    pub fn notify(&mut self, message: &str) {
        self.notice = Some((truncate(message), NOTICE_SECONDS));
    }

    /// Shows a notice for long enough to write it down.
    pub fn notify_long(&mut self, message: &str) {
        self.notice = Some((truncate(message), WARNING_SECONDS));
    }

    /// Tells the player of the cosmetics that they have earned. No other toast replaces it.
    pub fn reward(&mut self, names: Vec<String>) {
        self.reward = Some(RewardToast::new(names));
    }

    /// Replaces the errors, which stay until the next call.
    pub fn set_errors(&mut self, errors: impl Iterator<Item = String>) {
        self.errors = errors.map(|error| truncate(&error)).collect();
    }

    /// Shows a progress bar under a short label, until the next call.
    pub fn set_progress(&mut self, progress: Option<(String, f64)>) {
        self.progress = progress;
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.age = if self.warnings.is_empty() { 0.0 } else { self.age + elapsed.as_secs_f64() };
        if self.age > WARNING_SECONDS {
            self.warnings.pop_front();
            self.age = 0.0;
        }
        if let Some((_, left)) = &mut self.notice {
            *left -= elapsed.as_secs_f64();
        }
        self.notice.take_if(|(_, left)| *left <= 0.0);
        self.reward = self.reward.take().and_then(|reward| reward.aged(elapsed));
    }

    pub(crate) fn draw(&self, painter: &Painter) {
        let errors = self.errors.iter().map(|error| (error.as_str(), CORAL, f64::MAX));
        let warning = self.warnings.front().map(|warning| (warning.as_str(), AMBER, WARNING_SECONDS - self.age));
        let notice = self.notice.as_ref().map(|(notice, left)| (notice.as_str(), CYAN, *left));
        let mut top = 38.0;
        for (message, color, left) in errors.chain(warning).chain(notice) {
            let mut painter = painter.clone();
            painter.set_opacity(inverse_lerp(left, 0.0, 0.4) as f32);
            top += draw_toast(&painter, top, message, color).height() + 8.0;
        }
        if let Some(reward) = &self.reward {
            top += reward.draw(painter, top - 12.0).height() + 8.0;
        }
        if let Some((label, fraction)) = &self.progress {
            draw_progress(painter, top, label, *fraction);
        }
    }
}

fn truncate(message: &str) -> String {
    message.chars().take(MAX_CHARS).collect()
}

/// Returns the toast's rectangle.
fn draw_toast(painter: &Painter, top: f32, message: &str, color: Color32) -> Rect {
    let text = painter.layout(message.to_owned(), body_font(15.0), WHITE, 420.0);
    let corner = painter.clip_rect().right_top() + vec2(-52.0 - text.size().x, top);
    let backing = Rect::from_min_size(corner, text.size()).expand2(vec2(26.0, 12.0));
    painter.add(slanted_rect(backing, INK));
    painter.add(slanted_rect(backing.with_max_x(backing.left() + 7.0), color));
    painter.galley(corner + vec2(4.0, 0.0), text, WHITE);
    backing
}

fn draw_progress(painter: &Painter, top: f32, label: &str, fraction: f64) {
    let backing = Rect::from_min_size(painter.clip_rect().right_top() + vec2(-346.0, top - 12.0), vec2(320.0, 56.0));
    let inner = backing.shrink2(vec2(28.0, 11.0));
    painter.add(slanted_rect(backing, INK));
    painter.add(slanted_rect(backing.with_max_x(backing.left() + 7.0), VIOLET));
    painter.text(inner.left_top(), Align2::LEFT_TOP, label, body_font(15.0), WHITE);
    painter.text(inner.right_top(), Align2::RIGHT_TOP, format!("{:.0}%", fraction * 100.0), display_font(15.0), WHITE);
    gauge(painter, inner.with_min_y(inner.bottom() - 7.0), fraction, VIOLET);
}
