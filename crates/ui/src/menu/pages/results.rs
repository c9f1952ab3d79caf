//! The results of a match: the outcome, the player's highlights and the scoreboard, on either side of the podium.

use egui::vec2;

use super::prelude::*;
use crate::hud::cutscene;
use crate::theme::WHITE;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    // Online, the podium and the chat are behind it until the next match.
    let back_resumes = context.online.is_in_match();
    PageDesc { back_resumes, delays_input: true, ..PageDesc::buttons(rows(context), decorate) }
}

fn rows(MenuContext { online, replays, .. }: MenuContext) -> Vec<Row> {
    if online.is_in_match() {
        return super::online_menu::results_rows(online);
    }
    let mut rows = vec![Row::button("Rematch", MenuRequest::Restart), Row::button("New match", Page::MatchSetup)];
    rows.extend(replays.current.map(|index| Row::button("Watch replay", MenuRequest::WatchReplay(index))));
    rows.push(common::main_menu());
    rows
}

fn decorate(canvas: &PagePainter) {
    let Some(hud) = canvas.hud else { return };
    canvas.headline(&cutscene::headline(hud), 96.0, hud);
    let highlights = hud.events.highlights;
    let stats = [
        (format!("{:.0}", highlights.top_speed), "TOP SPEED"),
        (format!("{:.0}", highlights.fastest_hit), "FASTEST HIT"),
        (highlights.catches.to_string(), "CATCHES"),
    ];
    for (index, (value, label)) in stats.into_iter().enumerate() {
        canvas.stat(canvas.layout.list.left_top() + vec2(4.0 + 112.0 * index as f32, -42.0), &value, label, WHITE);
    }
    cutscene::draw_scores(canvas.painter, hud, canvas.side_area_above_chat().bottom());
}
