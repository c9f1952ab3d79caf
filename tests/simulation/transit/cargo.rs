//! What pads and portals do to props, ropes, tethers and stunned bodies.

use systemflare_core::{PlayerId, PropId};
use systemflare_sim::{Event, HitKind, PlayerState, Tether};
use testkit::*;

use super::{assert_close, door, only_teleport};

fn prop_teleports(run: &ScenarioRun) -> Vec<usize> {
    run.ticks_with(|event| matches!(event, Event::PropTeleport { .. }))
}

#[test]
fn a_shard_at_the_counter_cap_comes_out_as_fast_tip_first_and_hits_only_who_is_beyond_the_exit() {
    let setup = door("").without_drag().block([0.0, 5.0, -20.75], [20.0, 10.0, 2.0]);
    let setup = setup.prop("shard", [0.0, CHEST, -2.0], "velocity = [0, 0, -120]\nthrown_by = 0");
    let run = setup.other_player([50.0, 0.0, -9.8]).other_player([80.0, 0.0, 0.0]).run(60);
    let [tick] = prop_teleports(&run)[..] else { panic!("{:?}", prop_teleports(&run)) };
    assert_close(run.prop(tick).motion.velocity, [-120.0, 0.0, 0.0], 1e-9);
    let hit = run.only_hit();
    assert_eq!((hit.victim, hit.attacker, hit.kind), (2, Some(0), HitKind::Pierce));
}

#[test]
fn a_rail_shard_goes_through() {
    let run = door("").hold("secondary", 0..70).other_player([80.0, 0.0, 0.0]).run(240);
    assert_eq!(run.only_hit().kind, HitKind::Rail);
    assert_near(run.only_hit().speed, HIGH, 0.1);
}

#[test]
fn a_loose_crate_falls_through_a_floor_and_is_not_passed_back() {
    let holes = "pitch = -90\ntwo_way = true\nexit = { center = [100, -0.25, 0], pitch = 90 }";
    let run =
        scenario().portal([0.0, -0.25, -10.0], [6.0, 6.0, 0.5], holes).prop("crate", [0.0, 4.0, -10.0], "").run(600);
    assert_eq!(prop_teleports(&run).len(), 1);
    assert_close(run.prop_position(0), [100.0, 0.4, 0.0], 1.0);
}

#[test]
fn a_pad_throws_a_loose_crate_harmlessly_and_lets_a_straight_throw_by() {
    let pad = || scenario().pad([0.0, 1.0, -10.0], [4.0, 2.0, 4.0], "velocity = [0.8, 0.1, 0]");
    let dropped = pad().prop("crate", [0.0, 3.0, -10.0], "").other_player([12.0, 0.0, -10.0]).run(120);
    assert!(dropped.prop_position(0).x > 10.0 && dropped.hits().is_empty(), "{}", dropped.prop_position(0));
    let thrown = pad().prop("crate", [0.0, CHEST, -2.0], "velocity = [0, 0, -60]\nthrown_by = 0").run(40);
    assert!(thrown.prop(39).is_flying() && thrown.prop_position(0).x == 0.0);
}

#[test]
fn held_debris_comes_along_and_the_turn_is_no_flick() {
    let run = door("").holding("crate").speed(CHAINED).hold("slide", ALWAYS).hold("primary", ALWAYS).run(150);
    let tick = only_teleport(&run);
    assert!((run.prop(tick).motion.position - run[tick].position()).norm() < 2.0);
    assert_eq!((run.last().held_prop(), run.last().aim().yaw()), (Some(PropId(0)), 90.0));
    assert!(run.each(|player| player.swing().degrees()).iter().all(|&swing| swing == [0.0; 2]));
}

#[test]
fn a_flick_that_spans_a_portal_throws_as_hard_as_one_in_the_open() {
    let throw = |setup: ScenarioBuilder| {
        let setup = setup.at([0.0, 0.0, -10.0]).holding("crate").speed(CHAINED).hold("slide", ALWAYS);
        setup.hold("primary", 30..61).flick(80.0, 30).run(70)
    };
    let (through, open) = (throw(door("")), throw(scenario()));
    assert!((31..60).contains(&only_teleport(&through)));
    assert_near(through.only_throw().2.norm(), open.only_throw().2.norm(), 1e-6);
}

#[test]
fn a_flail_comes_along_and_hits_nobody_between_the_ends() {
    let setup = door("").prop("crate", [0.0, EYE, -5.0], "").hold("hook", ALWAYS).speed(CHAINED).hold("slide", ALWAYS);
    let run = setup.flick(120.0, 60).other_player([50.0, 0.0, -9.8]).run(150);
    let tick = only_teleport(&run);
    assert_eq!((run.last().tether(), run.hits().len()), (Some(Tether::Prop(PropId(0))), 0));
    assert!((run.prop(tick).motion.position - run[tick].position()).norm() < 4.5);
}

#[test]
fn a_rope_lets_go_at_a_portal() {
    let run = door("").block([0.0, 5.0, -60.0], [20.0, 10.0, 2.0]).hold("hook", ALWAYS).run(240);
    let tick = only_teleport(&run);
    assert!(matches!(run[tick - 1].tether(), Some(Tether::World(_))) && run.last().tether().is_none());
    assert!(run.ticks[tick].events.contains(&Event::Unhook { player: PlayerId(0) }));
}

#[test]
fn a_tether_lets_go_when_either_end_goes_through() {
    let runner = || door("").at([0.0, 0.0, -12.0]).speed(40.0).hold("slide", ALWAYS);
    let holding = runner().hold("hook", ALWAYS).other_player([0.0, 0.0, -60.0]).run(60);
    let held = runner().other_player([0.0, 0.0, 10.0]).hold("hook", ALWAYS).run(60);
    for (run, holder) in [(holding, 0), (held, 1)] {
        let tick = only_teleport(&run);
        let tethers = [tick - 1, tick].map(|tick| run.ticks[tick].players[holder].tether());
        assert!(matches!(tethers, [Some(Tether::Player(_)), None]), "{tethers:?}");
    }
}

#[test]
fn a_stunned_body_goes_through_and_its_stun_ends_on_time() {
    let run = door("").trap([0.0, 0.5, -15.0], [8.0, 1.0, 0.2], 0.0).speed(40.0).hold("slide", ALWAYS).run(240);
    assert_eq!(run[only_teleport(&run)].state(), PlayerState::Stunned);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Recover { .. })), [run.knockdowns()[0] + 144]);
}
