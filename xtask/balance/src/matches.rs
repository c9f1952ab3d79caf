//! Balance metrics from matches between bots.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use systemflare_bots::{BotProfile, Tactic};
use systemflare_core::{BodyClass, Seed, Skill, TICK_RATE};
use systemflare_sim::{Attack, DeathCause, Level, Mode};
use systemflare_tools::{BotMatch, MatchSummary};

use crate::{Metric, MetricLimit, suited_players};

/// One match for each arena and each seed from 1 to `seeds`.
fn play(levels: &[Arc<Level>], profiles: &[BotProfile], seeds: u64, seconds: u32) -> Vec<MatchSummary> {
    let matches: Vec<_> = levels.iter().flat_map(|level| (1..=seeds).map(move |seed| (level, Seed(seed)))).collect();
    let summary = |(level, seed): (&Arc<Level>, Seed)| {
        let mut game = BotMatch::with_profiles(level.clone(), Mode::Deathmatch, profiles, seed);
        for _ in 0..seconds * TICK_RATE {
            game.step();
        }
        game.summary()
    };
    matches.into_par_iter().map(summary).collect()
}

/// The total kills of the players whose index `counts`.
fn kills(summaries: &[MatchSummary], counts: impl Fn(usize) -> bool) -> f64 {
    let players = summaries.iter().flat_map(|summary| &summary.players);
    players.filter(|player| counts(player.id.index())).map(|player| f64::from(player.kills)).sum()
}

/// For `normal` bots: each attack's percentage of the kills, the kill rate, the time spent at speed or stuck, and falls.
pub fn moves(level: &Arc<Level>, seeds: u64, seconds: u32) -> Vec<Metric> {
    let bots = suited_players(level);
    let summaries = play(std::slice::from_ref(level), &BotProfile::round_robin(bots, &[], &[]), seeds, seconds);
    let mut by_move: BTreeMap<Attack, f64> = BTreeMap::new();
    for (attack, count) in summaries.iter().flat_map(|summary| summary.kills_by_move.iter().flatten()) {
        *by_move.entry(*attack).or_default() += f64::from(*count);
    }
    let (arena, total) = (&level.arena().name, by_move.values().sum::<f64>());
    let share = |(attack, count): (Attack, f64)| {
        let min = match attack {
            Attack::Whip | Attack::Rail => 10.0,
            Attack::Body => 4.0,
            Attack::Reroute => 1.0,
            Attack::Stomp | Attack::Throw | Attack::Other => 0.0,
        };
        Metric::new(
            format!("{arena}: % of kills by {attack:?}"),
            100.0 * count / total,
            MetricLimit::Between(min, 35.0),
        )
    };
    let minutes = seeds as f64 * f64::from(seconds) / 60.0;
    let fewest = (0..bots).map(|bot| kills(&summaries, |player| player == bot)).fold(f64::MAX, f64::min);
    let chained = summaries.iter().map(|summary| summary.share_above_chained).fold(f64::MAX, f64::min);
    let stuck = summaries.iter().map(|summary| summary.longest_stuck_seconds).fold(0.0, f64::max);
    let falls: u32 = summaries.iter().filter_map(|summary| summary.kills.get(&DeathCause::OutOfBounds)).sum();
    let pace = [
        Metric::new(format!("{arena}: kills a minute, for the worst bot"), fewest / minutes, MetricLimit::AtLeast(2.0)),
        Metric::new(format!("{arena}: share above Chained, in the worst match"), chained, MetricLimit::AtLeast(0.5)),
        Metric::new(
            format!("{arena}: % of deaths by a fall"),
            100.0 * f64::from(falls) / total,
            MetricLimit::Below(15.0),
        ),
        Metric::new(format!("{arena}: seconds stuck, at the longest"), stuck, MetricLimit::Below(5.0)),
    ];
    by_move.into_iter().map(share).chain(pace).collect()
}

/// The kills of four all-round bots, for each kill of four that only use `tactic`.
pub fn tournament(tactic: Tactic, levels: &[Arc<Level>], seeds: u64, seconds: u32) -> Metric {
    let profiles = [Tactic::AllRound, tactic].map(|tactic| BotProfile { tactic, ..BotProfile::default() }).repeat(4);
    let summaries = play(levels, &profiles, seeds, seconds);
    let [all_round, single] = [0, 1].map(|side| kills(&summaries, |player| player % 2 == side));
    let min = if tactic == Tactic::Camp { 3.0 } else { 1.0 };
    let metric =
        Metric::new(format!("All-round kills for each of {tactic:?}"), all_round / single, MetricLimit::AtLeast(min));
    Metric { detail: format!("{all_round} to {single}"), ..metric }
}

/// Each frame's share of the kills, with three bots of each.
pub fn frames(levels: &[Arc<Level>], seeds: u64, seconds: u32) -> Vec<Metric> {
    const BODY_CLASSES: [BodyClass; 3] = [BodyClass::Light, BodyClass::Standard, BodyClass::Heavy];
    let summaries = play(levels, &BotProfile::round_robin(9, &[], &BODY_CLASSES), seeds, seconds);
    let share = |(index, frame): (usize, BodyClass)| {
        let share = kills(&summaries, |player| player % 3 == index) / kills(&summaries, |_| true);
        Metric::new(format!("% of kills by the {frame:?} frame"), 100.0 * share, MetricLimit::Between(27.0, 40.0))
    };
    BODY_CLASSES.into_iter().enumerate().map(share).collect()
}

/// The seconds between kills, when two `easy` bots meet.
pub fn duel(level: &Arc<Level>, seeds: u64, seconds: u32) -> Metric {
    let summaries = play(std::slice::from_ref(level), &BotProfile::round_robin(2, &[Skill::Easy], &[]), seeds, seconds);
    let between = seeds as f64 * f64::from(seconds) / kills(&summaries, |_| true);
    let name = format!("{}: seconds between kills in a duel of easy bots", level.arena().name);
    Metric::new(name, between, MetricLimit::Below(30.0))
}
