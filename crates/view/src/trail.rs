//! The ribbon trail behind a fast character or prop.

use std::collections::VecDeque;

use systemflare_core::Vec3;
use systemflare_core::math::inverse_lerp;

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

const SEGMENTS: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Trail {
    /// The position at each recent tick, newest first.
    path: VecDeque<Vec3>,
    ticks_per_segment: usize,
}

impl Trail {
    /// A trail that lasts about `ticks`.
    pub(crate) fn new(ticks: usize) -> Self {
        Self { path: VecDeque::with_capacity(ticks + 2), ticks_per_segment: (ticks / SEGMENTS).max(1) }
    }

    pub(crate) fn push(&mut self, point: Vec3) {
        self.path.truncate(SEGMENTS * self.ticks_per_segment + 1);
        self.path.push_front(point);
    }

    /// `radius` is the radius at the head.
    pub(crate) fn draw(&self, builder: &mut SceneBuilder, radius: f64, color: SignalColor) {
        self.draw_ribbon(builder, radius, StrokeStyle::solid(color, 3.2));
    }

    /// The trail of something at lethal speed, which has a white centre.
    pub(crate) fn draw_lethal(&self, builder: &mut SceneBuilder, radius: f64) {
        self.draw_ribbon(builder, radius, StrokeStyle::solid(SignalColor::Throw, 2.2));
        self.draw_ribbon(builder, radius * 0.35, StrokeStyle::solid(SignalColor::White, 2.5));
    }

    /// It fades by tapering, since translucent strokes would show their overlaps.
    fn draw_ribbon(&self, builder: &mut SceneBuilder, radius: f64, style: StrokeStyle) {
        let mut last = None;
        for segment in 0..=SEGMENTS {
            let tick = (segment * self.ticks_per_segment).min(self.path.len().saturating_sub(2));
            let (Some(newer), Some(older)) = (self.path.get(tick), self.path.get(tick + 1)) else { return };
            let point = older.lerp(newer, builder.alpha);
            let (distance, taper) = (builder.distance(point), 1.0 - segment as f64 / SEGMENTS as f64);
            // Thicker at a distance, to stay visible, and zero near the camera.
            let thickened = radius * (distance / 25.0).max(1.0).sqrt();
            let width =
                thickened.min(builder.pixel_size_at(point) * radius * 60.0) * taper * inverse_lerp(distance, 1.5, 5.0);
            if let Some((from, from_width)) = last.replace((point, width)).filter(|&(from, _)| from != point) {
                builder.line([from, point], [from_width, width], style);
            }
        }
    }
}
