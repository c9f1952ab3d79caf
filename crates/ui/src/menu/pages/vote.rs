//! The vote on the next arena and mode, which takes over the rows of the results page.

use super::prelude::*;
use super::{lobby, online_menu};
use crate::menu::context::{LobbyInfo, LobbyStage, VoteOption};
use crate::menu::layout::{BUTTON_WIDTH, HEADROOM};

/// `results` as it is, unless there is a vote.
pub(super) fn with_ballot<'a>(results: PageDesc<'a>, context: MenuContext<'a>) -> PageDesc<'a> {
    let Some(info @ LobbyInfo { stage: LobbyStage::Vote { arenas, modes }, .. }) = &context.online.lobby else {
        return results;
    };
    let mut rows: Vec<Row> = option_rows("ARENA", arenas).chain(option_rows("MODE", modes)).collect();
    let help = "Ends the vote, and plays what leads.";
    rows.extend(context.online.is_host().then(|| Row::button_with_help("Start now", HostAction::StartMatch, help)));
    rows.extend(online_menu::results_rows(context.online));
    PageDesc { rows, geometry, is_form: true, cursors: lobby::cursors(info, context.settings), ..results }
}

fn option_rows(kind: &'static str, options: &[VoteOption]) -> impl Iterator<Item = Row> {
    options.iter().enumerate().map(move |(index, option)| Row::Vote(option.clone(), (index == 0).then_some(kind)))
}

/// Under the outcome and the player's highlights. The rows shrink before they scroll.
fn geometry(space: ListSpace) -> ListGeometry {
    let top = HEADROOM + 4.0;
    let row_height = ((space.bottom - 38.0 - top) / space.row_count as f32).floor().clamp(26.0, 40.0);
    ListGeometry { top, width: BUTTON_WIDTH + 20.0, row_height }
}
