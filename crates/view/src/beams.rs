//! Strokes that an arena file places, and so may be of any length and any number in one spot.

use systemflare_core::Vec3;

use super::sketch::{Pen, Sketch};

/// Strokes are clipped to a picture this many times as wide as it is high.
const WIDEST_ASPECT: f64 = 8.0;
/// A stroke counts as thick from this radius, in dots, and fills the picture from the second.
const THICK: f64 = 4.0;
const FULL: f64 = 360.0;
/// What the radii of a frame's thick strokes may add up to, in dots. Standing in a trap takes about a third of it.
const MAX_THICK: f64 = 10_000.0;

/// A radius in AU, and the least that it may look on the screen, in dots.
#[derive(Debug, Clone, Copy)]
pub(super) struct Thickness {
    pub(super) radius: f64,
    pub(super) dots: f64,
}

/// Bounds the pixels that one frame's fixtures fill.
#[derive(Default)]
pub(super) struct Beams {
    thick: f64,
}

impl Beams {
    /// Draws the part of a stroke that is in view. Once the frame has too many thick ones, the rest are drawn thin.
    pub(super) fn draw(
        &mut self,
        sketch: &mut Sketch,
        ends: [Vec3; 2],
        Thickness { radius, dots }: Thickness,
        pen: Pen,
    ) {
        let Some(ends) = clip(sketch, ends, radius) else { return };
        let radius = if self.spend(sketch, ends, radius) { radius } else { 0.0 };
        let radii = ends.map(|end| (sketch.dot_at(end) * dots).max(radius));
        sketch.line(ends, radii, pen);
    }

    /// Whether a stroke is in view and the frame has room for it, which it then takes up.
    pub(super) fn has_room(&mut self, sketch: &Sketch, ends: [Vec3; 2], radius: f64) -> bool {
        clip(sketch, ends, radius).is_some_and(|ends| self.spend(sketch, ends, radius))
    }

    fn spend(&mut self, sketch: &Sketch, [from, to]: [Vec3; 2], radius: f64) -> bool {
        let dots = (radius / sketch.dot_at(from).min(sketch.dot_at(to))).min(FULL);
        if dots >= THICK {
            self.thick += dots;
        }
        dots < THICK || self.thick <= MAX_THICK
    }
}

/// The part of a stroke that is in the view frustum. A radius that is set by depth means nothing behind the eye.
fn clip(sketch: &Sketch, [from, to]: [Vec3; 2], radius: f64) -> Option<[Vec3; 2]> {
    let [right, up] = sketch.screen_axes();
    let [wide, high] = [WIDEST_ASPECT, 1.0].map(|aspect| sketch.look * sketch.half_height * aspect);
    // Each side's inward normal, and how far past it the stroke may still show.
    let sides = [wide + right, wide - right, high + up, high - up].map(|normal| (normal.normalize(), 2.0 * radius));
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (normal, margin) in sides.into_iter().chain([(sketch.look, 0.0)]) {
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
