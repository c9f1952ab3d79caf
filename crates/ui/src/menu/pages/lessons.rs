//! The list of lessons, followed by the practice range, and the offer of a lesson on other pages.

use egui::{Align2, Rect, vec2};
use systemflare_course::CourseKind;

use super::prelude::*;
use crate::format::level_title;
use crate::menu::context::{CourseEntry, CourseList, LevelId};
use crate::theme::{MUTED, WHITE, body_font, display_font};
use crate::widgets::{card, key_cap, prompt_label, wrapped_text};

const CONTROL_ROW_HEIGHT: f32 = 32.0;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let courses = context.courses;
    let listed: Vec<_> = courses.of_kind(CourseKind::Lesson).chain(courses.of_kind(CourseKind::Practice)).collect();
    let mut rows: Vec<Row> = listed.iter().zip(1..).map(|(entry, number)| row(entry, number, courses)).collect();
    // The list may not be loaded yet, and a page needs a row.
    rows.extend(listed.is_empty().then(common::main_menu));
    let geometry = |_| ListGeometry { top: 112.0, width: 440.0, row_height: 30.0 };
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("TUTORIAL");
        draw_preview(canvas, context);
    };
    PageDesc { default_row: current_row(courses, &listed), ..PageDesc::form(rows, geometry, decorate) }
}

/// Adds the lesson on offer to `page`, by highlighting its way to the tutorial or else in a row of its own.
pub(super) fn with_offer<'a>(mut page: PageDesc<'a>, context: MenuContext) -> PageDesc<'a> {
    let Some((id, trouble)) = context.courses.offer else { return page };
    let highlighted =
        |label, action: RowAction| Row::styled_button(ButtonStyle::Highlighted, label, action, trouble.question());
    match page.rows.iter_mut().find(|row| row.label() == "Tutorial") {
        Some(row) => *row = highlighted("Tutorial", Page::Lessons.into()),
        None => page.rows.insert(1, highlighted("Lesson", MenuRequest::StartCourse(id).into())),
    }
    page
}

/// The lessons before the first fight are numbered.
fn row(entry: &CourseEntry, number: usize, courses: &CourseList) -> Row {
    let id = entry.level.id;
    let is_optional = courses.is_optional(id);
    let status = if entry.progress.is_done {
        "DONE"
    } else if courses.offer.is_some_and(|(offered, _)| offered == id) {
        "FOR YOU"
    } else if is_optional {
        "OPTIONAL"
    } else {
        ""
    };
    let prefix = if is_optional || entry.kind == CourseKind::Practice {
        "+".to_owned()
    } else if entry.has_rival() {
        "VS".to_owned()
    } else {
        number.to_string()
    };
    let item = ListItem::new(level_title(&entry.level.name), MenuRequest::StartCourse(id));
    Row::Item(ListItem { prefix, value: status.to_owned(), ..item })
}

/// The row of the lesson in progress if it is unfinished, or of the one on offer, or else of the first not done.
fn current_row(courses: &CourseList, listed: &[&CourseEntry]) -> usize {
    let row_of = |wanted: Option<LevelId>| listed.iter().position(|entry| Some(entry.level.id) == wanted);
    let playing = row_of(courses.playing).filter(|&row| !listed[row].progress.is_done);
    let offered = row_of(courses.offer.map(|(id, _)| id));
    let next = listed.iter().position(|entry| !entry.progress.is_done);
    playing.or(offered).or(next).unwrap_or(0)
}

/// A card with the selected lesson's description and its controls.
fn draw_preview(canvas: &PagePainter, context: MenuContext) {
    let Some(RowAction::Request(MenuRequest::StartCourse(id))) = canvas.selected_row.action() else { return };
    let Some(summary) = context.courses.get(id).and_then(|entry| entry.level.summary()) else { return };
    let controls = summary.course.as_ref().map_or(&[][..], |course| &course.controls);
    let (painter, area, height) = (canvas.painter, canvas.side_area(), CONTROL_ROW_HEIGHT * controls.len() as f32);
    let panel = Rect::from_center_size(area.center(), vec2(400.0, 116.0 + height).min(area.size()));
    let inner = panel.shrink(20.0);
    card(painter, panel);
    painter.text(inner.min, Align2::LEFT_TOP, level_title(&summary.name), display_font(24.0), WHITE);
    wrapped_text(painter, inner.min + vec2(0.0, 34.0), &summary.description, body_font(15.0), MUTED, inner.width());
    for (index, name) in controls.iter().rev().enumerate() {
        let left = inner.left_bottom() - vec2(-4.0, CONTROL_ROW_HEIGHT * index as f32 + 12.0);
        let label = prompt_label(name, context.settings, canvas.device);
        key_cap(painter, Align2::LEFT_CENTER.anchor_size(left, vec2(76.0, 25.0)), &label);
        painter.text(left + vec2(90.0, 0.0), Align2::LEFT_CENTER, name.to_uppercase(), display_font(17.0), WHITE);
    }
}
