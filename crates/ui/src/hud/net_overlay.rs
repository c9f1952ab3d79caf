//! The online overlay: the network graph (a lagometer), and the warning for a stalled connection.

use std::time::Duration;

use egui::{Align2, Painter, Rect, vec2};

use super::chat::ChatLog;
use crate::theme::{AMBER, CORAL, CYAN, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::slanted_rect;

/// The warning shows after this long without a snapshot.
const STALL_THRESHOLD: Duration = Duration::from_millis(500);
/// The graph marks a prediction correction of more than this many AU.
const VISIBLE_CORRECTION: f64 = 0.1;
const GRAPH_BARS: usize = 86;

pub struct NetOverlay<'a> {
    pub chat: &'a ChatLog,
    /// For each recent snapshot, oldest first: its round trip (`None` if lost), and its prediction correction in AU.
    pub samples: Vec<(Option<Duration>, f64)>,
    pub since_snapshot: Duration,
}

impl NetOverlay<'_> {
    pub(crate) fn draw_stall_warning(&self, painter: &Painter) {
        if self.since_snapshot > STALL_THRESHOLD {
            let panel = Rect::from_center_size(painter.clip_rect().center_top() + vec2(0.0, 96.0), vec2(290.0, 34.0));
            painter.add(slanted_rect(panel, PANEL));
            painter.text(panel.center(), Align2::CENTER_CENTER, "WAITING FOR THE SERVER", display_font(18.0), AMBER);
        }
    }

    /// A bar for each snapshot, as tall as its round trip: amber if it corrected the player, and red if it was lost.
    pub(crate) fn draw_graph(&self, painter: &Painter, bottom_margin: f32) {
        let corner = painter.clip_rect().max - vec2(30.0, bottom_margin);
        let panel = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(200.0, 70.0));
        let millis = |round_trip: Duration| round_trip.as_secs_f32() * 1000.0;
        let pings = || self.samples.iter().filter_map(|(round_trip, _)| round_trip.map(millis));
        let lost_percent = 100 * (self.samples.len() - pings().count()) / self.samples.len().max(1);
        let ping = format!("{:.0} ms", pings().next_back().unwrap_or(0.0));
        painter.add(slanted_rect(panel, PANEL));
        painter.text(panel.min + vec2(16.0, 16.0), Align2::LEFT_CENTER, ping, display_font(17.0), WHITE);
        let (loss, color) = (format!("{lost_percent} % lost"), if lost_percent > 0 { CORAL } else { MUTED });
        painter.text(panel.right_top() + vec2(-10.0, 16.0), Align2::RIGHT_CENTER, loss, body_font(12.0), color);

        let graph = panel.shrink2(vec2(14.0, 8.0)).with_min_y(panel.top() + 32.0);
        let (full_scale, width) = (pings().fold(50.0, f32::max) * 1.4, graph.width() / GRAPH_BARS as f32);
        for (age, &(round_trip, correction)) in self.samples.iter().rev().take(GRAPH_BARS).enumerate() {
            let (fraction, color) = match round_trip.map(millis) {
                None => (1.0, CORAL),
                Some(ping) if correction > VISIBLE_CORRECTION => (ping / full_scale, AMBER),
                Some(ping) => (ping / full_scale, CYAN.gamma_multiply(0.7)),
            };
            let corner = graph.max - vec2(width * age as f32, 0.0);
            let bar = Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(width, (graph.height() * fraction).max(2.0)));
            painter.rect_filled(bar, 0.0, color);
        }
    }
}
