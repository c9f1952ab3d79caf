//! The lobby: each local player's team, frame and readiness, and the host's controls, beside the list of who is here.

mod roster;

use egui::{Align2, Color32, vec2};
use systemflare_core::{BodyClass, Team};
use systemflare_settings::{SETTINGS, Settings};

use super::online_menu;
use super::prelude::*;
use crate::menu::context::{LobbyInfo, LobbyMember, LobbyStage};
use crate::menu::event::{ChoiceList, LobbyAction};
use crate::menu::page_desc::SeatCursor;
use crate::menu::row::Choice;
use crate::theme::{CYAN, MUTED, body_font};
use crate::widgets::truncated_text;

const TOP: f32 = 140.0;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let Some(lobby) = &context.online.lobby else {
        return PageDesc { back_resumes: true, ..PageDesc::buttons(vec![common::back()], |_| ()) };
    };
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("LOBBY");
        let anchor = (canvas.layout.list.left_top() + vec2(4.0, -22.0), Align2::LEFT_CENTER);
        truncated_text(canvas.painter, anchor, &status(lobby), body_font(17.0), CYAN, canvas.layout.list.width());
        roster::draw(canvas, lobby, context);
    };
    PageDesc {
        dims_world: true,
        back_resumes: true,
        cursors: cursors(lobby, context.settings),
        ..PageDesc::form(rows(lobby, context), geometry, decorate)
    }
}

/// None for a player who is alone at the machine.
pub(super) fn cursors(lobby: &LobbyInfo, settings: &Settings) -> Vec<SeatCursor> {
    let cursor = |member: &LobbyMember| {
        let seat = member.seat.filter(|_| lobby.local_count() > 1)?;
        Some(SeatCursor { device: seat.device?, number: seat.number, color: accent_color(member, settings) })
    };
    lobby.members.iter().filter_map(cursor).collect()
}

fn geometry(space: ListSpace) -> ListGeometry {
    let row_height = ((space.bottom - 38.0 - TOP) / space.row_count as f32).floor().clamp(30.0, 44.0);
    ListGeometry { top: TOP, width: 430.0, row_height }
}

fn status(lobby: &LobbyInfo) -> String {
    match lobby.stage {
        LobbyStage::WarmUp { starts_in: Some(seconds) } => format!("The match starts in {seconds} s"),
        LobbyStage::WarmUp { starts_in: None } => lobby.waiting_for(lobby.operator),
        LobbyStage::Match => "The match is on".to_owned(),
        LobbyStage::Vote { .. } => "Voting on the next match".to_owned(),
    }
}

/// They are the same for every local player, since each has a cursor on them.
fn rows(lobby: &LobbyInfo, MenuContext { online, settings, .. }: MenuContext) -> Vec<Row> {
    let own = lobby.at_seat(lobby.operator);
    let primary =
        |label, action: RowAction, help: &'static str| Row::styled_button(ButtonStyle::Primary, label, action, help);
    let mut rows = Vec::new();
    if lobby.is_warm_up() {
        rows.push(Row::button_with_help("Warm up", MenuRequest::Resume, "Play while you wait. Nothing counts yet."));
        let label = if own.is_some_and(|own| own.is_ready) { "Not ready" } else { "Ready" };
        rows.push(primary(label, LobbyAction::ToggleReady.into(), "The match starts when everybody is ready."));
        let help = "Starts it now, whoever is ready.";
        rows.extend(online.is_host().then(|| primary("Start match", HostAction::StartMatch.into(), help)));
    } else {
        rows.push(common::resume());
    }
    if let Some(own) = own {
        rows.extend(lobby.has_team_choice.then(|| team_choice(own, lobby)));
        rows.push(frame_choice(own, lobby, settings));
    }
    if online.is_host() {
        rows.push(Row::button_with_help(
            "Change match",
            HostAction::EditMatch,
            "The mode, the arena, the rules and the bots.",
        ));
        let can_end = lobby.stage == LobbyStage::Match && lobby.mode.info().has_limits;
        let help = "Ends this match for everybody.";
        rows.extend(can_end.then(|| Row::button_with_help("Back to warm-up", HostAction::ReturnToWarmUp, help)));
    }
    rows.extend(online_menu::invite(online));
    rows.extend(online_menu::people_rows(online));
    let more =
        if online.is_host() { "Your server, spectating and the settings." } else { "Spectating and the settings." };
    rows.extend([Row::button_with_help("More", Page::Pause, more), online_menu::leave(online)]);
    rows
}

fn team_choice(own: &LobbyMember, lobby: &LobbyInfo) -> Row {
    let help = match own.chosen_team {
        None | Some(_) if lobby.mode.info().has_rounds => "Your side, if it has room and nobody has to queue.",
        None => "You are put with those whom you came with.",
        Some(_) if own.chosen_team == own.team || !own.is_playing => "The teams stay within one player of each other.",
        Some(_) if lobby.is_warm_up() => "You will move when that team has room.",
        Some(_) => "You will move at a respawn, if that team has room and is not ahead.",
    };
    let value = own.chosen_team.map_or("Auto", Team::name).to_owned();
    Row::Choice(Choice { list: ChoiceList::Team, label: "Team", value, help: help.to_owned() })
}

fn frame_choice(own: &LobbyMember, lobby: &LobbyInfo, settings: &Settings) -> Row {
    let setting = SETTINGS.iter().find(|setting| setting.path == ["setup", "frame"]);
    let when = if lobby.stage == LobbyStage::Match { " It changes when you respawn." } else { "" };
    let help = format!("{}{when}", setting.map_or("", |setting| setting.help_for(settings)));
    Row::Choice(Choice { list: ChoiceList::Frame, label: "Frame", value: frame_title(own.body_class).to_owned(), help })
}

fn frame_title(body_class: BodyClass) -> &'static str {
    match body_class {
        BodyClass::Light => "Light",
        BodyClass::Standard => "Standard",
        BodyClass::Heavy => "Heavy",
    }
}

fn accent_color(member: &LobbyMember, settings: &Settings) -> Color32 {
    let rgb = member.accent.map(|accent| accent.color(settings.comfort.colors));
    rgb.map_or(MUTED, |[red, green, blue]| Color32::from_rgb(red, green, blue))
}
