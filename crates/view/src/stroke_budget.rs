//! Strokes that an arena file places, and so may be of any length and any number in one spot.

use systemflare_core::Vec3;

use super::scene_builder::{SceneBuilder, StrokeStyle};

/// Strokes are clipped to a picture this many times as wide as it is high.
const MAX_ASPECT_RATIO: f64 = 8.0;
/// A stroke counts as thick from this radius, in dots, and fills the picture from the second.
const THICK_PIXELS: f64 = 4.0;
const FULL_SCREEN_PIXELS: f64 = 360.0;
/// What the radii of a frame's thick strokes may add up to, in dots. Standing in a trap takes about a third of it.
const BUDGET_PIXELS: f64 = 10_000.0;

/// A radius in AU, and the least that it may look on the screen, in dots.
#[derive(Debug, Clone, Copy)]
pub(super) struct Thickness {
    pub(super) radius: f64,
    pub(super) min_pixels: f64,
}

/// Bounds the pixels that one frame's fixtures fill.
#[derive(Default)]
pub(super) struct StrokeBudget {
    spent_pixels: f64,
}

impl StrokeBudget {
    /// Draws the part of a stroke that is in view. Once the frame has too many thick ones, the rest are drawn thin.
    pub(super) fn draw(
        &mut self,
        sketch: &mut SceneBuilder,
        ends: [Vec3; 2],
        Thickness { radius, min_pixels: dots }: Thickness,
        pen: StrokeStyle,
    ) {
        let Some(ends) = clip_to_frustum(sketch, ends, radius) else { return };
        let radius = if self.try_spend(sketch, ends, radius) { radius } else { 0.0 };
        let radii = ends.map(|end| (sketch.pixel_size_at(end) * dots).max(radius));
        sketch.line(ends, radii, pen);
    }

    /// Whether a stroke is in view and the frame has room for it, which it then takes up.
    pub(super) fn try_reserve(&mut self, sketch: &SceneBuilder, ends: [Vec3; 2], radius: f64) -> bool {
        clip_to_frustum(sketch, ends, radius).is_some_and(|ends| self.try_spend(sketch, ends, radius))
    }

    fn try_spend(&mut self, sketch: &SceneBuilder, [from, to]: [Vec3; 2], radius: f64) -> bool {
        let dots = (radius / sketch.pixel_size_at(from).min(sketch.pixel_size_at(to))).min(FULL_SCREEN_PIXELS);
        if dots >= THICK_PIXELS {
            self.spent_pixels += dots;
        }
        dots < THICK_PIXELS || self.spent_pixels <= BUDGET_PIXELS
    }
}

/// The part of a stroke that is in the view frustum. A radius that is set by depth means nothing behind the eye.
fn clip_to_frustum(sketch: &SceneBuilder, [from, to]: [Vec3; 2], radius: f64) -> Option<[Vec3; 2]> {
    let [right, up] = sketch.screen_axes();
    let [wide, high] = [MAX_ASPECT_RATIO, 1.0].map(|aspect| sketch.forward * sketch.half_height * aspect);
    // Each side's inward normal, and how far past it the stroke may still show.
    let sides = [wide + right, wide - right, high + up, high - up].map(|normal| (normal.normalize(), 2.0 * radius));
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (normal, margin) in sides.into_iter().chain([(sketch.forward, 0.0)]) {
        let [start, end] = [from, to].map(|point| sketch.offset_to(point).dot(&normal) + margin);
        match (start < 0.0, end < 0.0) {
            (true, true) => return None,
            (true, false) => enters = enters.max(start / (start - end)),
            (false, true) => leaves = leaves.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (enters <= leaves).then(|| [enters, leaves].map(|share| from.lerp(&to, share)))
}
