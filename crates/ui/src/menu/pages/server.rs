//! The host's page for their running server: addresses to copy, and whether it is on the public list.

use super::prelude::*;
use crate::menu::context::ShareAddress;

pub(super) fn page(MenuContext { online, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let mut rows: Vec<Row> = online.share_addresses.iter().enumerate().map(address_row).collect();
    rows.push(super::online_menu::listing_choice(online));
    PageDesc::form(rows, common::online_list_geometry, |canvas| _ = canvas.heading("YOUR SERVER"))
}

fn address_row((index, address): (usize, &ShareAddress)) -> Row {
    Row::Item(ListItem {
        detail: address.text.clone().unwrap_or_else(str::to_owned),
        value: if address.text.is_ok() { "COPY" } else { "" }.to_owned(),
        help: address.help.clone(),
        ..ListItem::new(address.label, HostAction::CopyAddress(index))
    })
}
