//! The ribbon of light that follows something fast.

use std::collections::VecDeque;

use systemflare_core::Vec3;
use systemflare_core::math::inverse_lerp;

use super::palette::SignalColor;
use super::scene_builder::{SceneBuilder, StrokeStyle};

/// A ribbon has this many straight pieces.
const SEGMENTS: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Trail {
    /// A point for each recent tick, the newest first.
    path: VecDeque<Vec3>,
    ticks_per_segment: usize,
}

impl Trail {
    /// A trail that lasts about `ticks`.
    pub(super) fn new(ticks: usize) -> Self {
        Self { path: VecDeque::with_capacity(ticks + 2), ticks_per_segment: (ticks / SEGMENTS).max(1) }
    }

    pub(super) fn push(&mut self, point: Vec3) {
        self.path.truncate(SEGMENTS * self.ticks_per_segment + 1);
        self.path.push_front(point);
    }

    /// The ribbon of something harmless, `radius` thick at its head.
    pub(super) fn draw(&self, sketch: &mut SceneBuilder, radius: f64, ink: SignalColor) {
        self.draw_ribbon(sketch, radius, StrokeStyle::solid(ink, 3.2));
    }

    /// That of something lethal, which has a white-hot core.
    pub(super) fn draw_lethal(&self, sketch: &mut SceneBuilder, radius: f64) {
        self.draw_ribbon(sketch, radius, StrokeStyle::solid(SignalColor::Throw, 2.2));
        self.draw_ribbon(sketch, radius * 0.35, StrokeStyle::solid(SignalColor::White, 2.5));
    }

    /// It fades by thinning, since strokes that let light through would show their joints.
    fn draw_ribbon(&self, sketch: &mut SceneBuilder, radius: f64, pen: StrokeStyle) {
        let mut last = None;
        for piece in 0..=SEGMENTS {
            let tick = (piece * self.ticks_per_segment).min(self.path.len().saturating_sub(2));
            let (Some(newer), Some(older)) = (self.path.get(tick), self.path.get(tick + 1)) else { return };
            let point = older.lerp(newer, sketch.alpha);
            let (distance, taper) = (sketch.distance(point), 1.0 - piece as f64 / SEGMENTS as f64);
            // Bolder far off, so that it still shows, and gone where it would cross the eye.
            let bold = radius * (distance / 25.0).max(1.0).sqrt();
            let width =
                bold.min(sketch.pixel_size_at(point) * radius * 60.0) * taper * inverse_lerp(distance, 1.5, 5.0);
            if let Some((from, from_width)) = last.replace((point, width)).filter(|&(from, _)| from != point) {
                sketch.line([from, point], [from_width, width], pen);
            }
        }
    }
}
