//! The name and the score over each player on the podium.

use egui::{Align2, Painter, Rect, vec2};
use systemflare_core::{PlayerId, TICK_RATE};
use systemflare_sim::Scoring;

use crate::format::{ordinal, thousands};
use crate::hud::Hud;
use crate::theme::{INK, WHITE, body_font, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const MAX_WIDTH: f32 = 170.0;
/// The width at which a tag has its largest type.
const FULL_SIZE_WIDTH: f32 = 140.0;
/// The least that a tag shrinks to, as a fraction of its full size.
const MIN_SCALE: f32 = 0.5;

/// Where a player's name goes, over their head.
#[derive(Debug, Clone, Copy)]
pub struct PodiumTag {
    pub player: PlayerId,
    /// From 1.
    pub place: usize,
    /// The middle of its bottom edge, as fractions of the screen from the top left.
    pub position: [f64; 2],
    /// The most that it may take, as a fraction of the screen's width.
    pub width: f64,
    pub opacity: f64,
}

/// All are the size of the narrowest.
pub(super) fn draw(painter: &Painter, hud: &Hud, tags: &[PodiumTag]) {
    let screen = painter.clip_rect();
    let width = tags.iter().map(|tag| screen.width() * tag.width as f32 - 8.0).fold(MAX_WIDTH, f32::min);
    // In steps, so that the type does not change size as the camera sways.
    let scale = ((width / FULL_SIZE_WIDTH * 6.0).floor() / 6.0).clamp(MIN_SCALE, 1.0);
    for tag in tags.iter().filter(|tag| tag.opacity > 0.0) {
        let mut painter = painter.clone();
        painter.set_opacity(tag.opacity as f32);
        let at = screen.lerp_inside(tag.position.map(|fraction| fraction as f32));
        draw_tag(&painter, Align2::CENTER_BOTTOM.anchor_size(at, vec2(width, 14.0 + 36.0 * scale)), scale, tag, hud);
    }
}

fn draw_tag(painter: &Painter, rect: Rect, scale: f32, tag: &PodiumTag, hud: &Hud) {
    let is_own = hud.local_player == Some(tag.player);
    painter.add(slanted_rect(rect, if is_own { hud.palette().go } else { WHITE }));
    painter.add(slanted_rect(rect.with_max_x(rect.left() + 6.0 * scale), hud.player_accent(tag.player)));
    let line = |fraction: f32, text: &str, font| {
        let anchor = (rect.lerp_inside([0.51, fraction]), Align2::CENTER_CENTER);
        truncated_text(painter, anchor, text, font, INK, rect.width() - 12.0 * scale);
    };
    let score = score_line(tag, hud);
    line(if score.is_some() { 0.32 } else { 0.5 }, hud.player_name(tag.player), display_font((22.0 * scale).round()));
    if let Some(score) = score {
        line(0.75, &score, body_font((6.0 + 9.0 * scale).round()));
    }
}

/// As in `2ND · 14 kills`. A team's players have no places, and a score of nothing is left out.
fn score_line(tag: &PodiumTag, hud: &Hud) -> Option<String> {
    if let Some(team) = hud.world.referee().duel().and(hud.world.player(tag.player).team()) {
        let rounds = hud.world.referee().points(team);
        return Some(format!("{rounds} {}", Scoring::Rounds.unit(rounds)));
    }
    let (score, has_teams) = (hud.world.referee().score(tag.player), hud.world.referee().mode().has_teams());
    if hud.world.referee().survival().is_some() {
        return Some(thousands(score.points));
    }
    let points = match (score.carried.0 / TICK_RATE, score.kills) {
        (0, 0) => None,
        (0, kills) => Some(format!("{kills} {}", Scoring::Kills.unit(kills))),
        (seconds, _) => Some(format!("core {seconds} s")),
    };
    let place = (!has_teams).then(|| ordinal(tag.place));
    place.into_iter().chain(points).reduce(|place, points| format!("{place} · {points}"))
}
