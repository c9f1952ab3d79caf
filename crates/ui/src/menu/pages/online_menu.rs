//! The menu over an online match, which goes on under it.

use super::prelude::*;
use crate::hud::scoreboard;
use crate::menu::context::OnlineInfo;

pub(super) fn page(MenuContext { online, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let mut rows = vec![common::resume()];
    rows.extend(common::online_rows(online));
    rows.extend([
        Row::button(if online.is_spectating == Some(true) { "Play" } else { "Spectate" }, OnlineAction::ToggleSpectate),
        common::settings(),
        common::leave_server(online),
        common::quit(),
    ]);
    let decorate = |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        canvas.headline("ONLINE", 20.0, hud);
        scoreboard::draw(canvas.painter, canvas.side_area_above_chat(), hud);
    };
    PageDesc { dims_world: true, back_resumes: true, ..PageDesc::buttons(rows, decorate) }
}

/// The rows of the results page between online matches.
pub(super) fn results_rows(online: &OnlineInfo) -> Vec<Row> {
    common::online_rows(online).into_iter().chain([common::leave_server(online)]).collect()
}

/// The first rows of the Online page.
pub(super) fn invite_rows(_: &OnlineInfo) -> Vec<Row> {
    Vec::new()
}
