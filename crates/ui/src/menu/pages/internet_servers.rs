//! The public list of servers, and its filters. Until the player asks for a search, it says whom one will contact.

use egui::{Align2, vec2};

use super::prelude::*;
use super::quick_play::dialog;
use crate::menu::context::{
    Availability, InternetServer, ListAction, ListFilter, ListFilters, ListState, ServerListInfo,
};
use crate::menu::event::ChoiceList;
use crate::menu::row::Choice;
use crate::theme::{AMBER, CYAN, body_font};
use crate::widgets::truncated_text;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let list = &context.online.list;
    match list.state {
        ListState::Unavailable => dialog("NO SERVER LIST", list.notice.clone(), vec![common::back()]),
        ListState::Idle => {
            let rows = vec![Row::button("Search", OnlineAction::List(ListAction::Search)), common::back()];
            dialog("INTERNET SERVERS", list.notice.clone(), rows)
        }
        ListState::Searching | ListState::Finished | ListState::Failed => results(list),
    }
}

fn results(list: &ServerListInfo) -> PageDesc<'_> {
    let shown: Vec<_> = list.servers.iter().filter(|server| list.filters.admits(server)).collect();
    let (status, color) = (status(list, &shown), if list.state == ListState::Failed { AMBER } else { CYAN });
    let mut rows = vec![Row::button_with_help("Refresh", OnlineAction::List(ListAction::Search), list.notice.clone())];
    rows.extend(filter_rows(list.filters));
    rows.extend(shown.into_iter().map(server_row));
    let geometry = |_| ListGeometry { top: 136.0, width: 700.0, row_height: 46.0 };
    PageDesc::form(rows, geometry, move |canvas| {
        canvas.heading("INTERNET SERVERS");
        let (list, font) = (canvas.layout.list, body_font(16.0));
        let anchor = (list.left_top() + vec2(4.0, -18.0), Align2::LEFT_CENTER);
        truncated_text(canvas.painter, anchor, &status, font, color, list.width());
    })
}

fn status(list: &ServerListInfo, shown: &[&InternetServer]) -> String {
    let (total, people) = (list.servers.len(), shown.iter().map(|server| usize::from(server.people)).sum());
    let servers = count(total, "server", "servers");
    let found = if shown.len() < total { format!("{} of {servers}", shown.len()) } else { servers };
    match list.state {
        ListState::Failed => "No master answered. Check your connection, and refresh.".to_owned(),
        ListState::Finished if total == 0 => "Nobody is hosting just now. Host a match, or try Quick play.".to_owned(),
        ListState::Finished => format!("{found}  ·  {} playing", count(people, "person", "people")),
        ListState::Searching if total > 0 => format!("{found}  ·  Searching…"),
        ListState::Searching | ListState::Idle | ListState::Unavailable => "Searching…".to_owned(),
    }
}

fn filter_rows(filters: ListFilters) -> [Row; 3] {
    let row = |filter, label, value: &str, help: &str| {
        Row::Choice(Choice { list: ChoiceList::Filter(filter), label, value: value.to_owned(), help: help.to_owned() })
    };
    let (availability, help) = match filters.availability {
        Availability::Any => ("All", "Full, empty and locked servers too."),
        Availability::Open => ("Open", "Only servers that have room, and no password."),
        Availability::WithPeople => ("With people", "Only servers where somebody is playing."),
        Availability::OpenWithPeople => ("Open, with people", "Somebody is playing, and you can join them."),
    };
    let mode = filters.mode.map_or("Any", |mode| mode.info().title);
    let ping = filters.max_ping.map_or("Any".to_owned(), |ping| format!("Up to {ping} ms"));
    [
        row(ListFilter::Mode, "Mode", mode, "Show only the servers that are playing one mode."),
        row(ListFilter::Availability, "Show", availability, help),
        row(ListFilter::Ping, "Ping", &ping, "The time that a message takes to the server and back. Lower is better."),
    ]
}

fn server_row(server: &InternetServer) -> Row {
    let name = if server.name.is_empty() { server.address.to_string() } else { server.name.clone() };
    // The arena's name can be long, and the end of the line is what gets cut.
    let facts = [
        server.has_password.then(|| "Password".to_owned()),
        server.mode.map(|mode| mode.info().title.to_owned()),
        (server.bots > 0).then(|| count(server.bots.into(), "bot", "bots")),
        (!server.arena.is_empty()).then(|| server.arena.clone()),
    ];
    let verb = if server.people < server.max_people { "Join" } else { "It is full. Try to join" };
    Row::Item(ListItem {
        detail: facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "),
        value: format!("{} / {}  ·  {} ms", server.people, server.max_people, server.ping),
        help: format!("{verb} the server at {}.", server.address),
        ..ListItem::new(name, OnlineAction::List(ListAction::Join(server.address)))
    })
}

fn count(number: usize, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}
