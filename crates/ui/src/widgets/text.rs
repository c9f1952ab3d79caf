//! Text with a drop shadow, with a backing panel, truncated or wrapped.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, vec2};

use super::shapes::slanted_rect;
use crate::theme::{INK, PANEL};

/// Text with a drop shadow, which is enough against the sky.
pub(crate) fn shadowed_text(painter: &Painter, at: Pos2, align: Align2, text: &str, font: FontId, color: Color32) {
    let shadow = INK.gamma_multiply(0.7 * f32::from(color.a()) / 255.0);
    let drop = vec2(0.0, 1.0 + font.size / 30.0);
    let (galley, rect) = layout(painter, (at, align), text, font);
    painter.galley(rect.min + drop, galley.clone(), shadow);
    painter.galley(rect.min, galley, color);
}

/// Text on its own panel, for below the horizon, where the floor may be any colour.
pub(crate) fn backed_text(painter: &Painter, center: Pos2, text: &str, font: FontId, color: Color32) {
    let (galley, rect) = layout(painter, (center, Align2::CENTER_CENTER), text, font);
    painter.add(slanted_rect(rect.expand2(vec2(12.0, 0.0)), PANEL));
    painter.galley(rect.min, galley, color);
}

/// With no colour of its own, a layout stays cached while its text fades or blinks.
fn layout(painter: &Painter, (at, align): (Pos2, Align2), text: &str, font: FontId) -> (Arc<Galley>, Rect) {
    let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    let rect = align.anchor_size(at, galley.size());
    (galley, rect)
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
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, Color32::PLACEHOLDER);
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

/// Wrapped text, cut to the lines that fit in `area`. Returns its rectangle, or `None` if nothing was drawn.
pub(crate) fn clipped_text(
    painter: &Painter,
    area: Rect,
    text: &str,
    font: FontId,
    color: Color32,
    line_height: f32,
) -> Option<Rect> {
    let mut job = LayoutJob::simple(text.to_owned(), font, color, area.width());
    job.wrap.max_rows = Some((area.height() / line_height) as usize).filter(|&rows| rows > 0 && !text.is_empty())?;
    for section in &mut job.sections {
        section.format.line_height = Some(line_height);
    }
    let galley = painter.layout_job(job);
    let rect = Rect::from_min_size(area.min, galley.size());
    painter.galley(area.min, galley, color);
    Some(rect)
}
