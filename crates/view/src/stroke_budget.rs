//! Frustum clipping and a fill-rate budget for the strokes of speed lines, traps, pads and portals.
//!
//! An arena file can make these any length and stack any number in one spot, so their overdraw needs a bound.

use systemflare_core::Vec3;

use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// The view does not know the window's shape, so it clips to a frustum this wide.
const MAX_ASPECT_RATIO: f64 = 8.0;
/// Strokes with a smaller radius on screen are free.
const THICK_PIXELS: f64 = 4.0;
/// A stroke with this radius fills the screen, so none is charged more.
const FULL_SCREEN_PIXELS: f64 = 360.0;
/// The limit on the sum of a frame's thick strokes' radii. Standing in a trap uses about a third of it.
const BUDGET_PIXELS: f64 = 10_000.0;

/// A stroke's radius in AU, and its minimum radius on screen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Thickness {
    pub(crate) radius: f64,
    pub(crate) min_pixels: f64,
}

/// Bounds the pixels that an arena's strokes fill in one frame.
#[derive(Default)]
pub(crate) struct StrokeBudget {
    spent_pixels: f64,
}

impl StrokeBudget {
    /// Draws the part of a stroke that is in the frustum. Over budget, it is drawn at its minimum radius.
    pub(crate) fn draw(
        &mut self,
        builder: &mut SceneBuilder,
        ends: [Vec3; 2],
        Thickness { radius, min_pixels }: Thickness,
        style: StrokeStyle,
    ) {
        let Some(ends) = clip_to_frustum(builder, ends, radius) else { return };
        let radius = if self.try_spend(builder, ends, radius) { radius } else { 0.0 };
        let radii = ends.map(|end| (builder.pixel_size_at(end) * min_pixels).max(radius));
        builder.line(ends, radii, style);
    }

    /// Charges a stroke to the budget. Returns whether it is in the frustum and fits.
    pub(crate) fn try_reserve(&mut self, builder: &SceneBuilder, ends: [Vec3; 2], radius: f64) -> bool {
        clip_to_frustum(builder, ends, radius).is_some_and(|ends| self.try_spend(builder, ends, radius))
    }

    fn try_spend(&mut self, builder: &SceneBuilder, [from, to]: [Vec3; 2], radius: f64) -> bool {
        let pixels = (radius / builder.pixel_size_at(from).min(builder.pixel_size_at(to))).min(FULL_SCREEN_PIXELS);
        if pixels >= THICK_PIXELS {
            self.spent_pixels += pixels;
        }
        pixels < THICK_PIXELS || self.spent_pixels <= BUDGET_PIXELS
    }
}

/// Clips a segment (Liang-Barsky), since a radius that depends on depth is meaningless behind the camera.
fn clip_to_frustum(builder: &SceneBuilder, [from, to]: [Vec3; 2], radius: f64) -> Option<[Vec3; 2]> {
    let [right, up] = builder.screen_axes();
    let [horizontal, vertical] = [MAX_ASPECT_RATIO, 1.0].map(|aspect| builder.forward * builder.tan_half_fov * aspect);
    // Each side plane's inward normal, and how far outside it a stroke can still be seen.
    let sides = [horizontal + right, horizontal - right, vertical + up, vertical - up]
        .map(|normal| (normal.normalize(), 2.0 * radius));
    let (mut t_enter, mut t_exit) = (0.0_f64, 1.0_f64);
    for (normal, margin) in sides.into_iter().chain([(builder.forward, 0.0)]) {
        let [start, end] = [from, to].map(|point| builder.offset_to(point).dot(&normal) + margin);
        match (start < 0.0, end < 0.0) {
            (true, true) => return None,
            (true, false) => t_enter = t_enter.max(start / (start - end)),
            (false, true) => t_exit = t_exit.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (t_enter <= t_exit).then(|| [t_enter, t_exit].map(|t| from.lerp(&to, t)))
}
