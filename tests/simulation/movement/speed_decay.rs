//! Speed decay and rope fatigue: lethal speed needs a rope, a line or a drop, and cannot be sustained.

use systemflare_sim::{DeathCause, Event, Player, Tether};
use testkit::*;

fn tap_every(setup: ScenarioBuilder, period: usize, actions: &[&str], ticks: u32) -> ScenarioBuilder {
    let taps = (0..ticks).step_by(period).flat_map(|tick| actions.iter().map(move |action| (*action, tick)));
    taps.fold(setup, |setup, (action, tick)| setup.tap(action, tick))
}

/// The time of the last tick at `speed` or more, in seconds.
fn last_at_or_above(run: &ScenarioRun, speed: f64) -> f64 {
    run.speeds().iter().rposition(|&it| it >= speed).map_or(0.0, |tick| (tick + 1) as f64 * TICK)
}

fn far_back() -> ScenarioBuilder {
    scenario().at([0.0, 0.0, 900.0]).forward()
}

#[test]
fn a_boost_jump_is_lethal_from_high_and_never_from_dash_speed() {
    let top = |speed| far_back().speed(speed).tap("jump", 0).tap("catch", 0).run(140).max_speed();
    assert!([30.0, 36.0, 40.0, 44.0, 44.1].iter().all(|&speed| top(speed) < HIGH && top(speed) > speed));
    assert!(top(HIGH) > 54.0);

    let burst = far_back().hold("afterburner", ALWAYS).tap("dash", 12).tap("dash", 20).tap("jump", 21).tap("catch", 21);
    assert!(burst.run(160).max_speed() < HIGH);
    for period in [7, 31, 128] {
        let mashing = tap_every(far_back().hold("slide", ALWAYS), period, &["dash", "jump", "catch"], 2400);
        assert_within(tap_every(mashing, 500, &["turbo"], 2400).run(2400).max_speed(), 40.0..HIGH);
    }
}

#[test]
fn a_rope_does_not_stack_with_a_boost_jumps_bonus() {
    let time_to_high = |setup: ScenarioBuilder| {
        let roped =
            setup.speed(30.0).facing(0.0, 5.0).block([0.0, 20.0, -69.0], [9.0, 40.0, 2.0]).hold("hook", 13..200);
        roped.run(140).speeds().iter().position(|&speed| speed >= HIGH).unwrap()
    };
    // The reel alone takes 100 ticks to add 15 above Chained. On top of the bonus it would take 33.
    assert!(time_to_high(scenario().tap("jump", 0).tap("catch", 0)) > 95);
}

#[test]
fn a_speed_line_does_not_stack_with_a_boost_jumps_bonus() {
    let line = scenario().speed(30.0).line(&[[0.0, 4.5, -3.0], [0.0, 4.5, -200.0]]);
    let run = line.tap("jump", 0).tap("catch", 0).tap("catch", 30).run(200);
    assert_eq!(run[40].state(), systemflare_sim::PlayerState::Line);
    assert!(run[40].speed() > 39.0 && run.speeds().iter().position(|&speed| speed >= HIGH) > Some(95));
}

#[test]
fn a_jump_on_a_rope_adds_no_more_speed_up_a_slope_than_on_the_flat() {
    let hill = scenario().ramp([0.0, 15.0, -32.0], [9.0, 30.0, 60.0], 0.0).facing(0.0, 24.0).speed(35.0);
    let run = tap_every(hill.hold("hook", ALWAYS), 7, &["jump"], 60).run(60);
    assert!(run.ticks_with(|event| matches!(event, Event::Jump { .. })).len() > 1);
    assert!(max_of(deltas(&run.speeds())) < 1.2);
}

#[test]
fn hopping_from_terminal_falls_gently_below_high_within_6_s_and_stays_there() {
    let ways: [(usize, &[&str]); 4] =
        [(10, &["jump"]), (10, &["jump", "catch"]), (170, &["jump"]), (10, &["jump", "dash"])];
    for (period, actions) in ways {
        let run = tap_every(far_back().speed(TERMINAL).hold("slide", ALWAYS), period, actions, 1500).run(1500);
        assert_within(last_at_or_above(&run, HIGH), 2.0..6.0);
        assert!(!run.ticks_with(|event| matches!(event, Event::Scuff { .. })).is_empty());
    }
    let hops = tap_every(far_back().speed(TERMINAL), 10, &["jump"], 900).run(900);
    assert!(min_of(deltas(&hops.horizontal_speeds()[90..])) > -0.1 && hops.last().speed() > 44.0);
}

#[test]
fn the_first_jump_is_free_and_so_is_every_one_at_the_dashes_ceiling() {
    let once = far_back().speed(55.0).tap("jump", 0).run(90);
    assert_near(once.horizontal_speeds()[once.landing()], 55.0, 1e-6);
    let hopping = tap_every(far_back().speed(44.1), 10, &["jump"], 1500).run(1500);
    assert_near(hopping.horizontal_speeds()[1499], 44.1, 1e-6);
}

#[test]
fn a_drop_in_height_makes_the_next_jump_free_again() {
    let speed_after_two_jumps = |height: f64| {
        let ledge = scenario().block([0.0, height / 2.0, 0.0], [9.0, height, 9.0]).at([0.0, height, 0.0]).speed(55.0);
        tap_every(ledge, 10, &["jump"], 150).run(170).horizontal_speeds()[165]
    };
    assert_near(speed_after_two_jumps(2.0), 55.0, 0.5);
    assert!(speed_after_two_jumps(0.2) < 51.0);
}

#[test]
fn repeated_turbos_cannot_sustain_lethal_speed() {
    for period in [55, 240] {
        let starts = (0..1500).step_by(period);
        let banking = starts.fold(far_back().speed(TERMINAL), |setup, at| {
            setup.hold("turbo", at..at + 50).tap("turbo", at + period as u32 - 3)
        });
        assert_within(last_at_or_above(&banking.run(1500), HIGH), 0.4..6.0);
    }
}

fn orbiting_the_floor(pitch: f64) -> ScenarioBuilder {
    scenario().facing(0.0, pitch).moving([1.0, 0.0], 0..13).tap("dash", 12)
}

#[test]
fn holding_the_hook_is_below_high_within_6_s_and_below_chained_within_12() {
    let pole = || scenario().block([0.0, 100.0, -40.0], [1.0, 1.0, 1.0]).at([0.0, 98.4, 0.0]);
    let starts = [
        orbiting_the_floor(-25.0),
        orbiting_the_floor(-6.0).velocity([TERMINAL, 0.0, 0.0]),
        pole().velocity([TERMINAL, 0.0, 0.0]).hold("hook", 0..13),
        pole().velocity([0.0, -40.0, 20.0]).hold("hook", 0..13),
    ];
    for start in starts {
        let run = start.hold("hook", 13..1800).run(1800);
        assert!(last_at_or_above(&run, HIGH) < 6.0 && last_at_or_above(&run, CHAINED) < 12.0);
        assert!(run.max_speed() > CHAINED && run[60].tether().is_some());
        // Only a collision with the floor may lose speed suddenly.
        assert!(deltas(&run.speeds()).iter().filter(|change| **change < -0.7).count() <= 1);
    }
}

#[test]
fn a_rope_is_spent_after_about_a_revolution_or_4_s() {
    let spent = |run: &ScenarioRun| run.ticks_with(|event| matches!(event, Event::RopeSpent { .. }));
    let fatigue = |run: &ScenarioRun, tick: usize| run[tick].body().rope_fatigue(run.world.level().tuning());
    let slow =
        scenario().tuning("hook.reel = 0.01").block([0.0, 5.0, -60.0], [9.0, 10.0, 1.0]).hold("hook", ALWAYS).run(600);
    assert_eq!((spent(&slow), fatigue(&slow, 350), fatigue(&slow, 480)), (vec![479], 0.0, 1.0));

    let round = orbiting_the_floor(-8.0).velocity([50.0, 0.0, 0.0]).hold("hook", 13..600).run(600);
    let bearing = |player: &Player| player.position() - round[13].body().anchor().unwrap();
    let turned: f64 =
        (13..spent(&round)[0]).map(|tick| bearing(&round[tick]).xz().angle(&bearing(&round[tick + 1]).xz())).sum();
    assert_within(turned.to_degrees(), 340.0..380.0);
}

#[test]
fn rope_fatigue_carries_over_to_the_same_anchor_and_not_to_another() {
    let second_rope = |yaw: f64| {
        let wall = scenario()
            .arena("void")
            .tuning("gravity = 0\nhook.lasts = 0.5")
            .block([0.0, 0.0, -66.0], [200.0, 9.0, 2.0]);
        let first = wall.speed(30.0).hold("hook", 0..60).turning([yaw * 120.0, 0.0], 60..61);
        let run = first.hold("hook", 61..70).run(64);
        assert!(matches!(run.last().tether(), Some(Tether::World(_))));
        run.last().body().rope_fatigue(run.world.level().tuning())
    };
    assert!(second_rope(0.0) > 0.8 && second_rope(30.0) == 0.0);
}

#[test]
fn six_seconds_in_a_row_below_the_lowest_floor_is_out_of_bounds() {
    let adrift = |depth: f64| scenario().arena("halo").tuning("gravity = 0").at([150.0, -depth, 0.0]);
    let deaths = |run: &ScenarioRun| {
        run.ticks_with(|event| matches!(event, Event::Death { cause: DeathCause::OutOfBounds, .. }))
    };
    let under = adrift(20.0).run(800);
    assert_eq!(deaths(&under), [719]);
    assert_eq!(under[119].time_to_climb(under.world.level().tuning()).map(|left| left.0), Some(600));
    assert!(deaths(&adrift(8.0).run(800)).is_empty());
    assert!(deaths(&adrift(20.0).velocity([0.0, 1.9, 0.0]).run(800)).is_empty(), "they are back up after 5.5 s");
}
