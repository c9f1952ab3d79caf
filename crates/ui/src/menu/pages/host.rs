//! The setup page of the player's own server: its name, password and access, and the match's rules.

use systemflare_settings::SettingGroup;

use super::prelude::*;
use crate::menu::context::ServerAccess;
use crate::menu::event::ChoiceList;
use crate::menu::row::Choice;
use crate::widgets::TextField;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let help = "Bots give up their places as people join.";
    let mut rows = vec![
        Row::styled_button(ButtonStyle::Primary, "Start hosting", OnlineAction::Host, help),
        Row::text(TextField::ServerName, &context.settings.online.server_name(), ""),
        Row::text(TextField::ServerPassword, &context.online.server_password, "None"),
        access_choice(context.online.access),
        super::online_menu::listing_choice(context.online),
    ];
    rows.extend(Row::settings(SettingGroup::Hosting));
    rows.extend(common::match_rules(context));
    let geometry = |_| ListGeometry { top: 112.0, width: 620.0, row_height: 37.0 };
    PageDesc::form(rows, geometry, |canvas| _ = canvas.heading("HOST A MATCH"))
}

fn access_choice(access: ServerAccess) -> Row {
    let (value, help) = match access {
        ServerAccess::Lan => ("This network", "From outside your own network, only those whom you invite can join."),
        ServerAccess::ForwardedPort => {
            ("Internet, by hand", "Anybody can join, once you forward the port in your router.")
        }
        ServerAccess::Upnp => {
            ("Internet, by UPnP", "Anybody can join. Your router is asked to open the port while you host.")
        }
    };
    Row::Choice(Choice { list: ChoiceList::Access, label: "Open to", value: value.to_owned(), help: help.to_owned() })
}
