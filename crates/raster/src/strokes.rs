//! Strokes (ropes, sparks and wind streaks): anti-aliased, depth-tested lines with round caps.

use std::ops::Range;

use nalgebra::{Vector2, Vector4};
use systemflare_scene::{Effects, Stroke};

use crate::framebuffer::{Pixel, blend};
use crate::light::tone_map;
use crate::projection::{NEAR_PLANE, Projection, clip_to_near_plane};
use crate::triangle::intersect;

/// In pixels. A stroke that is widened to this is dimmed to match.
const MIN_RADIUS: f32 = 0.75;

/// A stroke projected to the screen.
pub(crate) struct ScreenStroke {
    pub(crate) rows: Range<usize>,
    start: Vector2<f32>,
    /// From the start to the end.
    direction: Vector2<f32>,
    /// At the start and at the end: `x` is the radius in pixels, and `y` is 1 / depth.
    ends: [Vector2<f32>; 2],
    color: Vector4<f32>,
    softness: f32,
}

impl ScreenStroke {
    pub(crate) fn new(stroke: &Stroke, projection: &Projection, effects: &Effects) -> Option<Self> {
        let [a, b] = Some(stroke.ends.map(|end| projection.project(end))).filter(|[a, b]| a.z.max(b.z) > NEAR_PLANE)?;
        let [a, b] = [clip_to_near_plane(a, b), clip_to_near_plane(b, a)];
        let radii = Vector2::new(stroke.radii[0] / a.z, stroke.radii[1] / b.z) * projection.focal;
        let (start, end, reach) = (a.xy() / a.z, b.xy() / b.z, radii.max().max(MIN_RADIUS) + 1.0);
        let rows =
            (start.y.min(end.y) - reach) as usize..((start.y.max(end.y) + reach) as usize).min(projection.height);

        // Added to a tone-mapped image, light would soon saturate to white. So alpha rises with brightness.
        let strength = (radii.max() / MIN_RADIUS).min(1.0).sqrt();
        let (light, opacity) = (stroke.color * strength, stroke.opacity * strength);
        let cover = opacity.max(light.max() * 0.8).clamp(1e-4, 1.0);
        (!rows.is_empty()).then(|| Self {
            rows,
            start,
            direction: end - start,
            ends: [(radii.x, a), (radii.y, b)].map(|(radius, at)| Vector2::new(radius.max(MIN_RADIUS), 1.0 / at.z)),
            color: (tone_map(light / cover, effects) * cover).push((0.15 * opacity + 0.85 * cover) * 255.0),
            softness: stroke.softness,
        })
    }

    /// Draws the part that falls in a band, given the band's rows, depth buffer and pixels.
    pub(crate) fn draw(&self, rows: &Range<usize>, inverse_depth: &[f32], pixels: &mut [Pixel]) {
        let Self { start, direction, ends: [first, last], color, softness, .. } = *self;
        let (width, reach) = (pixels.len() / rows.len(), first.x.max(last.x) + 1.0);
        let per_length = 1.0 / direction.norm_squared().max(1e-6);
        for row in intersect(&self.rows, rows) {
            // Only the part of the line that is within reach of this row can colour it.
            let down = row as f32 + 0.5 - start.y;
            let [a, b] = [down - reach, down + reach]
                .map(|y| start.x + direction.x * (y / (direction.y + 1e-6)).clamp(0.0, 1.0));
            let [left, right] = [a.min(b) - reach, a.max(b) + reach].map(|x| (x as usize).min(width));
            let offset = (row - rows.start) * width;
            let under = pixels[offset + left..offset + right].iter_mut().zip(&inverse_depth[offset + left..]);
            for (along, (pixel, &scene_inverse_depth)) in under.enumerate() {
                let from_start = Vector2::new((left + along) as i32 as f32 + 0.5 - start.x, down);
                let t = (from_start.dot(&direction) * per_length).clamp(0.0, 1.0);
                let [radius, inverse_depth] = first.lerp(&last, t).into();
                let inside = (radius + 0.5 - (from_start - direction * t).norm()) / (radius * softness).max(1.0);
                let cover = if inverse_depth > scene_inverse_depth { inside.clamp(0.0, 1.0) } else { 0.0 };
                blend(pixel, color * (cover * cover * (3.0 - 2.0 * cover)));
            }
        }
    }
}
