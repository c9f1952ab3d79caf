//! A short pass of `cargo xtask balance`, and proof that its search can find an exploit.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

use std::process::Command;
use std::sync::Arc;

use balance::{
    BARE_FLOOR, CarrierStrategy, Metric, REFERENCE_ARENAS, SearchGoal, core_run, duel, frames, hiding, level, moves,
    rounds, search, teams, tournament,
};
use systemflare_arena::match_arenas;
use systemflare_bots::Tactic;
use systemflare_core::{Seed, Tuning};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Level, LevelSet};

const TRIES: usize = 600;

fn assert_within_limits(metrics: impl IntoIterator<Item = Metric>) {
    let failures: Vec<String> =
        metrics.into_iter().filter(|metric| !metric.is_within_limit()).map(|it| it.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn every_arena() -> impl Iterator<Item = Arc<Level>> {
    match_arenas().map(|arena| level(arena, &Tuning::default()).unwrap())
}

fn reference_arenas() -> [Arc<Level>; 4] {
    REFERENCE_ARENAS.map(|arena| level(arena, &Tuning::default()).unwrap())
}

/// A walled yard for four, with `more` in it.
fn yard(more: &str, tuning: &str) -> Arc<Level> {
    let arena = format!(
        "format = 2
        name = 'Yard'
        players = [2, 4]
        bounds = {{ min = [-60, -20, -60], max = [60, 60, 60] }}
        spawn = [{{ position = [20, 0, 24], mirror = ['x', 'z'] }}]
        prop = [{{ kind = 'crate', position = [12, 0.4, 12], mirror = ['x', 'z'] }}]
        [[block]]
        center = [0, -1, 0]
        size = [120, 2, 120]
        [[block]]
        center = [0, 35, 45]
        size = [120, 70, 30]
        repeat = {{ count = 4, turn = 90 }}
        {more}"
    );
    Arc::new(Level::from_texts(&arena, &format!("format = 1\n{tuning}")).unwrap())
}

#[test]
fn the_search_finds_nothing_cheap() {
    let floor = level(BARE_FLOOR, &Tuning::default()).unwrap();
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
        let metric = search(goal, &level(BARE_FLOOR, &tuning).unwrap(), TRIES * 2);
        assert!(!metric.is_within_limit(), "with {change}: {metric}");
    }
}

#[test]
fn no_move_rules_a_match_and_each_has_its_share_in_each_reference_arena() {
    assert_within_limits(reference_arenas().iter().flat_map(|arena| moves(arena, 5, 300)));
}

#[test]
fn all_round_bots_beat_each_single_tactic() {
    let weak = [Tactic::Stomp, Tactic::Rail, Tactic::Tether, Tactic::Camp];
    assert_within_limits(weak.map(|tactic| tournament(tactic, &reference_arenas(), 1, 150)));
    // These two are close, so they take the whole count of matches to tell.
    assert_within_limits([Tactic::Throw, Tactic::Whip].map(|tactic| tournament(tactic, &reference_arenas(), 5, 300)));
}

#[test]
fn each_frame_takes_its_share_of_the_kills() {
    assert_within_limits(frames(&reference_arenas(), 1, 300));
}

#[test]
fn a_carrier_who_only_circles_or_hides_loses() {
    assert_within_limits(
        [CarrierStrategy::Circles, CarrierStrategy::Hides]
            .map(|carrier| core_run(carrier, &reference_arenas()[..2], 1, 300)),
    );
}

#[test]
fn a_duel_with_easy_bots_is_lively() {
    assert_within_limits(every_arena().map(|arena| duel(&arena, 2, 300)));
}

#[test]
fn no_arena_has_a_place_to_hide() {
    assert_within_limits(every_arena().flat_map(|arena| hiding(&arena, 1)));
}

/// A hut that hangs 40 AU up in the yard, with a gap this high between the top of one wall and its roof.
fn hut(gap: f64) -> String {
    format!(
        "[[block]]
        center = [0, 39.5, 0]
        size = [12, 1, 12]
        [[block]]
        center = [0, 42, 5.5]
        size = [12, 4, 1]
        repeat = {{ count = 3, turn = 90 }}
        [[block]]
        center = [-5.5, {}, 0]
        size = [1, 4, 12]
        [[block]]
        center = [0, 64, 0]
        size = [12, 40, 12]",
        42.0 - gap
    )
}

#[test]
fn a_cubby_that_only_the_hook_reaches_is_found_and_a_sealed_one_does_not_count() {
    for metric in hiding(&yard(&hut(1.2), ""), 1) {
        assert!(!metric.is_within_limit() && metric.detail.contains(", 40.0, "), "{metric}");
    }
    assert_within_limits(hiding(&yard(&hut(0.0), ""), 1));
}

#[test]
fn an_arena_that_favours_a_team_fails() {
    // Dawn spawns in pens, with a slot to be shot through.
    let pens = "[[block]]
        shape = 'ring'
        center = [20, 0.6, 24]
        size = [3, 1.2, 3]
        width = 0.5
        sides = 6
        mirror = ['x']
        [[block]]
        center = [20, 2.4, 24]
        size = [3, 1, 3]
        mirror = ['x']";
    let metric = teams(&yard(pens, "[match]\ntime_limit = 60\nsafest_spawns = 2\nscore_limit = 3"));
    assert!(!metric.is_within_limit() && metric.detail.ends_with(&format!("Dusk {}", metric.value)), "{metric}");
}

#[test]
fn one_arena_is_measured_by_its_path_and_a_wrong_name_is_refused() {
    let run = |arena: &str| Command::new(env!("CARGO_BIN_EXE_balance")).args(["--arena", arena, "duel"]).output();
    let example = run(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/arena.toml")).unwrap();
    let printed = String::from_utf8(example.stdout).unwrap();
    assert!(printed.lines().count() == 1 && printed.contains("Saucer: seconds between kills"), "{printed}");

    let wrong = run("hallo").unwrap();
    let message = String::from_utf8(wrong.stderr).unwrap();
    assert!(wrong.status.code() == Some(1) && message.contains("did you mean `halo`?"), "{message}");
}

#[test]
fn a_duels_rounds_are_short_and_neither_seat_has_the_better_of_them() {
    assert_within_limits(rounds(&LevelSet::small_arenas(&Tuning::default(), Seed(0)), 5));
}
