//! The course's instruction panel: word-wrapped text, with the player's bindings inline as key caps.

use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};
use systemflare_course::{CourseKind, GoalKind, PromptPart};
use systemflare_input::DeviceKind;

use super::CourseHud;
use crate::hud::Hud;
use crate::theme::{PANEL, WHITE, body_font, display_font};
use crate::widgets::{key_cap, prompt_label, shadowed_text, slanted_rect};

const MAX_WIDTH: f32 = 560.0;
const LINE_HEIGHT: f32 = 31.0;
const FONT_SIZE: f32 = 20.0;

/// A span of text or a key cap, with its measured width.
struct TextSpan {
    text: String,
    is_key: bool,
    width: f32,
}

pub(super) fn draw(painter: &Painter, course: &CourseHud, hud: &Hud, device: DeviceKind) {
    let (run, screen) = (course.run, painter.clip_rect());
    let is_lesson = run.course().kind == CourseKind::Lesson;
    if is_lesson && run.is_finished() {
        let at = screen.center() - vec2(0.0, 150.0);
        return shadowed_text(painter, at, Align2::CENTER_CENTER, "WELL DONE", display_font(64.0), hud.palette().go);
    }
    // Outside a lesson, the prompt shows only until the clock starts.
    if !is_lesson && run.clock().is_some() {
        return;
    }
    let goal = run.remaining_goals().next().map(|(_, goal)| goal);
    let description = [PromptPart::Text(run.course().description.clone())];
    let lines = wrap(painter, goal.map_or(&description, |goal| &goal.prompt), hud, device);
    if lines.is_empty() {
        return;
    }
    let corner = pos2(screen.center().x - MAX_WIDTH / 2.0 - 24.0, if is_lesson { 18.0 } else { 84.0 });
    let panel = Rect::from_min_size(corner, vec2(MAX_WIDTH + 48.0, 42.0 + LINE_HEIGHT * lines.len() as f32));
    painter.add(slanted_rect(panel, PANEL));
    let mut heading = course.title();
    if let Some(GoalKind::Do(_, count @ 2..)) = goal.map(|goal| goal.kind) {
        heading += &format!("  ·  {} / {count}", run.action_count());
    }
    painter.text(
        panel.center_top() + vec2(0.0, 18.0),
        Align2::CENTER_CENTER,
        heading,
        display_font(15.0),
        hud.palette().go,
    );
    for (index, line) in lines.iter().enumerate() {
        draw_line(painter, panel.center_top() + vec2(0.0, 48.0 + LINE_HEIGHT * index as f32), line);
    }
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
            vec![TextSpan { width: 30.0 + 8.5 * text.chars().count() as f32, text, is_key: true }]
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
