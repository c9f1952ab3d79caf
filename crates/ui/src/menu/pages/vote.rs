//! The vote on the next arena and mode, which takes over the rows of the results page.

use egui::{Align2, Rect, pos2, vec2};

use super::prelude::*;
use super::{level_panel, lobby, online_menu, vote_mutators};
use crate::hud::menu_chat_rect;
use crate::menu::context::{LevelEntry, LobbyInfo, LobbyStage};
use crate::menu::draw_card::draw_picture;
use crate::menu::layout::{BUTTON_WIDTH, HEADROOM};
use crate::menu::row::BallotEntry;
use crate::theme::{CYAN, MUTED, body_font};
use crate::widgets::{card, clipped_text, truncated_text};

const PREVIEW_HEIGHT: f32 = 96.0;
/// With less room than this between the rows and the chat, only the rows show the arenas.
const MIN_PREVIEW_WIDTH: f32 = 320.0;

/// `results` as it is, unless there is a vote.
pub(super) fn with_ballot<'a>(results: PageDesc<'a>, context: MenuContext<'a>) -> PageDesc<'a> {
    let Some(info @ LobbyInfo { stage: LobbyStage::Vote { arenas, modes, mutators }, .. }) = &context.online.lobby
    else {
        return results;
    };
    let arena_rows = arenas.iter().enumerate().map(|(index, option)| BallotEntry {
        option: option.clone(),
        kind: (index == 0).then_some("ARENA"),
        level: context.arenas.on_server(&option.name).cloned(),
    });
    let mode_rows = modes.iter().enumerate().map(|(index, option)| BallotEntry {
        option: option.clone(),
        kind: (index == 0).then_some("MODE"),
        level: None,
    });
    let mut rows: Vec<Row> = arena_rows.chain(mode_rows).map(Row::Vote).collect();
    rows.extend(vote_mutators::link(mutators));
    let help = "Ends the vote, and plays what leads.";
    rows.extend(context.online.is_host().then(|| Row::button_with_help("Start now", HostAction::StartMatch, help)));
    rows.extend(online_menu::results_rows(context.online));
    let draw_results = results.decorate;
    let decorate = Box::new(move |canvas: &PagePainter| {
        draw_results(canvas);
        if let Some(level) = canvas.selected_row.level() {
            draw_preview(canvas, level, context);
        }
    });
    PageDesc { rows, geometry, decorate, is_form: true, cursors: lobby::cursors(info, context.settings), ..results }
}

/// Under the outcome and the player's highlights. The rows shrink before they scroll.
fn geometry(space: ListSpace) -> ListGeometry {
    let top = HEADROOM + 4.0;
    let row_height = ((space.bottom - 38.0 - top) / space.row_count as f32).floor().clamp(26.0, 40.0);
    ListGeometry { top, width: BUTTON_WIDTH + 20.0, row_height }
}

/// The selected arena's picture, who it suits and its sentence, under the podium.
fn draw_preview(&PagePainter { painter, layout, .. }: &PagePainter, level: &LevelEntry, context: MenuContext) {
    let (left, chat) = (layout.list.right() + 56.0, menu_chat_rect(layout.screen));
    let size = vec2((chat.left() - 8.0 - left).min(520.0), PREVIEW_HEIGHT);
    let area = Align2::LEFT_BOTTOM.anchor_size(pos2(left, layout.screen.bottom() - 12.0), size);
    let Some(summary) = level.summary().filter(|_| size.x >= MIN_PREVIEW_WIDTH) else { return };
    card(painter, area);
    let picture = Rect::from_min_max(area.min + vec2(0.0, 3.0), pos2(area.left() + 150.0, area.bottom()));
    draw_picture(painter, picture, level, context.pictures);
    let text = area.with_min_x(picture.right()).shrink2(vec2(10.0, 7.0));
    let anchor = (text.min, Align2::LEFT_TOP);
    let suits = truncated_text(painter, anchor, &level_panel::suits(summary), body_font(14.0), CYAN, text.width());
    clipped_text(painter, text.with_min_y(suits.bottom()), &summary.description, body_font(12.0), MUTED, 15.5);
}
