//! Quick play: whom it will contact, and then its search for a server.

use egui::{Align2, vec2};

use super::prelude::*;
use crate::menu::context::{ListAction, ListState};
use crate::menu::layout::BUTTON_WIDTH;
use crate::theme::{MUTED, WHITE, body_font, display_font};

const TEXT_WIDTH: f32 = 540.0;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let list = &context.online.list;
    if list.state == ListState::Searching {
        return dialog("QUICK PLAY", "Looking for a match…".to_owned(), vec![Row::button("Cancel", RowAction::Back)]);
    }
    let rows = vec![
        Row::button("Find a match", OnlineAction::List(ListAction::FindMatch)),
        Row::button("Play bots", OnlineAction::List(ListAction::PlayBots)),
        common::back(),
    ];
    dialog("QUICK PLAY", format!("Joins the best server, or else starts against bots.\n\n{}", list.notice), rows)
}

/// A headline and a message, over a few buttons.
pub(super) fn dialog<'a>(headline: &'static str, message: String, rows: Vec<Row>) -> PageDesc<'a> {
    let geometry = |space: ListSpace| {
        let top = (space.screen.center().y + 80.0).min(space.bottom - 48.0 * space.row_count as f32);
        ListGeometry { top, width: BUTTON_WIDTH, row_height: 48.0 }
    };
    let decorate = move |&PagePainter { painter, layout, .. }: &PagePainter| {
        let message = painter.layout(message.clone(), body_font(19.0), MUTED, TEXT_WIDTH);
        let corner = layout.list.left_top() - vec2(-4.0, message.size().y + 28.0);
        painter.galley(corner, message, MUTED);
        painter.text(corner - vec2(4.0, 10.0), Align2::LEFT_BOTTOM, headline, display_font(56.0), WHITE);
    };
    let backdrop_width = Some(TEXT_WIDTH + 20.0);
    PageDesc { geometry, backdrop_width, resets_selection: true, ..PageDesc::buttons(rows, decorate) }
}
