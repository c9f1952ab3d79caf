//! Turbo: braking, charging, firing and cancelling.

use std::ops::Range;

use systemflare_sim::Event;
use testkit::*;

fn charging_turbo(speed: f64, ticks: Range<u32>) -> ScenarioBuilder {
    scenario().speed(speed).forward().hold("turbo", ticks)
}

fn turbos_fired(run: &ScenarioRun) -> Vec<(usize, f64)> {
    run.find_events(|event| if let Event::Turbo { speed, .. } = event { Some(speed) } else { None })
}

/// For how many ticks from `start` the speed stays what it is there.
fn steady_for(run: &ScenarioRun, start: usize) -> usize {
    run.speeds()[start..].iter().take_while(|speed| (**speed - run[start].speed()).abs() < 1e-9).count()
}

#[test]
fn holding_turbo_brakes_to_a_minimum_speed_on_the_ground_and_does_nothing_in_the_air() {
    for speed in [BASE, TERMINAL] {
        let run = charging_turbo(speed, ALWAYS).run(120);
        assert!(deltas(&run.speeds()).iter().all(|change| *change <= 1e-9));
        assert_within(run[47].speed(), 1.0..BASE / 2.0);
        assert_near(run[119].speed(), run[47].speed(), 1e-9);
    }
    let run = scenario().speed(CHAINED).tap("jump", 0).hold("turbo", 2..70).run(80);
    assert_eq!((turbos_fired(&run), run.horizontal_speeds()[79]), (vec![], CHAINED));
}

#[test]
fn past_the_threshold_a_turbo_fires_along_the_aim_a_little_faster_than_before() {
    assert_eq!(turbos_fired(&charging_turbo(30.0, 0..47).run(60)), []);
    let run = scenario().speed(30.0).hold("turbo", 0..48).turning([360.0, 0.0], 0..30).run(50);
    assert_near(run[48].velocity().x, -36.0, 1e-6);
    assert_near(run[48].speed(), 36.0, 1e-6);
}

#[test]
fn a_turbo_starts_from_at_least_base_gains_only_to_0_98_high_and_restores_a_higher_speed() {
    for (before, after) in [(0.0, 12.0), (BASE, 12.0), (40.0, 0.98 * HIGH), (55.0, 55.0)] {
        assert_near(charging_turbo(before, 0..48).run(49)[48].speed(), after, 1e-6);
    }
}

#[test]
fn a_turbo_has_no_friction_for_1_5_s_or_2_s_from_a_full_charge() {
    for (release, free) in [(48, 180), (95, 180), (96, 240)] {
        for stance in ["slide", "afterburner"] {
            assert_eq!(
                steady_for(&charging_turbo(30.0, 0..release).hold(stance, ALWAYS).run(400), release as usize),
                free
            );
        }
    }
}

#[test]
fn held_past_full_the_stored_speed_decays_toward_base() {
    assert_near(turbos_fired(&charging_turbo(30.0, 0..96).run(97))[0].1, 36.0, 1e-6);
    assert_near(
        turbos_fired(&charging_turbo(30.0, 0..216).run(217))[0].1,
        1.2 * (BASE + 20.0 / std::f64::consts::E),
        0.1,
    );
}

#[test]
fn released_early_the_charge_drains_slowly_so_quick_taps_add_up() {
    let taps = |gap: u32| {
        (1..3).fold(charging_turbo(BASE, 0..20), |setup, tap| setup.hold("turbo", tap * gap..tap * gap + 20))
    };
    assert_eq!(turbos_fired(&taps(30).run(100)).len(), 1);
    assert_eq!(turbos_fired(&taps(120).run(300)), []);
}

#[test]
fn a_tap_cancels_a_running_turbo_without_braking() {
    let run = charging_turbo(30.0, 0..48).hold("turbo", 80..90).run(140);
    assert_eq!(steady_for(&run, 48), 32);
    assert_within(run[90].speed(), 30.0..36.0);
}

#[test]
fn a_perfectly_timed_turbo_covers_slightly_more_ground_than_none() {
    let covered = |setup: ScenarioBuilder| -setup.run(360).last().position().z;
    let best = max_of((48..=96).map(|release| covered(charging_turbo(BASE, 0..release))));
    assert_within(best / covered(scenario().speed(BASE).forward()), 1.01..1.15);
}

#[test]
fn a_forced_release_or_a_knockdown_fires_nothing() {
    assert_eq!(turbos_fired(&charging_turbo(30.0, 0..60).tap("cancel", 60).run(70)), []);
    let floored = scenario().hold("turbo", 0..60).prop("crate", [0.0, 1.2, -16.0], "velocity = [0, 0, 34]").run(240);
    assert_eq!(
        (turbos_fired(&floored), floored.ticks_with(|event| matches!(event, Event::Knockdown { .. })).len()),
        (vec![], 1)
    );
}
