//! Shapes built from strokes: rings, stars and the bow wave. Each keeps its meaning without colour.

use std::f64::consts::TAU;

use systemflare_core::Vec3;
use systemflare_core::math::{direction, inverse_lerp, look_rotation};

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// Unit vectors perpendicular to `axis`, evenly spaced and starting at `phase` radians.
pub(crate) fn spokes(axis: Vec3, count: usize, phase: f64) -> impl Iterator<Item = Vec3> {
    let (basis, (sin, cos)) = (look_rotation(axis), phase.sin_cos());
    let (step_sin, step_cos) = (TAU / count as f64).sin_cos();
    let next = move |spoke: &Vec3| Some(spoke * step_cos + axis.cross(spoke) * step_sin);
    std::iter::successors(Some(basis * Vec3::new(cos, sin, 0.0)), next).take(count)
}

impl SceneBuilder<'_> {
    /// From 0 at the camera, where an effect would fill the screen, to 1 further away.
    pub(crate) fn near_fade(&self, point: Vec3) -> f64 {
        inverse_lerp(self.distance(point), 0.9, 3.0)
    }

    /// A circle round the unit vector `axis`. Its strokes have radius `width`, capped on screen.
    pub(crate) fn ring(&mut self, center: Vec3, axis: Vec3, radius: f64, width: f64, style: StrokeStyle) {
        let sides = (radius / self.pixel_size_at(center).max(1e-6)).sqrt().clamp(4.0, 13.0) as usize * 3;
        let mut corners = spokes(axis, sides, 0.0).map(|spoke| center + spoke * radius);
        let Some(first) = corners.next() else { return };
        let mut from = first;
        for to in corners.chain([first]) {
            self.line([from, to], [from, to].map(|end| width.min(self.pixel_size_at(end) * 5.0)), style);
            from = to;
        }
    }

    /// A [`Self::ring`] that shows on any background.
    pub(crate) fn outlined_ring(&mut self, center: Vec3, axis: Vec3, radius: f64, width: f64, style: StrokeStyle) {
        self.ring(center, axis, radius, 1.7 * width, StrokeStyle::OUTLINE);
        self.ring(center, axis, radius, width, style);
    }

    /// A four-pointed sparkle.
    pub(crate) fn star(&mut self, center: Vec3, size: f64, style: StrokeStyle) {
        let [right, up] = self.screen_axes();
        for arm in [right * 0.75, up, right * -0.75, -up] {
            self.line([center, center + arm * size], [size * 0.12, 0.0], style);
        }
    }

    /// Marks something at lethal speed: a ring with swept-back blades, which looks like an arrowhead from the side and
    /// a star from the front. `radius` is that of the marked object.
    pub(crate) fn bow_wave(&mut self, center: Vec3, velocity: Vec3, radius: f64) {
        let Some(heading) = direction(velocity) else { return };
        let (pixel, fade) = (self.pixel_size_at(center), self.near_fade(center));
        let radius = radius.max(pixel * 12.0);
        let width = (radius * 0.14).clamp(pixel * 2.2, pixel * 7.0) * fade;
        let outline = (StrokeStyle::OUTLINE, width + pixel * 1.8 * fade);
        for (style, width) in [outline, (StrokeStyle::solid(SignalColor::Throw, 2.0), width)] {
            for spoke in spokes(heading, 6, self.time() * 5.0) {
                let blade =
                    [center + (spoke * 0.95 + heading * 0.5) * radius, center + (spoke * 2.1 - heading * 1.3) * radius];
                self.line(blade, [width, 0.0], style);
            }
        }
        let style = StrokeStyle::solid(SignalColor::White, 1.8);
        self.ring(center + heading * radius * 0.5, heading, radius * 0.95, width * 0.4, style);
    }
}
