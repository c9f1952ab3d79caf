//! Draws levels' pictures, and the cards and section headings of a grid.

use egui::epaint::Vertex;
use egui::{Align2, Color32, Mesh, Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use systemflare_scene::Size;

use super::context::{LevelEntry, LevelPictures, LevelState, PictureSize};
use super::draw_row::draw_warning_icon;
use super::grid::{CAPTION_HEIGHT, PICTURE_SHAPE, Section};
use super::row::{Card, ChallengeBadge};
use crate::theme::{AMBER, CORAL, CYAN, FAINT, INK, MUTED, PANEL, SELECTED, TRACK, WHITE, body_font, display_font};
use crate::widgets::{clipped_text, draw_medal, draw_star, slanted_rect, truncated_text};

/// The background of a card, where its picture does not reach.
const CARD: Color32 = Color32::from_rgb(0x20, 0x25, 0x4A);
const ERROR_LINE_HEIGHT: f32 = 14.0;

/// The size of picture that fills `rect`, with `scale` pixels in each unit.
pub(super) fn picture_size(rect: Rect, scale: f32) -> PictureSize {
    PictureSize::for_width(rect.width().max(rect.height() * picture_aspect()) * scale)
}

fn picture_aspect() -> f32 {
    let Size { width, height } = PictureSize::Full.pixels();
    width as f32 / height as f32
}

/// The part of a card that its picture fills. The caption lies over the bottom of it, unless there is room below.
pub(super) fn card_picture_rect(card: Rect) -> Rect {
    card.with_max_y(card.bottom().min(card.top() + card.width() * PICTURE_SHAPE))
}

/// Fills `rect` with the level's picture, cropped to fit. Until that arrives, the colours of its sky stand in.
pub(super) fn draw_picture(painter: &Painter, rect: Rect, level: &LevelEntry, pictures: &LevelPictures) {
    let texture = pictures.texture(level.id, picture_size(rect, painter.pixels_per_point()));
    match (&level.state, texture) {
        (LevelState::Broken(_), _) | (LevelState::Unread, None) => _ = painter.rect_filled(rect, 0.0, CARD),
        (LevelState::Ready(_) | LevelState::Unread, Some(texture)) => {
            let shape = rect.aspect_ratio() / picture_aspect();
            let crop = Rect::from_center_size(pos2(0.5, 0.5), vec2(shape.min(1.0), shape.recip().min(1.0)));
            painter.image(egui::TextureId::User(texture.0), rect, crop, Color32::WHITE);
        }
        (LevelState::Ready(summary), None) => {
            let [top, bottom] =
                summary.sky.map(|[red, green, blue]| Color32::from_rgb(red, green, blue).lerp_to_gamma(CARD, 0.45));
            gradient(painter, rect, [top, top, bottom, bottom]);
        }
    }
}

/// `colors` are those of the top left, top right, bottom left and bottom right corners.
pub(super) fn gradient(painter: &Painter, rect: Rect, colors: [Color32; 4]) {
    let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let vertices = corners.into_iter().zip(colors).map(|(at, color)| Vertex::untextured(at, color)).collect();
    painter.add(Mesh { vertices, indices: vec![0, 1, 2, 1, 2, 3], ..Mesh::default() });
}

pub(super) fn draw_card(painter: &Painter, rect: Rect, card: &Card, is_selected: bool, pictures: &LevelPictures) {
    let (picture, caption) = (card_picture_rect(rect), rect.with_min_y(rect.bottom() - CAPTION_HEIGHT));
    painter.rect_filled(rect, 0.0, CARD);
    match &card.level {
        Some(level @ LevelEntry { state: LevelState::Unread | LevelState::Ready(_), .. }) => {
            draw_picture(painter, picture, level, pictures);
        }
        Some(LevelEntry { state: LevelState::Broken(error), .. }) => {
            draw_error(painter, rect.with_max_y(caption.top()), error);
        }
        None if card.challenge.is_some() => gradient(painter, picture, [CARD, CARD, SELECTED, SELECTED]),
        None => draw_folder_icon(painter, rect.with_max_y(caption.top()), if is_selected { CYAN } else { FAINT }),
    }

    if let Some(badge) = card.challenge {
        draw_badge(painter, rect.with_max_y(caption.top()), picture, badge);
    }

    let (title_color, detail_color) = if is_selected { (INK, INK) } else { (WHITE, MUTED) };
    if is_selected {
        painter.rect_filled(caption, 0.0, CYAN);
        painter.rect_stroke(rect, 0.0, Stroke::new(3.0, CYAN), StrokeKind::Outside);
    } else {
        let [thin, thick] = [0.62, 0.92].map(|opacity| INK.gamma_multiply(opacity));
        gradient(painter, caption, [thin, thin, thick, thick]);
    }
    let (left, right) = (caption.left() + 7.0, caption.right() - 7.0);
    let (upper, lower) = (caption.top() + 11.0, caption.top() + 26.0);
    // A letter is about 0.63 of the font's size wide.
    let size_to_fit = (right - left) / (0.63 * card.title.chars().count() as f32);
    let title_font = display_font((rect.width() / 9.5).clamp(12.5, 16.0).min(size_to_fit.floor().max(11.0)));
    truncated_text(
        painter,
        (pos2(left, upper), Align2::LEFT_CENTER),
        &card.title,
        title_font,
        title_color,
        right - left,
    );
    let value = painter.text(pos2(right, lower), Align2::RIGHT_CENTER, &card.value, display_font(12.0), title_color);
    let room = if card.value.is_empty() { right } else { value.left() - 5.0 } - left;
    truncated_text(
        painter,
        (pos2(left, lower), Align2::LEFT_CENTER),
        &card.detail,
        body_font(12.0),
        detail_color,
        room,
    );

    let corner = rect.right_top() + vec2(-16.0, 16.0);
    if card.medal.is_some() {
        painter.circle_filled(corner, 13.0, PANEL);
        draw_medal(painter, corner, 9.5, card.medal);
    }
    if card.is_chosen {
        painter.circle_filled(corner, 12.0, INK);
        let tick = [vec2(-6.0, 0.0), vec2(-2.0, 4.5), vec2(6.0, -4.5)].map(|to| corner + to);
        painter.line(tick.to_vec(), Stroke::new(2.8, CYAN));
    }
}

/// The stars in the corner of an open challenge, or a padlock and the stars that it takes over a shaded picture.
fn draw_badge(painter: &Painter, area: Rect, picture: Rect, badge: ChallengeBadge) {
    let Some(needed) = badge.stars_to_open else {
        let backing = Align2::RIGHT_TOP.anchor_size(area.right_top() + vec2(-5.0, 5.0), vec2(64.0, 23.0));
        painter.add(slanted_rect(backing, PANEL));
        for (is_won, offset) in badge.stars.0.into_iter().zip([-18.0, 0.0, 18.0]) {
            draw_star(painter, backing.center() + vec2(offset, 0.5), 8.0, is_won);
        }
        return;
    };
    painter.rect_filled(picture, 0.0, INK.gamma_multiply(0.8));
    let padlock = area.center() + vec2(-26.0, 3.0);
    painter.circle_stroke(padlock - vec2(0.0, 6.0), 4.5, Stroke::new(2.2, MUTED));
    painter.rect_filled(Rect::from_center_size(padlock, vec2(15.0, 11.0)), 1.5, MUTED);
    painter.text(area.center(), Align2::CENTER_CENTER, needed.to_string(), display_font(20.0), WHITE);
    draw_star(painter, area.center() + vec2(25.0, 0.0), 9.0, true);
}

fn draw_error(painter: &Painter, area: Rect, error: &str) {
    painter.rect_filled(area.with_max_y(area.top() + 3.0), 0.0, CORAL);
    let inner = area.shrink2(vec2(7.0, 0.0)).with_min_y(area.top() + 6.0);
    clipped_text(painter, inner, error, body_font(11.0), CORAL, ERROR_LINE_HEIGHT);
}

fn draw_folder_icon(painter: &Painter, area: Rect, color: Color32) {
    let height = (area.height() * 0.45).min(36.0);
    let body = Rect::from_center_size(area.center() + vec2(0.0, height * 0.12), vec2(height * 1.45, height));
    painter.rect_filled(Rect::from_min_size(body.min - vec2(0.0, height * 0.18), vec2(0.6, 0.3) * height), 2.0, color);
    painter.rect_filled(body, 2.0, color);
    for size in [vec2(0.5, 0.11), vec2(0.11, 0.5)] {
        painter.rect_filled(Rect::from_center_size(body.center(), size * height), 0.0, CARD);
    }
}

pub(super) fn draw_section_header(painter: &Painter, rect: Rect, section: &Section) {
    let y = rect.center().y - 2.0;
    let title = painter.text(pos2(rect.left(), y), Align2::LEFT_CENTER, &section.title, display_font(15.0), CYAN);
    let note = painter.text(pos2(title.right() + 12.0, y), Align2::LEFT_CENTER, &section.note, body_font(12.0), MUTED);
    let start = pos2(note.right() + 12.0, y);
    if let Some(warning) = &section.warning {
        let anchor = (pos2(rect.right(), y), Align2::RIGHT_CENTER);
        let text = truncated_text(painter, anchor, warning, body_font(12.0), AMBER, rect.right() - start.x - 24.0);
        draw_warning_icon(painter, text.left_center() - vec2(16.0, 0.0));
    } else {
        painter.line_segment([start, pos2(rect.right(), y)], Stroke::new(1.0, TRACK));
    }
}
