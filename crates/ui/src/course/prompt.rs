//! What to do next, with the player's own controls in it.

use egui::{Align2, Painter, Pos2, Rect, pos2, vec2};
use systemflare_course::{CourseKind, GoalKind, PromptPart};
use systemflare_input::DeviceKind;

use super::CourseHud;
use crate::theme::{PANEL, WHITE, body, display, key_cap, shadowed_text, slanted_rect};
use crate::{Hud, legend};

const MAX_WIDTH: f32 = 560.0;
const LINE_HEIGHT: f32 = 31.0;
const FONT_SIZE: f32 = 20.0;

/// Words, or a key cap, and how wide.
struct TextRun {
    text: String,
    is_key: bool,
    width: f32,
}

pub(super) fn paint(painter: &Painter, attempt: &CourseHud, hud: &Hud, device: DeviceKind) {
    let (run, screen) = (attempt.run, painter.clip_rect());
    let is_lesson = run.course().kind == CourseKind::Lesson;
    if is_lesson && run.is_finished() {
        let at = screen.center() - vec2(0.0, 150.0);
        return shadowed_text(painter, at, Align2::CENTER_CENTER, "WELL DONE", display(64.0), hud.palette().go);
    }
    // Outside a lesson, advice is for the start line.
    if !is_lesson && run.clock().is_some() {
        return;
    }
    let (goal, about) =
        (run.remaining_goals().next().map(|(_, goal)| goal), [PromptPart::Text(run.course().description.clone())]);
    let lines = wrap(painter, goal.map_or(&about, |goal| &goal.prompt), hud, device);
    if lines.is_empty() {
        return;
    }
    let corner = pos2(screen.center().x - MAX_WIDTH / 2.0 - 24.0, if is_lesson { 18.0 } else { 84.0 });
    let panel = Rect::from_min_size(corner, vec2(MAX_WIDTH + 48.0, 42.0 + LINE_HEIGHT * lines.len() as f32));
    painter.add(slanted_rect(panel, PANEL));
    let mut heading = attempt.title();
    if let Some(GoalKind::Do(_, count @ 2..)) = goal.map(|goal| goal.kind) {
        heading += &format!("  ·  {} / {count}", run.action_count());
    }
    painter.text(panel.center_top() + vec2(0.0, 18.0), Align2::CENTER_CENTER, heading, display(15.0), hud.palette().go);
    for (index, line) in lines.iter().enumerate() {
        paint_line(painter, panel.center_top() + vec2(0.0, 48.0 + LINE_HEIGHT * index as f32), line);
    }
}

fn wrap(painter: &Painter, prompt: &[PromptPart], hud: &Hud, device: DeviceKind) -> Vec<Vec<TextRun>> {
    let words = |text: &str| {
        let width = painter.layout_no_wrap(text.to_owned(), body(FONT_SIZE), WHITE).size().x;
        TextRun { text: text.to_owned(), is_key: false, width }
    };
    let pieces = prompt.iter().flat_map(|phrase| match phrase {
        PromptPart::Text(text) => text.split_inclusive(' ').map(words).collect(),
        PromptPart::Control(name) => {
            let text = legend::prompt_label(name, hud.settings, device);
            vec![TextRun { width: 30.0 + 8.5 * text.chars().count() as f32, text, is_key: true }]
        }
    });
    let pieces: Vec<TextRun> = pieces.collect();
    // Lines of even length, so that no word is left alone on the last.
    let even = width_of(&pieces) / (width_of(&pieces) / MAX_WIDTH).ceil();
    let mut lines: Vec<Vec<TextRun>> = Vec::new();
    for piece in pieces {
        let is_punctuation = !piece.is_key && !piece.text.contains(char::is_alphanumeric);
        let has_room = |line: &[TextRun]| width_of(line) < even && width_of(line) + piece.width <= MAX_WIDTH + 16.0;
        match lines.last_mut().filter(|line| is_punctuation || has_room(line)) {
            Some(line) => match line.last_mut().filter(|last| !last.is_key && !piece.is_key) {
                Some(last) => *last = words(&format!("{}{}", last.text, piece.text)),
                None => line.push(piece),
            },
            None => lines.push(vec![piece]),
        }
    }
    lines
}

fn width_of(line: &[TextRun]) -> f32 {
    line.iter().map(|piece| piece.width).sum()
}

fn paint_line(painter: &Painter, center: Pos2, line: &[TextRun]) {
    let mut at = center - vec2(width_of(line) / 2.0, 0.0);
    for TextRun { text, is_key, width } in line {
        if *is_key {
            key_cap(painter, Align2::LEFT_CENTER.anchor_size(at + vec2(3.0, 0.0), vec2(width - 6.0, 24.0)), text);
        } else {
            painter.text(at, Align2::LEFT_CENTER, text, body(FONT_SIZE), WHITE);
        }
        at.x += width;
    }
}
