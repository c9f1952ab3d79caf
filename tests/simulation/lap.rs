//! The default arena's ring road, lapped by the example scenario and by a player with no hook.

use std::f64::consts::TAU;
use std::path::Path;

use systemflare_core::Aim;
use systemflare_core::math::{UP, horizontal};
use systemflare_sim::{Action, ActionSet, Command, Player};
use systemflare_tools::Scenario;
use testkit::*;

/// The speeds up to the tick that completes a lap round the middle of the arena.
fn lap_speeds(ticks: &[Player]) -> Vec<f64> {
    let mut round = 0.0;
    let finish = ticks.windows(2).position(|pair| {
        let [from, to] = [pair[0], pair[1]].map(|player| player.position().xz());
        round += from.perp(&to).atan2(from.dot(&to));
        round.abs() >= TAU
    });
    let lap = &ticks[..=finish.expect("the lap is finished")];
    assert!(lap.iter().all(|player| player.is_alive() && player.position().xz().norm() > 80.0));
    lap.iter().map(Player::speed).collect()
}

fn assert_stays_chained(speeds: &[f64]) {
    let chained = speeds.iter().position(|&speed| speed >= CHAINED).unwrap();
    assert!(chained < 120 && min_of(speeds[chained..].to_vec()) >= CHAINED);
}

#[test]
fn the_example_lap_reaches_high_within_6_s_from_rest_and_passes_55() {
    let mut scenario =
        Scenario::read(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/lap.toml"))).unwrap();
    assert_eq!(scenario.world().players()[0].speed(), 0.0);
    let speeds = lap_speeds(&std::iter::from_fn(|| Some(scenario.step()?.players()[0])).collect::<Vec<_>>());
    assert!(max_of(speeds[..6 * 120].to_vec()) >= HIGH);
    assert!(max_of(speeds.clone()) > 55.0);
    assert_stays_chained(&speeds);
}

#[test]
fn dashes_and_a_slide_alone_hold_chained_for_a_whole_lap() {
    let mut world = scenario().arena("halo").at([106.0, 0.0, 0.0]).load(1).world().clone();
    let step = |tick: u32| {
        // Along the road, leaning back toward its middle.
        let outward = horizontal(world.players()[0].position());
        let aim = Aim::from_direction(UP.cross(&outward) + outward * (106.0 - outward.norm()) * 0.05);
        let held = ActionSet::NONE.set(Action::Slide, true).set(Action::Dash, tick.is_multiple_of(20));
        world.step(&[Command::new(aim, [0.0, 1.0], held)]);
        world.players()[0]
    };
    assert_stays_chained(&lap_speeds(&(0..2400).map(step).collect::<Vec<_>>()));
}
