//! The centre-screen messages of a duel's round: its number and stakes, "GO", and who won it.

use egui::{Align2, Color32, Painter, Pos2, vec2};
use systemflare_core::Team;
use systemflare_sim::{Duel, MatchPhase, RoundStage};

use super::{local_side, names, own_side, score, wins_phrase};
use crate::format::level_title;
use crate::hud::Hud;
use crate::hud::compact::full_or_compact;
use crate::theme::{WHITE, display_font};
use crate::widgets::{backed_text, shadowed_text};

const GO_SECONDS: f64 = 0.5;
/// The round's stakes stay up for this long after its start, since the time before it is too short to read them in.
pub(super) const STAKES_SECONDS: f64 = 1.2;

/// Returns whether there is one. `at` is the headline's centre, and `scale` its size.
pub(in crate::hud) fn draw(painter: &Painter, (at, scale): (Pos2, f32), duel: Duel, hud: &Hud) -> bool {
    let headline = |text: &str, size: f32, color| {
        shadowed_text(painter, at, Align2::CENTER_CENTER, text, display_font(size * scale), color);
    };
    // Words need a panel, since a small arena has little plain sky.
    let banner = |text: &str, size: f32, color| backed_text(painter, at, text, display_font(size * scale), color);
    let caption = |(text, color): (String, Color32)| {
        let font = display_font(full_or_compact(painter, 20.0, 16.0));
        backed_text(painter, at + vec2(0.0, 62.0 * scale), &text, font, color);
    };
    match (duel.stage, hud.world.referee().phase()) {
        (RoundStage::Waiting, _) => return !matches!(hud.world.referee().phase(), MatchPhase::Playing(_)),
        (_, MatchPhase::Over(_)) => return false,
        (RoundStage::Fight, MatchPhase::Countdown(left)) => {
            if duel.round() == 1 {
                headline(&left.seconds().ceil().to_string(), 96.0, WHITE);
            } else {
                banner(&format!("ROUND {}", duel.round()), 60.0, WHITE);
            }
            caption(stakes(duel, hud));
        }
        (RoundStage::Fight, MatchPhase::Playing(_)) => {
            if duel.clock.seconds() >= STAKES_SECONDS || !hud.player.is_alive() {
                return false;
            }
            if duel.clock.seconds() < GO_SECONDS {
                headline("GO", 96.0, hud.palette().throw);
            }
            caption(stakes(duel, hud));
        }
        (RoundStage::Decided { is_photo_finish, .. }, MatchPhase::Countdown(_) | MatchPhase::Playing(_)) => {
            let Some((text, color)) = result(duel, hud) else { return false };
            banner(&text, if local_side(hud).is_some() { 56.0 } else { 40.0 }, color);
            caption((if is_photo_finish { "PHOTO FINISH: THE FASTER SIDE WINS".to_owned() } else { how(hud) }, WHITE));
        }
    }
    true
}

/// As in `ROUND WON  3 – 1`, once a round is decided.
pub(in crate::hud) fn result(duel: Duel, hud: &Hud) -> Option<(String, Color32)> {
    let (winner, palette) = (duel.winner()?, hud.palette());
    Some(match local_side(hud) {
        Some(team) if team == winner => (format!("ROUND WON  {}", score(duel, team)), palette.go),
        Some(team) => (format!("ROUND LOST  {}", score(duel, team)), palette.enemy),
        None => (format!("{}  {}", wins_phrase(winner, hud), score(duel, winner)), WHITE),
    })
}

/// The kill that decided the round.
fn how(hud: &Hud) -> String {
    let Some(recent) = hud.events.kills.recent().next() else { return "LAST SIDE STANDING".to_owned() };
    let kill = recent.kill;
    format!("{}  ·  {}", names([kill.killer.unwrap_or(kill.victim)], hud), kill.describe())
}

fn stakes(duel: Duel, hud: &Hud) -> (String, Color32) {
    let (ours, palette, target) = (own_side(hud), hud.palette(), hud.tuning().duel.rounds_to_win);
    let match_point = |team: Team| format!("MATCH POINT: {}", names(hud.world.referee().fighters(team), hud));
    match [ours, ours.opponent()].map(|team| duel.is_match_point(team, hud.tuning())) {
        [true, true] => ("FINAL ROUND".to_owned(), palette.throw),
        [true, false] => (match_point(ours), palette.go),
        [false, true] => (match_point(ours.opponent()), palette.enemy),
        [false, false] if duel.round() == 1 => (format!("ONE LIFE A ROUND  ·  FIRST TO {target}"), WHITE),
        [false, false] => (level_title(&hud.world.level().arena().name), WHITE),
    }
}
