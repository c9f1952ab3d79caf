//! Figures from matches between bots.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use systemflare_bots::{BotProfile, Skill, Tactic};
use systemflare_core::{Frame, Seed, TICK_RATE};
use systemflare_sim::{Attack, Level, Mode};
use systemflare_tools::{BotMatch, Summary};

use crate::{Figure, Limit};

/// One match for each arena and each seed from 1 to `seeds`.
fn play(levels: &[Arc<Level>], profiles: &[BotProfile], seeds: u64, seconds: u32) -> Vec<Summary> {
    let matches: Vec<_> = levels.iter().flat_map(|level| (1..=seeds).map(move |seed| (level, Seed(seed)))).collect();
    let summary = |(level, seed): (&Arc<Level>, Seed)| {
        let mut game = BotMatch::between(level.clone(), Mode::Deathmatch, profiles, seed);
        for _ in 0..seconds * TICK_RATE {
            game.step();
        }
        game.summary()
    };
    matches.into_par_iter().map(summary).collect()
}

/// The kills of the players whose place in the match `counts`.
fn kills(summaries: &[Summary], counts: impl Fn(usize) -> bool) -> f64 {
    let players = summaries.iter().flat_map(|summary| &summary.players);
    players.filter(|player| counts(player.id.index())).map(|player| f64::from(player.kills)).sum()
}

/// How eight `normal` bots kill, how often, and at what pace they move.
pub fn moves(level: &Arc<Level>, seeds: u64, seconds: u32) -> Vec<Figure> {
    const BOTS: usize = 8;
    let summaries = play(std::slice::from_ref(level), &BotProfile::deal(BOTS, &[], &[]), seeds, seconds);
    let mut by_move: BTreeMap<Attack, f64> = BTreeMap::new();
    for (attack, count) in summaries.iter().flat_map(|summary| summary.kills_by_move.iter().flatten()) {
        *by_move.entry(*attack).or_default() += f64::from(*count);
    }
    let (arena, total) = (&level.arena().name, by_move.values().sum::<f64>());
    let share = |(attack, count): (Attack, f64)| {
        let least = match attack {
            Attack::Whip | Attack::Rail => 10.0,
            Attack::Body => 4.0,
            Attack::Reroute => 1.0,
            Attack::Stomp | Attack::Throw | Attack::Other => 0.0,
        };
        Figure::new(format!("{arena}: % of kills by {attack:?}"), 100.0 * count / total, Limit::Between(least, 35.0))
    };
    let minutes = seeds as f64 * f64::from(seconds) / 60.0;
    let fewest = (0..BOTS).map(|bot| kills(&summaries, |place| place == bot)).fold(f64::MAX, f64::min);
    let chained = summaries.iter().map(|summary| summary.share_above_chained).fold(f64::MAX, f64::min);
    let pace = [
        Figure::new(format!("{arena}: kills a minute, for the worst bot"), fewest / minutes, Limit::AtLeast(2.0)),
        Figure::new(format!("{arena}: share above Chained, in the worst match"), chained, Limit::AtLeast(0.5)),
    ];
    by_move.into_iter().map(share).chain(pace).collect()
}

/// The kills of four all-round bots, for each kill of four that only use `tactic`.
pub fn tournament(tactic: Tactic, levels: &[Arc<Level>], seeds: u64, seconds: u32) -> Figure {
    let profiles = [Tactic::AllRound, tactic].map(|tactic| BotProfile { tactic, ..BotProfile::default() }).repeat(4);
    let summaries = play(levels, &profiles, seeds, seconds);
    let [all_round, single] = [0, 1].map(|side| kills(&summaries, |place| place % 2 == side));
    let least = if tactic == Tactic::Camp { 3.0 } else { 1.0 };
    let figure =
        Figure::new(format!("All-round kills for each of {tactic:?}"), all_round / single, Limit::AtLeast(least));
    Figure { detail: format!("{all_round} to {single}"), ..figure }
}

/// Each frame's share of the kills, with three bots of each.
pub fn frames(levels: &[Arc<Level>], seeds: u64, seconds: u32) -> Vec<Figure> {
    const FRAMES: [Frame; 3] = [Frame::Light, Frame::Standard, Frame::Heavy];
    let summaries = play(levels, &BotProfile::deal(9, &[], &FRAMES), seeds, seconds);
    let share = |(index, frame): (usize, Frame)| {
        let share = kills(&summaries, |place| place % 3 == index) / kills(&summaries, |_| true);
        Figure::new(format!("% of kills by the {frame:?} frame"), 100.0 * share, Limit::Between(27.0, 40.0))
    };
    FRAMES.into_iter().enumerate().map(share).collect()
}

/// The seconds between kills, when two `easy` bots meet.
pub fn duel(level: &Arc<Level>, seeds: u64, seconds: u32) -> Figure {
    let summaries = play(std::slice::from_ref(level), &BotProfile::deal(2, &[Skill::Easy], &[]), seeds, seconds);
    let between = seeds as f64 * f64::from(seconds) / kills(&summaries, |_| true);
    let name = format!("{}: seconds between kills in a duel of easy bots", level.arena().name);
    Figure::new(name, between, Limit::Below(30.0))
}
