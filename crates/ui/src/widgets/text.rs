//! Text with a drop shadow, with a backing panel, truncated or wrapped.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, vec2};

use super::shapes::slanted_rect;
use crate::theme::{INK, PANEL};

/// Text with a drop shadow, which is enough against the sky.
pub(crate) fn shadowed_text(painter: &Painter, at: Pos2, align: Align2, text: &str, font: FontId, color: Color32) {
    let shadow = INK.gamma_multiply(0.7 * f32::from(color.a()) / 255.0);
    painter.text(at + vec2(0.0, 1.0 + font.size / 30.0), align, text, font.clone(), shadow);
    painter.text(at, align, text, font, color);
}

/// Text on its own panel, for below the horizon, where the floor may be any colour.
pub(crate) fn backed_text(painter: &Painter, center: Pos2, text: &str, font: FontId, color: Color32) {
    let backing = painter.add(Shape::Noop);
    let rect = painter.text(center, Align2::CENTER_CENTER, text, font, color);
    painter.set(backing, slanted_rect(rect.expand2(vec2(12.0, 0.0)), PANEL));
}

/// One line, cut to `width`. Use it for any text from a file or the network. Returns the text's rectangle.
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
    let rect = align.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// Returns the text's rectangle.
pub(crate) fn wrapped_text(
    painter: &Painter,
    top_left: Pos2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let galley = painter.layout(text.to_owned(), font, color, width);
    let rect = Rect::from_min_size(top_left, galley.size());
    painter.galley(top_left, galley, color);
    rect
}
