//! The host's page for their running server: addresses to copy, and a change of arena.

use super::prelude::*;
use crate::menu::context::ShareAddress;

pub(super) fn page(MenuContext { online, content, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let mut rows: Vec<Row> = online.share_addresses.iter().enumerate().map(address_row).collect();
    let help = "Ends this match, and starts one in that arena.";
    rows.extend([common::arena_choice(content), Row::button_with_help("Play it now", OnlineAction::ChangeArena, help)]);
    PageDesc::form(rows, common::online_list_geometry, |canvas| _ = canvas.heading("YOUR SERVER"))
}

fn address_row((index, address): (usize, &ShareAddress)) -> Row {
    Row::Item(ListItem {
        detail: address.text.clone().unwrap_or_else(str::to_owned),
        value: if address.text.is_ok() { "COPY" } else { "" }.to_owned(),
        help: address.help.clone(),
        ..ListItem::new(address.label, OnlineAction::CopyAddress(index))
    })
}
