//! Flat lighting and tone mapping: a cheaper version of the wgpu renderer's `light.wgsl` and `post.wgsl`.

use nalgebra::Vector3;
use systemflare_scene::{Color, Effects, Sky};

use crate::framebuffer::DisplayColor;

/// The brightness of a full glow, relative to a sunlit white wall.
const GLOW_STRENGTH: f32 = 4.2;

/// The sun, plus hemisphere lighting: cool from above, and warm from the clouds below.
pub(crate) fn incident_light(normal: Vector3<f32>, sky: &Sky) -> Color {
    let facing = normal.dot(&sky.sun_direction);
    let from_below = sky.gradient[1].lerp(&sky.shade, 0.45);
    let dome = from_below.lerp(&sky.shade, normal.y * 0.4 + 0.6).add_scalar(0.07) * (0.85 + 0.2 * facing);
    // The curve lifts floors without burning out the walls that face the sun.
    let sunlit = facing.max(0.0) * (0.62 / (facing.max(0.0) + 0.08) + 0.55);
    dome * (1.0 - 0.75 * (sunlit * 1.3).min(1.0)) + (sky.sun * 0.88).add_scalar(0.54) * sunlit
}

/// The light that leaves a surface of this vertex colour. Its glow, times `glow`, replaces reflection as it grows.
pub(crate) fn lit([red, green, blue, vertex_glow]: [u8; 4], light: Color, glow: f32) -> Color {
    // Near enough to sRGB's curve, and far cheaper than a power.
    let linear = |srgb: f32| srgb * srgb * (0.74 + 0.26 * srgb);
    let glow = f32::from(vertex_glow) / 255.0 * glow * GLOW_STRENGTH;
    let color = Color::from([red, green, blue].map(|byte| linear(f32::from(byte) / 255.0)));
    color.component_mul(&(light / (1.0 + 2.0 * glow)).add_scalar(glow))
}

/// Tone maps and grades linear light. In full monochrome the three channels are exactly equal.
pub(crate) fn tone_map(light: Color, effects: &Effects) -> DisplayColor {
    const KNEE: f32 = 0.76;
    let peak = light.max().max(1e-4);
    let over = (peak - KNEE).max(0.0);
    let level = peak.min(KNEE) + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    let pale = (over / (over + 6.0)).powi(2);
    let toned = (light * ((1.0 - pale) / peak)).add_scalar(pale) * level;
    let color = toned.map(|channel| 1.14 * channel.max(0.0).sqrt() - 0.14 * channel);

    let grey = color.dot(&Vector3::new(0.3, 0.59, 0.11));
    let saturation = (1.0 - effects.monochrome) * (1.0 + effects.flash);
    color.map(|channel| grey + (channel - grey) * saturation) * 255.0 * (1.0 + 0.08 * effects.flash)
}
