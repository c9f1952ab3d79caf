//! Draws the local players: a card for each beside a page, or a strip of tags under it.

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_input::{DeviceKind, MenuKey};
use systemflare_settings::{Accent, Settings};

use super::team_label;
use crate::menu::context::{MenuContext, SeatInfo, SeatsInfo};
use crate::menu::page_desc::PagePainter;
use crate::theme::{AMBER, CYAN, FAINT, INK, MUTED, PANEL, ROW, WHITE, body_font, display_font};
use crate::widgets::{control_label, slanted_rect, truncated_text};

const CARD_HEIGHT: f32 = 92.0;
const MAX_CARD_WIDTH: f32 = 400.0;
const MAX_TAG_WIDTH: f32 = 176.0;
const GAP: f32 = 10.0;

pub(in crate::menu::pages) fn accent_color(accent: Accent, settings: &Settings) -> Color32 {
    let [red, green, blue] = accent.color(settings.comfort.colors);
    Color32::from_rgb(red, green, blue)
}

/// A column of `count` rectangles in the middle of the page's side.
pub(super) fn card_rects(canvas: &PagePainter, count: usize) -> impl Iterator<Item = Rect> {
    let area = canvas.side_area();
    let size = vec2(area.width().min(MAX_CARD_WIDTH), CARD_HEIGHT);
    let top = area.center().y - (CARD_HEIGHT + GAP) * (count as f32 - 1.0) / 2.0;
    let center = move |index: usize| [area.center().x, top + (CARD_HEIGHT + GAP) * index as f32].into();
    (0..count).map(move |index| Rect::from_center_size(center(index), size))
}

/// A panel with a bar of `color` at its left. Returns the space for its text.
pub(super) fn draw_panel(painter: &Painter, rect: Rect, color: Color32) -> Rect {
    let bar = rect.height() / 7.0 + 2.0;
    painter.add(slanted_rect(rect, PANEL));
    // Lighter than the spare quarter of a screen that is split in three.
    painter.add(slanted_rect(rect, ROW));
    painter.add(slanted_rect(rect.with_max_x(rect.left() + bar), color));
    rect.with_min_x(rect.left() + bar + 8.0 + rect.height() / 10.0)
        .with_max_x(rect.right() - 6.0 - rect.height() / 10.0)
}

/// With `has_room`, a card for each free seat too. The operator's is outlined.
pub(super) fn draw_cards(canvas: &PagePainter, MenuContext { seats, settings, .. }: MenuContext, has_room: bool) {
    let (painter, count) = (canvas.painter, if has_room { SeatsInfo::MAX_SEATS } else { seats.list.len() });
    for (index, rect) in card_rects(canvas, count).enumerate() {
        let Some(seat) = seats.list.get(index) else {
            let (text, color) =
                if index == seats.list.len() { ("PRESS A BUTTON TO JOIN", CYAN) } else { ("FREE", FAINT) };
            painter.add(slanted_rect(rect, PANEL));
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                display_font((rect.width() / 15.0).min(22.0)),
                color,
            );
            continue;
        };
        if has_room && seats.is_split() && index == seats.operator {
            painter.add(slanted_rect(rect.expand(2.5), WHITE));
            painter.add(slanted_rect(rect, INK));
        }
        let inner = draw_panel(painter, rect, accent_color(seat.accent, settings));
        let line = |y: f32, text: &str, font, color| {
            let anchor = (inner.left_center() + vec2(0.0, y), Align2::LEFT_CENTER);
            truncated_text(painter, anchor, text, font, color, inner.width());
        };
        let frame = format!("{} frame  ·  Team {}", seat.body_class.name(), team_label(seat.team));
        let (status, color) = status(seat);
        line(-22.0, &seat.name, display_font(26.0), WHITE);
        line(7.0, &frame.to_uppercase(), body_font(13.0), MUTED);
        line(27.0, status, body_font(13.0), color);
    }
}

/// A tag for each player at the bottom right, unless the first profile is playing alone.
pub(in crate::menu::pages) fn draw_strip(canvas: &PagePainter, context: MenuContext, shows_teams: bool) {
    let MenuContext { seats, settings, .. } = context;
    if !seats.is_split() && seats.list.iter().all(|seat| seat.profile.index() == 0) {
        return;
    }
    let (painter, layout) = (canvas.painter, canvas.layout);
    let (left, right) = (layout.list.left() + 340.0, layout.screen.right() - 28.0);
    let width = ((right - left) / SeatsInfo::MAX_SEATS as f32).min(MAX_TAG_WIDTH);
    let count = (seats.list.len() + 1).min(SeatsInfo::MAX_SEATS);
    for index in 0..count {
        let corner = [right - width * (count - index) as f32, layout.screen.bottom() - 68.0].into();
        let rect = Rect::from_min_size(corner, vec2(width - 6.0, 44.0));
        let Some(seat) = seats.list.get(index) else {
            let text = format!("PRESS {} TO JOIN", control_label(MenuKey::Confirm.control(DeviceKind::Pad), settings));
            painter.add(slanted_rect(rect, PANEL));
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                display_font((rect.width() / 12.5).min(13.0)),
                CYAN,
            );
            continue;
        };
        let inner = draw_panel(painter, rect, accent_color(seat.accent, settings));
        let team = format!("TEAM {}", team_label(seat.team).to_uppercase());
        let (detail, color) = if shows_teams && seat.device.is_some() { (team.as_str(), WHITE) } else { status(seat) };
        for (y, text, font, color) in
            [(-8.0, seat.name.as_str(), display_font(16.0), WHITE), (11.0, detail, body_font(11.0), color)]
        {
            let anchor = (inner.left_center() + vec2(0.0, y), Align2::LEFT_CENTER);
            truncated_text(painter, anchor, text, font, color, inner.width());
        }
    }
}

/// In the top left corner, the name of the one player who can work the page. Somebody alone needs no telling.
pub(in crate::menu::pages) fn draw_holder(canvas: &PagePainter, MenuContext { seats, settings, .. }: MenuContext) {
    let Some(seat) = seats.operating().filter(|_| seats.is_split()) else { return };
    let rect = Rect::from_min_size([canvas.layout.list.left() + 8.0, 16.0].into(), vec2(240.0, 26.0));
    let inner = draw_panel(canvas.painter, rect, accent_color(seat.accent, settings));
    let anchor = (inner.left_center(), Align2::LEFT_CENTER);
    truncated_text(canvas.painter, anchor, &seat.name, display_font(17.0), WHITE, inner.width());
}

fn status(seat: &SeatInfo) -> (&'static str, Color32) {
    match seat.device {
        Some(DeviceKind::Keyboard) => ("KEYBOARD AND MOUSE", MUTED),
        Some(DeviceKind::Pad) => ("PAD", MUTED),
        None if seat.is_unplugged => ("PAD UNPLUGGED", AMBER),
        None => ("PRESS A BUTTON", AMBER),
    }
}
