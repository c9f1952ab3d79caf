//! The HUD's compact form, which every view of split-screen has. Its text stays legible, so it says less.

use egui::{Painter, Pos2, Rect, Vec2, vec2};
use systemflare_scene::Size;
use systemflare_settings::Settings;

/// At the default interface scale, this many layout units just fit in a view.
const REFERENCE_SIZE: Vec2 = vec2(720.0, 405.0);
/// At any interface scale, at least this many fit.
const MIN_SIZE: Vec2 = vec2(640.0, 360.0);
/// A view is always smaller than this one way or the other, and a whole window never is.
const FULL_SIZE: Vec2 = vec2(900.0, 540.0);
/// The smallest font in a view. In a quarter of 1280×720 it has as many pixels as the whole window's smallest.
pub(super) const SMALL_TEXT: f32 = 12.5;

/// A view's rectangle in layout units, and the pixels in each unit.
pub(crate) fn view_layout(size: Size, settings: &Settings) -> (Rect, f32) {
    let pixels = vec2(size.width as f32, size.height as f32);
    let scale_to_fit = |units: Vec2| (pixels / units).min_elem();
    let wanted = scale_to_fit(REFERENCE_SIZE) * settings.video.interface_scale as f32;
    let scale = wanted.max(scale_to_fit(FULL_SIZE * 0.99)).min(scale_to_fit(MIN_SIZE)).clamp(0.1, 6.0);
    (Rect::from_min_size(Pos2::ZERO, pixels / scale), scale)
}

pub(super) fn is_compact(painter: &Painter) -> bool {
    let size = painter.clip_rect().size();
    size.x < FULL_SIZE.x || size.y < FULL_SIZE.y
}

/// One value for a whole window, and another for a view of split-screen.
pub(super) fn full_or_compact<T>(painter: &Painter, full: T, compact: T) -> T {
    if is_compact(painter) { compact } else { full }
}
