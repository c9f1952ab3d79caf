//! The results of a time trial: the time, the medal, and each split against the player's best.

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_course::{GoalKind, Medal};

use super::prelude::*;
use crate::format::stopwatch;
use crate::hud::{CourseHud, Hud, time_delta};
use crate::theme::{FAINT, MUTED, PANEL, WHITE, display_font};
use crate::widgets::{MEDAL_ROW_HEIGHT, draw_medal, draw_medal_times, medal_style, slanted_rect};

/// A longer course shows only its last splits.
const MAX_SPLITS: usize = 14;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let mut rows = vec![Row::button("Retry", MenuRequest::Restart)];
    rows.extend(context.courses.next().map(|id| Row::button("Next course", MenuRequest::StartCourse(id))));
    let watch = |label, index: Option<usize>| index.map(|index| Row::button(label, MenuRequest::WatchReplay(index)));
    rows.extend(watch("Watch this run", context.replays.current));
    rows.extend(watch("Watch best run", context.replays.best_run));
    rows.extend(super::trial::link(context));
    rows.extend([Row::button("All courses", Page::Trials), common::main_menu()]);
    PageDesc { dims_world: true, delays_input: true, ..PageDesc::buttons(rows, decorate) }
}

fn decorate(canvas: &PagePainter) {
    let Some(hud @ Hud { course: Some(course), .. }) = canvas.hud else { return };
    canvas.headline(&stopwatch(course.shown_time()), 96.0, hud);
    if course.run.practice().is_some() {
        canvas.stat(canvas.layout.list.left_top() + vec2(4.0, -42.0), "PRACTICE", "NO RECORD AND NO MEDAL", WHITE);
    } else {
        draw_summary(canvas, course, hud);
    }
    draw_splits(canvas.painter, canvas.side_area(), course, hud);
}

/// The medal and the comparison with the best time, above the buttons.
fn draw_summary(canvas: &PagePainter, course: &CourseHud, hud: &Hud) {
    let (time, corner) = (course.run.clock().unwrap_or_default(), canvas.layout.list.left_top());
    let medal = course.run.course().par().and_then(|par| Medal::earned(time, par));
    let (name, color) = medal.map_or(("NONE", FAINT), medal_style);
    let at = corner + vec2(4.0, -42.0);
    canvas.stat(at, name, "MEDAL", color);
    let ((value, color), label) = match course.best.map(|best| best.time()) {
        Some(best) => (time_delta(time, best, hud), if time < best { "NEW BEST" } else { "TO YOUR BEST" }),
        None => ((format!("{:.0}", hud.events.highlights.top_speed), WHITE), "TOP SPEED"),
    };
    canvas.stat(at + vec2(176.0, 0.0), &value, label, color);
    draw_medal(canvas.painter, corner + vec2(300.0, -136.0), 26.0, medal);
}

/// A table of the splits, above the medal times. Practice has only those that it ran, and no medals.
fn draw_splits(painter: &Painter, area: Rect, course: &CourseHud, hud: &Hud) {
    let (goals, splits) = (&course.run.course().goals, course.run.splits());
    let start = course.run.practice().map(|practice| practice.start);
    let mut run: Vec<usize> = (0..goals.len()).filter(|&index| splits[index] > start).collect();
    run.drain(..run.len().saturating_sub(MAX_SPLITS));
    let (shown, medals_height) = (run.len().max(1), if start.is_some() { 0.0 } else { 4.0 * MEDAL_ROW_HEIGHT + 24.0 });
    let row_height = ((area.height() - medals_height) / shown as f32).min(32.0);
    let size = vec2(area.width().min(400.0), row_height * shown as f32 + medals_height);
    let table = Rect::from_center_size(area.center(), size);
    if let Some((name, _)) = course.reference().filter(|_| start.is_some() || course.opponent.is_some()) {
        let (at, words) = (table.right_top() - vec2(8.0, 6.0), format!("AGAINST {}", name.to_uppercase()));
        painter.text(at, Align2::RIGHT_BOTTOM, words, display_font(14.0), WHITE);
    }
    for (line, index) in run.into_iter().enumerate() {
        let row = Rect::from_min_size(table.min + vec2(0.0, row_height * line as f32), vec2(size.x, row_height - 3.0));
        let cell = |fraction: f32, align, text: &str, color: Color32| {
            let at = row.left_center() + vec2(size.x * fraction, 0.0);
            painter.text(at, align, text, display_font(row_height * 0.55), color);
        };
        let (name, color) = match goals[index].kind {
            _ if index + 1 == goals.len() => ("FINISH", WHITE),
            GoalKind::Smash(_) | GoalKind::Dummy(_) => ("TARGET", hud.palette().throw),
            GoalKind::Pass(_) | GoalKind::Do(..) => ("CHECKPOINT", MUTED),
        };
        let split = splits[index].unwrap_or_default();
        painter.add(slanted_rect(row, PANEL));
        cell(0.05, Align2::LEFT_CENTER, name, color);
        cell(0.7, Align2::RIGHT_CENTER, &stopwatch(course.since_start(split)), WHITE);
        if let Some(&best) = course.reference().and_then(|(_, record)| record.splits.get(index)) {
            let (delta, color) = time_delta(split, best, hud);
            cell(0.95, Align2::RIGHT_CENTER, &delta, color);
        }
    }
    if let Some(par) = course.run.course().par().filter(|_| start.is_none()) {
        let medals = table.with_min_y(table.bottom() - medals_height + 8.0);
        painter.rect_filled(medals, 0.0, PANEL);
        draw_medal_times(painter, medals.shrink2(vec2(20.0, 4.0)), par, course.run.clock());
    }
}
