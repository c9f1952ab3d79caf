//! Why a lesson's last attempt failed. It takes the prompt's place, so that it hides nothing that it talks about.

use egui::{Align2, Painter, vec2};
use systemflare_core::math::smoothstep;
use systemflare_course::{CourseRun, Hint};
use systemflare_input::DeviceKind;

use super::prompt_text::PromptText;
use crate::hud::Hud;
use crate::theme::{CORAL, INK, display_font};
use crate::widgets::slanted_rect;

const SLIDE_IN_SECONDS: f64 = 0.15;
const HEADLINE_HEIGHT: f32 = 46.0;

pub(super) fn draw(painter: &Painter, hint: &Hint, run: &CourseRun, hud: &Hud, device: DeviceKind) {
    let slide = 60.0 * smoothstep(hint.age.seconds(), SLIDE_IN_SECONDS, 0.0) as f32;
    let top = painter.clip_rect().center_top() + vec2(slide, 18.0);
    let headline = painter.layout_no_wrap(hint.mistake.headline().to_owned(), display_font(36.0), INK);
    let tag = Align2::CENTER_TOP.anchor_size(top, vec2(headline.size().x + 64.0, HEADLINE_HEIGHT));
    painter.add(slanted_rect(tag, CORAL));
    painter.galley(tag.center() - headline.size() / 2.0, headline, INK);

    // With no advice, the prompt is the best there is.
    let prompt = run.remaining_goals().next().map(|(_, goal)| &goal.prompt).filter(|_| hint.advice.is_empty());
    let advice = PromptText::new(painter, prompt.unwrap_or(&hint.advice), hud, device);
    if !advice.is_empty() {
        let size = vec2(advice.width() + 44.0, advice.height() + 12.0);
        let panel = Align2::CENTER_TOP.anchor_size(tag.center_bottom(), size);
        painter.add(slanted_rect(panel, INK));
        advice.draw(painter, panel.center_top() + vec2(0.0, 6.0));
    }
}
