//! No hit, kick or shockwave goes through a wall or a floor.

use super::*;

/// Whirls a crate level with the chest, with a second player at `victim`.
fn swing_flail(setup: ScenarioBuilder, victim: [f64; 3]) -> ScenarioRun {
    let whirler = setup.prop("crate", [0.0, 0.4, 7.0], "").at([0.0, 0.0, 2.0]).facing(180.0, -13.0);
    whirler.hold("hook", ALWAYS).turning([600.0, 0.0], 60..200).other_player(victim).run(200)
}

#[test]
fn a_flail_does_not_hit_through_a_wall_however_thin() {
    for thickness in [0.05, 0.2, 0.4, 0.6] {
        let victim = [0.0, 0.0, -thickness - 0.41];
        let wall = scenario().block([0.0, 5.0, -thickness / 2.0], [40.0, 10.0, thickness]);
        assert_eq!(swing_flail(wall, victim).world.players()[1].health(), 100.0, "{thickness}");
        assert!(swing_flail(scenario(), victim).world.players()[1].health() < 100.0, "{thickness}");
    }
}

#[test]
fn a_flail_does_not_hit_through_a_floor() {
    let health = |deck: ScenarioBuilder| {
        let whirler = deck.prop("crate", [0.0, 0.4, 5.0], "").facing(180.0, -13.0).hold("hook", ALWAYS);
        let overhead = whirler.turning([0.0, 600.0], 50..60).turning([600.0, 0.0], 60..200);
        overhead.other_player([0.0, 2.8, -2.0]).run(200).world.players()[1].health()
    };
    assert_eq!(health(scenario().block([0.0, 2.6, 0.0], [40.0, 0.4, 40.0])), 100.0);
    assert!(health(scenario().block([0.0, 2.6, -2.0], [0.1, 0.4, 0.1])) < 100.0);
}

#[test]
fn a_shockwave_launches_only_the_props_that_it_can_reach() {
    let crates = scenario().prop("crate", [0.0, 0.4, -3.0], "").prop("crate", [0.0, 0.4, 7.0], "");
    let walled = crates.block([0.0, 10.0, -1.0], [40.0, 20.0, 2.0]);
    let run = walled.at([0.0, 6.0, 2.0]).velocity([0.0, -30.0, 0.0]).hold("slide", ALWAYS).run(120);
    assert_near((run.prop_position(0) - Vec3::new(0.0, 0.4, -3.0)).norm(), 0.0, 0.01);
    assert!(run.prop_position(1).z > 9.0);

    let cellar = scenario().prop("crate", [2.0, 0.4, 0.0], "").block([0.0, 3.0, 0.0], [40.0, 0.4, 40.0]);
    let run = cellar.at([0.0, 6.0, 0.0]).velocity([0.0, -30.0, 0.0]).hold("slide", ALWAYS).run(60);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Shockwave { .. })).len(), 1);
    assert_near((run.prop_position(0) - Vec3::new(2.0, 0.4, 0.0)).norm(), 0.0, 0.01);
}

#[test]
fn a_runner_kicks_nothing_through_a_thin_wall() {
    let kicks = |setup: ScenarioBuilder| {
        let shard = setup.prop("shard", [0.17, 0.1, -6.0], "");
        shard.at([-0.46, 0.0, 0.0]).forward().run(120).ticks_with(|event| matches!(event, Event::Kick { .. })).len()
    };
    assert_eq!(kicks(scenario().block([0.0, 2.0, 0.0], [0.1, 4.0, 40.0])), 0);
    assert!(kicks(scenario()) > 0);
}
