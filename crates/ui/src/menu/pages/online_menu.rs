//! The menu over an online match, which goes on under it, and the rows that the other online pages share with it.

use super::prelude::*;
use crate::hud::scoreboard;
use crate::menu::context::{InviteStatus, OnlineInfo, ServerAccess};
use crate::menu::event::ChoiceList;
use crate::menu::row::Choice;
use crate::widgets::TextField;

pub(super) fn page(MenuContext { online, seats, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let mut rows = vec![common::resume(), lobby()];
    rows.extend(invite(online));
    rows.extend(people_rows(online));
    rows.extend(online.is_host().then(|| Row::button("Server", Page::Server)));
    rows.extend([spectate(online), common::settings(), leave(online)]);
    // One of several may leave alone, but not close the game on the rest.
    rows.push(if seats.is_split() { super::seats::link() } else { common::quit() });
    let decorate = |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        canvas.headline("ONLINE", 20.0, hud);
        scoreboard::draw(canvas.painter, canvas.side_area_above_chat(), hud);
    };
    PageDesc { dims_world: true, back_resumes: true, ..PageDesc::buttons(rows, decorate) }
}

/// The rows of the results page between online matches, under any ballot.
pub(super) fn results_rows(online: &OnlineInfo) -> Vec<Row> {
    vec![chat(), lobby(), leave(online)]
}

/// The first rows of the Online page.
pub(super) fn invite_rows(online: &OnlineInfo) -> Vec<Row> {
    let enter_code = OnlineAction::Edit(TextField::InviteCode);
    let notice = &online.invite_notice;
    let help = |usual: &str| if notice.is_available { usual.to_owned() } else { notice.text.clone() };
    vec![
        Row::button_with_help(
            "Invite friends",
            Page::Invite,
            help("Host a match, and get a code that friends join with."),
        ),
        Row::button_with_help("Enter a code", enter_code, help("Join a friend who has invited you.")),
    ]
}

fn lobby() -> Row {
    Row::button_with_help("Lobby", Page::Lobby, "Teams, frames and the match.")
}

fn chat() -> Row {
    Row::button("Chat", OnlineAction::Edit(TextField::Chat))
}

/// For the host alone.
pub(super) fn invite(online: &OnlineInfo) -> Option<Row> {
    let help = match online.invite {
        InviteStatus::Off => "Get a code that friends join with.",
        InviteStatus::Pending | InviteStatus::Open { .. } => "Copy the code, or replace it.",
        InviteStatus::Failed { .. } => "See why there is no code yet.",
    };
    online.is_host().then(|| Row::button_with_help("Invite", Page::Invite, help))
}

/// Chat, and the other players if there are any.
pub(super) fn people_rows(online: &OnlineInfo) -> Vec<Row> {
    let players_help = if online.is_host() { "Mute, kick or ban somebody." } else { "Mute somebody." };
    let mut rows = vec![chat()];
    rows.extend((!online.players.is_empty()).then(|| Row::button_with_help("Players", Page::Players, players_help)));
    rows
}

fn spectate(online: &OnlineInfo) -> Row {
    Row::button(if online.is_spectating == Some(true) { "Play" } else { "Spectate" }, OnlineAction::ToggleSpectate)
}

pub(super) fn leave(online: &OnlineInfo) -> Row {
    if online.is_host() {
        Row::button_with_help("Close server", MenuRequest::Leave, "Ends it for everybody.")
    } else if online.lobby.as_ref().is_some_and(|lobby| lobby.local_count() > 1) {
        Row::button_with_help("All leave", MenuRequest::Leave, "Everybody at this screen leaves.")
    } else {
        Row::button("Leave", MenuRequest::Leave)
    }
}

/// Whether the player's own server is on the public list. Its help says whom that contacts, before it is chosen.
pub(super) fn listing_choice(online: &OnlineInfo) -> Row {
    let help = if online.listing_notice.is_available && online.access == ServerAccess::Lan {
        "Only a server that is open to the internet can be listed.".to_owned()
    } else if online.listing_status.is_empty() {
        online.listing_notice.text.clone()
    } else {
        online.listing_status.clone()
    };
    let value = if online.is_public { "Listed for anybody" } else { "Not listed" }.to_owned();
    Row::Choice(Choice { list: ChoiceList::Listing, label: "Public list", value, help })
}
