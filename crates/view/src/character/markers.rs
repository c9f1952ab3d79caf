//! The markers drawn round a character, which show where it is, whose side it is on and whether it can be hurt.

use systemflare_core::Vec3;
use systemflare_core::math::UP;

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// A solid diamond of constant screen size, with its lower point at `tip`, over an enemy. It grows to `size`, up to 1.
/// Its white middle and dark edge show on any background, even in monochrome.
pub(super) fn draw_diamond(builder: &mut SceneBuilder, tip: Vec3, size: f64) {
    /// Half its height, in pixels.
    const REACH: f64 = 10.5;
    /// Each layer's style, then its half height, and its radius at the middle and at the points, in pixels.
    const LAYERS: [(StrokeStyle, f64, [f64; 2]); 3] = [
        (StrokeStyle::OUTLINE, REACH, [8.2, 1.7]),
        (StrokeStyle::solid(SignalColor::Enemy, 2.6), REACH - 0.6, [6.4, 0.1]),
        (StrokeStyle::solid(SignalColor::White, 1.5), 4.2, [2.4, 0.1]),
    ];
    if size < 0.05 {
        return;
    }
    let pixel = builder.pixel_size_at(tip) * size;
    let up = builder.screen_axes()[1] * pixel;
    let center = tip + up * REACH;
    for (style, reach, radii) in LAYERS {
        for point in [center + up * reach, center - up * reach] {
            builder.line([center, point], radii.map(|radius| radius * pixel), style);
        }
    }
}

/// A diamond of constant screen size round an enemy who is only a few pixels tall.
pub(super) fn draw_badge(builder: &mut SceneBuilder, center: Vec3, opacity: f64) {
    /// Each diamond's style, then its half diagonal and its stroke's radius in pixels.
    const LAYERS: [(StrokeStyle, f64, f64); 3] = [
        (StrokeStyle::OUTLINE, 17.5, 3.0),
        (StrokeStyle::solid(SignalColor::White, 1.5), 13.2, 1.0),
        (StrokeStyle::solid(SignalColor::Enemy, 3.0), 17.0, 2.0),
    ];
    if opacity < 0.01 {
        return;
    }
    let pixel = builder.pixel_size_at(center);
    // Moved toward the camera, so that the floor hides less of it.
    let center = center - builder.offset_to(center) * 0.04;
    let [right, up] = builder.screen_axes().map(|axis| axis * pixel);
    let corners = [up, right, -up, -right];
    for (style, size, width) in LAYERS {
        for edge in 0..4 {
            let ends = [edge, (edge + 1) % 4].map(|corner| center + corners[corner] * size);
            builder.line(ends, [pixel * width; 2], style.faded(opacity));
        }
    }
}

/// The marker over a team-mate.
pub(super) fn draw_chevron(builder: &mut SceneBuilder, tip: Vec3, opacity: f64) {
    let size = (builder.pixel_size_at(tip) * 7.0).max(0.14);
    let [right, up] = builder.screen_axes().map(|axis| axis * size);
    for (style, width) in [(StrokeStyle::OUTLINE, 0.42), (StrokeStyle::solid(SignalColor::Go, 2.4), 0.24)] {
        let radius = size * width * builder.near_fade(tip);
        for side in [right, -right] {
            builder.line([tip, tip + up + side], [radius; 2], style.faded(opacity));
        }
    }
}

/// Rings that climb a character under spawn protection.
pub(super) fn draw_shield(builder: &mut SceneBuilder, feet: Vec3, scale: f64) {
    for ring in 0..3 {
        let phase = (builder.time() * 0.6 + f64::from(ring) / 3.0).fract();
        let bulge = 4.0 * phase * (1.0 - phase);
        let center = feet + UP * phase * 2.1 * scale;
        let width = (builder.pixel_size_at(center) * 0.9).max(0.022) * bulge.sqrt() * builder.near_fade(center);
        builder.ring(center, UP, (0.4 + 0.4 * bulge) * scale, width, StrokeStyle::solid(SignalColor::Go, 2.2));
    }
}
