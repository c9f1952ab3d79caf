//! The setup page of a match against bots.

use systemflare_settings::Setting;

use super::prelude::*;
use super::seats;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let (setup, mode) = (context.settings.setup, context.settings.setup.mode.info());
    let help = if mode.has_waves { "Stay fast, and mix your moves." } else { "Get fast, then hit somebody." };
    let mut rows = vec![Row::styled_button(ButtonStyle::Primary, "Start", MenuRequest::StartMatch, help)];
    rows.extend(common::match_rules(context));
    if mode.has_waves {
        rows.push(Row::button_with_help(
            "How to survive",
            Page::HowToSurvive,
            "Each enemy, and the move that beats it.",
        ));
    }
    let picks_teams = context.seats.is_split() && (mode.has_teams || (mode.has_rounds && setup.team_size > 1));
    if let Some(seat) = context.seats.operating().filter(|_| picks_teams) {
        let mode = rows.iter().position(|row| matches!(row, Row::Setting(Setting { path: [_, "mode"], .. })));
        rows.insert(mode.map_or(rows.len(), |index| index + 1), seats::team_choice(seat));
    }
    PageDesc::form(rows, geometry, move |canvas| {
        canvas.heading("NEW MATCH");
        seats::draw_strip(canvas, context, picks_teams);
    })
}

/// The rows shrink to fit, and so never scroll.
fn geometry(space: ListSpace) -> ListGeometry {
    let row_height = ((space.bottom - 160.0) / space.row_count as f32).min(48.0);
    ListGeometry { top: 120.0, width: 620.0, row_height }
}
