//! Deathmatch: a free-for-all, to a score limit or a time limit.

use systemflare_core::PlayerSet;

use super::{ModeInfo, Scoring};

pub(super) const INFO: ModeInfo = ModeInfo {
    name: "deathmatch",
    title: "Deathmatch",
    menu_help: "Everybody against everybody. The most kills win.",
    cli_help: "Everybody against everybody, to a score or a time limit",
    has_teams: false,
    has_limits: true,
    has_waves: false,
    has_rounds: false,
    max_players: PlayerSet::CAPACITY,
    respawns: true,
    scoring: Scoring::Kills,
    score_factor: |_| 1,
    update: |_, _, _| {},
};
