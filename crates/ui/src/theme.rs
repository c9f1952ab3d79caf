//! The colours, type and slanted shapes that every screen shares.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontData, FontDefinitions, FontFamily, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2,
};
use systemflare_core::{SpeedTier, Tuning};
use systemflare_settings::Settings;

pub(crate) const INK: Color32 = Color32::from_rgb(0x12, 0x15, 0x2E);
pub(crate) const PANEL: Color32 = Color32::from_rgba_premultiplied(0x0E, 0x11, 0x25, 0xCC);
pub(crate) const TRACK: Color32 = Color32::from_rgba_premultiplied(0x30, 0x32, 0x3C, 0x3C);
pub(crate) const WHITE: Color32 = Color32::from_rgb(0xFA, 0xF7, 0xF2);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0xB4, 0xB8, 0xD8);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0x74, 0x79, 0xA4);
/// A row of a menu, and the one that is selected.
pub(crate) const ROW: Color32 = Color32::from_rgba_premultiplied(0x11, 0x13, 0x1E, 0x22);
pub(crate) const SELECTED: Color32 = Color32::from_rgba_premultiplied(0x1C, 0x34, 0x50, 0x60);
pub(crate) const CORAL: Color32 = Color32::from_rgb(0xF0, 0x70, 0x4C);
pub(crate) const CYAN: Color32 = Color32::from_rgb(0x40, 0xE8, 0xFF);
pub(crate) const VIOLET: Color32 = Color32::from_rgb(0xA0, 0x8C, 0xFF);
pub(crate) const AMBER: Color32 = Color32::from_rgb(0xFF, 0xB0, 0x20);

/// Sideways lean for each unit of height. It matches the italic of the typeface.
const SLANT: f32 = 0.2;
const DISPLAY: &str = "display";

pub(crate) fn fonts() -> FontDefinitions {
    let faces: [(FontFamily, &[u8]); 2] = [
        (FontFamily::Proportional, include_bytes!("../../../assets/fonts/ChakraPetch-SemiBold.ttf")),
        (FontFamily::Name(DISPLAY.into()), include_bytes!("../../../assets/fonts/ChakraPetch-BoldItalic.ttf")),
    ];
    let mut fonts = FontDefinitions::empty();
    for (family, bytes) in faces {
        fonts.font_data.insert(family.to_string(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    fonts
}

/// The colours that carry meaning, as the player has chosen them. The rest are only decoration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HudPalette {
    pub(crate) go: Color32,
    pub(crate) throw: Color32,
    pub(crate) enemy: Color32,
}

impl HudPalette {
    pub(crate) fn new(settings: &Settings) -> Self {
        let signals = settings.comfort.colors.signal_colors();
        let [go, throw, enemy] =
            [signals.go, signals.throw, signals.enemy].map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
        Self { go, throw, enemy }
    }

    /// The colour of a speed's tier.
    pub(crate) fn speed_color(self, speed: f64, tuning: &Tuning) -> Color32 {
        match tuning.speeds().tier(speed) {
            SpeedTier::Base => MUTED,
            SpeedTier::Chained => VIOLET,
            SpeedTier::High | SpeedTier::Terminal => self.throw,
        }
    }
}

/// Bold italic, for numbers and headings.
pub(crate) fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(DISPLAY.into()))
}

/// Upright, for reading.
pub(crate) fn body(size: f32) -> FontId {
    FontId::proportional(size)
}

/// `rect`, leaning right about its middle.
pub(crate) fn slanted_rect(rect: Rect, fill: Color32) -> Shape {
    let lean = vec2(rect.height() * SLANT / 2.0, 0.0);
    let corners =
        vec![rect.left_top() + lean, rect.right_top() + lean, rect.right_bottom() - lean, rect.left_bottom() - lean];
    Shape::convex_polygon(corners, fill, Stroke::NONE)
}

/// A slanted bar, filled from the left by `share`.
pub(crate) fn gauge(painter: &Painter, rect: Rect, share: f64, fill: Color32) {
    painter.add(slanted_rect(rect, TRACK));
    let filled = rect.width() * share.min(1.0) as f32;
    if filled > 0.5 {
        painter.add(slanted_rect(rect.with_max_x(rect.left() + filled), fill));
    }
}

/// Text that stays readable on the bright sky.
pub(crate) fn shadowed_text(painter: &Painter, at: Pos2, align: Align2, text: &str, font: FontId, color: Color32) {
    let shadow = INK.gamma_multiply(0.7 * f32::from(color.a()) / 255.0);
    painter.text(at + vec2(0.0, 1.0 + font.size / 30.0), align, text, font.clone(), shadow);
    painter.text(at, align, text, font, color);
}

/// Text on a slab of its own, for below the horizon, where the floor may be of any colour.
pub(crate) fn backed_text(painter: &Painter, center: Pos2, text: &str, font: FontId, color: Color32) {
    let backing = painter.add(Shape::Noop);
    let room = painter.text(center, Align2::CENTER_CENTER, text, font, color);
    painter.set(backing, slanted_rect(room.expand2(vec2(12.0, 0.0)), PANEL));
}

/// One line of text from outside the game, cut short if it is wider than `width`. Returns the room that it took.
pub(crate) fn truncated_text(
    painter: &Painter,
    (at, align): (Pos2, Align2),
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width);
    let galley = painter.layout_job(job);
    let room = align.anchor_size(at, galley.size());
    painter.galley(room.min, galley, color);
    room
}

/// Returns the room that it took.
pub(crate) fn wrapped_text(
    painter: &Painter,
    top_left: Pos2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let galley = painter.layout(text.to_owned(), font, color, width);
    let room = Rect::from_min_size(top_left, galley.size());
    painter.galley(top_left, galley, color);
    room
}

/// An arrowhead that points right, or left if `way` is -1.
pub(crate) fn chevron(painter: &Painter, tip: Pos2, way: f32, color: Color32) {
    let points = vec![tip + vec2(-6.0 * way, -6.0), tip, tip + vec2(-6.0 * way, 6.0)];
    painter.add(Shape::line(points, Stroke::new(2.4, color)));
}

/// The name of a key or a button, set smaller if it is long. One of the pad's cross is drawn instead.
pub(crate) fn key_cap(painter: &Painter, cap: Rect, name: &str) {
    let size = (cap.width() * 1.45 / name.chars().count() as f32).floor().clamp(7.0, 13.0);
    painter.add(slanted_rect(cap, WHITE));
    let cross = [("PAD LEFT", Vec2::LEFT), ("PAD RIGHT", Vec2::RIGHT), ("PAD UP", Vec2::UP), ("PAD DOWN", Vec2::DOWN)];
    if cross.iter().all(|(arm, _)| *arm != name) {
        painter.text(cap.center(), Align2::CENTER_CENTER, name, display(size), INK);
        return;
    }
    for (arm, way) in cross {
        let square = Rect::from_center_size(cap.center() + way * 6.0, Vec2::splat(6.0));
        painter.rect_filled(square, 1.0, if arm == name { INK } else { MUTED });
    }
}
