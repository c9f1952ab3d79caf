//! Shapes made of strokes, which mean the same wherever they appear and whatever their colour.

use std::f64::consts::TAU;

use systemflare_core::Vec3;
use systemflare_core::math::{direction, inverse_lerp, look_rotation};

use super::palette::SignalColor;
use super::scene_builder::{SceneBuilder, StrokeStyle};

/// Unit vectors spaced evenly round `axis`, starting `phase` radians round.
pub(super) fn spokes(axis: Vec3, count: usize, phase: f64) -> impl Iterator<Item = Vec3> {
    let (across, (sin, cos)) = (look_rotation(axis), phase.sin_cos());
    let (step_sin, step_cos) = (TAU / count as f64).sin_cos();
    let next = move |spoke: &Vec3| Some(spoke * step_cos + axis.cross(spoke) * step_sin);
    std::iter::successors(Some(across * Vec3::new(cos, sin, 0.0)), next).take(count)
}

impl SceneBuilder<'_> {
    /// How much of an effect to show at `point`: none at the eye, where it would fill the picture.
    pub(super) fn near_fade(&self, point: Vec3) -> f64 {
        inverse_lerp(self.distance(point), 0.9, 3.0)
    }

    /// A circle round the unit vector `axis`, whose line is `width` thick until that would be too bold.
    pub(super) fn ring(&mut self, center: Vec3, axis: Vec3, radius: f64, width: f64, pen: StrokeStyle) {
        let sides = (radius / self.pixel_size_at(center).max(1e-6)).sqrt().clamp(4.0, 13.0) as usize * 3;
        let mut corners = spokes(axis, sides, 0.0).map(|spoke| center + spoke * radius);
        let Some(first) = corners.next() else { return };
        let mut from = first;
        for to in corners.chain([first]) {
            self.line([from, to], [from, to].map(|end| width.min(self.pixel_size_at(end) * 5.0)), pen);
            from = to;
        }
    }

    /// A four-pointed sparkle.
    pub(super) fn star(&mut self, center: Vec3, reach: f64, pen: StrokeStyle) {
        let [right, up] = self.screen_axes();
        for arm in [right * 0.75, up, right * -0.75, -up] {
            self.line([center, center + arm * reach], [reach * 0.12, 0.0], pen);
        }
    }

    /// The sign of something fast enough to kill: a ring with blades swept back from it, which is an arrowhead from the
    /// side and a star from the front. `radius` is that of the thing inside it.
    pub(super) fn bow_wave(&mut self, center: Vec3, velocity: Vec3, radius: f64) {
        let Some(ahead) = direction(velocity) else { return };
        let (dot, shown) = (self.pixel_size_at(center), self.near_fade(center));
        let radius = radius.max(dot * 12.0);
        let width = (radius * 0.14).clamp(dot * 2.2, dot * 7.0) * shown;
        for (pen, width) in [
            (StrokeStyle::solid(SignalColor::Dark, 1.0), width + dot * 1.8 * shown),
            (StrokeStyle::solid(SignalColor::Throw, 2.0), width),
        ] {
            for spoke in spokes(ahead, 6, self.time() * 5.0) {
                let blade =
                    [center + (spoke * 0.95 + ahead * 0.5) * radius, center + (spoke * 2.1 - ahead * 1.3) * radius];
                self.line(blade, [width, 0.0], pen);
            }
        }
        self.ring(
            center + ahead * radius * 0.5,
            ahead,
            radius * 0.95,
            width * 0.4,
            StrokeStyle::solid(SignalColor::White, 1.8),
        );
    }
}
