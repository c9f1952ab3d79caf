//! The host's actions on one other player: mute, kick and ban.

use egui::{Align2, vec2};

use super::prelude::*;
use crate::theme::{WHITE, display_font};
use crate::widgets::truncated_text;

const BAN_HELP: &str = "They may not come back. If they came by invite, its code is replaced too.";

pub(super) fn page(context: MenuContext<'_>, id: u32) -> PageDesc<'_> {
    // They may leave while the page is open.
    let player = context.online.players.iter().find(|player| player.id == id);
    let mut rows = Vec::new();
    if let Some(player) = player {
        let mute = if player.is_muted { "Unmute" } else { "Mute" };
        rows.extend([
            Row::button_with_help(mute, OnlineAction::ToggleMute(id), "Their chat, for you alone."),
            Row::button_with_help("Kick", HostAction::Kick(id), "They may come back."),
            Row::button_with_help("Ban", HostAction::Ban(id), BAN_HELP),
        ]);
    }
    rows.push(common::back());
    let name = player.map_or("GONE", |player| &player.name);
    PageDesc::form(rows, common::online_list_geometry, move |&PagePainter { painter, layout, .. }| {
        let anchor = (layout.heading() + vec2(0.0, 10.0), Align2::LEFT_BOTTOM);
        truncated_text(painter, anchor, name, display_font(48.0), WHITE, layout.list.width());
    })
}
