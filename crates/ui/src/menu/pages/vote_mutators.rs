//! The vote on the next match's mutators, which opens from the ballot.

use egui::{Align2, vec2};

use super::lobby;
use super::prelude::*;
use crate::menu::context::{LobbyInfo, LobbyStage, VoteOption};
use crate::menu::row::BallotEntry;
use crate::theme::{CYAN, body_font};
use crate::widgets::truncated_text;

const TOP: f32 = 140.0;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let Some(info @ LobbyInfo { stage: LobbyStage::Vote { mutators, .. }, .. }) = &context.online.lobby else {
        return PageDesc::buttons(vec![common::back()], |_| ());
    };
    let row = |option: &VoteOption| Row::Vote(BallotEntry { option: option.clone(), kind: None, level: None });
    let rows = mutators.iter().map(row).chain([common::back()]).collect();
    let geometry = |space: ListSpace| {
        let row_height = ((space.bottom - 38.0 - TOP) / space.row_count as f32).floor().clamp(26.0, 44.0);
        ListGeometry { top: TOP, width: 430.0, row_height }
    };
    let decorate = |canvas: &PagePainter| {
        canvas.heading("MUTATORS");
        let anchor = (canvas.layout.list.left_top() + vec2(4.0, -22.0), Align2::LEFT_CENTER);
        let rule = "Tick any. Each is on if most voters want it.";
        truncated_text(canvas.painter, anchor, rule, body_font(17.0), CYAN, canvas.layout.list.width());
    };
    let cursors = lobby::cursors(info, context.settings);
    PageDesc { dims_world: true, cursors, ..PageDesc::form(rows, geometry, decorate) }
}

/// The ballot's row that opens the page, unless there is nothing to vote on.
pub(super) fn link(mutators: &[VoteOption]) -> Option<Row> {
    let leading: Vec<&str> = mutators.iter().filter(|it| it.is_leading).map(|it| it.name.as_str()).collect();
    let (value, help) = match leading[..] {
        [] => ("None".to_owned(), "Vote on low gravity, rail only and more.".to_owned()),
        [..] => (format!("{} on", leading.len()), format!("Next: {}.", leading.join(", "))),
    };
    (!mutators.is_empty()).then(|| Row::Item(ListItem { value, help, ..ListItem::new("Mutators", Page::VoteMutators) }))
}
