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
    /// How many points it has ever had.
    pushes: usize,
}

impl Trail {
    /// A trail that lasts about `ticks`.
    pub(crate) fn new(ticks: usize) -> Self {
        Self { path: VecDeque::with_capacity(ticks + 2), ticks_per_segment: (ticks / SEGMENTS).max(1), pushes: 0 }
    }

    /// A whole trail of `ticks`, as it is `now` ticks after it first was. `path` gives the point of each tick.
    pub(crate) fn along(ticks: usize, now: usize, path: impl Fn(usize) -> Vec3) -> Self {
        let pushes = now + ticks + 2;
        Self { path: (now..pushes).rev().map(path).collect(), pushes, ..Self::new(ticks) }
    }

    /// Where it was this many ticks ago.
    pub(crate) fn point(&self, ticks_ago: usize) -> Option<Vec3> {
        self.path.get(ticks_ago).copied()
    }

    /// A number for that tick, which stays the same as it ages.
    pub(crate) fn tick_of(&self, ticks_ago: usize) -> usize {
        self.pushes.saturating_sub(ticks_ago)
    }

    pub(crate) fn push(&mut self, point: Vec3) {
        self.path.truncate(SEGMENTS * self.ticks_per_segment + 1);
        self.path.push_front(point);
        self.pushes += 1;
    }

    /// `radius` is the radius at the head.
    pub(crate) fn draw(&self, builder: &mut SceneBuilder, radius: f64, color: SignalColor) {
        self.draw_ribbon(builder, radius, streak_style(color));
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
            let width = width(builder, point, radius) * (1.0 - segment as f64 / SEGMENTS as f64);
            if let Some((from, from_width)) = last.replace((point, width)).filter(|&(from, _)| from != point) {
                builder.line([from, point], [from_width, width], style);
            }
        }
    }
}

pub(crate) const fn streak_style(color: SignalColor) -> StrokeStyle {
    StrokeStyle::solid(color, 3.2)
}

/// A trail's `radius` as it is drawn at `point`: thicker at a distance, to stay visible, and zero near the camera.
pub(crate) fn width(builder: &SceneBuilder, point: Vec3, radius: f64) -> f64 {
    let distance = builder.distance(point);
    let thickened = radius * (distance / 25.0).max(1.0).sqrt();
    thickened.min(builder.pixel_size_at(point) * radius * 60.0) * inverse_lerp(distance, 1.5, 5.0)
}
