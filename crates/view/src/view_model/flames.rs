//! The flames that stream back from the fists at lethal speed.

use nalgebra::Isometry3;
use systemflare_core::Vec3;

use super::draw::ViewModelSpace;
use crate::bones::Side;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// Each flame's root, relative to the right wrist, and the offset to its tip, in view model space. They lie behind the
/// arm and sweep outward, as the wind does on the screen, so they hide neither the hand nor the middle of the view.
const FLAMES: [[[f64; 3]; 2]; 4] = [
    [[-0.005, 0.055, -0.095], [0.17, 0.035, 0.0]],
    [[0.02, 0.03, -0.07], [0.24, -0.025, 0.0]],
    [[0.035, -0.005, -0.035], [0.19, -0.07, 0.0]],
    [[0.055, -0.05, 0.0], [0.14, -0.085, 0.0]],
];
const RADIUS: f64 = 0.013;
/// In radians per second.
const FLUTTER_RATE: f64 = 17.0;

/// `length` is 1 at High.
pub(super) fn draw(
    builder: &mut SceneBuilder,
    space: &ViewModelSpace,
    side: Side,
    wrist: &Isometry3<f64>,
    length: f64,
) {
    if length < 0.05 {
        return;
    }
    let (mirror, radius) = (Vec3::new(side.sign(), 1.0, 1.0), RADIUS * length.min(1.0));
    let layers = [
        (StrokeStyle::OUTLINE, 1.06, 1.25),
        (StrokeStyle::solid(SignalColor::Throw, 1.7), 1.0, 1.0),
        (StrokeStyle::solid(SignalColor::White, 1.8), 0.55, 0.42),
    ];
    for (index, flame) in FLAMES.into_iter().enumerate() {
        let [root, sweep] = flame.map(|offset| Vec3::from(offset).component_mul(&mirror));
        let flutter = (builder.time() * FLUTTER_RATE + index as f64 * 2.3 + side.sign()).sin();
        let (root, sweep) = (wrist.translation.vector + root, sweep * length * (0.85 + 0.15 * flutter));
        for (style, extent, width) in layers {
            space.line(builder, [root, root + sweep * extent], [radius * width, 0.0], style);
        }
    }
}
