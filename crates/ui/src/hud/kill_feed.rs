//! The kill feed in the top right corner: killer, cause and victim.

use egui::{Align2, Painter, Rect, Shape, pos2, vec2};
use systemflare_sim::{Attack, DeathCause, HitKind};

use super::Hud;
use super::events::Kill;
use crate::theme::{PANEL, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const MAX_NAME_WIDTH: f32 = 130.0;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let player = |id| (hud.player_name(id), 15.0, hud.player_color(id));
    for (index, kill) in hud.events.kill_feed().enumerate() {
        let end = painter.clip_rect().right_top() + vec2(-38.0, 38.0 + 28.0 * index as f32);
        let backing = painter.add(Shape::Noop);
        let right_to_left = [player(kill.victim), (kill_label(kill), 12.0, hud.palette().throw)];
        let mut x = end.x;
        for (text, size, color) in right_to_left.into_iter().chain(kill.killer.map(player)) {
            let anchor = (pos2(x, end.y), Align2::RIGHT_CENTER);
            x = truncated_text(painter, anchor, text, display_font(size), color, MAX_NAME_WIDTH).left() - 10.0;
        }
        let rect = Rect::from_x_y_ranges(x - 2.0..=end.x + 12.0, end.y - 12.0..=end.y + 12.0);
        painter.set(backing, slanted_rect(rect, PANEL));
    }
}

/// The attack, where that says more than the cause does.
pub(super) fn kill_label(kill: &Kill) -> &'static str {
    match kill.attack {
        Some(Attack::Whip) => "WHIP",
        Some(Attack::Reroute) => "RE-ROUTE",
        Some(Attack::Body) => "SLAM",
        Some(Attack::Stomp | Attack::Throw | Attack::Rail | Attack::Other) | None => match kill.cause {
            DeathCause::Hit(kind) => hit_label(kind),
            DeathCause::OutOfBounds => "FALL",
        },
    }
}

pub(super) fn hit_label(kind: HitKind) -> &'static str {
    match kind {
        HitKind::Blunt => "DEBRIS",
        HitKind::Flat | HitKind::Pierce => "SHARD",
        HitKind::Rail => "RAIL",
        HitKind::Stomp => "STOMP",
        HitKind::Crash => "CRASH",
    }
}
