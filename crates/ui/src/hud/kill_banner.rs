//! The banner above the crosshair for the player's own kill: the move, its speed, the victim and any feats.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Painter, Pos2, Rect, Vec2, pos2, vec2};
use systemflare_analysis::kills::Kill;
use systemflare_core::math::{inverse_lerp, smoothstep};

use super::Hud;
use super::compact::{full_or_compact, is_compact};
use crate::theme::{INK, WHITE, display_font};
use crate::widgets::slanted_rect;

/// The most that it takes.
pub(super) const WIDTH: f32 = 380.0;
/// Seconds at which it starts to fade, and is gone.
const FADE: [f64; 2] = [1.7, 2.0];
const ENTRANCE_SECONDS: f64 = 0.14;
const MAX_FEATS: usize = 2;

/// Returns whether there is a kill to show.
pub(super) fn draw(painter: &Painter, hud: &Hud) -> bool {
    let mut own = hud.events.kills.recent().filter(|recent| recent.kill.killer == Some(hud.player.id()));
    let Some(newest) = own.next().filter(|recent| recent.age < FADE[1]) else { return false };
    let (kill, screen) = (&newest.kill, painter.clip_rect());
    let y = full_or_compact(painter, (screen.center().y - 170.0).max(screen.top() + 190.0), screen.top() + 112.0);
    let center = pos2(screen.center().x, y);
    let mut painter = painter.clone();
    painter.multiply_opacity(inverse_lerp(newest.age, FADE[1], FADE[0]) as f32);
    let victims = match own.next().filter(|_| kill.at_once > 1) {
        Some(_) if kill.at_once > 2 => format!("KILLED {} PLAYERS", kill.at_once),
        Some(other) => format!("KILLED {} + {}", hud.player_name(other.kill.victim), hud.player_name(kill.victim)),
        None => format!("KILLED {}", hud.player_name(kill.victim)),
    };
    // The rows slide in from opposite sides.
    let slide = 26.0 * (1.0 - smoothstep(newest.age, -ENTRANCE_SECONDS, ENTRANCE_SECONDS) as f32);
    if !is_compact(&painter) {
        draw_feats(&painter, center + vec2(7.0 + slide, -38.0), kill, hud);
    }
    draw_move(&painter, center - vec2(slide, 0.0), kill, victims, hud);
    true
}

/// The move on a bright panel, and its speed over its victims on a dark one.
fn draw_move(painter: &Painter, center: Pos2, kill: &Kill, victims: String, hud: &Hud) {
    const PADDING: f32 = 30.0;
    let (name_size, height, speed) = full_or_compact(painter, (32.0, 48.0, kill.speed), (20.0, 28.0, None));
    let name = painter.layout_no_wrap(kill.kind.label().to_owned(), display_font(name_size), INK);
    let speed = speed.map(|speed| painter.layout_no_wrap(format!("{speed:.0} AU/s"), display_font(23.0), WHITE));
    let name_width = name.size().x + PADDING;
    let mut victims = LayoutJob::simple_singleline(victims, display_font(14.0), WHITE);
    victims.wrap = TextWrapping::truncate_at_width(WIDTH - name_width - PADDING);
    let victims = painter.layout_job(victims);

    let details_width = victims.size().x.max(speed.as_ref().map_or(0.0, |speed| speed.size().x)) + PADDING;
    let row = Rect::from_center_size(center, vec2(name_width + details_width, height));
    let (left, right) = row.split_left_right_at_x(row.left() + name_width);
    painter.add(slanted_rect(left, hud.palette().throw));
    painter.add(slanted_rect(right, INK));
    painter.galley(left.center() - name.size() / 2.0, name, INK);
    let victims_offset = if speed.is_some() { vec2(-2.0, 13.0) } else { Vec2::ZERO };
    if let Some(speed) = speed {
        painter.galley(right.center() + vec2(2.0, -9.0) - speed.size() / 2.0, speed, WHITE);
    }
    painter.galley(right.center() + victims_offset - victims.size() / 2.0, victims, WHITE);
}

fn draw_feats(painter: &Painter, center: Pos2, kill: &Kill, hud: &Hud) {
    const GAP: f32 = 4.0;
    const PADDING: f32 = 24.0;
    let labels = kill.feats().take(MAX_FEATS).map(|feat| painter.layout_no_wrap(feat.label(), display_font(18.0), INK));
    let labels: Vec<_> = labels.collect();
    let width = labels.iter().map(|label| label.size().x + PADDING + GAP).sum::<f32>() - GAP;
    let mut left = center - vec2(width / 2.0, 0.0);
    for (label, fill) in labels.into_iter().zip([WHITE, hud.palette().go]) {
        let tag = Align2::LEFT_CENTER.anchor_size(left, vec2(label.size().x + PADDING, 24.0));
        painter.add(slanted_rect(tag, fill));
        painter.galley(tag.center() - label.size() / 2.0, label, INK);
        left.x = tag.right() + GAP;
    }
}
