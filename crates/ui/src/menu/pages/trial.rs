//! One time trial's own page, and the details of it that the grid shows too.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_core::{Ticks, Vec3};
use systemflare_course::GoalKind;

use super::level_panel::Panel;
use super::prelude::*;
use crate::format::stopwatch;
use crate::menu::context::{CourseEntry, CourseSummary, LevelId, TrialAction};
use crate::theme::{HudPalette, INK, MUTED, WHITE, body_font, display_font};
use crate::widgets::{MEDAL_ROW_HEIGHT, draw_medal_times};

const TIME_ROW_HEIGHT: f32 = 22.0;
/// With less height than this, the map is left out.
const MIN_MAP_HEIGHT: f32 = 56.0;

pub(super) fn page(context: MenuContext<'_>, id: LevelId) -> PageDesc<'_> {
    let Some(entry) = context.courses.get(id) else { return PageDesc::buttons(vec![common::back()], |_| ()) };
    let help = "Through each ring in order, with every target down.";
    let start = Row::styled_button(ButtonStyle::Primary, "Start", MenuRequest::StartCourse(id), help);
    let mut rows = vec![start, super::ghosts::link(Some(id))];
    let help = "Copies your record to a file that a friend can race, and shows it in the file manager.";
    let share = MenuRequest::Trial(TrialAction::Share(id));
    rows.extend(entry.progress.best.map(|_| Row::button_with_help("Send my best run", share, help)));
    let checkpoints = entry.summary().filter(|_| !context.seats.is_split()).map_or(&[][..], |it| &it.checkpoints);
    rows.extend(checkpoints.iter().enumerate().map(|(goal, &(kind, _))| practice_row(id, goal, kind)));
    let geometry = |_| ListGeometry { top: 120.0, width: 480.0, row_height: 46.0 };
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("TIME TRIAL");
        draw_details(canvas, entry, context);
    };
    PageDesc { featured: Some(id), ..PageDesc::form(rows, geometry, decorate) }
}

/// The row that leads here from the trial that is being played, unless the screen is split.
pub(super) fn link(context: MenuContext) -> Option<Row> {
    let id = context.courses.playing.filter(|_| !context.seats.is_split())?;
    Some(Row::button("Practice and ghosts", Page::Trial(id)))
}

fn practice_row(course: LevelId, goal: usize, kind: GoalKind) -> Row {
    let value = match kind {
        GoalKind::Pass(_) => "RING",
        GoalKind::Smash(_) => "TARGET",
        GoalKind::Dummy(_) => "DUMMY",
        GoalKind::Do(..) => "MOVE",
    };
    let action = MenuRequest::Trial(TrialAction::Practice { course, goal });
    Row::Item(ListItem {
        value: value.to_owned(),
        help: "Start there, already at speed, and retry from there. It sets no record.".to_owned(),
        ..ListItem::new(format!("PRACTICE FROM CHECKPOINT {}", goal + 1), action)
    })
}

/// The place of the checkpoint whose row is selected.
fn selected_checkpoint(canvas: &PagePainter, course: &CourseSummary) -> Option<Vec3> {
    let RowAction::Request(MenuRequest::Trial(TrialAction::Practice { goal, .. })) = canvas.selected_row.action()?
    else {
        return None;
    };
    course.checkpoints.get(goal)?.1
}

/// Its picture, set, move and sentence, its map if there is room, and the times to beat.
pub(super) fn draw_details(canvas: &PagePainter, entry: &CourseEntry, context: MenuContext) {
    let (painter, progress, summary) = (canvas.painter, entry.progress, entry.summary());
    let difficulty = entry.set.map(|set| set.difficulty());
    let featured_move = summary.map(|summary| summary.featured_move.as_str()).filter(|name| !name.is_empty());
    let subtitle = difficulty.into_iter().chain(featured_move).collect::<Vec<_>>().join("  ·  ");
    let mut panel = Panel::of(canvas, &entry.level, &subtitle, context);

    if let Some(time) = progress.legacy_best {
        draw_time(painter, panel.reserve(TIME_ROW_HEIGHT), "Your best under earlier rules", time);
    }
    // The room is kept while the route bot runs, so that nothing moves when its times arrive.
    if summary.is_some_and(|summary| summary.route.len() > 1) {
        let medals = panel.reserve(4.0 * MEDAL_ROW_HEIGHT);
        if let Some(par) = progress.par {
            draw_medal_times(painter, medals, par, progress.best);
        }
    }
    panel.describe(&entry.level);
    if let Some(summary) = summary.filter(|_| panel.free_height() >= MIN_MAP_HEIGHT) {
        let area = panel.reserve(panel.free_height().min(240.0));
        draw_map(
            painter,
            area.shrink(12.0),
            summary,
            selected_checkpoint(canvas, summary),
            HudPalette::new(context.settings),
        );
    }
    panel.finish();
}

fn draw_time(painter: &Painter, row: Rect, label: &str, time: Ticks) {
    painter.text(row.left_center(), Align2::LEFT_CENTER, label, body_font(12.0), MUTED);
    painter.text(row.right_center(), Align2::RIGHT_CENTER, stopwatch(time), display_font(14.0), MUTED);
}

/// The obvious line from above, with its gates and targets. It is turned so that its longer side runs across.
fn draw_map(painter: &Painter, area: Rect, course: &CourseSummary, marked: Option<Vec3>, palette: HudPalette) {
    let extent_of = |flatten: fn(&Vec3) -> Pos2| {
        let points = course.route.iter().chain(&course.gates).chain(&course.targets).map(flatten);
        Rect::from_points(&points.collect::<Vec<_>>()).expand(4.0)
    };
    let upright: fn(&Vec3) -> Pos2 = |point| pos2(point.x as f32, point.z as f32);
    let turned: fn(&Vec3) -> Pos2 = |point| pos2(-point.z as f32, point.x as f32);
    let flatten = if extent_of(upright).aspect_ratio() >= 1.0 { upright } else { turned };
    let extent = extent_of(flatten);
    let scale = (area.size() / extent.size()).min_elem();
    let project = |point: &Vec3| area.center() + (flatten(point) - extent.center()) * scale;

    let route: Vec<Pos2> = course.route.iter().map(project).collect();
    for (width, color) in [(7.0, palette.go.gamma_multiply(0.16)), (2.0, palette.go)] {
        painter.add(Shape::line(route.clone(), Stroke::new(width, color)));
    }
    for gate in course.gates.iter().map(project) {
        painter.circle(gate, 3.0, INK, Stroke::new(1.5, WHITE));
    }
    for at in course.targets.iter().map(project) {
        let corners = [vec2(0.0, -5.0), vec2(5.0, 0.0), vec2(0.0, 5.0), vec2(-5.0, 0.0)].map(|to| at + to);
        painter.add(Shape::convex_polygon(corners.to_vec(), palette.throw, Stroke::new(1.0, INK)));
    }
    if let Some(place) = marked {
        painter.circle_stroke(project(&place), 10.0, Stroke::new(2.5, WHITE));
    }
    if let Some(&start) = route.first() {
        painter.circle_filled(start, 4.5, WHITE);
    }
}
