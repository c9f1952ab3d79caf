//! The top of the screen in a duel: each side's names and a pip for each round, and between them the time to the flare.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_core::Team;
use systemflare_sim::{Duel, RoundStage};

use super::{names, own_side, queue_line};
use crate::format::minutes_seconds;
use crate::hud::Hud;
use crate::hud::compact::{SMALL_TEXT, full_or_compact, is_compact};
use crate::theme::{INK, PANEL, TRACK, WHITE, body_font, display_font};
use crate::widgets::{backed_text, slanted_rect, truncated_text};

/// With more rounds to win than this, the score is a number.
const MAX_PIPS: u32 = 10;
/// The clock changes colour this many seconds before the flare.
const WARNING_SECONDS: f64 = 3.0;

pub(in crate::hud) fn draw(painter: &Painter, area: Rect, duel: Duel, hud: &Hud) {
    if duel.stage == RoundStage::Waiting {
        let font = display_font(full_or_compact(painter, 22.0, 16.0));
        return backed_text(painter, area.center(), "WAITING FOR AN OPPONENT", font, WHITE);
    }
    let clock = Rect::from_center_size(area.center(), vec2(full_or_compact(painter, 104.0, 64.0), area.height()));
    draw_clock(painter, clock, duel, hud);
    let (ours, palette) = (own_side(hud), hud.palette());
    draw_side(painter, area.with_max_x(clock.left() - 4.0), (ours, palette.go), duel, hud);
    draw_side(painter, area.with_min_x(clock.right() + 4.0), (ours.opponent(), palette.enemy), duel, hud);
    if let Some(line) = queue_line(hud) {
        backed_text(painter, area.center_bottom() + vec2(-6.0, 12.0), &line, body_font(SMALL_TEXT), WHITE);
    }
}

fn draw_clock(painter: &Painter, area: Rect, duel: Duel, hud: &Hud) {
    let left = hud.tuning().duel.flare_after.seconds() - duel.clock.seconds();
    let (text, fill, color) = if left <= 0.0 {
        ("FLARE".to_owned(), hud.palette().throw, INK)
    } else {
        let color = if left <= WARNING_SECONDS { hud.palette().throw } else { WHITE };
        (minutes_seconds(left.ceil() as u32), PANEL, color)
    };
    painter.add(slanted_rect(area, fill));
    let (rise, size) = full_or_compact(painter, (8.0, 24.0), (0.0, 17.0));
    painter.text(area.center() + vec2(1.0, -rise), Align2::CENTER_CENTER, text, display_font(size), color);
    if !is_compact(painter) {
        let (round, color) = (format!("ROUND {}", duel.round()), if left <= 0.0 { INK } else { WHITE });
        painter.text(area.center() + vec2(-3.0, 14.0), Align2::CENTER_CENTER, round, body_font(12.0), color);
    }
}

/// The names over the pips, which fill from the clock outward.
fn draw_side(painter: &Painter, area: Rect, (team, color): (Team, Color32), duel: Duel, hud: &Hud) {
    painter.add(slanted_rect(area, PANEL));
    let (name_y, size, pips_y, height) =
        full_or_compact(painter, (15.0, 17.0, 37.0, 13.0), (9.0, SMALL_TEXT, 22.0, 7.0));
    let (inner, outward, align) = if team == own_side(hud) {
        (area.right(), -1.0, Align2::RIGHT_CENTER)
    } else {
        (area.left(), 1.0, Align2::LEFT_CENTER)
    };
    // The x of each line follows the panel's slant.
    let start = |y: f32| pos2(inner + outward * 11.0 - (y - area.height() / 2.0) * 0.2, area.top() + y);
    let (name, width) = (names(hud.world.referee().fighters(team), hud), area.width() - 22.0);
    truncated_text(painter, (start(name_y), align), &name, display_font(size), WHITE, width);

    let (wins, target) = (duel.wins[team as usize], hud.tuning().duel.rounds_to_win);
    if target > MAX_PIPS {
        painter.text(start(pips_y), align, format!("{wins} OF {target}"), display_font(size), color);
        return;
    }
    let spacing = (width / target as f32).min(36.0);
    for index in 0..target {
        let center = start(pips_y) + vec2(outward * (spacing * (index as f32 + 0.5) - 2.0), 0.0);
        let is_new = duel.winner() == Some(team) && index + 1 == wins;
        let fill = if is_new {
            WHITE
        } else if index < wins {
            color
        } else {
            TRACK
        };
        painter.add(slanted_rect(Rect::from_center_size(center, vec2(spacing - 4.0, height)), fill));
    }
}
