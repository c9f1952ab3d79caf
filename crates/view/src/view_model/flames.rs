//! The glow round the fists at lethal speed, and the flames that stream back from them along the forearms.

use nalgebra::{Isometry3, Point3};
use systemflare_core::Vec3;

use super::draw::ViewModelSpace;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;

const FLAMES: usize = 6;
/// In the forearm's space: where the flames start and how far back they reach, and their distance from its axis at
/// their start, their widest and their end.
const START: f64 = -0.1;
const LENGTH: f64 = 0.14;
const SPREAD: [f64; 3] = [0.045, 0.06, 0.085];
const RADIUS: f64 = 0.0055;
/// The cycles a second in which each flame runs back and dies away.
const RATE: f64 = 2.6;
const GLOW_CENTER: Point3<f64> = Point3::new(0.0, 0.0, -0.06);
const GLOW_RADIUS: f64 = 0.115;

/// `strength` is 1 at High.
pub(super) fn draw(builder: &mut SceneBuilder, space: &ViewModelSpace, forearm: &Isometry3<f64>, strength: f64) {
    if strength < 0.05 {
        return;
    }
    // Behind the fist, so that the fist stays sharp.
    let center = (forearm * GLOW_CENTER).coords * 1.12;
    let glow = StrokeStyle::haze(SignalColor::Throw, 2.0, 1.0).faded(0.75 * strength.min(1.0));
    space.line(builder, [center; 2], [GLOW_RADIUS * (0.8 + 0.2 * strength); 2], glow);

    for (index, spoke) in spokes(Vec3::z(), FLAMES, 0.3).enumerate() {
        let phase = (builder.time() * RATE + index as f64 * 0.382).fract();
        let [head, widest, tail] = [(0.0, SPREAD[0]), (0.28, SPREAD[1]), (1.0, SPREAD[2])].map(|(along, spread)| {
            let back = START + LENGTH * (along * (0.5 + 0.5 * strength) + 0.9 * phase);
            (forearm * Point3::from(spoke * (spread + 0.02 * phase) + Vec3::z() * back)).coords
        });
        let radius = RADIUS * strength.min(1.3) * (phase * 8.0).min(1.0) * (1.0 - phase * phase);
        for (color, extent, width) in [(SignalColor::Throw, 1.0, 1.0), (SignalColor::White, 0.6, 0.45)] {
            for end in [head, tail] {
                let ends = [widest, widest.lerp(&end, extent)];
                space.line(builder, ends, [radius * width, 0.0], StrokeStyle::solid(color, 2.6));
            }
        }
    }
}
