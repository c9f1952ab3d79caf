//! The list of tutorial lessons, followed by the practice range.

use systemflare_course::CourseKind;

use super::course_list;
use super::prelude::*;
use crate::menu::context::CourseList;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let courses = context.courses;
    let listed: Vec<_> =
        courses.indices_of(CourseKind::Lesson).chain(courses.indices_of(CourseKind::Practice)).collect();
    let geometry = |_| ListGeometry { top: 112.0, width: 440.0, row_height: 30.0 };
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("TUTORIAL");
        course_list::draw_preview(canvas, context);
    };
    let default_row = current_row(courses, &listed);
    PageDesc { default_row, ..PageDesc::form(course_list::rows(courses, listed), geometry, decorate) }
}

/// The row of the lesson in progress, or else of the one after the furthest that is done.
fn current_row(courses: &CourseList, listed: &[usize]) -> usize {
    let playing = listed.iter().position(|&index| Some(index) == courses.playing);
    let next = listed.iter().rposition(|&index| courses.entries[index].best.is_some()).map_or(0, |done| done + 1);
    playing.unwrap_or(next).min(listed.len().saturating_sub(1))
}
