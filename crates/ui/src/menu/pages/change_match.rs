//! The host's changes of mode, arena, rules and bots, while the server runs.

use systemflare_settings::Setting;

use super::prelude::*;
use crate::menu::context::LobbyInfo;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let help = if context.online.lobby.as_ref().is_some_and(LobbyInfo::is_warm_up) {
        "Everybody stays, and the warm-up goes on."
    } else {
        "Bots change at once. Any other change ends this match, and everybody stays."
    };
    let mut rows = vec![Row::styled_button(ButtonStyle::Primary, "Apply", HostAction::ApplyMatch, help)];
    // Each player chooses their own frame, in the lobby.
    let is_frame = |row: &Row| matches!(row, Row::Setting(Setting { path: [_, "frame"], .. }));
    rows.extend(common::match_rules(context).into_iter().filter(|row| !is_frame(row)));
    let geometry = |_| ListGeometry { top: 120.0, width: 600.0, row_height: 44.0 };
    PageDesc::form(rows, geometry, |canvas| _ = canvas.heading("CHANGE MATCH"))
}
