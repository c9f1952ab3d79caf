//! Whole matches indoors and over nothing.

use systemflare_sim::DeathCause;
use systemflare_tools::{BotMatch, MatchSummary};

use super::indoors::house;
use super::*;

fn play(text: &str, bots: usize, seed: u64, seconds: u32) -> MatchSummary {
    let mut game = BotMatch::new(Level::from_texts(text, "format = 1").unwrap(), bots, &[Skill::Normal], Seed(seed));
    for _ in 0..seconds * 120 {
        game.step();
    }
    game.summary()
}

/// The house, with a portal from its top floor to its bottom one, and a pad across that.
fn furnished_house() -> String {
    let portal =
        "[[portal]]\ncenter = [0, 12, -14.75]\nsize = [3, 4, 0.5]\nexit = { center = [0, 2, 14.75] }\ntwo_way = true\n";
    let pad = "[[pad]]\ncenter = [8, 0.25, 8]\nsize = [3, 0.5, 3]\ntarget = [-8, 0, -8]\nclearance = 1.5\n";
    let spawns = [0.0, 5.0, 10.0].map(|y| [[-10.0, y, 10.0], [10.0, y, -10.0]]);
    arena_text(&(house() + portal + pad), spawns.as_flattened())
}

#[test]
fn six_bots_fight_in_a_house_and_none_is_stuck() {
    for seed in 1..=3 {
        let summary = play(&furnished_house(), 6, seed, 60);
        assert!(summary.kills.values().sum::<u32>() >= 12 && summary.longest_stuck_seconds < 5.0, "{summary:?}");
    }
}

#[test]
fn bots_on_small_islands_with_nothing_overhead_seldom_fall() {
    let islands = block([4.0, -3.0, 4.0], [24.0, 0.0, 24.0]) + "mirror = ['x', 'z']\n";
    let text = arena_text(&islands, &[[14.0, 0.0, 14.0], [-14.0, 0.0, 14.0], [14.0, 0.0, -14.0], [-14.0, 0.0, -14.0]]);
    let summaries = [1, 2, 3].map(|seed| play(&text, 4, seed, 90));
    let deaths: u32 = summaries.iter().flat_map(|summary| summary.kills.values()).sum();
    let falls: u32 = summaries.iter().map(|summary| summary.kills[&DeathCause::OutOfBounds]).sum();
    assert!(deaths >= 30 && falls * 4 < deaths, "{falls} of {deaths}");
}

#[test]
fn the_same_seed_gives_the_same_match_through_pads_and_portals() {
    let [first, second] = [(); 2].map(|()| play(&furnished_house(), 6, 7, 15).state_hash);
    assert_eq!(first, second);
}

#[test]
fn bots_that_nothing_joins_keep_moving() {
    let cells = room([-5.0, 0.0, -5.0], [5.0, 3.0, 5.0]) + &room([20.0, 0.0, -5.0], [30.0, 3.0, 5.0]);
    let summary = play(&arena_text(&cells, &[[0.0; 3], [25.0, 0.0, 0.0]]), 2, 1, 30);
    assert!(summary.longest_stuck_seconds < 5.0, "{summary:?}");
}

#[test]
fn a_bot_that_a_pad_holds_against_the_ceiling_gets_free() {
    let draught = "[[pad]]\ncenter = [0, 2, 0]\nsize = [3, 4, 3]\nvelocity = [0, 0.5, 0]\n";
    let summary = play(&arena_text(&(room([-9.0, 0.0, -9.0], [9.0, 4.0, 9.0]) + draught), &[[0.0; 3]]), 1, 1, 15);
    assert!(summary.longest_stuck_seconds < 5.0, "{summary:?}");
}
