//! The chat log of an online match, and where on the screen it goes.

use std::collections::VecDeque;
use std::time::Duration;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Painter, Rect, pos2, vec2};
use systemflare_core::math::inverse_lerp;

use crate::theme::{AMBER, CYAN, PANEL, WHITE, body_font};
use crate::widgets::chat_input_rect;

/// How long a line shows, unless the player is typing or is in a menu.
const LINE_SECONDS: f64 = 9.0;
const MAX_LINES: usize = 7;

/// The most recent lines, newest first.
#[derive(Debug, Clone, Default)]
pub struct ChatLog(VecDeque<ChatLine>);

#[derive(Debug, Clone)]
struct ChatLine {
    speaker: Option<String>,
    text: String,
    /// In seconds.
    age: f64,
}

impl ChatLog {
    /// `speaker` is `None` for a notice from the server.
    pub fn push(&mut self, speaker: Option<String>, text: String) {
        self.0.truncate(MAX_LINES - 1);
        self.0.push_front(ChatLine { speaker, text, age: 0.0 });
    }

    /// Removes all of `speaker`'s lines, as when they are muted.
    pub fn remove_speaker(&mut self, speaker: &str) {
        self.0.retain(|line| line.speaker.as_deref() != Some(speaker));
    }

    pub fn update(&mut self, elapsed: Duration) {
        for line in &mut self.0 {
            line.age += elapsed.as_secs_f64();
        }
    }

    /// Fills `area` from the bottom up. Unless `shows_old`, lines fade as they age.
    pub(crate) fn draw(&self, painter: &Painter, area: Rect, shows_old: bool) {
        let mut bottom = area.bottom();
        for line in self.0.iter().filter(|line| shows_old || line.age < LINE_SECONDS) {
            let galley = painter.layout_job(line.layout_job(area.width() - 24.0));
            let rect = Align2::LEFT_BOTTOM.anchor_size(pos2(area.left() + 10.0, bottom), galley.size());
            // The newest line is drawn even if it does not fit.
            if rect.top() < area.top() && bottom < area.bottom() {
                break;
            }
            let opacity = if shows_old { 1.0 } else { inverse_lerp(line.age, LINE_SECONDS, LINE_SECONDS - 0.5) };
            let mut painter = painter.clone();
            painter.set_opacity(opacity as f32);
            painter.rect_filled(rect.expand2(vec2(8.0, 2.0)), 0.0, PANEL);
            painter.galley(rect.min, galley, WHITE);
            bottom = rect.top() - 6.0;
        }
    }
}

impl ChatLine {
    fn layout_job(&self, width: f32) -> LayoutJob {
        let format = |color| TextFormat::simple(body_font(15.0), color);
        let mut job = LayoutJob::default();
        if let Some(name) = &self.speaker {
            job.append(&format!("{name}: "), 0.0, format(CYAN));
        }
        job.append(&self.text, 0.0, format(if self.speaker.is_some() { WHITE } else { AMBER }));
        job.wrap.max_width = width;
        job
    }
}

/// The log's area during play: on the left, above the input line.
pub(crate) fn play_chat_rect(screen: Rect) -> Rect {
    let input = chat_input_rect(screen);
    input.with_min_y(screen.height() * 0.3).with_max_y(input.top() - 6.0)
}

/// The log's area in a view of split-screen: a few lines on the left, above the gauges or else above the input line.
pub(crate) fn view_chat_rect(view: Rect, is_typing: bool) -> Rect {
    let bottom = if is_typing { chat_input_rect(view).top() - 6.0 } else { view.bottom() - 84.0 };
    Align2::LEFT_BOTTOM.anchor_size(pos2(8.0, bottom), vec2((view.width() / 2.0 - 90.0).min(420.0), 92.0))
}

/// The log's area while a menu covers the left of the screen.
pub(crate) fn menu_chat_rect(screen: Rect) -> Rect {
    Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom() - vec2(24.0, 24.0), vec2(420.0, screen.height() * 0.24))
}
