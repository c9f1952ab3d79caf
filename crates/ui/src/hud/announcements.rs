//! Centre-screen messages, one at a time: the countdown, the outcome, the player's death, their kill, or "GO".

use egui::{Align2, Painter, Rect, vec2};
use systemflare_analysis::kills::Kill;
use systemflare_sim::{MatchPhase, Scoring};

use super::compact::full_or_compact;
use super::{Hud, duel, kill_banner, match_status, survival};
use crate::theme::{PANEL, WHITE, display_font};
use crate::widgets::{backed_text, gauge, shadowed_text, slanted_rect, truncated_text};

const GO_SECONDS: f64 = 0.6;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let screen = painter.clip_rect();
    let (rise, scale) = full_or_compact(painter, ((screen.height() / 2.0 - 150.0).min(170.0), 1.0), (92.0, 0.625));
    let at = screen.center() - vec2(0.0, rise);
    let headline = |text: &str, size: f32, color| {
        shadowed_text(painter, at, Align2::CENTER_CENTER, text, display_font(size * scale), color);
    };
    if hud.world.referee().duel().is_some_and(|state| duel::draw_message(painter, (at, scale), state, hud)) {
        return;
    }
    let time_left = match hud.world.referee().phase() {
        MatchPhase::Countdown(left) => {
            let font = display_font(full_or_compact(painter, 20.0, 16.0));
            backed_text(painter, at + vec2(0.0, 68.0 * scale), objective(hud), font, WHITE);
            return headline(&left.seconds().ceil().to_string(), 96.0, WHITE);
        }
        MatchPhase::Over(since) if let Some(state) = hud.world.referee().survival() => {
            return survival::draw_outcome(painter, state, since, hud);
        }
        MatchPhase::Over(_) => return headline(&match_status::outcome(hud), 72.0, WHITE),
        MatchPhase::Playing(left) => left,
    };
    if let Some(state) = hud.world.referee().survival() {
        return survival::draw_message(painter, state, hud);
    }
    if let Some(death) = hud.events.own_death.filter(|_| !hud.player.is_alive()) {
        return draw_death(painter, hud, &death);
    }
    // A course has messages of its own there, and so has a player who is under the arena.
    let has_room = hud.course.is_none() && hud.player.time_to_climb(hud.tuning()).is_none();
    let has_kill = has_room && kill_banner::draw(painter, hud);
    let is_start = time_left.is_some_and(|left| hud.tuning().match_.time_limit.seconds() - left.seconds() < GO_SECONDS);
    if is_start && !has_kill {
        headline("GO", 96.0, hud.palette().throw);
    }
}

fn objective(hud: &Hud) -> &'static str {
    match hud.world.referee().mode().info().scoring {
        Scoring::Kills => "GET FAST, THEN HIT SOMEBODY",
        Scoring::CoreSeconds => "TAKE THE CORE, AND KEEP IT FAST",
        Scoring::Rounds => "ONE LIFE A ROUND",
        Scoring::Points => "STAY FAST, AND MIX YOUR MOVES",
    }
}

/// Who killed the player and how, above the respawn timer.
fn draw_death(painter: &Painter, hud: &Hud, death: &Kill) {
    let (rise, scale) = full_or_compact(painter, (150.0, 1.0), (56.0, 0.75));
    let panel = Rect::from_center_size(hud.bottom_anchor(painter) - vec2(0.0, rise), vec2(460.0, 100.0) * scale);
    painter.add(slanted_rect(panel, PANEL));

    let title = death.killer.map_or("WIPED OUT".to_owned(), |killer| format!("KILLED BY {}", hud.player_name(killer)));
    let size = if title.chars().count() > 20 { 24.0 } else { 36.0 };
    let anchor = (panel.center() - vec2(0.0, 20.0 * scale), Align2::CENTER_CENTER);
    truncated_text(painter, anchor, &title, display_font(size * scale), WHITE, panel.width() - 40.0);

    let detail = match death.feats().next() {
        Some(feat) => format!("{}  ·  {}", death.describe(), feat.label()),
        None => death.describe(),
    };
    let color = hud.palette().throw;
    let at = panel.center() + vec2(0.0, 14.0 * scale);
    painter.text(at, Align2::CENTER_CENTER, detail, display_font(18.0 * scale), color);

    if !hud.world.referee().mode().info().respawns {
        return;
    }
    let waited = hud.events.kills.last_death(hud.player.id()).map_or(f64::MAX, |death| death.age);
    let bar = Rect::from_center_size(panel.center() + vec2(-7.0, 37.0) * scale, vec2(400.0, 5.0) * scale);
    gauge(painter, bar, waited / hud.tuning().match_.respawn.seconds(), WHITE);
}
