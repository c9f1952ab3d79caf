//! The pause menu, over a local match or a course.

use systemflare_course::CourseKind;

use super::prelude::*;
use crate::widgets::legend;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let rows = match context.courses.playing.and_then(|id| context.courses.get(id)) {
        Some(entry) => course_rows(context, entry.kind),
        None => match_rows(),
    };
    let decorate = move |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        canvas.headline("PAUSED", 20.0, hud);
        super::seats::draw_holder(canvas, context);
        legend::draw_column(canvas.painter, canvas.side_area(), context.settings, canvas.device);
    };
    PageDesc { dims_world: true, back_resumes: true, ..PageDesc::buttons(rows, decorate) }
}

fn match_rows() -> Vec<Row> {
    vec![
        common::resume(),
        common::settings(),
        Row::button("Restart", MenuRequest::Restart),
        super::seats::link(),
        Row::button("Tuning", Page::Tuning),
        common::main_menu(),
        common::quit(),
    ]
}

fn course_rows(context: MenuContext, kind: CourseKind) -> Vec<Row> {
    let navigation_row = match (kind, context.courses.next()) {
        (CourseKind::Trial, _) => Row::button("All courses", Page::Trials),
        (CourseKind::Lesson, Some(next)) => Row::button("Skip lesson", MenuRequest::StartCourse(next)),
        (CourseKind::Lesson | CourseKind::Practice, _) => Row::button("All lessons", Page::Lessons),
    };
    let mut rows = vec![common::resume(), Row::button("Retry", MenuRequest::Restart)];
    rows.extend(super::trial::link(context).filter(|_| kind == CourseKind::Trial));
    rows.extend([navigation_row, common::settings()]);
    rows.extend((kind == CourseKind::Trial).then(super::seats::link));
    rows.extend((kind != CourseKind::Lesson).then(|| Row::button("Tuning", Page::Tuning)));
    rows.extend([common::main_menu(), common::quit()]);
    rows
}
