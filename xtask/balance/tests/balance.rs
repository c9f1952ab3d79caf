//! A short pass of `cargo xtask balance`, and proof that its search can find an exploit.

use balance::{
    ARENAS, BARE_FLOOR, CarrierStrategy, Metric, SearchGoal, core_run, duel, frames, level, moves, search, tournament,
};
use systemflare_bots::Tactic;
use systemflare_core::Tuning;
use systemflare_datafile::SourceFile;

const TRIES: usize = 600;

fn assert_within_limits(metrics: impl IntoIterator<Item = Metric>) {
    let failures: Vec<String> =
        metrics.into_iter().filter(|metric| !metric.is_within_limit()).map(|it| it.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn every_arena() -> [std::sync::Arc<systemflare_sim::Level>; 4] {
    ARENAS.map(|arena| level(arena, &Tuning::default()))
}

#[test]
fn the_search_finds_nothing_cheap() {
    let floor = level(BARE_FLOOR, &Tuning::default());
    assert_within_limits(SearchGoal::ALL.map(|goal| search(goal, &floor, TRIES)));
    for arena in every_arena() {
        assert_within_limits(SearchGoal::IN_ARENAS.map(|goal| search(goal, &arena, TRIES / 10)));
    }
}

#[test]
fn the_search_finds_each_exploit_that_a_tuning_opens() {
    let exploits = [
        (SearchGoal::SpeedWithoutHook, "boost.ceiling = 1"),
        (SearchGoal::CoastingFromTerminal, "slide.friction = 0.01"),
        (SearchGoal::QuickestToHigh, "soft_cap.above_chained = 0.8"),
        (SearchGoal::LethalOnOneAnchor, "hook = { lasts = 3600, revolution = 1000, recovery = 0.01, drag = 0 }"),
        (SearchGoal::HardestStandingHit, "rail.spent_cap = 1.5"),
        (SearchGoal::StandingDamage, "rail.reload = 0.1\nrail.charge = 0.1"),
    ];
    for (goal, change) in exploits {
        let tuning = Tuning::with_overrides(&SourceFile::new("tuning", change).parse().unwrap()).unwrap();
        let metric = search(goal, &level(BARE_FLOOR, &tuning), TRIES * 2);
        assert!(!metric.is_within_limit(), "with {change}: {metric}");
    }
}

#[test]
fn no_move_rules_a_match_and_each_has_its_share_in_every_arena() {
    assert_within_limits(every_arena().iter().flat_map(|arena| moves(arena, 5, 300)));
}

#[test]
fn all_round_bots_beat_each_single_tactic() {
    let weak = [Tactic::Stomp, Tactic::Rail, Tactic::Tether, Tactic::Camp];
    assert_within_limits(weak.map(|tactic| tournament(tactic, &every_arena(), 1, 150)));
    // These two are close, so they take the whole count of matches to tell.
    assert_within_limits([Tactic::Throw, Tactic::Whip].map(|tactic| tournament(tactic, &every_arena(), 5, 300)));
}

#[test]
fn each_frame_takes_its_share_of_the_kills() {
    assert_within_limits(frames(&every_arena(), 1, 300));
}

#[test]
fn a_carrier_who_only_circles_or_hides_loses() {
    assert_within_limits(
        [CarrierStrategy::Circles, CarrierStrategy::Hides]
            .map(|carrier| core_run(carrier, &every_arena()[..2], 1, 300)),
    );
}

#[test]
fn a_duel_with_easy_bots_is_lively() {
    assert_within_limits(every_arena().iter().map(|arena| duel(arena, 2, 300)));
}
