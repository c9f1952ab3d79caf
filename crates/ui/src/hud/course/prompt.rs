//! The course's instruction panel: its title, the present goal's prompt, and a lesson's steps.

use egui::{Align2, Painter, Rect, pos2, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_course::{CourseKind, CourseRun, GoalKind, PromptPart};
use systemflare_input::DeviceKind;

use super::prompt_text::{MAX_WIDTH, PromptText};
use super::{CourseHud, timer};
use crate::hud::Hud;
use crate::theme::{INK, PANEL, TRACK, WHITE, display_font};
use crate::widgets::{shadowed_text, slanted_rect};

/// The width of a panel that has no prompt.
const HEADING_WIDTH: f32 = 380.0;
/// How long the panel glows when a new prompt comes up.
const GLOW_SECONDS: f64 = 0.6;
/// In a fight the prompt goes after this long, to clear the view.
const FIGHT_PROMPT_SECONDS: f64 = 8.0;
/// Seconds at which the checkpoint's tag starts to fade, and is gone.
const CHECKPOINT_FADE: [f64; 2] = [1.6, 2.0];

pub(super) fn draw(painter: &Painter, course: &CourseHud, hud: &Hud, device: DeviceKind) {
    let (run, screen) = (course.run, painter.clip_rect());
    let is_lesson = run.course().kind == CourseKind::Lesson;
    if is_lesson && run.is_finished() {
        let at = screen.center() - vec2(0.0, 150.0);
        shadowed_text(painter, at, Align2::CENTER_CENTER, "WELL DONE", display_font(64.0), hud.palette().go);
        return;
    }
    // Outside a lesson, the prompt shows only until the clock starts.
    if !is_lesson && run.clock().is_some() {
        return;
    }
    let goal = run.remaining_goals().next().map(|(_, goal)| goal);
    let description = [PromptPart::Text(run.course().description.clone())];
    let is_fighting =
        run.course().has_rival() && run.clock().is_some_and(|clock| clock.seconds() > FIGHT_PROMPT_SECONDS);
    let prompt = if is_fighting { &[] } else { goal.map_or(&description[..], |goal| &goal.prompt) };
    let text = PromptText::new(painter, prompt, hud, device);
    if text.is_empty() && !is_lesson {
        return;
    }
    let has_steps = is_lesson && run.splits().len() > 1;
    let width = if text.is_empty() { HEADING_WIDTH } else { MAX_WIDTH + 48.0 };
    let margins = if has_steps {
        48.0
    } else if text.is_empty() {
        36.0
    } else {
        42.0
    };
    let top = pos2(screen.center().x, if is_lesson { 18.0 } else { 84.0 - timer::lift(painter) });
    let panel = Align2::CENTER_TOP.anchor_size(top, vec2(width, text.height() + margins));
    let glow = run.since_goal().map_or(0.0, |age| inverse_lerp(age.seconds(), GLOW_SECONDS, 0.0)) as f32;
    painter.add(slanted_rect(panel, PANEL.blend(hud.palette().go.gamma_multiply(0.3 * glow))));
    let mut heading = course.title();
    if let Some(GoalKind::Do(_, count @ 2..)) = goal.map(|goal| goal.kind) {
        heading += &format!("  ·  {} / {count}", run.action_count());
    }
    let heading_at = panel.center_top() + vec2(0.0, 18.0);
    painter.text(heading_at, Align2::CENTER_CENTER, heading, display_font(15.0), hud.palette().go);
    text.draw(painter, panel.center_top() + vec2(0.0, 32.5));
    if has_steps {
        draw_steps(painter, panel, run, hud);
        draw_checkpoint_tag(painter, panel, run, hud);
    }
}

/// A segment for each goal: lit if it is met, and white if it is next.
fn draw_steps(painter: &Painter, panel: Rect, run: &CourseRun, hud: &Hud) {
    let next = run.remaining_goals().next().map(|(index, _)| index);
    let width = ((panel.width() - 48.0) / run.splits().len() as f32).min(56.0);
    let left = panel.center().x - width * run.splits().len() as f32 / 2.0;
    for (index, split) in run.splits().iter().enumerate() {
        let color = match split {
            Some(_) => hud.palette().go,
            None if next == Some(index) => WHITE,
            None => TRACK,
        };
        let corner = pos2(left + width * (index as f32 + 0.06), panel.bottom() - 10.0);
        painter.add(slanted_rect(Rect::from_min_size(corner, vec2(width * 0.88, 4.0)), color));
    }
}

fn draw_checkpoint_tag(painter: &Painter, panel: Rect, run: &CourseRun, hud: &Hud) {
    let is_new = run.remaining_goals().next().is_some_and(|(_, goal)| goal.checkpoint.is_some());
    let age = run.since_goal().map(|age| age.seconds()).filter(|age| *age < CHECKPOINT_FADE[1]);
    let Some(age) = age.filter(|_| is_new) else { return };
    let mut painter = painter.clone();
    painter.set_opacity(inverse_lerp(age, CHECKPOINT_FADE[1], CHECKPOINT_FADE[0]) as f32);
    let tag = Rect::from_center_size(panel.center_bottom() + vec2(-10.0, 19.0), vec2(132.0, 24.0));
    painter.add(slanted_rect(tag, hud.palette().go));
    painter.text(tag.center(), Align2::CENTER_CENTER, "CHECKPOINT", display_font(16.0), INK);
}
