//! The list of lessons, followed by the practice range, and the offer of a lesson on other pages.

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

/// Adds the lesson on offer to `page`, by highlighting its way to the tutorial or else in a row of its own.
pub(super) fn with_offer<'a>(mut page: PageDesc<'a>, context: MenuContext) -> PageDesc<'a> {
    let Some((index, trouble)) = context.courses.offer() else { return page };
    let highlighted =
        |label, action: RowAction| Row::styled_button(ButtonStyle::Highlighted, label, action, trouble.question());
    match page.rows.iter_mut().find(|row| row.label() == "Tutorial") {
        Some(row) => *row = highlighted("Tutorial", Page::Lessons.into()),
        None => page.rows.insert(1, highlighted("Lesson", MenuRequest::StartCourse(index).into())),
    }
    page
}

/// The row of the lesson in progress if it is unfinished, or of the one on offer, or else of the first not done.
fn current_row(courses: &CourseList, listed: &[usize]) -> usize {
    let row_of = |wanted: Option<usize>| listed.iter().position(|&index| Some(index) == wanted);
    let playing = row_of(courses.playing.filter(|&index| !courses.entries[index].is_done));
    let offered = row_of(courses.offer().map(|(index, _)| index));
    let next = listed.iter().position(|&index| !courses.entries[index].is_done);
    playing.or(offered).or(next).unwrap_or(0)
}
