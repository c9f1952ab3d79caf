//! The right side of the lobby: the invite's code, the match, and everybody who is here, team by team.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_core::Team;

use super::{accent_color, frame_title};
use crate::format::mode_and_arena;
use crate::menu::context::{LobbyInfo, LobbyMember, MenuContext};
use crate::menu::page_desc::PagePainter;
use crate::theme::{AMBER, CYAN, FAINT, HudPalette, INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{draw_invite_code, slanted_rect, truncated_text};

/// Under where a toast would be.
const TOP: f32 = 104.0;
const MAX_WIDTH: f32 = 560.0;
const CODE_HEIGHT: f32 = 52.0;

enum Line<'a> {
    Heading(String, Color32),
    Member(&'a LobbyMember),
    Note(String),
}

pub(super) fn draw(canvas: &PagePainter, lobby: &LobbyInfo, context: MenuContext) {
    let (painter, side) = (canvas.painter, canvas.side_area_above_chat());
    // In a narrow window it comes closer to the rows, over the backdrop's edge.
    let left = side.left().min(side.right() - 420.0).max(canvas.layout.list.right() + 44.0);
    let mut area = Rect::from_min_max(pos2(left, TOP), pos2(side.right().min(left + MAX_WIDTH), side.bottom() - 6.0));
    let code = context.online.invite.code();
    area.min.y += if code.is_some() { CODE_HEIGHT + 10.0 } else { 0.0 };
    let lines = lines(lobby, HudPalette::new(context.settings));
    let height = (area.height() / lines.len() as f32).min(38.0);
    if left < side.left() {
        // The edge would show through the gaps between the lines.
        let backing = Rect::from_min_max(pos2(left, TOP), area.right_top() + vec2(0.0, height * lines.len() as f32));
        painter.rect_filled(backing.expand(8.0), 0.0, INK);
    }
    if let Some(code) = code {
        draw_code(painter, Rect::from_min_size(pos2(left, TOP), vec2(area.width(), CODE_HEIGHT)), code);
    }
    for (index, line) in lines.iter().enumerate() {
        let row = Rect::from_min_size(area.min + vec2(0.0, height * index as f32), vec2(area.width(), height * 0.9));
        let text = |text: &str, font, color| {
            let anchor = (row.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER);
            truncated_text(painter, anchor, text, font, color, row.width() - 32.0);
        };
        painter.add(slanted_rect(row, if let Line::Heading(..) = line { INK } else { PANEL }));
        match line {
            Line::Heading(title, color) => text(title, display_font(font_size(row, 16.0)), *color),
            Line::Member(member) => draw_member(painter, row, member, lobby, context),
            Line::Note(note) => text(note, body_font(font_size(row, 14.0)), MUTED),
        }
    }
}

fn lines(lobby: &LobbyInfo, palette: HudPalette) -> Vec<Line<'_>> {
    let mut lines = vec![Line::Heading(mode_and_arena(lobby.mode, &lobby.arena), WHITE)];
    lines.extend((!lobby.mutators.is_empty()).then(|| Line::Note(lobby.mutators.titles())));
    let own_team = lobby.at_seat(1).and_then(|own| own.team);
    let has_sides = lobby.mode.has_teams() || (lobby.mode.info().has_rounds && !lobby.is_warm_up());
    let teams = if has_sides { Team::BOTH.map(Some).to_vec() } else { vec![None] };
    for team in teams {
        let color = if team == own_team.or(Some(Team::Dawn)) { palette.go } else { palette.enemy };
        lines.extend(team.map(|team| Line::Heading(team.name().to_uppercase(), color)));
        let is_on_it = |own: Option<Team>| team.is_none() || own == team;
        lines
            .extend(lobby.members.iter().filter(|member| member.is_playing && is_on_it(member.team)).map(Line::Member));
        match lobby.bots.iter().filter(|own| is_on_it(**own)).count() {
            0 => {}
            1 => lines.push(Line::Note("1 bot".to_owned())),
            bots => lines.push(Line::Note(format!("{bots} bots"))),
        }
    }
    lines.extend((!lobby.queue.is_empty()).then(|| Line::Heading("NEXT TO PLAY".to_owned(), MUTED)));
    let member_named = |name: &String| lobby.members.iter().find(|member| member.name == *name);
    lines.extend(lobby.queue.iter().filter_map(member_named).map(Line::Member));
    let spectators = lobby.members.iter().filter(|member| !member.is_playing && !lobby.queue.contains(&member.name));
    let names: Vec<&str> = spectators.map(|member| member.name.as_str()).collect();
    lines.extend((!names.is_empty()).then(|| Line::Note(format!("Watching: {}", names.join(", ")))));
    lines
}

fn font_size(row: Rect, largest: f32) -> f32 {
    (row.height() * 0.72).round().clamp(1.0, largest)
}

fn draw_code(painter: &Painter, card: Rect, code: &str) {
    painter.add(slanted_rect(card, INK));
    painter.text(card.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER, "CODE", body_font(13.0), MUTED);
    let anchor = (card.right_center() - vec2(20.0, 0.0), Align2::RIGHT_CENTER);
    draw_invite_code(painter, anchor, code, 34.0, card.width() - 90.0);
}

fn draw_member(painter: &Painter, row: Rect, member: &LobbyMember, lobby: &LobbyInfo, context: MenuContext) {
    let small = font_size(row, 13.0);
    painter.add(slanted_rect(row.with_max_x(row.left() + 6.0), accent_color(member, context.settings)));
    let mut right = row.right() - 12.0;
    if lobby.is_warm_up() {
        let chip = Rect::from_center_size(pos2(right - 40.0, row.center().y), vec2(80.0, row.height() * 0.7));
        let (text, color) = if member.is_ready { ("READY", INK) } else { ("NOT READY", FAINT) };
        if member.is_ready {
            painter.add(slanted_rect(chip, CYAN));
        }
        painter.text(chip.center(), Align2::CENTER_CENTER, text, display_font(small), color);
        right = chip.left() - 10.0;
    }
    let wish = member.chosen_team.filter(|_| lobby.has_team_choice && member.chosen_team != member.team);
    let (detail, color) = match wish {
        Some(team) => (format!("Wants {}", team.name()), AMBER),
        None => (frame_title(member.body_class).to_owned(), MUTED),
    };
    let detail = painter.text(pos2(right, row.center().y), Align2::RIGHT_CENTER, detail, body_font(small), color);

    let tag = match member.seat {
        Some(seat) if lobby.local_count() > 1 => format!("P{}", seat.number),
        Some(_) => "YOU".to_owned(),
        None if member.is_host => "HOST".to_owned(),
        None => String::new(),
    };
    let start = row.left_center() + vec2(18.0, 0.0);
    let width = detail.left() - start.x - if tag.is_empty() { 10.0 } else { 52.0 };
    let font = display_font(font_size(row, 19.0));
    let name = truncated_text(painter, (start, Align2::LEFT_CENTER), &member.name, font, WHITE, width);
    painter.text(name.right_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, tag, body_font(small.min(12.0)), CYAN);
}
