//! An earned trail, which circles its owner on the podium.

use systemflare_core::math::{Rotation, UP};
use systemflare_core::{TrailStyle, Vec3};

use super::placings::Placing;
use crate::bones::Side;
use crate::character::TRAIL_TICKS;
use crate::character::trail_styles::StyledTrail;
use crate::palette::SignalColor;
use crate::scene_builder::SceneBuilder;
use crate::trail::Trail;

/// In AU. It clears the figure, and stops short of the next one's.
const RADIUS: f64 = 0.82;
/// The points that the trail gains each second, and the radians from one to the next.
const POINT_RATE: f64 = 26.0;
const STEP: f64 = 0.115;

/// `opened` fades it in, from 0 to 1.
pub(super) fn draw(
    builder: &mut SceneBuilder,
    placing: &Placing,
    (feet, facing): (Vec3, Rotation),
    seconds: f64,
    opened: f64,
) {
    let style = placing.cosmetics.trail;
    if style == TrailStyle::Ribbon {
        return;
    }
    let points = seconds.max(0.0) * POINT_RATE;
    let trails = Side::BOTH.map(|side| {
        Trail::along(TRAIL_TICKS, points as usize, |point| {
            let (sin, cos) = (point as f64 * STEP).sin_cos();
            // Tilted, so that it passes low in front of the figure and hides none of the pose.
            let height = 0.5 + 0.25 * cos + 0.04 * side.sign();
            feet + facing * Vec3::new(sin, 0.0, cos) * (RADIUS + 0.03 * side.sign()) + UP * height
        })
    });
    let side_color = if placing.appearance.is_friend { SignalColor::Go } else { SignalColor::Enemy };
    let (accent, radii, size) = (placing.appearance.accent, [0.055 * opened; 2], 0.4 * opened);
    StyledTrail { trails: &trails, style, side_color, accent, radii, size, alpha: points.fract() }.draw(builder);
}
