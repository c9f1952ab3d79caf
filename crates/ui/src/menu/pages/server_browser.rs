//! The Online page: every way to host or join, the player's name, and the LAN's and recent servers.

use egui::{Align2, pos2};
use systemflare_settings::SettingGroup;

use super::prelude::*;
use crate::menu::context::ListAction;
use crate::theme::{MUTED, body_font};
use crate::widgets::{TextField, truncated_text};

pub(super) fn page(MenuContext { settings, online, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let edit_address = OnlineAction::Edit(TextField::Address);
    let mut rows = super::online_menu::invite_rows(online);
    let list = |label, action, help: &'static str| Row::button_with_help(label, OnlineAction::List(action), help);
    rows.extend([
        list("Quick play", ListAction::OpenQuickPlay, "Joins the best public server, or else starts against bots."),
        list("Internet servers", ListAction::OpenList, "Choose from the public list."),
        Row::button_with_help("Host a match", Page::Host, "Friends on your network will see it here."),
        Row::button_with_help("Join by address", edit_address, "For a server that is on no list."),
        super::seats::link(),
        Row::text(TextField::Name, &settings.online.name, "Player"),
    ]);
    rows.extend(Row::settings(SettingGroup::Joining));
    rows.extend(online.servers.iter().enumerate().map(|(index, server)| {
        let item = ListItem::new(&server.name, OnlineAction::Join(index));
        let help =
            format!("{} {}.", if settings.online.spectate { "Watch the match on" } else { "Play on" }, server.name);
        Row::Item(ListItem { detail: server.detail.clone(), value: server.status.clone(), help, ..item })
    }));
    let geometry = |_| ListGeometry { top: 110.0, width: 600.0, row_height: 44.0 };
    PageDesc::form(rows, geometry, move |canvas| {
        let (heading, right) = (canvas.heading("ONLINE"), canvas.layout.list.right());
        let anchor = (pos2(right, canvas.layout.heading().y), Align2::RIGHT_BOTTOM);
        let width = right - heading.right() - 20.0;
        truncated_text(canvas.painter, anchor, &online.search_status, body_font(14.0), MUTED, width);
    })
}
