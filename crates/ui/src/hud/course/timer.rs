//! The time trial timer: the running time, the medal to beat, goal progress and the latest split.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_course::Medal;

use super::{CourseHud, practice, time_delta};
use crate::format::stopwatch;
use crate::hud::Hud;
use crate::hud::compact::full_or_compact;
use crate::theme::{MUTED, PANEL, TRACK, WHITE, body_font, display_font};
use crate::widgets::{draw_medal, shadowed_text, slanted_rect, truncated_text};

/// Seconds at which a split starts to fade, and is gone.
const SPLIT_FADE: [f64; 2] = [2.0, 2.4];

pub(super) fn draw(painter: &Painter, course: &CourseHud, hud: &Hud) {
    let run = course.run;
    let clock = course.shown_time();
    let panel =
        Rect::from_center_size(painter.clip_rect().center_top() + vec2(0.0, 47.0 - lift(painter)), vec2(300.0, 58.0));
    painter.add(slanted_rect(panel, PANEL));
    // Left-aligned, so that changing digits do not move the others.
    painter.text(panel.min + vec2(20.0, 23.0), Align2::LEFT_CENTER, stopwatch(clock), display_font(36.0), WHITE);
    match run.practice() {
        Some(practice) => practice::draw(painter, panel, practice, hud),
        None => draw_times_to_beat(painter, panel, course, hud),
    }
    let width = 268.0 / run.splits().len() as f32;
    for (index, (goal, split)) in run.course().goals.iter().zip(run.splits()).enumerate() {
        let color = if goal.kind.is_target() { hud.palette().throw } else { hud.palette().go };
        let pip = Rect::from_min_size(panel.min + vec2(13.0 + width * index as f32, 46.0), vec2(width * 0.88, 5.0));
        painter.add(slanted_rect(pip, if split.is_some() { color } else { TRACK.blend(color.gamma_multiply(0.15)) }));
    }
    draw_split(painter, course, hud);
    if run.is_finished() {
        let (rise, size) = full_or_compact(painter, (110.0, 72.0), (52.0, 48.0));
        let at = painter.clip_rect().center() - vec2(0.0, rise);
        shadowed_text(painter, at, Align2::CENTER_CENTER, "FINISH", display_font(size), WHITE);
    }
}

/// The next medal and the best time on the timer's `panel`, and any other ghost's time beside it.
fn draw_times_to_beat(painter: &Painter, panel: Rect, course: &CourseHud, hud: &Hud) {
    let (run, clock) = (course.run, course.shown_time());
    if let Some((medal, par)) = run.course().par().and_then(|par| Some((Medal::earned(clock, par)?, par))) {
        draw_medal(painter, panel.min + vec2(198.0, 15.0), 7.0, Some(medal));
        let time = stopwatch(medal.time(par));
        painter.text(panel.min + vec2(284.0, 15.0), Align2::RIGHT_CENTER, time, display_font(15.0), WHITE);
    }
    if let Some(best) = course.best {
        painter.text(panel.min + vec2(195.0, 33.0), Align2::CENTER_CENTER, "BEST", body_font(11.0), MUTED);
        painter.text(
            panel.min + vec2(281.0, 33.0),
            Align2::RIGHT_CENTER,
            stopwatch(best.time()),
            display_font(15.0),
            MUTED,
        );
    }
    if let Some(legacy_best) = course.legacy_best {
        let tag = Rect::from_min_size(panel.right_top() + vec2(8.0, 0.0), vec2(132.0, 42.0));
        painter.add(slanted_rect(tag, PANEL));
        painter.text(tag.center() - vec2(0.0, 10.0), Align2::CENTER_CENTER, "EARLIER RULES", body_font(11.0), MUTED);
        let time = stopwatch(legacy_best.time());
        painter.text(tag.center() + vec2(0.0, 8.0), Align2::CENTER_CENTER, time, display_font(15.0), MUTED);
    }
    if let Some((name, record)) = course.opponent {
        let tag = Rect::from_min_size(panel.left_top() - vec2(140.0, 0.0), vec2(132.0, 42.0));
        painter.add(slanted_rect(tag, PANEL));
        let anchor = (tag.center() - vec2(0.0, 10.0), Align2::CENTER_CENTER);
        truncated_text(painter, anchor, name, body_font(12.0), hud.palette().enemy, tag.width() - 20.0);
        let time = stopwatch(record.time());
        painter.text(tag.center() + vec2(0.0, 8.0), Align2::CENTER_CENTER, time, display_font(15.0), WHITE);
    }
}

/// How far it moves up in a view of split-screen.
pub(super) fn lift(painter: &Painter) -> f32 {
    full_or_compact(painter, 0.0, 11.0)
}

/// The latest split, or its difference from the run that is being raced.
fn draw_split(painter: &Painter, course: &CourseHud, hud: &Hud) {
    let reached = course.run.splits().iter().enumerate().filter_map(|(index, split)| Some(((*split)?, index)));
    let Some((split, index)) = reached.max().filter(|&(split, _)| course.since_start(split).is_running()) else {
        return;
    };
    let age = course.run.clock().unwrap_or_default().seconds() - split.seconds();
    let (text, color) = match course.reference().and_then(|(_, record)| record.splits.get(index)) {
        Some(&best) => time_delta(split, best, hud),
        None => (stopwatch(course.since_start(split)), WHITE),
    };
    let mut painter = painter.clone();
    painter.set_opacity(inverse_lerp(age, SPLIT_FADE[1], SPLIT_FADE[0]) as f32);
    let chip = Rect::from_center_size(
        painter.clip_rect().center_top() + vec2(-10.0, 98.0 - lift(&painter)),
        vec2(128.0, 34.0),
    );
    if age < SPLIT_FADE[1] {
        painter.add(slanted_rect(chip, PANEL));
        painter.text(chip.center(), Align2::CENTER_CENTER, text, display_font(24.0), color);
    }
}
