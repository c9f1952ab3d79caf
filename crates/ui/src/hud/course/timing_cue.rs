//! A lesson's timing cue: two bars close on the control, and meet it at the moment to act.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_course::{CourseRun, CueVerb};
use systemflare_input::DeviceKind;

use super::prompt_text::key_width;
use crate::hud::Hud;
use crate::theme::{INK, PANEL, WHITE, display_font};
use crate::widgets::{key_cap, prompt_label, slanted_rect};

/// How far below the crosshair it is.
const OFFSET: f32 = 126.0;
const HEIGHT: f32 = 36.0;
/// How far each bar travels.
const TRAVEL: f32 = 120.0;
/// Room for the longest words, so that the bars close on a box that does not change.
const WORDS_WIDTH: f32 = 128.0;

pub(super) fn draw(painter: &Painter, run: &CourseRun, hud: &Hud, device: DeviceKind) {
    let Some(cue) = run.cue() else { return };
    let labels: Vec<String> = cue.control.names().iter().map(|name| prompt_label(name, hud.settings, device)).collect();
    let keys_width: f32 = labels.iter().map(|label| key_width(label)).sum();
    let center = painter.clip_rect().center() + vec2(0.0, OFFSET);
    let panel = Rect::from_center_size(center, vec2(WORDS_WIDTH + keys_width + 24.0, HEIGHT));
    let go = hud.palette().go;

    painter.add(slanted_rect(Rect::from_center_size(center, vec2(panel.width() + 2.0 * TRAVEL + 20.0, 6.0)), PANEL));
    for side in [-1.0, 1.0] {
        let offset = panel.width() / 2.0 + 8.0 + TRAVEL * (1.0 - cue.progress as f32);
        let bar = Rect::from_center_size(center + vec2(side * offset, 0.0), vec2(8.0, HEIGHT));
        painter.add(slanted_rect(bar.expand(2.0), INK));
        painter.add(slanted_rect(bar, if cue.is_due() { go } else { WHITE }));
    }
    painter.add(slanted_rect(panel.expand(2.0), INK));
    let words = match (cue.verb, cue.is_due()) {
        (CueVerb::Press, true) => "PRESS NOW",
        (CueVerb::Hold, true) => "HOLD NOW",
        (CueVerb::Release, true) => "LET GO NOW",
        (CueVerb::Press | CueVerb::Hold, false) => "GET READY",
        (CueVerb::Release, false) => "KEEP HOLDING",
    };
    let mut at = panel.left_center() + vec2(12.0 + WORDS_WIDTH, 0.0);
    if cue.is_due() {
        painter.add(slanted_rect(panel.with_max_x(at.x), go));
    }
    let (size, color) = if cue.is_due() { (20.0, INK) } else { (16.0, WHITE) };
    painter.text(panel.with_max_x(at.x).center(), Align2::CENTER_CENTER, words, display_font(size), color);
    for label in &labels {
        let width = key_width(label);
        key_cap(painter, Align2::LEFT_CENTER.anchor_size(at + vec2(8.0, 0.0), vec2(width - 6.0, 24.0)), label);
        at.x += width;
    }
}
