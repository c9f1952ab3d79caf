//! Wind streaks, as strokes on a narrow tube round the velocity, so that they are right in any view direction.

use nalgebra::Vector3;
use systemflare_scene::{Color, Scene, Stroke};

use crate::math::hash;

/// At full strength, counting those behind the camera.
const MAX_STREAKS: f32 = 190.0;
/// In AU. The lengths below are in multiples of it.
const TUBE_RADIUS: f32 = 0.2;
/// How far ahead a streak starts, and behind it ends.
const RUN: f32 = 3.2;
const SHEATH: Color = Color::new(0.22, 0.34, 1.0);

/// Each swells from a pointed tail to a round head, and has a white core in a blue sheath that shows against white.
pub(crate) fn wind_streaks(Scene { camera, effects, .. }: &Scene) -> impl Iterator<Item = Stroke> {
    let (ahead, amount) = (camera.rotation * -Vector3::z(), effects.streaks.clamp(0.0, 1.0));
    let axis = effects.streak_axis.try_normalize(1e-6).unwrap_or(ahead);
    let side = axis.cross(&if axis.y.abs() > 0.99 { Vector3::x() } else { Vector3::y() }).normalize();
    let strokes = (0..(MAX_STREAKS * amount) as i32).flat_map(move |streak| {
        // A whole number of runs per cycle, so that the pattern repeats with the phase. Each run gets a new position.
        let runs = 26 + streak % 16;
        let runs_done = effects.streak_phase * runs as f32 + hash(streak, -1);
        let run = runs_done as i32 % runs;
        let (sin, cos) = (streak as f32 * 2.4 + hash(streak, run)).sin_cos();
        let middle = side * cos + side.cross(&axis) * sin + axis * RUN * (1.0 - 2.0 * runs_done.fract());
        // Most are slim, and a few are broad and long.
        let size = hash(streak, run + runs).powi(2);
        let half = axis * (0.2 + 0.16 * size) * (0.7 + 0.5 * amount);
        let ends = [middle + half, middle - half].map(|end| camera.position + end * TUBE_RADIUS);
        let radius = (0.005 + 0.013 * size) * (0.6 + 0.4 * amount) * TUBE_RADIUS;
        // The middle of the screen stays clear.
        let clear = ((0.92 - middle.normalize().dot(&ahead)) * 6.0).clamp(0.0, 1.0);
        let strength = clear * (amount * 2.5).min(1.0);
        [(SHEATH, radius, 0.35), (Color::repeat(1.0), radius * 0.65, 0.6)].map(|(color, radius, opacity)| {
            let mut stroke = Stroke::new(ends, radius, color * opacity * strength);
            (stroke.radii[0], stroke.opacity, stroke.softness) = (0.0, opacity * strength, 0.4);
            stroke
        })
    });
    strokes.filter(|stroke| stroke.opacity > 0.0)
}
