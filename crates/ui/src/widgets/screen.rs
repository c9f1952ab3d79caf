//! Resolution independence: everything is placed in layout units, which scale with the window.

use egui::{Pos2, Rect, vec2};
use systemflare_scene::Size;
use systemflare_settings::Settings;

/// At the default interface scale, this many units just fit in the window.
const REFERENCE_SIZE: [f32; 2] = [960.0, 720.0];
/// At any interface scale, at least this many fit.
const MIN_LAYOUT_SIZE: [f32; 2] = [920.0, 550.0];

/// The screen's rectangle in layout units, and the pixels in each unit.
pub(crate) fn screen_layout(size: Size, settings: &Settings) -> (Rect, f32) {
    let pixels = vec2(size.width as f32, size.height as f32);
    let scale_to_fit = |[width, height]: [f32; 2]| (pixels.x / width).min(pixels.y / height);
    let wanted = scale_to_fit(REFERENCE_SIZE) * settings.video.interface_scale as f32;
    // Past the upper limit, the largest glyphs would not fit in the font atlas.
    let scale = wanted.min(scale_to_fit(MIN_LAYOUT_SIZE)).clamp(0.1, 6.0);
    (Rect::from_min_size(Pos2::ZERO, pixels / scale), scale)
}
