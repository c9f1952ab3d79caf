//! The dash, and the soft speed cap as it applies to dashes.

use systemflare_sim::Event;
use testkit::*;

fn after_dash(speed: f64) -> f64 {
    scenario().speed(speed).tap("dash", 0).run(1)[0].speed()
}

#[test]
fn an_impulse_is_integrated_through_the_zones() {
    assert_near(after_dash(0.0), 20.0, 1e-9);
    assert_near(after_dash(BASE), 27.0, 1e-9);
    assert_near(after_dash(CHAINED), 33.0, 1e-9);
    assert_near(after_dash(30.0), 38.0, 1e-9);
}

#[test]
fn dashes_ease_toward_just_under_high_and_never_slow_a_faster_player() {
    assert_within(after_dash(40.0), 42.0..0.98 * HIGH);
    assert_within(after_dash(44.0), 44.0..0.98 * HIGH);
    assert_near(after_dash(HIGH), HIGH, 1e-9);
    assert_near(after_dash(58.0), 58.0, 1e-9);
}

#[test]
fn a_dash_in_the_air_is_horizontal() {
    let run = scenario().arena("void").velocity([0.0, -8.0, -20.0]).tap("dash", 0).run(1);
    assert_near(run[0].velocity().y, -8.0 - GRAVITY * TICK, 1e-9);
    assert_within(-run[0].velocity().z, 29.0..32.0);
}

#[test]
fn a_dash_in_a_fast_fall_turns_it_and_adds_nothing() {
    let run = scenario().arena("void").velocity([0.0, -50.0, 0.0]).tap("dash", 0).run(1);
    assert_within(-run[0].velocity().z, 9.0..20.0);
    assert_within(run[0].speed(), 50.0..50.0 + GRAVITY * TICK);
}

#[test]
fn a_sideways_dash_turns_all_the_speed() {
    let velocity = scenario().speed(30.0).moving([1.0, 0.0], 0..1).tap("dash", 0).run(1)[0].velocity();
    assert_near(velocity.x, 38.0, 1e-6);
    assert_near(velocity.z, 0.0, 1e-6);
}

#[test]
fn a_backward_dash_is_a_plain_vector_at_full_strength() {
    let run = scenario().arena("void").speed(50.0).moving([0.0, -1.0], 0..1).tap("dash", 0).run(1);
    assert_near(run[0].velocity().z, -30.0, 1e-6);
}

#[test]
fn there_are_two_charges_and_each_takes_1_2_s() {
    let run =
        [0, 10, 20, 142, 144, 286, 288].into_iter().fold(scenario(), |setup, tick| setup.tap("dash", tick)).run(300);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Dash { .. })), [0, 10, 144, 288]);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::DashRefused { .. })), [20, 142, 286]);
}

#[test]
fn holding_dash_dashes_once() {
    let run = scenario().hold("dash", 0..100).hold("dash", 100..400).run(400);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Dash { .. })), [0]);
}
