//! A course's sentences: word-wrapped text, with the player's bindings inline as key caps.

use egui::{Align2, Painter, Pos2, vec2};
use systemflare_course::PromptPart;
use systemflare_input::DeviceKind;

use crate::hud::Hud;
use crate::theme::{WHITE, body_font};
use crate::widgets::{key_cap, prompt_label};

pub(super) const MAX_WIDTH: f32 = 560.0;
const LINE_HEIGHT: f32 = 31.0;
const FONT_SIZE: f32 = 20.0;

/// A span of text or a key cap, with its measured width.
struct TextSpan {
    text: String,
    is_key: bool,
    width: f32,
}

pub(super) struct PromptText {
    lines: Vec<Vec<TextSpan>>,
}

impl PromptText {
    pub(super) fn new(painter: &Painter, prompt: &[PromptPart], hud: &Hud, device: DeviceKind) -> Self {
        Self { lines: wrap(painter, prompt, hud, device) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn width(&self) -> f32 {
        self.lines.iter().map(|line| width_of(line)).fold(0.0, f32::max)
    }

    pub(super) fn height(&self) -> f32 {
        LINE_HEIGHT * self.lines.len() as f32
    }

    pub(super) fn draw(&self, painter: &Painter, center_top: Pos2) {
        for (index, line) in self.lines.iter().enumerate() {
            draw_line(painter, center_top + vec2(0.0, LINE_HEIGHT * (index as f32 + 0.5)), line);
        }
    }
}

/// The width of a key cap that fits `label`, with its margins.
pub(super) fn key_width(label: &str) -> f32 {
    30.0 + 8.5 * label.chars().count() as f32
}

/// Breaks the prompt into lines, merging adjacent words into one span.
fn wrap(painter: &Painter, prompt: &[PromptPart], hud: &Hud, device: DeviceKind) -> Vec<Vec<TextSpan>> {
    let measure = |text: &str| {
        let width = painter.layout_no_wrap(text.to_owned(), body_font(FONT_SIZE), WHITE).size().x;
        TextSpan { text: text.to_owned(), is_key: false, width }
    };
    let spans = prompt.iter().flat_map(|part| match part {
        PromptPart::Text(text) => text.split_inclusive(' ').map(measure).collect(),
        PromptPart::Control(name) => {
            let text = prompt_label(name, hud.settings, device);
            vec![TextSpan { width: key_width(&text), text, is_key: true }]
        }
    });
    let spans: Vec<TextSpan> = spans.collect();
    // Balanced lines, so that no word is left alone on the last.
    let target_width = width_of(&spans) / (width_of(&spans) / MAX_WIDTH).ceil();
    let mut lines: Vec<Vec<TextSpan>> = Vec::new();
    for span in spans {
        let is_punctuation = !span.is_key && !span.text.contains(char::is_alphanumeric);
        let fits = |line: &[TextSpan]| width_of(line) < target_width && width_of(line) + span.width <= MAX_WIDTH + 16.0;
        match lines.last_mut().filter(|line| is_punctuation || fits(line)) {
            Some(line) => match line.last_mut().filter(|last| !last.is_key && !span.is_key) {
                Some(last) => *last = measure(&format!("{}{}", last.text, span.text)),
                None => line.push(span),
            },
            None => lines.push(vec![span]),
        }
    }
    lines
}

fn width_of(line: &[TextSpan]) -> f32 {
    line.iter().map(|span| span.width).sum()
}

fn draw_line(painter: &Painter, center: Pos2, line: &[TextSpan]) {
    let mut at = center - vec2(width_of(line) / 2.0, 0.0);
    for TextSpan { text, is_key, width } in line {
        if *is_key {
            key_cap(painter, Align2::LEFT_CENTER.anchor_size(at + vec2(3.0, 0.0), vec2(width - 6.0, 24.0)), text);
        } else {
            painter.text(at, Align2::LEFT_CENTER, text, body_font(FONT_SIZE), WHITE);
        }
        at.x += width;
    }
}
