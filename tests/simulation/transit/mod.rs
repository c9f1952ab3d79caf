//! Launch pads and portals.

mod cargo;
mod courses;
mod files;
mod loops;
mod pads;
mod portals;
mod properties;

use systemflare_core::Vec3;
use systemflare_sim::Event;
use testkit::*;

/// A door 20 AU ahead of the origin, which lets out at [100, 0, 0] facing -X. `more` is further keys.
fn door(more: &str) -> ScenarioBuilder {
    let exit = "exit = { center = [100, 3, 0], yaw = 90 }";
    scenario().portal([0.0, 3.0, -20.0], [6.0, 6.0, 0.5], &format!("{exit}\n{more}"))
}

/// The ticks on which player 0 went through a portal.
fn teleports(run: &ScenarioRun) -> Vec<usize> {
    run.ticks_with(|event| matches!(event, Event::Teleport { player, .. } if player.0 == 0))
}

#[track_caller]
fn only_teleport(run: &ScenarioRun) -> usize {
    let [tick] = teleports(run)[..] else { panic!("expected one teleport, got {:?}", teleports(run)) };
    tick
}

fn launches(run: &ScenarioRun) -> Vec<usize> {
    run.ticks_with(|event| matches!(event, Event::Launch { .. }))
}

#[track_caller]
fn assert_close(actual: Vec3, expected: [f64; 3], tolerance: f64) {
    assert!((actual - Vec3::from(expected)).norm() <= tolerance, "expected {expected:?}, got {:?}", actual.as_slice());
}
