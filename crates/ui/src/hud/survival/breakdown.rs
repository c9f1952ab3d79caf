//! The kills by move at the end of a match: a bar for each move, with each player's part in their colour.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_analysis::survival::{MOVES, move_label};

use crate::hud::Hud;
use crate::theme::{FAINT, INK, MUTED, PANEL, TRACK, WHITE, body_font, display_font};
use crate::widgets::slanted_rect;

const MAX_WIDTH: f32 = 500.0;
const MAX_ROW_HEIGHT: f32 = 27.0;
/// With less room for a row than this, it is left out.
const MIN_ROW_HEIGHT: f32 = 17.0;
const LABEL_WIDTH: f32 = 112.0;
const COUNT_WIDTH: f32 = 58.0;

/// From the top of `area`.
pub(in crate::hud) fn draw(painter: &Painter, area: Rect, hud: &Hud) {
    let height = (area.height() / (MOVES.len() + 1) as f32).min(MAX_ROW_HEIGHT);
    if height < MIN_ROW_HEIGHT {
        return;
    }
    let row = |index: usize| {
        let top = area.center_top() + vec2(0.0, height * index as f32);
        Align2::CENTER_TOP.anchor_size(top, vec2(area.width().min(MAX_WIDTH), height - 2.0))
    };
    let start = |row: Rect| row.left_center() + vec2(16.0, 0.0);
    painter.add(slanted_rect(row(0), INK));
    painter.text(start(row(0)), Align2::LEFT_CENTER, "KILLS BY MOVE", body_font(12.0), MUTED);

    let standings = hud.world.referee().standings();
    let kills_with =
        |index: usize| standings.iter().map(move |&(id, _)| (id, hud.events.survival.kills.of(id).by_move[index]));
    let total = |index: usize| kills_with(index).map(|(_, count)| count).sum::<u32>();
    let most = (0..MOVES.len()).map(total).fold(1, u32::max);
    for (index, attack) in MOVES.into_iter().enumerate() {
        let (row, color) = (row(index + 1), if total(index) > 0 { WHITE } else { FAINT });
        let font = display_font((0.6 * height).round().min(15.0));
        painter.add(slanted_rect(row, PANEL));
        painter.text(start(row), Align2::LEFT_CENTER, move_label(attack), font.clone(), color);
        painter.text(row.right_center() - vec2(16.0, 0.0), Align2::RIGHT_CENTER, total(index), font, color);
        let track = row.with_min_x(row.left() + LABEL_WIDTH).with_max_x(row.right() - COUNT_WIDTH);
        let track = track.shrink2(vec2(0.0, 0.27 * height));
        painter.add(slanted_rect(track, TRACK));
        let mut left = track.left();
        for (id, count) in kills_with(index).filter(|(_, count)| *count > 0) {
            let right = left + track.width() * count as f32 / most as f32;
            painter.add(slanted_rect(track.with_min_x(left).with_max_x(right), hud.player_accent(id)));
            left = right;
        }
    }
}
