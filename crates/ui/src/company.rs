//! What an online match adds to the screen: chat, the network graph, and word of a stalled connection.

use std::collections::VecDeque;
use std::time::Duration;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_core::math::inverse_lerp;

use crate::Overlay;
use crate::theme::{AMBER, CORAL, CYAN, MUTED, PANEL, WHITE, body, display, slanted_rect};

/// Seconds for which a line of chat shows, unless the player is typing one or is in a menu.
const LINE_SECONDS: f64 = 9.0;
const MAX_LINES: usize = 7;
/// After this long without a snapshot, the player is told.
const STALL_THRESHOLD: Duration = Duration::from_millis(500);
/// A correction of more than this many AU can be seen.
const VISIBLE_CORRECTION: f64 = 0.1;
const GRAPH_BARS: usize = 86;

/// The last few things that were said.
#[derive(Debug, Clone, Default)]
pub struct ChatLog(VecDeque<ChatLine>);

#[derive(Debug, Clone)]
struct ChatLine {
    /// `None` for the server.
    speaker: Option<String>,
    text: String,
    age: f64,
}

impl ChatLog {
    /// Adds what `speaker` said, or with none, what the server did.
    pub fn push(&mut self, speaker: Option<String>, text: String) {
        self.0.truncate(MAX_LINES - 1);
        self.0.push_front(ChatLine { speaker, text, age: 0.0 });
    }

    /// Takes back all that `speaker` has said.
    pub fn remove_speaker(&mut self, speaker: &str) {
        self.0.retain(|line| line.speaker.as_deref() != Some(speaker));
    }

    /// Lets time pass.
    pub fn update(&mut self, elapsed: Duration) {
        self.0.iter_mut().for_each(|line| line.age += elapsed.as_secs_f64());
    }

    /// Fills `room` from the bottom up. Unless `shows_old`, lines fade as they age.
    fn paint(&self, painter: &Painter, room: Rect, shows_old: bool) {
        let mut bottom = room.bottom();
        for line in self.0.iter().filter(|line| shows_old || line.age < LINE_SECONDS) {
            let (mut job, mut painter) = (LayoutJob::default(), painter.clone());
            let format = |color| TextFormat::simple(body(15.0), color);
            line.speaker.iter().for_each(|name| job.append(&format!("{name}: "), 0.0, format(CYAN)));
            job.append(&line.text, 0.0, format(if line.speaker.is_some() { WHITE } else { AMBER }));
            job.wrap.max_width = room.width() - 24.0;
            let galley = painter.layout_job(job);
            let place = Align2::LEFT_BOTTOM.anchor_size(Pos2::new(room.left() + 10.0, bottom), galley.size());
            if place.top() < room.top() && bottom < room.bottom() {
                break;
            }
            painter.set_opacity(if shows_old {
                1.0
            } else {
                inverse_lerp(line.age, LINE_SECONDS, LINE_SECONDS - 0.5) as f32
            });
            painter.rect_filled(place.expand2(vec2(8.0, 2.0)), 0.0, PANEL);
            painter.galley(place.min, galley, WHITE);
            bottom = place.top() - 6.0;
        }
    }
}

/// Where chat is typed, above the gauges and the panel that tells of a death.
pub(crate) fn chat_input_rect(screen: Rect) -> Rect {
    Align2::LEFT_BOTTOM.anchor_size(screen.left_bottom() + vec2(28.0, -206.0), vec2(420.0, 28.0))
}

/// Where chat is shown while a menu is open, which is on the left.
pub(crate) fn menu_chat_rect(screen: Rect) -> Rect {
    Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom() - vec2(24.0, 24.0), vec2(420.0, screen.height() * 0.24))
}

/// An online match, on one frame.
pub struct NetOverlay<'a> {
    /// What has been said.
    pub chat: &'a ChatLog,
    /// For each of the last snapshots, oldest first: the round trip if it came, and how far it moved the player.
    pub samples: Vec<(Option<Duration>, f64)>,
    /// How long it is since the last came.
    pub since_snapshot: Duration,
}

impl<'a> NetOverlay<'a> {
    /// With no snapshots to show.
    pub fn new(chat: &'a ChatLog) -> Self {
        Self { chat, samples: Vec::new(), since_snapshot: Duration::ZERO }
    }

    pub(crate) fn paint(&self, painter: &Painter, overlay: &Overlay) {
        if let Some(menu) = overlay.menu {
            self.chat.paint(painter, menu.chat_room(overlay), true);
        } else {
            let (screen, line) = (painter.clip_rect(), chat_input_rect(painter.clip_rect()));
            let room = line.with_min_y(screen.height() * 0.3).with_max_y(line.top() - 6.0);
            self.chat.paint(painter, room, overlay.text_input.is_some());
        }
        // In a menu, the chat has its place.
        if overlay.settings.video.network_graph && overlay.menu.is_none() {
            self.paint_graph(painter, if overlay.frame_times.is_some() { 188.0 } else { 110.0 });
        }
        if self.since_snapshot > STALL_THRESHOLD {
            let sign = Rect::from_center_size(painter.clip_rect().center_top() + vec2(0.0, 96.0), vec2(290.0, 34.0));
            painter.add(slanted_rect(sign, PANEL));
            painter.text(sign.center(), Align2::CENTER_CENTER, "WAITING FOR THE SERVER", display(18.0), AMBER);
        }
    }

    /// A bar for each snapshot, as tall as its round trip: amber if it corrected the player, and red if it was lost.
    fn paint_graph(&self, painter: &Painter, lift: f32) {
        let panel = Align2::RIGHT_BOTTOM.anchor_size(painter.clip_rect().max - vec2(30.0, lift), vec2(200.0, 70.0));
        let millis = |trip: Duration| trip.as_secs_f32() * 1000.0;
        let trips = || self.samples.iter().filter_map(|(trip, _)| trip.map(millis));
        let lost = 100 * (self.samples.len() - trips().count()) / self.samples.len().max(1);
        let ping = format!("{:.0} ms", trips().next_back().unwrap_or(0.0));
        painter.add(slanted_rect(panel, PANEL));
        painter.text(panel.min + vec2(16.0, 16.0), Align2::LEFT_CENTER, ping, display(17.0), WHITE);
        let (loss, color) = (format!("{lost} % lost"), if lost > 0 { CORAL } else { MUTED });
        painter.text(panel.right_top() + vec2(-10.0, 16.0), Align2::RIGHT_CENTER, loss, body(12.0), color);

        let graph = panel.shrink2(vec2(14.0, 8.0)).with_min_y(panel.top() + 32.0);
        let (top, width) = (trips().fold(50.0, f32::max) * 1.4, graph.width() / GRAPH_BARS as f32);
        for (age, &(trip, correction)) in self.samples.iter().rev().take(GRAPH_BARS).enumerate() {
            let (share, color) = match trip {
                None => (1.0, CORAL),
                Some(trip) => {
                    (millis(trip) / top, if correction > VISIBLE_CORRECTION { AMBER } else { CYAN.gamma_multiply(0.7) })
                }
            };
            let corner = graph.max - vec2(width * age as f32, 0.0);
            let bar = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(width, (graph.height() * share).max(2.0)));
            painter.rect_filled(bar, 0.0, color);
        }
    }
}
