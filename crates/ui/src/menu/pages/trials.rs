//! The list of time trials.

use systemflare_course::CourseKind;

use super::course_list;
use super::prelude::*;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let MenuContext { content, courses, .. } = context;
    let mut rows = course_list::rows(courses, courses.indices_of(CourseKind::Trial));
    rows.extend((content.has_tuning_files || content.is_modified).then(|| common::tuning_choice(content)));
    let geometry = |_| ListGeometry { top: 124.0, width: 440.0, row_height: 54.0 };
    PageDesc::form(rows, geometry, move |canvas| {
        canvas.heading("TIME TRIAL");
        course_list::draw_preview(canvas, context);
        super::seats::draw_strip(canvas, context, false);
    })
}
