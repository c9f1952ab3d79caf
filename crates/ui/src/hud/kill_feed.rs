//! The kill feed in the top right corner: killer, move, speed and victim, and what set the kill apart.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Align2, Color32, Painter, Rect, Shape, pos2, vec2};
use systemflare_analysis::kills::Kill;
use systemflare_core::PlayerId;
use systemflare_core::math::inverse_lerp;

use super::compact::{full_or_compact, is_compact};
use super::kill_history::KILL_SECONDS;
use super::{Hud, kill_banner, match_status};
use crate::theme::{INK, PANEL, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const MAX_LINES: usize = 4;
const MARGIN: f32 = 26.0;
const LINE_HEIGHT: f32 = 28.0;
const MAX_NAME_WIDTH: f32 = 130.0;
/// With less width than this beside the score, the feed goes below it.
const MIN_WIDTH: f32 = 340.0;
const FADE_SECONDS: f64 = 0.3;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    // The multiplier has this corner, and who is down shows under the score.
    if hud.world.referee().mode().info().has_waves {
        return;
    }
    let screen = painter.clip_rect();
    let (right, score) = (screen.right() - MARGIN, match_status::rect(painter));
    let (left, top) = match score.right() + 16.0 {
        left if right - left >= MIN_WIDTH => (left, screen.top() + full_or_compact(painter, 18.0, 7.0)),
        // The scoreboard needs the room, and a narrow view has none.
        _ if hud.show_scores || is_compact(painter) => return,
        _ => (screen.center().x + kill_banner::WIDTH / 2.0, score.bottom() + 14.0),
    };
    for (index, recent) in hud.events.kills.recent().take(full_or_compact(painter, MAX_LINES, 2)).enumerate() {
        let mut painter = painter.clone();
        painter.multiply_opacity(inverse_lerp(recent.age, KILL_SECONDS, KILL_SECONDS - FADE_SECONDS) as f32);
        let top = top + LINE_HEIGHT * index as f32;
        draw_line(&painter, Rect::from_x_y_ranges(left..=right, top..=top + LINE_HEIGHT - 4.0), &recent.kill, hud);
    }
}

/// Fills `row` from the right, as far as it needs.
fn draw_line(painter: &Painter, row: Rect, kill: &Kill, hud: &Hud) {
    let (backing, y) = (painter.add(Shape::Noop), row.center().y);
    let cause = painter.layout_job(cause(kill, hud.palette().throw));
    let name_width = ((row.width() - cause.size().x - 60.0) / 2.0).min(MAX_NAME_WIDTH);

    let mut x = draw_name(painter, row.with_max_x(row.right() - 12.0), kill.victim, name_width, hud) - 10.0;
    let cause_rect = Align2::RIGHT_CENTER.anchor_size(pos2(x, y), cause.size());
    painter.galley(cause_rect.min, cause, Color32::PLACEHOLDER);
    x = cause_rect.left() - 10.0;
    if let Some(killer) = kill.killer {
        x = draw_name(painter, row.with_max_x(x), killer, name_width, hud) - 10.0;
    }
    painter.set(backing, slanted_rect(row.with_min_x(x), PANEL));

    // Other players' lesser feats would crowd the feed.
    let is_notable = kill.multi_kill > 2 || [kill.killer, Some(kill.victim)].contains(&Some(hud.player.id()));
    let Some(feat) = kill.feats().next().filter(|_| is_notable) else { return };
    let feat = painter.layout_no_wrap(feat.label(), display_font(12.0), INK);
    let tag = row.with_min_x(x - feat.size().x - 18.0).with_max_x(x - 2.0);
    if tag.left() >= row.left() {
        painter.add(slanted_rect(tag, hud.palette().throw));
        painter.galley(tag.center() - feat.size() / 2.0, feat, INK);
    }
}

/// The move and its speed. The unit is small, but without it the speed reads as damage.
fn cause(kill: &Kill, color: Color32) -> LayoutJob {
    let format = |size| TextFormat { valign: Align::Center, ..TextFormat::simple(display_font(size), color) };
    let mut job = LayoutJob::single_section(kill.kind.label().to_owned(), format(13.0));
    if let Some(speed) = kill.speed {
        job.append(&format!(" {speed:.0}"), 0.0, format(13.0));
        job.append(" AU/s", 0.0, format(9.0));
    }
    job
}

/// Draws a name and its accent at the right end of `row`, and returns their left edge.
fn draw_name(painter: &Painter, row: Rect, player: PlayerId, width: f32, hud: &Hud) -> f32 {
    let (anchor, color) = ((row.right_center(), Align2::RIGHT_CENTER), hud.player_color(player));
    let name = truncated_text(painter, anchor, hud.player_name(player), display_font(15.0), color, width);
    let accent = Rect::from_center_size(name.left_center() - vec2(5.5, 0.0), vec2(3.0, 13.0));
    painter.add(slanted_rect(accent, hud.player_accent(player)));
    accent.left()
}
