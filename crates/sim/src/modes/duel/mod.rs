//! Duel: two sides of one or two, with one life a round. This file judges a round, and `world/rounds.rs` starts one.

mod line_up;
mod starts;
mod state;

pub use line_up::Place;
pub(crate) use starts::Starts;
pub use state::{Duel, RoundStage};
use systemflare_core::{DT, PlayerSet, Team, Ticks};

use super::{ModeInfo, Scoring};
use crate::mechanics::{Actors, TickContext};
use crate::referee::{heal, kill_if_out_of_bounds, respawn_if_due};
use crate::{Attack, DeathCause, MatchPhase, Referee};

/// In a photo finish, distances that differ by fewer AU than this are level.
const DEAD_HEAT: f64 = 1.0;

pub(super) const INFO: ModeInfo = ModeInfo {
    name: "duel",
    title: "Duel",
    menu_help: "One against one, or two against two, with one life a round. The winner stays on.",
    cli_help: "One against one, or two against two, with one life a round",
    has_teams: false,
    has_limits: true,
    has_waves: false,
    has_rounds: true,
    max_players: PlayerSet::CAPACITY,
    respawns: false,
    scoring: Scoring::Rounds,
    score_factor: |_| 1,
    update,
};

fn update(referee: &mut Referee, actors: &mut Actors, ctx: &mut TickContext) {
    let Some(mut duel) = referee.state.duel else { return };
    duel.run_clock(referee.phase());
    let is_side_empty = Team::BOTH.into_iter().any(|team| referee.team_size(team) == 0);
    match (duel.stage, referee.phase()) {
        (RoundStage::Waiting, _) => wait(referee, actors, ctx),
        (_, MatchPhase::Countdown(_) | MatchPhase::Playing(_)) if is_side_empty => forfeit(&mut duel, referee),
        (RoundStage::Fight, MatchPhase::Playing(_)) => fight(&mut duel, referee, actors, ctx),
        (RoundStage::Fight, MatchPhase::Countdown(_) | MatchPhase::Over(_)) | (RoundStage::Decided { .. }, _) => {}
    }
    // Once there is a winner, what is still in the air cannot undo the result.
    if let Some(protection) = duel.winner().map(|_| Ticks(2)).or(duel.shield_left(ctx.tuning)) {
        for player in actors.players.iter_mut().filter(|player| player.is_alive()) {
            player.spawn_protection = protection;
        }
    }
    referee.state.duel = Some(duel);
}

/// Somebody who is alone roams as in any other mode.
fn wait(referee: &mut Referee, actors: &mut Actors, ctx: &mut TickContext) {
    referee.fill_sides(actors, ctx.tuning);
    for id in actors.player_ids() {
        if actors.player(id).team.is_some() {
            kill_if_out_of_bounds(id, actors, ctx);
            referee.reserve_spawn(id, actors, ctx.level);
            respawn_if_due(id, actors, ctx);
        }
    }
}

/// A side has left. Leaving cannot save it from a loss, and whoever replaces it does not inherit its score.
fn forfeit(duel: &mut Duel, referee: &mut Referee) {
    match duel.leader().filter(|&leader| referee.team_size(leader) > 0 && !duel.is_endless) {
        Some(winner) => {
            duel.stage = RoundStage::Decided { winner, is_photo_finish: false, since: Ticks::ZERO };
            // A countdown cannot end a match.
            referee.state.phase = MatchPhase::Playing(None);
            referee.state.has_ended = true;
        }
        None => (duel.stage, duel.wins, duel.clock) = (RoundStage::Waiting, [0; 2], Ticks::ZERO),
    }
}

fn fight(duel: &mut Duel, referee: &mut Referee, actors: &mut Actors, ctx: &mut TickContext) {
    for id in actors.player_ids() {
        kill_if_out_of_bounds(id, actors, ctx);
        let player = actors.player_mut(id);
        let Some(team) = player.team.filter(|_| player.is_alive()) else { continue };
        referee.travelled[team as usize] += player.speed() * DT / referee.team_size(team) as f64;
        if duel.flare(ctx.tuning).is_none() {
            heal(player, ctx.tuning);
            continue;
        }
        player.health -= duel.burn_rate(player, ctx.tuning) * DT;
        if player.health <= 0.0 {
            actors.kill(id, None, DeathCause::Flare, Attack::Other, ctx);
        }
    }

    let is_alive = |team| actors.players.iter().any(|player| player.team == Some(team) && player.is_alive());
    let (winner, is_photo_finish) = match Team::BOTH.map(is_alive) {
        [true, true] => return,
        [true, false] => (Team::Dawn, false),
        [false, true] => (Team::Dusk, false),
        [false, false] => (photo_finish_winner(referee), true),
    };
    duel.stage = RoundStage::Decided { winner, is_photo_finish, since: Ticks::ZERO };
    duel.wins[winner as usize] += 1;
    duel.rounds += 1;
    referee.state.has_ended = duel.is_won(ctx.tuning) && !duel.is_endless;
}

/// The side that has gone further, or else a toss. A draw would let two idle players hold a server for ever.
fn photo_finish_winner(referee: &mut Referee) -> Team {
    let [dawn, dusk] = referee.travelled;
    let is_dawn = if (dawn - dusk).abs() < DEAD_HEAT { referee.rng.chance(0.5) } else { dawn > dusk };
    if is_dawn { Team::Dawn } else { Team::Dusk }
}
