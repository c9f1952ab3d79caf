//! The page after the last lesson, which suggests what to play next.

use systemflare_course::CourseKind;

use super::prelude::*;
use crate::widgets::legend;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let range = context.courses.indices_of(CourseKind::Practice).next();
    let mut rows = vec![Row::button("Play a match", Page::MatchSetup), Row::button("Time trial", Page::Trials)];
    rows.extend(range.map(|index| Row::button("Practice range", MenuRequest::StartCourse(index))));
    rows.push(common::main_menu());
    let decorate = move |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        canvas.headline("READY", 20.0, hud);
        legend::draw_column(canvas.painter, canvas.side_area(), context.settings, canvas.device);
    };
    PageDesc { dims_world: true, delays_input: true, ..PageDesc::buttons(rows, decorate) }
}
