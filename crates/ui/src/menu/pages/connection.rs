//! The connection dialog: the progress of joining a server, or why it failed and what to do about it.

use egui::{Align2, vec2};

use super::prelude::*;
use crate::menu::context::StatusDialog;
use crate::menu::layout::BUTTON_WIDTH;
use crate::theme::{MUTED, WHITE, body_font, display_font};
use crate::widgets::TextField;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let dialog = &context.online.dialog;
    PageDesc {
        geometry,
        backdrop_width: Some(520.0),
        // The first row is the safe answer to each new message.
        resets_selection: true,
        ..PageDesc::buttons(rows(dialog), move |canvas| draw_message(canvas, dialog))
    }
}

fn rows(dialog: &StatusDialog) -> Vec<Row> {
    let then_back = |label, action| vec![Row::button(label, action), common::back()];
    match dialog.action {
        None => vec![Row::button("Cancel", RowAction::Back)],
        Some(OnlineAction::Trust) => vec![common::back(), Row::button("Trust it", OnlineAction::Trust)],
        Some(action @ OnlineAction::Edit(TextField::Password)) => then_back("Enter password", action),
        Some(action @ OnlineAction::Edit(TextField::InviteCode)) => then_back("Edit code", action),
        Some(action @ OnlineAction::Edit(_)) => then_back("Edit address", action),
        Some(action) => then_back("Try again", action),
    }
}

fn geometry(space: ListSpace) -> ListGeometry {
    let top = (space.screen.center().y + 80.0).min(space.bottom - 96.0);
    ListGeometry { top, width: BUTTON_WIDTH, row_height: 48.0 }
}

fn draw_message(&PagePainter { painter, layout, .. }: &PagePainter, dialog: &StatusDialog) {
    let message = painter.layout(dialog.message.clone(), body_font(19.0), MUTED, 500.0);
    let corner = layout.list.left_top() - vec2(-4.0, message.size().y + 28.0);
    painter.galley(corner, message, MUTED);
    painter.text(corner - vec2(4.0, 10.0), Align2::LEFT_BOTTOM, dialog.headline, display_font(56.0), WHITE);
}
