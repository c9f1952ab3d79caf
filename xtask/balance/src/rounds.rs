//! How long a duel's rounds last, and whether either seat has the better of them.

use rayon::prelude::*;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{PlayerId, Seed};
use systemflare_sim::{LevelSet, Mode};
use systemflare_tools::RoundLog;

use crate::{Metric, MetricLimit};

/// Twice through the small arenas, so that each seat starts at both ends of each.
const ROUNDS_PER_SEED: usize = 10;
/// The most of 400 rounds that one seat may win, in per cent. In a fair game, chance passes it in 1 run of 900.
const MAX_SHARE_OF_400: f64 = 58.0;

/// Two `normal` bots fight ten rounds for each of `seeds`. With under 400 rounds, a seat's limit allows for chance.
pub fn rounds(levels: &LevelSet, seeds: u64) -> [Metric; 3] {
    let mut log = RoundLog::default();
    log.rounds = (1..=seeds).into_par_iter().flat_map_iter(|seed| play(levels, Seed(seed)).rounds).collect();
    let summary = log.summary(levels.first().tuning().duel.flare_after);
    let place = if let [only] = &levels[..] { &only.arena().name } else { "Small arenas" };
    let wins = [0, 1].map(|seat| log.won_by(PlayerId(seat)));
    let share = 100.0 * f64::from(wins[0].max(wins[1])) / summary.rounds as f64;
    let max_share = (50.0 + (MAX_SHARE_OF_400 - 50.0) * (400.0 / summary.rounds as f64).sqrt()).round();
    let metric = |what: &str, value, [min, max]: [f64; 2], detail| Metric {
        detail,
        ..Metric::new(format!("{place}: {what}"), value, MetricLimit::Between(min, max))
    };
    let flares = format!("{} of {} reach the flare", summary.flare_rounds, summary.rounds);
    [
        metric("median seconds of a round", summary.median_round_seconds, [8.0, 20.0], flares),
        metric("seconds of the longest round", summary.longest_round_seconds, [0.0, 60.0], String::new()),
        metric("per cent of rounds won by one seat", share, [50.0, max_share], format!("{} to {}", wins[0], wins[1])),
    ]
}

fn play(levels: &LevelSet, seed: Seed) -> RoundLog {
    let (mut game, mut log) = (Match::new(levels.clone(), Mode::Duel, seed), RoundLog::default());
    game.world_mut().disable_limits();
    game.spawn_bots(&BotProfile::round_robin(2, &[], &[]));
    while log.rounds.len() < ROUNDS_PER_SEED {
        log.observe(game.step([]));
    }
    log
}
