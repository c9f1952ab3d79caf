//! The match clock at the top of the screen, between the player's score and their closest rival's, and the outcome.

use std::cmp::Ordering;

use egui::{Align2, Painter, Rect, vec2};
use systemflare_sim::MatchPhase;

use super::Hud;
use crate::format::minutes_seconds;
use crate::theme::{MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::slanted_rect;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let referee = hud.world.referee();
    let left = match referee.phase() {
        MatchPhase::Countdown(_) => hud.tuning().match_.time_limit,
        MatchPhase::Playing(Some(left)) => left,
        MatchPhase::Playing(None) | MatchPhase::Over(_) => return,
    };
    let panel = Rect::from_center_size(painter.clip_rect().center_top() + vec2(0.0, 40.0), vec2(220.0, 44.0));
    let seconds = left.seconds().ceil() as u32;
    let [ours, theirs] = rival_scores(hud);
    let text = |x: f32, y: f32, text: String, font, color| {
        painter.text(panel.center() + vec2(x, y), Align2::CENTER_CENTER, text, font, color)
    };
    painter.add(slanted_rect(panel, PANEL));
    text(
        0.0,
        -6.0,
        minutes_seconds(seconds),
        display_font(23.0),
        if seconds <= 30 { hud.palette().throw } else { WHITE },
    );
    text(-2.0, 13.0, format!("FIRST TO {}", referee.mode().score_target(hud.tuning())), body_font(10.0), MUTED);
    text(-74.0, 0.0, ours.to_string(), display_font(30.0), hud.palette().go);
    text(74.0, 0.0, theirs.to_string(), display_font(30.0), hud.palette().enemy);
}

/// The points of the player's team and the other team, or the kills of the player and the best other player.
pub(super) fn rival_scores(hud: &Hud) -> [u32; 2] {
    let (referee, me) = (hud.world.referee(), hud.player.id());
    let best_rival = || referee.standings().into_iter().find(|(id, _)| *id != me).map_or(0, |(_, score)| score.kills);
    match hud.player.team() {
        Some(team) => [team, team.opponent()].map(|team| referee.points(team)),
        None => [referee.score(me).kills, best_rival()],
    }
}

/// The match's result for this player, such as "VICTORY" or "2ND PLACE".
pub(crate) fn outcome(hud: &Hud) -> String {
    if hud.player.team().is_some() {
        let [ours, theirs] = rival_scores(hud);
        let outcome = match ours.cmp(&theirs) {
            Ordering::Less => "DEFEAT",
            Ordering::Equal => "DRAW",
            Ordering::Greater => "VICTORY",
        };
        return outcome.to_owned();
    }
    let standings = hud.world.referee().standings();
    let own = hud.world.referee().score(hud.player.id());
    match 1 + standings.iter().take_while(|(_, score)| *score != own).count() {
        1 if standings.get(1).is_some_and(|(_, second)| *second == own) => "DRAW".to_owned(),
        1 => "VICTORY".to_owned(),
        2 => "2ND PLACE".to_owned(),
        3 => "3RD PLACE".to_owned(),
        rank => format!("{rank}TH PLACE"),
    }
}
