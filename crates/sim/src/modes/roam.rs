//! Free roam: a free-for-all with no countdown and no end.

use systemflare_core::PlayerSet;

use super::{ModeInfo, Scoring};

pub(super) const INFO: ModeInfo = ModeInfo {
    name: "roam",
    title: "Free roam",
    menu_help: "No countdown, no limit and no end.",
    cli_help: "A deathmatch with no countdown and no end",
    has_teams: false,
    has_limits: false,
    has_waves: false,
    has_rounds: false,
    max_players: PlayerSet::CAPACITY,
    respawns: true,
    scoring: Scoring::Kills,
    score_factor: |_| 1,
    update: |_, _, _| {},
};
