//! The banner above the crosshair for the player's own kill: the move, its speed, the victim and any feats.

use egui::{Align2, Painter, Pos2, Rect, Shape, pos2, vec2};
use systemflare_analysis::kills::Kill;
use systemflare_core::math::{inverse_lerp, smoothstep};

use super::Hud;
use crate::theme::{INK, PANEL, WHITE, display_font};
use crate::widgets::{slanted_rect, truncated_text};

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
    let center = pos2(screen.center().x, (screen.center().y - 165.0).max(screen.top() + 190.0));
    let mut painter = painter.clone();
    painter.multiply_opacity(inverse_lerp(newest.age, FADE[1], FADE[0]) as f32);
    // The rows slide in from opposite sides.
    let slide = 26.0 * (1.0 - smoothstep(newest.age, -ENTRANCE_SECONDS, ENTRANCE_SECONDS) as f32);
    draw_feats(&painter, center + vec2(7.0 + slide, -35.0), kill, hud);
    draw_move(&painter, center - vec2(slide, 0.0), kill, hud);

    let victims = match own.next().filter(|_| kill.at_once > 1) {
        Some(_) if kill.at_once > 2 => format!("KILLED {} PLAYERS", kill.at_once),
        Some(other) => format!("KILLED {} + {}", hud.player_name(other.kill.victim), hud.player_name(kill.victim)),
        None => format!("KILLED {}", hud.player_name(kill.victim)),
    };
    let (backing, anchor) = (painter.add(Shape::Noop), (center + vec2(slide - 7.0, 35.0), Align2::CENTER_CENTER));
    let text = truncated_text(&painter, anchor, &victims, display_font(17.0), WHITE, WIDTH - 80.0);
    painter.set(backing, slanted_rect(Rect::from_center_size(text.center(), vec2(text.width() + 26.0, 24.0)), PANEL));
    true
}

/// The move on a bright panel, and its speed on a dark one.
fn draw_move(painter: &Painter, center: Pos2, kill: &Kill, hud: &Hud) {
    let name = painter.layout_no_wrap(kill.kind.label().to_owned(), display_font(34.0), INK);
    let speed = kill.speed.map(|speed| painter.layout_no_wrap(format!("{speed:.0} AU/s"), display_font(24.0), WHITE));
    let (name_width, speed_width) = (name.size().x + 34.0, speed.as_ref().map_or(0.0, |speed| speed.size().x + 30.0));
    let row = Rect::from_center_size(center, vec2(name_width + speed_width, 42.0));
    let (left, right) = row.split_left_right_at_x(row.left() + name_width);
    painter.add(slanted_rect(left, hud.palette().throw));
    painter.galley(left.center() - name.size() / 2.0, name, INK);
    if let Some(speed) = speed {
        painter.add(slanted_rect(right, INK));
        painter.galley(right.center() - speed.size() / 2.0, speed, WHITE);
    }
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
