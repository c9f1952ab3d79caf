//! The procedural sky: a gradient, the sun and the sea of cloud.

use nalgebra::{Vector2, Vector3};
use systemflare_scene::{Color, Scene, Sky, Stroke};

use crate::framebuffer::{DisplayColor, Pixel, pack};
use crate::light::tone_map;
use crate::math::hash;
use crate::projection::Projection;

/// The sky is smooth, so it is evaluated only once in this many columns, and interpolated between.
const STRIDE: usize = 16;
/// The height of the clouds' tops, and the width of one cloud, in AU.
const SEA_LEVEL: f32 = -130.0;
const CLOUD_WIDTH: f32 = 170.0;

/// Shades `pixels`, which start at `column` of `row`.
pub(crate) fn shade_span(scene: &Scene, projection: &Projection, column: usize, row: usize, pixels: &mut [Pixel]) {
    let at = |column: usize| tone_map(color(scene, projection.ray(column, row)), &scene.effects);
    let end = column + pixels.len();
    let mut right = at(column / STRIDE * STRIDE);
    for start in (column / STRIDE * STRIDE..end).step_by(STRIDE) {
        let left = std::mem::replace(&mut right, at(start + STRIDE));
        for x in start.max(column)..(start + STRIDE).min(end) {
            pixels[x - column] = pack(left.lerp(&right, (x - start) as u8 as f32 / STRIDE as f32));
        }
    }
}

/// The colour of the fog on this row.
pub(crate) fn fog(scene: &Scene, projection: &Projection, row: usize) -> DisplayColor {
    let rise = projection.ray(projection.width / 2, row).y;
    let t = ((rise * 3.0).max(-rise * 0.5) + 0.15).min(1.0);
    tone_map(scene.sky.gradient[1].lerp(&scene.sky.gradient[2], t), &scene.effects)
}

/// The sun's disc, as a dot beyond everything else.
pub(crate) fn sun(scene: &Scene) -> Stroke {
    const FAR: f32 = 100_000.0;
    let center = scene.camera.position + scene.sky.sun_direction * FAR;
    let mut sun = Stroke::new([center; 2], 0.075 * FAR, scene.sky.sun.add_scalar(0.3) * 50.0);
    sun.softness = 0.3;
    sun
}

fn color(scene: &Scene, ray: Vector3<f32>) -> Color {
    let Sky { gradient, sun, shade, sun_direction, .. } = &scene.sky;
    let sunward = ray.dot(sun_direction) * 0.5 + 0.5;
    // The warm band stands taller on the sun's side.
    let height = ray.y.max(0.0) * (1.35 - 0.65 * sunward) + 0.045 * (1.0 - sunward);
    let air = (gradient[0] * (1.0 + 0.3 * sunward))
        .lerp(&gradient[1], smoothstep(height / 0.14))
        .lerp(&gradient[2], smoothstep((height - 0.02) / 0.3))
        .lerp(&gradient[3], smoothstep((height - 0.12) / 0.5));
    let halo = gradient[1] * (0.45 * sunward.powi(16)) + sun * (0.5 * sunward.powi(64) + 2.5 * sunward.powi(256));
    let air = air + halo.component_mul(sun);
    if ray.y >= 0.0 {
        return air;
    }
    let distance = (scene.camera.position.y - SEA_LEVEL).max(60.0) / -ray.y;
    let at = (scene.camera.position.xz() + ray.xz() * distance).add_scalar(scene.time * 2.0) / CLOUD_WIDTH;
    let density = 0.65 * value_noise(at) + 0.35 * value_noise(Vector2::new(at.x + at.y, at.y - at.x) * 2.1);
    let (hollow, flank) = (gradient[2].lerp(shade, 0.5) * 0.7, gradient[1].lerp(&gradient[2], 0.5).add_scalar(0.08));
    let cloud = hollow
        .lerp(&flank, smoothstep(density * 2.2 - 0.3))
        .lerp(&gradient[1].lerp(sun, 0.8), smoothstep(density * 2.2 - 1.1));
    air.lerp(&cloud, 1.0 / (1.0 + (distance / 1600.0).powi(2)))
}

fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// From 0 to 1, with features about one unit apart.
fn value_noise(at: Vector2<f32>) -> f32 {
    let cell = at.map(f32::floor);
    let (x, y, t) = (cell.x as i32, cell.y as i32, (at - cell).map(smoothstep));
    let along = |y: i32| hash(x, y) * (1.0 - t.x) + hash(x.wrapping_add(1), y) * t.x;
    along(y) * (1.0 - t.y) + along(y.wrapping_add(1)) * t.y
}
