//! The mode of scripted scenarios and solo courses: no countdown, limits, respawns or healing. No menu offers it.

use systemflare_core::PlayerSet;

use super::{ModeInfo, Scoring};

pub(super) const INFO: ModeInfo = ModeInfo {
    name: "scenario",
    title: "Free roam",
    menu_help: "",
    cli_help: "",
    has_teams: false,
    has_limits: false,
    has_waves: false,
    has_rounds: false,
    max_players: PlayerSet::CAPACITY,
    respawns: false,
    scoring: Scoring::Kills,
    score_factor: |_| 1,
    update: |_, _, _| {},
};
