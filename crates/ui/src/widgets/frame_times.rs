//! The frame-time overlay: the frame rate, the mean and worst frame, and a graph.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Align2, Painter, Shape, Stroke, pos2, vec2};

use super::shapes::slanted_rect;
use crate::theme::{CYAN, MUTED, PANEL, TRACK, WHITE, body_font, display_font};

const MAX_SAMPLES: usize = 120;

/// Recent frame times in milliseconds, newest first.
#[derive(Debug, Clone, Default)]
pub struct FrameTimes(VecDeque<f32>);

impl FrameTimes {
    pub fn push(&mut self, elapsed: Duration) {
        self.0.truncate(MAX_SAMPLES - 1);
        self.0.push_front(elapsed.as_secs_f32() * 1000.0);
    }

    pub(crate) fn draw(&self, painter: &Painter) {
        let panel = Align2::RIGHT_BOTTOM.anchor_size(painter.clip_rect().max - vec2(30.0, 165.0), vec2(200.0, 70.0));
        let mean = self.0.iter().sum::<f32>() / self.0.len().max(1) as f32;
        let worst = self.0.iter().copied().fold(0.0, f32::max);
        painter.add(slanted_rect(panel, PANEL));
        let rate = format!("{:.0} FPS", 1000.0 / mean.max(0.1));
        painter.text(panel.min + vec2(16.0, 16.0), Align2::LEFT_CENTER, rate, display_font(17.0), WHITE);
        let times = format!("{mean:.1} / {worst:.1} ms");
        painter.text(panel.right_top() + vec2(-10.0, 16.0), Align2::RIGHT_CENTER, times, body_font(12.0), MUTED);

        let graph = panel.shrink2(vec2(14.0, 8.0)).with_min_y(panel.top() + 32.0);
        let full_scale = worst.max(2.0 * mean).max(0.1);
        let point = |(age, time): (usize, &f32)| {
            pos2(
                graph.right() - graph.width() * age as f32 / MAX_SAMPLES as f32,
                graph.bottom() - graph.height() * time / full_scale,
            )
        };
        painter.hline(graph.x_range(), graph.bottom(), Stroke::new(1.0, TRACK));
        painter.add(Shape::line(self.0.iter().enumerate().map(point).collect(), Stroke::new(1.4, CYAN)));
    }
}
