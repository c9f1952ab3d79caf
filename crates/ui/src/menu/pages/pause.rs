//! The pause menu, over a local match, a course or an online match.

use systemflare_course::CourseKind;

use super::prelude::*;
use crate::hud::scoreboard;
use crate::menu::context::{CourseList, OnlineInfo};
use crate::widgets::legend;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let rows = match (context.online.is_spectating, context.courses.playing) {
        (Some(is_spectating), _) => online_rows(context.online, is_spectating),
        (None, Some(index)) => course_rows(context.courses, context.courses.entries[index].course.kind),
        (None, None) => match_rows(),
    };
    let decorate = move |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        if context.online.is_in_match() {
            canvas.headline("ONLINE", 20.0, hud);
            scoreboard::draw(canvas.painter, canvas.side_area_above_chat(), hud);
        } else {
            canvas.headline("PAUSED", 20.0, hud);
            legend::draw_column(canvas.painter, canvas.side_area(), context.settings, canvas.device);
        }
    };
    PageDesc { dims_world: true, back_resumes: true, ..PageDesc::buttons(rows, decorate) }
}

fn match_rows() -> Vec<Row> {
    vec![
        common::resume(),
        common::settings(),
        Row::button("Restart", MenuRequest::Restart),
        Row::button("Tuning", Page::Tuning),
        common::main_menu(),
        common::quit(),
    ]
}

fn course_rows(courses: &CourseList, kind: CourseKind) -> Vec<Row> {
    let navigation_row = match (kind, courses.next()) {
        (CourseKind::Trial, _) => Row::button("All courses", Page::Trials),
        (CourseKind::Lesson, Some(next)) => Row::button("Skip lesson", MenuRequest::StartCourse(next)),
        (CourseKind::Lesson | CourseKind::Practice, _) => Row::button("All lessons", Page::Lessons),
    };
    let mut rows =
        vec![common::resume(), Row::button("Retry", MenuRequest::Restart), navigation_row, common::settings()];
    rows.extend((kind != CourseKind::Lesson).then(|| Row::button("Tuning", Page::Tuning)));
    rows.extend([common::main_menu(), common::quit()]);
    rows
}

fn online_rows(online: &OnlineInfo, is_spectating: bool) -> Vec<Row> {
    let mut rows = vec![common::resume()];
    rows.extend(common::online_rows(online));
    rows.extend([
        Row::button(if is_spectating { "Play" } else { "Spectate" }, OnlineAction::ToggleSpectate),
        common::settings(),
        common::leave_server(online),
        common::quit(),
    ]);
    rows
}
