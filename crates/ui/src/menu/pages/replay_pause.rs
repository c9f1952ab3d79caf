//! The pause menu over a replay, beside the scoreboard.

use super::prelude::*;
use crate::hud::scoreboard;

pub(super) fn page(MenuContext { replays, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let current = replays.current.and_then(|index| replays.entries.get(index));
    let mut rows = vec![common::resume(), Row::button("Export clip", Page::Clip)];
    if current.is_some_and(|entry| entry.is_automatic) {
        rows.push(Row::button("Keep this replay", MenuRequest::KeepReplay));
    }
    if current.is_some_and(|entry| entry.details.as_ref().is_ok_and(|details| details.run_time.is_some())) {
        rows.push(Row::button("All courses", Page::Trials));
    }
    rows.extend([Row::button("All replays", Page::Replays), common::settings(), common::main_menu(), common::quit()]);
    PageDesc { dims_world: true, back_resumes: true, ..PageDesc::buttons(rows, decorate) }
}

fn decorate(canvas: &PagePainter) {
    let Some(hud) = canvas.hud else { return };
    canvas.headline("REPLAY", 20.0, hud);
    if hud.course.is_none() {
        scoreboard::draw(canvas.painter, canvas.side_area(), hud);
    }
}
