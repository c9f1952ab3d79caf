//! The ribbon of light that follows something fast.

use std::collections::VecDeque;

use systemflare_core::Vec3;
use systemflare_core::math::progress;

use super::palette::Ink;
use super::sketch::{Pen, Sketch};

/// A ribbon has this many straight pieces.
const PIECES: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Trail {
    /// A point for each recent tick, the newest first.
    path: VecDeque<Vec3>,
    ticks_a_piece: usize,
}

impl Trail {
    /// A trail that lasts about `ticks`.
    pub(super) fn new(ticks: usize) -> Self {
        Self { path: VecDeque::with_capacity(ticks + 2), ticks_a_piece: (ticks / PIECES).max(1) }
    }

    pub(super) fn extend(&mut self, point: Vec3) {
        self.path.truncate(PIECES * self.ticks_a_piece + 1);
        self.path.push_front(point);
    }

    /// The ribbon of something harmless, `radius` thick at its head.
    pub(super) fn draw(&self, sketch: &mut Sketch, radius: f64, ink: Ink) {
        self.ribbon(sketch, radius, Pen::solid(ink, 3.2));
    }

    /// That of something lethal, which has a white-hot core.
    pub(super) fn draw_lethal(&self, sketch: &mut Sketch, radius: f64) {
        self.ribbon(sketch, radius, Pen::solid(Ink::Throw, 2.2));
        self.ribbon(sketch, radius * 0.35, Pen::solid(Ink::White, 2.5));
    }

    /// It fades by thinning, since strokes that let light through would show their joints.
    fn ribbon(&self, sketch: &mut Sketch, radius: f64, pen: Pen) {
        let mut last = None;
        for piece in 0..=PIECES {
            let tick = (piece * self.ticks_a_piece).min(self.path.len().saturating_sub(2));
            let (Some(newer), Some(older)) = (self.path.get(tick), self.path.get(tick + 1)) else { return };
            let point = older.lerp(newer, sketch.blend);
            let (distance, taper) = (sketch.distance(point), 1.0 - piece as f64 / PIECES as f64);
            // Bolder far off, so that it still shows, and gone where it would cross the eye.
            let bold = radius * (distance / 25.0).max(1.0).sqrt();
            let width = bold.min(sketch.dot_at(point) * radius * 60.0) * taper * progress(distance, 1.5, 5.0);
            if let Some((from, from_width)) = last.replace((point, width)).filter(|&(from, _)| from != point) {
                sketch.line([from, point], [from_width, width], pen);
            }
        }
    }
}
