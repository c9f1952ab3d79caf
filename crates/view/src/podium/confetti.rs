//! Confetti that bursts over the podium and then keeps falling. Each piece's path is a function of the time.

use nalgebra::Isometry3;
use systemflare_core::Vec3;
use systemflare_settings::Accent;

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

const PIECES: u32 = 120;
/// The height that pieces fall from, in AU.
const CEILING: f64 = 7.0;

/// Draws nothing until `seconds`, the time since the burst, is positive.
pub(super) fn draw(builder: &mut SceneBuilder, stage: &Isometry3<f64>, half_width: f64, accent: Accent, seconds: f64) {
    if seconds <= 0.0 {
        return;
    }
    let colors = [SignalColor::Throw, SignalColor::White, SignalColor::Accent(accent)];
    let spread = 1.0 - (-seconds * 4.0).exp();
    for (piece, color) in (1..=PIECES).map(f64::from).zip(colors.into_iter().cycle()) {
        // Multiples of irrational numbers, which scatter evenly.
        let [across, along, start, pace] =
            [0.856_675, 0.733_892, 0.628_707, 0.538_597].map(|step: f64| (piece * step).fract());
        let fallen = (start + seconds * (0.08 + 0.07 * pace)).fract();
        let (sin, cos) = (seconds * (2.0 + 3.0 * pace) + piece).sin_cos();
        let drifting = Vec3::new(
            (2.0 * across - 1.0) * (half_width + 2.5) + 0.15 * sin,
            CEILING * (1.0 - fallen),
            (2.0 * along - 1.0) * 2.0,
        );
        let center = Vec3::new(0.0, 1.5, -1.0).lerp(&drifting, spread);
        // A piece grows at the top and shrinks at the bottom, so that it never pops.
        let size = (12.0 * fallen.min(1.0 - fallen)).min(1.0);
        let half_length = Vec3::new(cos, 0.6 * sin, 0.0) * 0.045 * size;
        let ends = [center - half_length, center + half_length].map(|end| stage.transform_point(&end.into()).coords);
        builder.line(ends, [0.016 * size; 2], StrokeStyle::solid(color, 1.7));
    }
}
