//! How the pages about courses look: a course's map and medals, and the result of a run.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_core::{Ticks, Vec3};
use systemflare_course::{Course, CourseKind, GoalKind, Medal, PROMPT_CONTROLS, PromptPart};

use super::CourseEntry;
use super::backdrop::paint_tile;
use crate::course::{CourseHud, medal_style, paint_medal, short_name, stopwatch, time_delta};
use crate::theme::{
    CYAN, FAINT, HudPalette, INK, MUTED, PANEL, WHITE, body, display, key_cap, slanted_rect, wrapped_text,
};
use crate::{Hud, Overlay, legend};

const CONTROL_ROW: f32 = 32.0;
const MEDAL_ROW: f32 = 27.0;

/// All about one course, in the middle of `room`.
pub(super) fn paint_card(painter: &Painter, room: Rect, card: &CourseEntry, overlay: &Overlay) {
    let phrases = || card.course.goals.iter().flat_map(|goal| &goal.prompt);
    let controls: Vec<&str> =
        PROMPT_CONTROLS.iter().copied().filter(|name| phrases().any(|it| *it == PromptPart::Control(name))).collect();
    let height =
        if card.course.kind == CourseKind::Trial { 470.0 } else { 116.0 + CONTROL_ROW * controls.len() as f32 };
    let panel = Rect::from_center_size(room.center(), vec2(400.0, height).min(room.size()));
    let inner = panel.shrink(20.0);
    painter.rect_filled(panel, 0.0, INK.gamma_multiply(0.92));
    painter.rect_filled(panel.with_max_y(panel.top() + 3.0), 0.0, CYAN);
    painter.text(inner.min, Align2::LEFT_TOP, short_name(card.course.name()), display(24.0), WHITE);
    let about =
        wrapped_text(painter, inner.min + vec2(0.0, 34.0), &card.course.description, body(15.0), MUTED, inner.width());
    if card.course.kind == CourseKind::Trial {
        let rows = if card.legacy_best.is_some() { 5.0 } else { 4.0 };
        let medals = inner.with_min_y(inner.bottom() - rows * MEDAL_ROW);
        if let Some(time) = card.legacy_best {
            let y = inner.bottom() - MEDAL_ROW * 0.3;
            painter.text(
                pos2(inner.left(), y),
                Align2::LEFT_CENTER,
                "Your best under earlier rules",
                body(15.0),
                MUTED,
            );
            painter.text(pos2(inner.right(), y), Align2::RIGHT_CENTER, stopwatch(time), display(16.0), MUTED);
        }
        let map = inner.with_min_y(about.bottom()).with_max_y(medals.top()).shrink(22.0);
        paint_map(painter, map, &card.course, HudPalette::new(overlay.settings));
        card.course.par().into_iter().for_each(|par| paint_medals(painter, medals, par, card.best));
        return;
    }
    for (index, name) in controls.into_iter().rev().enumerate() {
        let left = inner.left_bottom() - vec2(-4.0, CONTROL_ROW * index as f32 + 12.0);
        let label = legend::prompt_label(name, overlay.settings, overlay.device.unwrap_or_default());
        key_cap(painter, Align2::LEFT_CENTER.anchor_size(left, vec2(76.0, 25.0)), &label);
        painter.text(left + vec2(90.0, 0.0), Align2::LEFT_CENTER, name.to_uppercase(), display(17.0), WHITE);
    }
}

/// The route from above, with its gates and targets.
fn paint_map(painter: &Painter, room: Rect, course: &Course, palette: HudPalette) {
    let flat = |point: Vec3| pos2(point.x as f32, point.z as f32);
    let extent = Rect::from_points(&course.route_points().map(flat).collect::<Vec<_>>()).expand(8.0);
    let scale = (room.size() / extent.size()).min_elem();
    let place = |point: Vec3| room.clamp(room.center() + (flat(point) - extent.center()) * scale);
    let line: Vec<Pos2> = course.route_points().map(place).collect();
    for (width, color) in [(9.0, palette.go.gamma_multiply(0.16)), (2.5, palette.go)] {
        painter.add(Shape::line(line.clone(), Stroke::new(width, color)));
    }
    for goal in &course.goals {
        match goal.kind {
            GoalKind::Pass(gate) => _ = painter.circle(place(gate.center), 4.0, INK, Stroke::new(2.0, WHITE)),
            GoalKind::Smash(barrier) => {
                let at = place(course.level.barriers()[barrier.index()].center);
                let corners = [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)].map(|to| at + to);
                painter.add(Shape::convex_polygon(corners.to_vec(), palette.throw, Stroke::new(1.0, INK)));
            }
            _ => {}
        }
    }
    painter.circle_filled(place(course.start.position), 6.0, WHITE);
}

/// The time for each medal. Those that `time` has earned are lit.
fn paint_medals(painter: &Painter, room: Rect, par: Ticks, time: Option<Ticks>) {
    for (index, medal) in Medal::ALL.into_iter().enumerate() {
        let left = room.left_top() + vec2(0.0, MEDAL_ROW * (index as f32 + 0.5));
        let (name, color) = medal_style(medal);
        let is_earned = time.is_some_and(|time| time <= medal.time(par));
        paint_medal(painter, left + vec2(11.0, 0.0), 9.5, Some(medal));
        let color = if is_earned { color } else { MUTED };
        painter.text(left + vec2(32.0, 0.0), Align2::LEFT_CENTER, name, display(16.0), color);
        painter.text(
            pos2(room.right(), left.y),
            Align2::RIGHT_CENTER,
            stopwatch(medal.time(par)),
            display(16.0),
            color,
        );
    }
}

/// What the run was worth, in the strip over the buttons.
pub(super) fn paint_verdict(painter: &Painter, list: Rect, attempt: &CourseHud, hud: &Hud) {
    let (time, at) = (attempt.run.clock().unwrap_or_default(), list.left_top() + vec2(4.0, -42.0));
    let medal = attempt.run.course().par().and_then(|par| Medal::earned(time, par));
    let (name, color) = medal.map_or(("NONE", FAINT), medal_style);
    paint_tile(painter, at, name, "MEDAL", color);
    let (figure, meaning, color) =
        match attempt.best.map(|best| (time_delta(time, best.time(), hud), time < best.time())) {
            Some(((gap, color), true)) => (gap, "NEW BEST", color),
            Some(((gap, color), false)) => (gap, "TO YOUR BEST", color),
            None => (format!("{:.0}", hud.events.highlights.top_speed), "TOP SPEED", WHITE),
        };
    paint_tile(painter, at + vec2(176.0, 0.0), &figure, meaning, color);
    paint_medal(painter, list.left_top() + vec2(300.0, -136.0), 26.0, medal);
}

/// Each split against the best, over the medals.
pub(super) fn paint_splits(painter: &Painter, room: Rect, attempt: &CourseHud, hud: &Hud) {
    const MOST_SHOWN: usize = 14;
    let (goals, splits) = (&attempt.run.course().goals, attempt.run.splits());
    let (shown, medals_height) = (goals.len().min(MOST_SHOWN), 4.0 * MEDAL_ROW + 24.0);
    let pitch = ((room.height() - medals_height) / shown as f32).min(32.0);
    let size = vec2(room.width().min(400.0), pitch * shown as f32 + medals_height);
    let table = Rect::from_center_size(room.center(), size);
    for (line, index) in (goals.len() - shown..goals.len()).enumerate() {
        let row = Rect::from_min_size(table.min + vec2(0.0, pitch * line as f32), vec2(size.x, pitch - 3.0));
        let cell = |share: f32, align, text: &str, color: Color32| {
            painter.text(row.left_center() + vec2(size.x * share, 0.0), align, text, display(pitch * 0.55), color);
        };
        let (name, color) = match goals[index].kind {
            _ if index + 1 == goals.len() => ("FINISH", WHITE),
            GoalKind::Smash(_) => ("TARGET", hud.palette().throw),
            _ => ("CHECKPOINT", MUTED),
        };
        let split = splits[index].unwrap_or_default();
        painter.add(slanted_rect(row, PANEL));
        cell(0.05, Align2::LEFT_CENTER, name, color);
        cell(0.7, Align2::RIGHT_CENTER, &stopwatch(split), WHITE);
        if let Some((gap, color)) = attempt.best.and_then(|best| Some(time_delta(split, *best.splits.get(index)?, hud)))
        {
            cell(0.95, Align2::RIGHT_CENTER, &gap, color);
        }
    }
    if let Some(par) = attempt.run.course().par() {
        let medals = table.with_min_y(table.bottom() - medals_height + 8.0);
        painter.rect_filled(medals, 0.0, PANEL);
        paint_medals(painter, medals.shrink2(vec2(20.0, 4.0)), par, attempt.run.clock());
    }
}
