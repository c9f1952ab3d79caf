//! The boost jump, and the table of standard distances.

use systemflare_sim::{CatchWindow, PlayerState};
use testkit::*;

const BONUS: f64 = TERMINAL / 6.0;

fn boost(speed: f64) -> ScenarioBuilder {
    scenario().speed(speed).forward().tap("jump", 0).tap("catch", 0)
}

#[test]
fn both_jumps_land_inside_all_sixteen_cells_of_the_table() {
    // In spans of 16 and storeys of 2: the jump's length and height, then the boost jump's.
    let table = [
        (BASE, [0.0..1.0, 0.0..1.0, 1.0..2.0, 1.0..2.0]),
        (CHAINED, [1.0..2.0, 0.0..1.0, 2.0..3.0, 1.0..2.0]),
        (HIGH, [1.0..2.0, 0.0..1.0, 3.0..4.0, 2.0..3.0]),
        (TERMINAL, [2.0..3.0, 0.0..1.0, 3.0..4.0, 2.0..3.0]),
    ];
    for (speed, cells) in table {
        let measures = [scenario().speed(speed).tap("jump", 0), boost(speed)].map(|setup| {
            let run = setup.run(140);
            [-run[run.landing()].position().z / 16.0, run.max_height() / 2.0]
        });
        for (measure, cell) in measures.as_flattened().iter().zip(cells) {
            assert_within(*measure, cell);
        }
    }
}

#[test]
fn a_boost_jump_is_3_au_high_up_to_chained_and_5_from_high() {
    for (speed, height) in [(0.0, 3.0), (CHAINED, 3.0), (35.0, 4.0), (HIGH, 5.0), (TERMINAL, 5.0)] {
        assert_near(boost(speed).run(140).max_height(), height, 1e-6);
    }
}

#[test]
fn a_boost_jump_needs_an_open_window_or_a_press_up_to_a_tenth_of_a_second_late() {
    let height = |catch: u32| scenario().tap("jump", 30).tap("catch", catch).run(180).max_height();
    for catch in [13, 30, 36, 42] {
        assert_near(height(catch), 3.0, 1e-6);
    }
    for catch in [12, 43] {
        assert_near(height(catch), 1.6, 1e-6);
    }
}

#[test]
fn the_bonus_skips_the_zones_comes_on_faster_than_it_fades_and_is_gone_by_landing() {
    for speed in [BASE, CHAINED, 46.0] {
        let run = boost(speed).run(140);
        let speeds = run.horizontal_speeds();
        assert_near(speeds[5], speed + BONUS / 2.0, 1e-6);
        for &boosted in &speeds[11..72] {
            assert_near(boosted, speed + BONUS, 1e-6);
        }
        assert_within(speeds[98], speed + BONUS * 0.4..speed + BONUS * 0.6);
        assert_near(speeds[run.landing()], speed, 1e-6);
    }
}

#[test]
fn a_boost_jump_at_terminal_never_passes_terminal_and_lands_at_terminal() {
    let run = boost(TERMINAL).run(140);
    assert!(run.max_speed() <= TERMINAL + 1e-9);
    assert_near(run[run.landing()].speed(), TERMINAL, 1e-6);
}

#[test]
fn the_bonus_does_not_stack_even_from_a_ledge_that_was_reached_early() {
    let again = |setup: ScenarioBuilder, at: u32| setup.hold("slide", ALWAYS).tap("jump", at).tap("catch", at).run(300);
    assert_near(max_of(again(boost(CHAINED), 128).horizontal_speeds()), CHAINED + BONUS, 1e-6);

    let onto_ledge = boost(CHAINED).block([0.0, 1.45, -116.0], [20.0, 2.9, 200.0]);
    let first = onto_ledge.clone().run(140);
    let landing = first.landing();
    assert!(
        landing < 90 && first.horizontal_speeds()[landing] > first.horizontal_speeds()[landing - 1] - 0.2,
        "speed is carried"
    );
    let run = again(onto_ledge, landing as u32 + 2);
    assert!(run.max_height() > 5.8 && max_of(run.horizontal_speeds()) <= CHAINED + BONUS + 1e-6);
}

#[test]
fn a_head_on_wall_removes_the_bonus_too() {
    let run = boost(CHAINED).block([0.0, 10.0, -10.0], [40.0, 20.0, 1.0]).moving([0.0, -1.0], 40..140).run(140);
    assert!(max_of(run.horizontal_speeds()[45..].iter().copied()) < 1e-6);
    assert_eq!(run.last().state(), PlayerState::Ground);
}

#[test]
fn a_window_that_made_a_boost_jump_has_no_cooldown() {
    assert_eq!(boost(BASE).run(20).last().catch_window(), CatchWindow::Ready);
    assert!(matches!(scenario().tap("catch", 0).run(20).last().catch_window(), CatchWindow::Missed(_)));
}
