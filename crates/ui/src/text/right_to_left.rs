//! Lays out again, in visual order, each painted text that has right-to-left letters in it.
//!
//! The new layout has no more rows than the one that it replaces, and is no wider, so it fits the same panel.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::text::{ByteIndex, LayoutJob, LayoutSection, TextFormat};
use egui::{Color32, FontId, Galley, Painter, Shape};
use unicode_segmentation::UnicodeSegmentation;

use super::bidi::{self, Piece};

const ELLIPSIS: &str = "…";
/// In points. A layout's width is rounded.
const WIDTH_TOLERANCE: f32 = 1.0;

/// Layouts, each with its replacement. egui hands out the same one for as long as it is in use and valid.
#[derive(Default)]
pub(crate) struct RightToLeft {
    last_pass: Vec<(Arc<Galley>, Arc<Galley>)>,
    this_pass: Vec<(Arc<Galley>, Arc<Galley>)>,
}

impl RightToLeft {
    /// Call it before the pass ends, since it may need new glyphs.
    pub(crate) fn reorder(&mut self, painter: &Painter, shapes: &mut [ClippedShape]) {
        for clipped in shapes {
            if let Shape::Text(text) = &mut clipped.shape
                && bidi::needs_reordering(text.galley.text())
            {
                let cached = self.last_pass.iter().find(|(logical, _)| Arc::ptr_eq(logical, &text.galley));
                let visual = cached.map_or_else(|| lay_out(painter, &text.galley), |(_, visual)| visual.clone());
                self.this_pass.push((std::mem::replace(&mut text.galley, visual.clone()), visual));
            }
        }
    }

    pub(crate) fn end_pass(&mut self) {
        self.last_pass = std::mem::take(&mut self.this_pass);
    }
}

/// How far from the left of the one line `text` a caret stands when it follows the first `caret` bytes.
pub(crate) fn caret_offset(painter: &Painter, text: &str, caret: usize, font: &FontId) -> f32 {
    let width = |text: String| painter.layout_no_wrap(text, font.clone(), Color32::PLACEHOLDER).size().x;
    if !bidi::needs_reordering(text) {
        return width(text[..caret].to_owned());
    }
    let mut left = 0.0;
    for piece in bidi::visual_order(text, 0..text.len(), bidi::starts_and_ends_rtl(text)) {
        let whole = width(piece.text(text));
        if piece.range.contains(&caret.saturating_sub(1)) {
            let before = width(Piece { range: piece.range.start..caret, ..piece }.text(text));
            return left + if piece.is_rtl { whole - before } else { before };
        }
        left += whole;
    }
    left
}

fn lay_out(painter: &Painter, logical: &Galley) -> Arc<Galley> {
    let job = &*logical.job;
    let width = if logical.elided { logical.size().x } else { job.wrap.max_width } + WIDTH_TOLERANCE;
    let fits = |row: Range<usize>, is_cut| {
        let mut trial = LayoutJob::default();
        append_row(&mut trial, job, row, is_cut);
        painter.layout_job(trial).size().x <= width
    };
    let mut visual = LayoutJob { halign: job.halign, ..LayoutJob::default() };
    let mut start = 0;
    for rows_left in (0..logical.rows.len()).rev() {
        let line_end = job.text[start..].find('\n').map_or(job.text.len(), |offset| start + offset);
        let is_whole = fits(start..line_end, false);
        let is_cut = !is_whole && rows_left == 0;
        let end = if is_whole { line_end } else { row_end(&job.text, start..line_end, is_cut, &fits) };
        append_row(&mut visual, job, start..end, is_cut);
        start = end + usize::from(job.text[end..].starts_with([' ', '\n']));
        if rows_left == 0 || start == job.text.len() {
            break;
        }
        append(&mut visual, "\n", job.format_at_byte(ByteIndex(end)));
    }
    let mut galley = Arc::unwrap_or_clone(painter.layout_job(visual));
    // Whoever reads the screen's text gets it in the order in which it is written.
    galley.job = logical.job.clone();
    Arc::new(galley)
}

/// The end of the longest start of `line` that fits. A row that is not cut short ends at a space, if it has one.
fn row_end(text: &str, line: Range<usize>, is_cut: bool, fits: &impl Fn(Range<usize>, bool) -> bool) -> usize {
    let graphemes = text[line.clone()].grapheme_indices(true);
    let ends: Vec<usize> = graphemes.map(|(offset, grapheme)| line.start + offset + grapheme.len()).collect();
    let fitting = ends.partition_point(|&end| fits(line.start..end, is_cut));
    let end = ends.get(fitting.saturating_sub(1)).copied().unwrap_or(line.end);
    if is_cut || text[end..].starts_with(' ') {
        return end;
    }
    text[line.start..end].rfind(' ').filter(|&space| space > 0).map_or(end, |space| line.start + space)
}

/// Appends the part `row` of `job`. Each section is ordered by itself, so what is said cannot move the speaker's name.
fn append_row(visual: &mut LayoutJob, job: &LayoutJob, row: Range<usize>, is_cut: bool) {
    for (index, section) in job.sections.iter().enumerate() {
        let (start, end) = (section.byte_range.start.0, section.byte_range.end.0);
        let part = row.start.clamp(start, end) - start..row.end.clamp(start, end) - start;
        let text = &job.text[start..end];
        // Of several sections, the last is what somebody has said, and the others are labels such as "NAME: ".
        let is_rtl = match job.sections.len() {
            1 => bidi::starts_and_ends_rtl(text),
            count => index + 1 == count && bidi::starts_rtl(text),
        };
        let mut pieces: Vec<String> = bidi::visual_order(text, part, is_rtl).iter().map(|it| it.text(text)).collect();
        if is_cut && start < row.end && row.end <= end {
            pieces.insert(if is_rtl { 0 } else { pieces.len() }, ELLIPSIS.to_owned());
        }
        for piece in pieces {
            append(visual, &piece, &section.format);
        }
    }
}

/// Unlike [`LayoutJob::append`], it never merges sections.
fn append(job: &mut LayoutJob, text: &str, format: &TextFormat) {
    let start = ByteIndex(job.text.len());
    job.text.push_str(text);
    job.sections.push(LayoutSection::new(start..ByteIndex(job.text.len()), format.clone()));
}
