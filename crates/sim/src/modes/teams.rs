//! Team deathmatch: two teams, each scoring the sum of its players' kills.

use systemflare_core::PlayerSet;

use super::{ModeInfo, Scoring};

pub(super) const INFO: ModeInfo = ModeInfo {
    name: "teams",
    title: "Team deathmatch",
    menu_help: "Two teams, whose kills add up. Team-mates cannot hurt each other.",
    cli_help: "Two teams, whose kills add up",
    has_teams: true,
    has_limits: true,
    has_waves: false,
    has_rounds: false,
    max_players: PlayerSet::CAPACITY,
    respawns: true,
    scoring: Scoring::Kills,
    score_factor: |rules| rules.team_factor,
    update: |_, _, _| {},
};
