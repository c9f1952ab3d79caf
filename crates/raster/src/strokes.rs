//! Ropes, sparks and wind: lines with round ends, over the faces that they are in front of.

use std::ops::Range;

use nalgebra::{Vector2, Vector3, Vector4};
use systemflare_scene::{Color, Effects, Scene, Stroke};

use crate::lens::{Lens, NEAR, cut_at_near_plane};
use crate::light::shown;
use crate::picture::{Pixel, blend};
use crate::sky::scatter;
use crate::triangle::overlap;

/// The least radius in pixels. What a stroke gains by it in width, it gives back in strength.
const THINNEST: f32 = 0.75;
/// How many wind streaks there are at the fullest, all round the camera.
const STREAKS: f32 = 200.0;

/// A stroke as it lies on the picture.
pub(crate) struct Line {
    pub(crate) rows: Range<usize>,
    start: Vector2<f32>,
    run: Vector2<f32>,
    /// At the start and at the end: the radius, and 1 over the depth.
    ends: [Vector2<f32>; 2],
    color: Vector4<f32>,
    softness: f32,
}

impl Line {
    pub(crate) fn new(stroke: &Stroke, lens: &Lens, effects: &Effects) -> Option<Self> {
        let [a, b] = Some(stroke.ends.map(|end| lens.project(end))).filter(|[a, b]| a.z.max(b.z) > NEAR)?;
        let [a, b] = [cut_at_near_plane(a, b), cut_at_near_plane(b, a)];
        let radii = Vector2::new(stroke.radii[0] / a.z, stroke.radii[1] / b.z) * lens.focal;
        let (start, end, reach) = (a.xy() / a.z, b.xy() / b.z, radii.max().max(THINNEST) + 1.0);
        let rows = (start.y.min(end.y) - reach) as usize..((start.y.max(end.y) + reach) as usize).min(lens.height);

        // Added to a finished picture, light would soon be white. So it hides nearly as much as it adds.
        let strength = (radii.max() / THINNEST).min(1.0).sqrt();
        let (light, opacity) = (stroke.color * strength, stroke.opacity * strength);
        let cover = opacity.max(light.max() * 0.8).clamp(1e-4, 1.0);
        (!rows.is_empty()).then(|| Self {
            rows,
            start,
            run: end - start,
            ends: [(radii.x, a), (radii.y, b)].map(|(radius, at)| Vector2::new(radius.max(THINNEST), 1.0 / at.z)),
            color: (shown(light / cover, effects) * cover).push((0.15 * opacity + 0.85 * cover) * 255.0),
            softness: stroke.softness,
        })
    }

    pub(crate) fn draw(&self, rows: &Range<usize>, nearness: &[f32], pixels: &mut [Pixel]) {
        let Self { start, run, ends: [first, last], color, softness, .. } = *self;
        let (width, reach) = (pixels.len() / rows.len(), first.x.max(last.x) + 1.0);
        let per_length = 1.0 / run.norm_squared().max(1e-6);
        for row in overlap(&self.rows, rows) {
            // Only the part of the line that is within reach of this row can colour it.
            let down = row as f32 + 0.5 - start.y;
            let [a, b] = [down - reach, down + reach].map(|y| start.x + run.x * (y / (run.y + 1e-6)).clamp(0.0, 1.0));
            let [left, right] = [a.min(b) - reach, a.max(b) + reach].map(|x| (x as usize).min(width));
            let offset = (row - rows.start) * width;
            let under = pixels[offset + left..offset + right].iter_mut().zip(&nearness[offset + left..]);
            for (along, (pixel, &face)) in under.enumerate() {
                let from_start = Vector2::new((left + along) as i32 as f32 + 0.5 - start.x, down);
                let share = (from_start.dot(&run) * per_length).clamp(0.0, 1.0);
                let [radius, nearness] = first.lerp(&last, share).into();
                let inside = (radius + 0.5 - (from_start - run * share).norm()) / (radius * softness).max(1.0);
                let cover = if nearness > face { inside.clamp(0.0, 1.0) } else { 0.0 };
                blend(pixel, color * (cover * cover * (3.0 - 2.0 * cover)));
            }
        }
    }
}

/// Streaks on a narrow tube round the line of travel, so that they stream truly whichever way the player looks.
pub(crate) fn wind(Scene { camera, effects, .. }: &Scene) -> impl Iterator<Item = Stroke> {
    const TUBE: f32 = 0.2;
    let ahead = camera.rotation * -Vector3::z();
    let axis = effects.streak_axis.try_normalize(1e-6).unwrap_or(ahead);
    let side = axis.cross(&if axis.y.abs() > 0.99 { Vector3::x() } else { Vector3::y() }).normalize();
    (0..(STREAKS * effects.streaks.clamp(0.0, 1.0)) as i32).map(move |streak| {
        // A whole number of runs, so that the pattern repeats with the phase. Each run is somewhere new.
        let runs = 26 + streak % 16;
        let flowed = effects.streak_phase * runs as f32 + scatter(streak, -1);
        let (sin, cos) = (streak as f32 * 2.4 + scatter(streak, flowed as i32 % runs)).sin_cos();
        let middle = side * cos + side.cross(&axis) * sin + axis * 3.2 * (1.0 - 2.0 * flowed.fract());
        // The middle of the screen stays clear.
        let strength =
            ((0.95 - middle.normalize().dot(&ahead)) * 2.5).clamp(0.0, 0.45) * (effects.streaks * 2.5).min(1.0);
        let ends = [0.18, -0.18].map(|along| camera.position + (middle + axis * along) * TUBE);
        let mut stroke = Stroke::new(ends, 0.003 * TUBE, Color::repeat(strength));
        (stroke.radii[0], stroke.opacity) = (0.0, strength);
        stroke
    })
}
