//! What is heard of a player's condition is felt in the pad too.

use systemflare_input::Rumble;

use super::condition::{crate_from, hurt_by, passing_a_pillar};
use super::*;

/// The strong motor's level after each tick, and the weak one's.
fn motors(setup: &ScenarioBuilder, ticks: u32) -> (Vec<f64>, Vec<f64>) {
    let (mut scenario, mut rumble, mut levels) = (setup.load(ticks), Rumble::default(), Vec::new());
    while let Some(world) = scenario.step() {
        rumble.observe(world, ME);
        levels.push(rumble.levels(1.0));
    }
    levels.into_iter().map(|[strong, weak]| (strong, weak)).unzip()
}

/// The ticks on which a motor is kicked.
fn pulses(levels: &[f64]) -> Vec<usize> {
    (1..levels.len()).filter(|&tick| levels[tick] > levels[tick - 1] + 0.05).collect()
}

#[test]
fn a_pad_is_a_thump_and_a_portal_a_buzz() {
    let pad = scenario().forward().pad([0.0, 0.25, -4.0], [2.0, 0.5, 2.0], "velocity = [0, 0.3, 0]");
    let door = scenario().forward().portal([0.0, 2.0, -3.0], [6.0, 4.0, 0.5], "exit = { center = [40, 2, 0] }");
    let [(pad_strong, _), (door_strong, door_weak)] = [pad, door].map(|setup| motors(&setup, 60));
    assert_eq!((pulses(&pad_strong).len(), pulses(&door_weak).len()), (1, 1));
    assert!(max_of(door_strong) < max_of(pad_strong));
}

#[test]
fn lethal_speed_is_a_jolt_then_a_hum_and_a_bump_when_it_is_lost() {
    let falling = scenario().arena("void").velocity([0.0, -35.0, 0.0]);
    let crossing = falling.run(240).speeds().iter().position(|&speed| speed >= HIGH).unwrap();
    let (strong, weak) = motors(&falling, 240);
    assert_eq!((pulses(&strong), weak[crossing - 1]), (vec![crossing], 0.0));
    assert!(strong[crossing] > 0.8 && strong[239] == 0.0);
    assert_within(weak[239], 0.15..0.3);

    let (strong, weak) = motors(&scenario().arena("void").velocity([0.0, 57.0, 0.0]), 240);
    assert!(matches!(pulses(&strong)[..], [60..=90]), "{:?}", pulses(&strong));
    assert_eq!((strong[239], weak[239]), (0.0, 0.0));
}

#[test]
fn low_health_throbs_with_the_alarm_for_some_seconds() {
    let throbs = |damage| -> Vec<usize> {
        pulses(&motors(&hurt_by(damage), 1440).0).into_iter().filter(|&tick| tick > 60).collect()
    };
    assert_eq!(throbs(91.0), (1..=9).map(|throb| throb * 96 - 1).collect::<Vec<_>>());
    assert_eq!(throbs(40.0), [0; 0]);
}

#[test]
fn only_a_lethal_threat_from_out_of_view_pulses_a_warning() {
    let weak = |degrees, speed| motors(&crate_from(degrees, speed), 60).1;
    assert!(weak(180.0, 50.0)[0] > 0.8);
    assert_eq!(pulses(&weak(180.0, 50.0)), [16, 32, 48]);
    assert_eq!([max_of(weak(0.0, 50.0)), max_of(weak(180.0, 43.0))], [0.0; 2]);
}

#[test]
fn a_near_miss_is_felt_and_a_kill_more_than_a_hit() {
    let pillar = |x| pulses(&motors(&passing_a_pillar(x, 40.0), 90).1);
    assert!(matches!(pillar(2.0)[..], [59..=61]) && pillar(8.0).is_empty());
    let hitting = |speed: f64| {
        let throw = format!("velocity = [0, 0, {}]\nthrown_by = 0", -speed);
        max_of(motors(&scenario().other_player([0.0, 0.0, -30.0]).prop("crate", [0.0, 1.2, -25.0], &throw), 60).0)
    };
    assert_rising(&[0.1, hitting(30.0), hitting(60.0)], 2.0);
}

#[test]
fn ones_own_kill_of_an_enemy_is_felt_and_a_large_ones_most() {
    let killing = |kind, thrower: u8| {
        let setup = scenario().other_player([20.0, 0.0, 0.0]).enemy(kind, [0.0, 1.4, -60.0], "asleep = true");
        let throw = format!("velocity = [0, 0, -60]\nthrown_by = {thrower}");
        max_of(motors(&setup.prop("crate", [0.0, 1.4, -55.0], &throw), 60).0)
    };
    assert_rising(&[0.05, killing("swarmer", 0), killing("brute", 0)], 2.0);
    assert_eq!(killing("brute", 1), 0.0);
}
