//! The page after the first fight or an optional lesson, which suggests what to play next.

use systemflare_career::ChallengeId;
use systemflare_course::CourseKind;

use super::lessons;
use super::prelude::*;
use crate::widgets::legend;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let range = context.courses.of_kind(CourseKind::Practice).next().map(|entry| entry.level.id);
    let stars = &context.career.earned.stars;
    let first = stars.next_goal().filter(|_| stars.total() == 0).map(ChallengeId::Rung);
    let mut rows = Vec::from_iter(first.map(|id| Row::button("First challenge", MenuRequest::StartChallenge(id))));
    rows.push(Row::button("Play a match", Page::MatchSetup));
    rows.extend(context.courses.next().map(|id| Row::button("Next lesson", MenuRequest::StartCourse(id))));
    rows.extend([Row::button("More lessons", Page::Lessons), Row::button("Time trial", Page::Trials)]);
    rows.extend(range.map(|id| Row::button("Practice range", MenuRequest::StartCourse(id))));
    rows.push(common::main_menu());
    let decorate = move |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        let is_fight = context.courses.playing == context.courses.first_fight();
        canvas.headline(if is_fight { "READY" } else { "WELL DONE" }, 20.0, hud);
        legend::draw_column(canvas.painter, canvas.side_area(), context.settings, canvas.device);
    };
    lessons::with_offer(PageDesc { dims_world: true, delays_input: true, ..PageDesc::buttons(rows, decorate) }, context)
}
