//! The list of the other players on the server, with their pings.

use super::prelude::*;
use crate::menu::context::OnlinePlayer;

pub(super) fn page(MenuContext { online, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let rows = online.players.iter().map(|player| row(player, online.is_host())).chain([common::back()]).collect();
    PageDesc::form(rows, common::online_list_geometry, |canvas| _ = canvas.heading("PLAYERS"))
}

fn row(player: &OnlinePlayer, is_host: bool) -> Row {
    let (action, help): (RowAction, _) = if is_host {
        (Page::PlayerActions(player.id).into(), "Select to mute, kick or ban.")
    } else {
        (OnlineAction::ToggleMute(player.id).into(), "Select to hide their chat, or show it again.")
    };
    let muted = if player.is_muted { "MUTED  ·  " } else { "" };
    let spectating = if player.is_playing { "" } else { "WATCHING  ·  " };
    let value = format!("{muted}{spectating}{} ms", player.ping);
    Row::Item(ListItem { value, help: help.to_owned(), ..ListItem::new(&player.name, action) })
}
