//! Centre-screen messages, one at a time: the countdown, the outcome, the player's death, their kill, or "GO".

use egui::{Align2, Painter, Rect, Shape, vec2};
use systemflare_sim::MatchPhase;

use super::events::Kill;
use super::{Hud, kill_feed, match_status};
use crate::theme::{PANEL, WHITE, display_font};
use crate::widgets::{gauge, shadowed_text, slanted_rect, truncated_text};

const KILL_SECONDS: f64 = 1.2;
const GO_SECONDS: f64 = 0.6;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let at = painter.clip_rect().center() - vec2(0.0, 170.0);
    let headline =
        |text: &str, size, color| shadowed_text(painter, at, Align2::CENTER_CENTER, text, display_font(size), color);
    let time_left = match hud.world.referee().phase() {
        MatchPhase::Countdown(left) => return headline(&left.seconds().ceil().to_string(), 96.0, WHITE),
        MatchPhase::Over(_) => return headline(&match_status::outcome(hud), 72.0, WHITE),
        MatchPhase::Playing(left) => left,
    };
    let own_kill = hud.events.kill_feed().find(|kill| kill.killer == Some(hud.player.id()) && kill.age < KILL_SECONDS);
    if let Some(death) = hud.events.own_death.filter(|_| !hud.player.is_alive()) {
        draw_death(painter, hud, &death);
    } else if let Some(kill) = own_kill.filter(|_| hud.course.is_none()) {
        draw_kill(painter, hud, kill);
    } else if time_left.is_some_and(|left| hud.tuning().match_.time_limit.seconds() - left.seconds() < GO_SECONDS) {
        headline("GO", 96.0, hud.palette().throw);
    }
}

fn draw_kill(painter: &Painter, hud: &Hud, kill: &Kill) {
    let anchor = (painter.clip_rect().center() - vec2(0.0, 190.0), Align2::CENTER_CENTER);
    let text = format!("KILLED {}", hud.player_name(kill.victim));
    let backing = painter.add(Shape::Noop);
    let rect = truncated_text(painter, anchor, &text, display_font(26.0), hud.palette().throw, 400.0);
    painter.set(backing, slanted_rect(rect.expand2(vec2(18.0, 2.0)), PANEL));
}

/// Who killed the player and how, above the respawn timer.
fn draw_death(painter: &Painter, hud: &Hud, death: &Kill) {
    let panel = Rect::from_center_size(hud.bottom_anchor(painter) - vec2(0.0, 150.0), vec2(460.0, 100.0));
    painter.add(slanted_rect(panel, PANEL));

    let title = death.killer.map_or("WIPED OUT".to_owned(), |killer| format!("KILLED BY {}", hud.player_name(killer)));
    let size = if title.chars().count() > 20 { 24.0 } else { 36.0 };
    let anchor = (panel.center() - vec2(0.0, 20.0), Align2::CENTER_CENTER);
    truncated_text(painter, anchor, &title, display_font(size), WHITE, panel.width() - 40.0);

    let cause = kill_feed::kill_label(death);
    let detail = death.speed.map_or("OUT OF BOUNDS".to_owned(), |speed| format!("{cause} AT {speed:.0} AU/s"));
    painter.text(
        panel.center() + vec2(0.0, 14.0),
        Align2::CENTER_CENTER,
        detail,
        display_font(18.0),
        hud.palette().throw,
    );

    let waited = hud.events.kill_feed().find(|kill| kill.victim == hud.player.id()).map_or(f64::MAX, |kill| kill.age);
    let bar = Rect::from_center_size(panel.center() + vec2(-7.0, 37.0), vec2(400.0, 5.0));
    gauge(painter, bar, waited / hud.tuning().match_.respawn.seconds(), WHITE);
}
