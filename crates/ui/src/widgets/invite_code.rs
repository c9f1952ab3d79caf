//! An invite code, set for reading aloud.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Painter, Pos2};

use crate::theme::{CYAN, FAINT, WHITE, display_font};

/// Digits and letters differ in colour, since a 0 is easily taken for a D. It shrinks from `size` to fit `width`,
/// because a code that is cut short is of no use.
pub(crate) fn draw_invite_code(painter: &Painter, (at, align): (Pos2, Align2), code: &str, size: f32, width: f32) {
    let lay_out = |size: f32| {
        let mut job = LayoutJob::default();
        for symbol in code.chars() {
            let color = match symbol {
                '0'..='9' => WHITE,
                '-' => FAINT,
                _ => CYAN,
            };
            job.append(&symbol.to_string(), 0.0, TextFormat::simple(display_font(size), color));
        }
        painter.layout_job(job)
    };
    let galley = lay_out((size * width / lay_out(size).size().x).floor().clamp(1.0, size));
    painter.galley(align.anchor_size(at, galley.size()).min, galley, CYAN);
}
