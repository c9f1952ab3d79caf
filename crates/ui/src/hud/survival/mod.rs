//! Survival's own parts of the HUD: the wave, the multiplier, points, banners, hints, pointers and the results.

mod banners;
mod breakdown;
mod hints;
mod history;
mod multiplier;
mod pointers;
mod status;

pub(super) use banners::{draw as draw_message, draw_outcome};
pub(super) use breakdown::draw as draw_breakdown;
use egui::Painter;
pub(crate) use hints::answer;
pub(super) use hints::rows as hint_rows;
pub(super) use history::SurvivalHistory;
pub(super) use status::draw as draw_status;
use systemflare_analysis::survival::{Outcome, wave_reached};
use systemflare_input::DeviceKind;
use systemflare_sim::{MatchPhase, Scoring, Survival};

use super::Hud;
use crate::format::thousands;

/// What only a first-person view has. Without a `device`, hints name no control.
pub(super) fn draw(painter: &Painter, survival: Survival, hud: &Hud, device: Option<DeviceKind>) {
    if hud.show_scores || !matches!(hud.world.referee().phase(), MatchPhase::Playing(_)) {
        return;
    }
    pointers::draw(painter, survival, hud);
    if hud.player.is_alive() {
        multiplier::draw(painter, hud);
        multiplier::draw_points(painter, hud);
        hints::draw(painter, hud, device);
    }
}

pub(super) fn outcome_label(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Survived => "VICTORY",
        Outcome::Failed => "DEFEAT",
        Outcome::Overrun => "OVERRUN",
    }
}

/// As in `WAVE 12  ·  34,560 POINTS`.
pub(super) fn result_line(survival: Survival, hud: &Hud) -> String {
    let unit = Scoring::Points.unit(survival.score).to_uppercase();
    format!("WAVE {}  ·  {} {unit}", wave_reached(survival, hud.tuning()), thousands(survival.score))
}
