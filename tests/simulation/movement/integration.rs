//! Numerical integration, the order within a tick, damping and the random streams.

use systemflare_core::{RngStream, Seed, damp};
use systemflare_sim::{Event, PlayerState};
use testkit::*;

#[test]
fn free_flight_is_the_closed_form_parabola() {
    let run = scenario().arena("void").velocity([7.0, 20.0, -12.0]).run(240);
    for tick in 0..240 {
        let time = (tick + 1) as f64 * TICK;
        assert_near(run[tick].position().x, 7.0 * time, 1e-9);
        assert_near(run[tick].position().y, 20.0 * time - GRAVITY * time * time / 2.0, 1e-9);
        assert_near(run[tick].position().z, -12.0 * time, 1e-9);
    }
}

#[test]
fn a_fall_eases_into_terminal_and_never_passes_it() {
    let speeds = scenario().arena("void").run(900).speeds();
    assert_near(speeds[269], 0.9 * TERMINAL, 1e-6);
    assert_within(speeds[300] - speeds[299], 0.01..GRAVITY * TICK * 0.5);
    assert_within(speeds[899], 59.99..TERMINAL + 1e-9);
    assert!(min_of(deltas(&speeds)) > -1e-9);
}

#[test]
fn terminal_counts_all_three_axes_together() {
    assert_near(scenario().arena("void").velocity([90.0, -90.0, 90.0]).run(60).max_speed(), TERMINAL, 1e-9);
}

#[test]
fn friction_is_applied_after_the_move() {
    let run = scenario().speed(30.0).hold("slide", ALWAYS).run(1);
    assert_near(run[0].position().z, -30.0 * TICK, 1e-12);
    assert_near(run[0].speed(), 30.0 * (1.0 - 0.15 * TICK), 1e-12);
}

#[test]
fn damping_never_reverses_a_velocity() {
    let run = scenario().tuning("slide.friction = 100000").speed(30.0).hold("slide", ALWAYS).run(3);
    assert_eq!(run.speeds(), [0.0; 3]);
    let run = scenario().tuning("carry.bleed = 100000").speed(30.0).forward().run(30);
    assert_near(run.last().velocity().z, -BASE, 1e-9);
}

#[test]
fn a_rate_or_step_that_is_not_finite_and_positive_damps_nothing() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!((damp(5.0, bad, TICK), damp(5.0, 2.0, bad)), (5.0, 5.0), "{bad}");
    }
    assert_eq!(damp(5.0, 2.0, 0.25), 2.5);
}

#[test]
fn the_rules_use_the_position_at_the_end_of_the_tick() {
    let run = scenario().at([2100.0, -99.9, 0.0]).velocity([0.0, -30.0, 0.0]).run(240);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Death { .. })), [0]);
    assert!(run.is_always(PlayerState::Dead), "a scenario has no respawn");
    assert_eq!(run.last().health(), 0.0);
}

#[test]
fn the_random_streams_of_a_seed_are_distinct_and_repeatable() {
    let draws = |seed, stream| {
        let mut rng = Seed(seed).stream(stream);
        [(); 4].map(|()| rng.range(0.0, 1.0))
    };
    assert_eq!(draws(7, RngStream::World), draws(7, RngStream::World));
    assert_ne!(draws(7, RngStream::World), draws(8, RngStream::World));
    assert_ne!(draws(7, RngStream::World), draws(7, RngStream::Bots));
    assert_ne!(draws(7, RngStream::Bots), draws(7, RngStream::Effects));
}
