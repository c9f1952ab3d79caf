//! Whether an arena favours one team.

use std::sync::Arc;

use rayon::prelude::*;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{Seed, Team};
use systemflare_sim::{Level, MatchPhase, Mode};

use crate::{Metric, MetricLimit, suited_players};

const SEEDS: u64 = 40;
/// In a fair arena, chance gives one team more than this in 1 run of 150.
const MAX_WINS: f64 = 28.0;

/// How many of 40 team deathmatches the more successful team wins.
pub fn teams(level: &Arc<Level>) -> Metric {
    let scores: Vec<[u32; 2]> = (1..=SEEDS).into_par_iter().map(|seed| play(level, Seed(seed))).collect();
    let [dawn, dusk] = [0, 1].map(|team| scores.iter().filter(|points| points[team] > points[1 - team]).count());
    let name = format!("{}: most wins for one team, of {SEEDS}", level.arena().name);
    let metric = Metric::new(name, dawn.max(dusk) as f64, MetricLimit::Between(0.0, MAX_WINS));
    Metric { detail: format!("Dawn {dawn}, Dusk {dusk}"), ..metric }
}

/// Each team's points after a whole match, to its score limit or its time limit.
fn play(level: &Arc<Level>, seed: Seed) -> [u32; 2] {
    let mut game = Match::new(level.clone(), Mode::Teams, seed);
    game.spawn_bots(&BotProfile::round_robin(suited_players(level) / 2 * 2, &[], &[]));
    while !matches!(game.step([]).referee().phase(), MatchPhase::Over(_)) {}
    Team::BOTH.map(|team| game.world().referee().points(team))
}
