//! Why a lesson's last attempt failed: a headline and the lesson's advice, under the prompt.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_core::math::smoothstep;
use systemflare_course::CourseRun;
use systemflare_input::DeviceKind;

use super::prompt_text::PromptText;
use crate::hud::Hud;
use crate::theme::{CORAL, INK, display_font};
use crate::widgets::slanted_rect;

const SLIDE_IN_SECONDS: f64 = 0.15;
const HEADLINE_HEIGHT: f32 = 34.0;

pub(super) fn draw(painter: &Painter, prompt_panel: Rect, run: &CourseRun, hud: &Hud, device: DeviceKind) {
    let Some(hint) = run.hint() else { return };
    let slide = 40.0 * smoothstep(hint.age.seconds(), SLIDE_IN_SECONDS, 0.0) as f32;
    let top = prompt_panel.center_bottom() + vec2(slide, 8.0);
    let headline = painter.layout_no_wrap(hint.mistake.headline().to_owned(), display_font(26.0), INK);
    let tag = Align2::CENTER_TOP.anchor_size(top, vec2(headline.size().x + 44.0, HEADLINE_HEIGHT));
    painter.add(slanted_rect(tag, CORAL));
    painter.galley(tag.center() - headline.size() / 2.0, headline, INK);

    let advice = PromptText::new(painter, &hint.advice, hud, device);
    if !advice.is_empty() {
        let panel =
            Align2::CENTER_TOP.anchor_size(tag.center_bottom(), vec2(advice.width() + 44.0, advice.height() + 8.0));
        painter.add(slanted_rect(panel, INK.gamma_multiply(0.92)));
        advice.draw(painter, panel.center_top() + vec2(0.0, 4.0));
    }
}
