//! An earned trail, which circles its owner on the podium.

use std::f64::consts::TAU;

use systemflare_core::math::{Rotation, UP};
use systemflare_core::{TrailStyle, Vec3};

use super::placings::Placing;
use crate::bones::Side;
use crate::character::TRAIL_TICKS;
use crate::character::trail_styles::StyledTrail;
use crate::palette::SignalColor;
use crate::scene_builder::SceneBuilder;
use crate::trail::Trail;

/// The points that a trail gains each second.
const POINT_RATE: f64 = 26.0;

/// Lengths are in AU.
#[derive(Debug, Clone, Copy)]
pub(super) struct Orbit {
    radius: f64,
    height: f64,
    /// The radians from one point to the next.
    step: f64,
    /// How many trails follow each other round.
    count: u8,
    /// Scales a trail's thickness, and the gap between its streaks.
    scale: f64,
    shows_plain: bool,
}

impl Orbit {
    /// It clears the figure, and stops short of the next one's.
    pub(super) const CLOSE: Self =
        Self { radius: 0.82, height: 0.5, step: 0.115, count: 1, scale: 1.0, shows_plain: false };
    pub(super) const FEATURED: Self =
        Self { radius: 1.2, height: 0.8, step: 0.062, count: 2, scale: 1.7, shows_plain: true };

    /// `opened` fades it in, from 0 to 1.
    pub(super) fn draw(
        self,
        builder: &mut SceneBuilder,
        placing: &Placing,
        (feet, facing): (Vec3, Rotation),
        seconds: f64,
        opened: f64,
    ) {
        let style = placing.cosmetics.trail;
        if style == TrailStyle::Ribbon && !self.shows_plain {
            return;
        }
        let (points, scale) = (seconds.max(0.0) * POINT_RATE, self.scale * opened);
        let side_color = if placing.appearance.is_friend { SignalColor::Go } else { SignalColor::Enemy };
        let (accent, radii, size) = (placing.appearance.accent, [0.055 * scale; 2], 0.4 * opened);
        for lead in (0..self.count).map(|index| TAU * f64::from(index) / f64::from(self.count)) {
            let trails = Side::BOTH.map(|side| {
                let apart = side.sign() * self.scale;
                Trail::along(TRAIL_TICKS, points as usize, |point| {
                    let (sin, cos) = (point as f64 * self.step + lead).sin_cos();
                    // Tilted, so that it passes low in front of the figure and hides none of the pose.
                    let height = self.height * (1.0 + 0.5 * cos) + 0.04 * apart;
                    feet + facing * Vec3::new(sin, 0.0, cos) * (self.radius + 0.03 * apart) + UP * height
                })
            });
            StyledTrail { trails: &trails, style, side_color, accent, radii, size, alpha: points.fract() }
                .draw(builder);
        }
    }
}
