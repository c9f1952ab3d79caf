//! What the time trial and tutorial pages share: a row for each course, and a preview of the selected one.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_core::Vec3;
use systemflare_course::{Course, CourseKind, GoalKind, PROMPT_CONTROLS, PromptPart};
use systemflare_settings::Settings;

use super::prelude::*;
use crate::format::{level_title, stopwatch};
use crate::menu::context::{CourseEntry, CourseList};
use crate::menu::row::Badge;
use crate::theme::{HudPalette, INK, MUTED, WHITE, body_font, display_font};
use crate::widgets::{MEDAL_ROW_HEIGHT, card, draw_medal_times, key_cap, prompt_label, wrapped_text};

const CONTROL_ROW_HEIGHT: f32 = 32.0;

/// A row for each of `indices`. Trials, and the lessons before the first fight, are numbered.
pub(super) fn rows(courses: &CourseList, indices: impl IntoIterator<Item = usize>) -> Vec<Row> {
    if courses.entries.is_empty() {
        // The list is not loaded yet, and a page needs a row.
        return vec![common::main_menu()];
    }
    let row = |(index, number): (usize, usize)| {
        let entry = &courses.entries[index];
        let is_optional = courses.first_fight().is_some_and(|fight| index > fight);
        let status = match (entry.is_done, entry.offer) {
            (true, _) => "DONE",
            (false, Some(_)) => "FOR YOU",
            (false, None) if is_optional => "OPTIONAL",
            (false, None) => "",
        };
        let (prefix, value, badge) = match entry.course.kind {
            CourseKind::Trial => {
                (number.to_string(), entry.best.map_or("–".to_owned(), stopwatch), Badge::Medal(entry.medal()))
            }
            CourseKind::Lesson if is_optional => ("+".to_owned(), status.to_owned(), Badge::None),
            CourseKind::Lesson if entry.course.has_rival() => ("VS".to_owned(), status.to_owned(), Badge::None),
            CourseKind::Lesson => (number.to_string(), status.to_owned(), Badge::None),
            CourseKind::Practice => ("+".to_owned(), String::new(), Badge::None),
        };
        let item = ListItem::new(level_title(entry.course.name()), MenuRequest::StartCourse(index));
        Row::Item(ListItem { prefix, value, badge, ..item })
    };
    indices.into_iter().zip(1..).map(row).collect()
}

/// A card with the selected course's description, and then a trial's map and medals or a lesson's controls.
pub(super) fn draw_preview(canvas: &PagePainter, context: MenuContext) {
    let Some(RowAction::Request(MenuRequest::StartCourse(index))) = canvas.selected_row.action() else { return };
    let (painter, area, entry) = (canvas.painter, canvas.side_area(), &context.courses.entries[index]);
    let (course, controls) = (&entry.course, controls_taught(&entry.course));
    let is_trial = course.kind == CourseKind::Trial;
    let height = if is_trial { 470.0 } else { 116.0 + CONTROL_ROW_HEIGHT * controls.len() as f32 };
    let panel = Rect::from_center_size(area.center(), vec2(400.0, height).min(area.size()));
    let inner = panel.shrink(20.0);
    card(painter, panel);
    painter.text(inner.min, Align2::LEFT_TOP, level_title(course.name()), display_font(24.0), WHITE);
    let text_at = inner.min + vec2(0.0, 34.0);
    let description = wrapped_text(painter, text_at, &course.description, body_font(15.0), MUTED, inner.width());
    if is_trial {
        draw_trial(painter, inner.with_min_y(description.bottom()), entry, context.settings);
        return;
    }
    for (index, name) in controls.into_iter().rev().enumerate() {
        let left = inner.left_bottom() - vec2(-4.0, CONTROL_ROW_HEIGHT * index as f32 + 12.0);
        let label = prompt_label(name, context.settings, canvas.device);
        key_cap(painter, Align2::LEFT_CENTER.anchor_size(left, vec2(76.0, 25.0)), &label);
        painter.text(left + vec2(90.0, 0.0), Align2::LEFT_CENTER, name.to_uppercase(), display_font(17.0), WHITE);
    }
}

/// The names of the controls that the course's prompts mention.
fn controls_taught(course: &Course) -> Vec<&'static str> {
    let parts = || course.goals.iter().flat_map(|goal| &goal.prompt);
    PROMPT_CONTROLS.iter().copied().filter(|name| parts().any(|part| *part == PromptPart::Control(name))).collect()
}

fn draw_trial(painter: &Painter, area: Rect, entry: &CourseEntry, settings: &Settings) {
    let lines = if entry.legacy_best.is_some() { 5.0 } else { 4.0 };
    let medals = area.with_min_y(area.bottom() - lines * MEDAL_ROW_HEIGHT);
    if let Some(time) = entry.legacy_best {
        let y = area.bottom() - MEDAL_ROW_HEIGHT * 0.3;
        painter.text(
            pos2(area.left(), y),
            Align2::LEFT_CENTER,
            "Your best under earlier rules",
            body_font(15.0),
            MUTED,
        );
        painter.text(pos2(area.right(), y), Align2::RIGHT_CENTER, stopwatch(time), display_font(16.0), MUTED);
    }
    draw_map(painter, area.with_max_y(medals.top()).shrink(22.0), &entry.course, HudPalette::new(settings));
    if let Some(par) = entry.course.par() {
        draw_medal_times(painter, medals, par, entry.best);
    }
}

/// The route from above, with its gates and targets.
fn draw_map(painter: &Painter, area: Rect, course: &Course, palette: HudPalette) {
    let flatten = |point: Vec3| pos2(point.x as f32, point.z as f32);
    let extent = Rect::from_points(&course.route_points().map(flatten).collect::<Vec<_>>()).expand(8.0);
    let scale = (area.size() / extent.size()).min_elem();
    let project = |point: Vec3| area.clamp(area.center() + (flatten(point) - extent.center()) * scale);
    let route: Vec<Pos2> = course.route_points().map(project).collect();
    for (width, color) in [(9.0, palette.go.gamma_multiply(0.16)), (2.5, palette.go)] {
        painter.add(Shape::line(route.clone(), Stroke::new(width, color)));
    }
    for goal in &course.goals {
        match goal.kind {
            GoalKind::Pass(gate) => _ = painter.circle(project(gate.center), 4.0, INK, Stroke::new(2.0, WHITE)),
            GoalKind::Smash(_) | GoalKind::Dummy(_) => {
                let Some(at) = course.target_position(goal.kind).map(project) else { continue };
                let corners = [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)].map(|to| at + to);
                painter.add(Shape::convex_polygon(corners.to_vec(), palette.throw, Stroke::new(1.0, INK)));
            }
            GoalKind::Do(..) => {}
        }
    }
    painter.circle_filled(project(course.start.position), 6.0, WHITE);
}
