//! The credits page.

use egui::{Align2, vec2};

use super::prelude::*;
use crate::theme::{CYAN, WHITE, body_font, display_font};
use crate::widgets::wrapped_text;

const WIDTH: f32 = 520.0;
const CREDITS: [(&str, &str); 4] = [
    ("THE GAME", "By the SystemFlare contributors. Free software, under the MIT or the Apache 2.0 licence."),
    ("ART, SOUND AND MUSIC", "Every shape, sound and note is made by the game's own code."),
    ("TYPEFACE", "Chakra Petch, by the Chakra Petch Project Authors, under the SIL Open Font License."),
    ("BUILT WITH", "Rust, wgpu, winit, egui, Rapier, nalgebra, rodio and gilrs, and the crates that they stand on."),
];

pub(super) fn page() -> PageDesc<'static> {
    PageDesc {
        geometry: common::text_page_geometry,
        backdrop_width: Some(WIDTH),
        ..PageDesc::buttons(vec![common::back()], decorate)
    }
}

fn decorate(canvas: &PagePainter) {
    canvas.heading("CREDITS");
    let (painter, area) = (canvas.painter, canvas.text_area().with_max_x(canvas.layout.list.left() + WIDTH));
    let (mut at, gap) = (area.min + vec2(4.0, 0.0), (area.height() / 4.0 - 62.0).clamp(8.0, 30.0));
    for (heading, text) in CREDITS {
        painter.text(at, Align2::LEFT_TOP, heading, display_font(18.0), CYAN);
        at.y = wrapped_text(painter, at + vec2(0.0, 22.0), text, body_font(17.0), WHITE, area.width()).bottom() + gap;
    }
}
