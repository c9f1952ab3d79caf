//! The host's invite: first whom it would contact, and then its code, large enough to read out across a room.

use egui::{Align2, Color32, Rect, pos2, vec2};

use super::prelude::*;
use crate::menu::context::{InviteStatus, OnlineInfo};
use crate::theme::{AMBER, MUTED, SELECTED, WHITE, body_font, display_font};
use crate::widgets::{draw_invite_code, slanted_rect, truncated_text, wrapped_text};

const WIDTH: f32 = 600.0;
const TOP: f32 = 116.0;
const CODE_HEIGHT: f32 = 88.0;

pub(super) fn page(MenuContext { online, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let geometry = |space: ListSpace| {
        let row_height = ((space.bottom - 320.0) / 4.0).clamp(34.0, 46.0);
        ListGeometry { top: (space.bottom - 38.0 - 4.0 * row_height).min(330.0), width: WIDTH, row_height }
    };
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("INVITE FRIENDS");
        match &online.invite {
            InviteStatus::Off => draw_notice(canvas, online),
            InviteStatus::Pending => draw_code(canvas, "GETTING A CODE…", ("", MUTED), online),
            InviteStatus::Open { trouble, .. } => {
                let usage = if online.server_password.is_empty() {
                    "Your friends choose Online, then Enter a code."
                } else {
                    "Your friends choose Online, then Enter a code. They need your password too."
                };
                let note = trouble.as_deref().map_or((usage, WHITE), |trouble| (trouble, AMBER));
                draw_code(canvas, "", note, online);
            }
            InviteStatus::Failed { cause } => draw_code(canvas, "NO CODE YET", (cause, AMBER), online),
        }
    };
    PageDesc { back_resumes: online.is_in_match(), ..PageDesc::form(rows(online), geometry, decorate) }
}

fn rows(online: &OnlineInfo) -> Vec<Row> {
    let primary =
        |label, action: RowAction, help: &'static str| Row::styled_button(ButtonStyle::Primary, label, action, help);
    let first = match online.invite {
        InviteStatus::Off if !online.invite_notice.is_available => return vec![common::back()],
        InviteStatus::Off if online.is_host() => {
            let help = "It works until you replace it, or close the server.";
            return vec![primary("Get a code", HostAction::Invite.into(), help), common::back()];
        }
        InviteStatus::Off => {
            let help = "Starts a server on this machine. People on your own network can find it too.";
            return vec![primary("Get a code", OnlineAction::HostWithInvite.into(), help), common::back()];
        }
        InviteStatus::Pending | InviteStatus::Open { .. } => {
            primary("Copy code", HostAction::CopyCode.into(), "Anybody who has the code can join.")
        }
        InviteStatus::Failed { .. } => {
            primary("Try again", HostAction::ReplaceCode.into(), "It also keeps trying by itself.")
        }
    };
    vec![
        first,
        Row::button_with_help("Lobby", Page::Lobby, "Choose teams and the match, and start it."),
        Row::button_with_help(
            "New code",
            HostAction::ReplaceCode,
            "The old one stops working. Those who are here stay.",
        ),
        Row::button_with_help("Stop inviting", HostAction::StopInviting, "Nobody else can join by a code."),
    ]
}

fn draw_notice(&PagePainter { painter, layout, .. }: &PagePainter, online: &OnlineInfo) {
    let intro = "You get a short code to read out or send. Friends anywhere join with it, and nobody opens a port.";
    let intro = wrapped_text(painter, pos2(layout.list.left() + 4.0, TOP), intro, body_font(19.0), WHITE, WIDTH);
    let color = if online.invite_notice.is_available { MUTED } else { AMBER };
    let corner = intro.left_bottom() + vec2(0.0, 14.0);
    wrapped_text(painter, corner, &online.invite_notice.text, body_font(16.0), color, WIDTH);
}

/// The code or else `placeholder`, a note under it, and who has come.
fn draw_code(
    &PagePainter { painter, layout, .. }: &PagePainter,
    placeholder: &str,
    (note, note_color): (&str, Color32),
    online: &OnlineInfo,
) {
    let slab = Rect::from_min_size(pos2(layout.list.left() + 8.0, TOP), vec2(WIDTH - 16.0, CODE_HEIGHT));
    painter.add(slanted_rect(slab, SELECTED));
    match online.invite.code() {
        Some(code) => {
            draw_invite_code(painter, (slab.center(), Align2::CENTER_CENTER), code, 64.0, slab.width() - 48.0)
        }
        None => _ = painter.text(slab.center(), Align2::CENTER_CENTER, placeholder, display_font(44.0), MUTED),
    }

    let corner = pos2(layout.list.left() + 4.0, slab.bottom() + 10.0);
    let note = wrapped_text(painter, corner, note, body_font(17.0), note_color, WIDTH);
    if note.bottom() + 28.0 < layout.list.top() {
        let anchor = (pos2(corner.x, layout.list.top() - 16.0), Align2::LEFT_CENTER);
        truncated_text(painter, anchor, &guests(online), body_font(15.0), MUTED, WIDTH);
    }
}

fn guests(online: &OnlineInfo) -> String {
    let names: Vec<&str> = online.players.iter().map(|player| player.name.as_str()).collect();
    if names.is_empty() { "Nobody has joined yet.".to_owned() } else { format!("Here: {}", names.join(", ")) }
}
