//! What only split-screen has: each view's name tag, the dividers, and the standings in a spare quarter.

mod standings;

use egui::{Align2, Mesh, Painter, Pos2, Rect, Shape, pos2, vec2};
pub(crate) use standings::draw_standings;
use systemflare_scene::Area;

use super::Hud;
use crate::theme::{INK, PANEL, WHITE, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const TAG_CORNER: Pos2 = pos2(12.0, 7.0);
const TAG_HEIGHT: f32 = 22.0;
const MAX_NAME_WIDTH: f32 = 118.0;
/// Where the key hints start in a view, under its name tag.
pub(super) const HINTS_CORNER: Pos2 = pos2(12.0, 36.0);

/// Says whose view this is, in their colour.
pub(crate) fn draw_name_tag(painter: &Painter, hud: &Hud) {
    // A spectator's plate is there.
    if hud.spectator.is_some() {
        return;
    }
    let (id, backing) = (hud.player.id(), painter.add(Shape::Noop));
    let anchor = (TAG_CORNER + vec2(22.0, TAG_HEIGHT / 2.0), Align2::LEFT_CENTER);
    let name = truncated_text(painter, anchor, hud.player_name(id), display_font(15.0), WHITE, MAX_NAME_WIDTH);
    let tag = Rect::from_min_max(TAG_CORNER, pos2(name.right() + 10.0, TAG_CORNER.y + TAG_HEIGHT));
    painter.set(backing, slanted_rect(tag, PANEL));
    painter.add(slanted_rect(tag.with_max_x(tag.left() + 14.0), hud.player_accent(id)));
}

/// The quarter that three views leave.
pub(crate) fn spare_area(views: &[Area]) -> Option<Area> {
    let [_, top_right, bottom_left] = views else { return None };
    Some(Area { left: top_right.left, ..*bottom_left })
}

/// Fills what the views leave: the gaps between them, and any spare quarter. `painter` is in the window's pixels.
pub(crate) fn draw_dividers(painter: &Painter, views: &[Area]) {
    let rect = |area: Area| {
        let [left, top, right, bottom] = area.edges();
        Rect::from_min_max(pos2(left, top), pos2(right, bottom))
    };
    let (Some(&first), window) = (views.first(), painter.clip_rect()) else { return };
    let (first, others) = (rect(first), views.iter().map(|&area| rect(area)));
    let right_column = others.clone().find(|view| view.left() >= first.right());
    let bottom_row = others.clone().find(|view| view.top() >= first.bottom());
    let fills = [
        right_column.map(|next| window.with_min_x(first.right()).with_max_x(next.left())),
        bottom_row.map(|next| window.with_min_y(first.bottom()).with_max_y(next.top())),
        spare_area(views).map(rect),
    ];
    // A mesh has no soft edge to spill onto the views.
    let mut mesh = Mesh::default();
    for fill in fills.into_iter().flatten() {
        mesh.add_colored_rect(fill, INK);
    }
    painter.add(mesh);
}
