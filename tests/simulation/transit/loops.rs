//! No loop of pads and portals keeps anything lethal for ever.

use systemflare_sim::Event;
use testkit::*;

use super::{launches, teleports};

/// A hole in the floor that lets out 30 AU above itself.
fn shaft() -> ScenarioBuilder {
    let exit = "pitch = -90\nexit = { center = [0, 30, 0], pitch = -90 }";
    scenario().portal([0.0, -0.25, 0.0], [6.0, 6.0, 0.5], exit)
}

/// 60 AU of floor whose end leads to its start.
fn corridor() -> ScenarioBuilder {
    scenario().portal([0.0, 5.0, -50.0], [10.0, 10.0, 0.5], "exit = { center = [0, 5, 10] }")
}

fn with_strip(setup: ScenarioBuilder) -> ScenarioBuilder {
    setup.pad([0.0, 0.25, 0.0], [10.0, 0.5, 4.0], "velocity = [0, 0, -1]")
}

fn lethal_seconds(run: &ScenarioRun) -> f64 {
    run.speeds().iter().filter(|&&speed| speed >= HIGH).count() as f64 * TICK
}

#[test]
fn with_no_input_every_loop_is_lethal_for_under_six_seconds() {
    let loops = [
        ("an endless fall", shaft().at([0.0, 20.0, 0.0])),
        ("a strip in a corridor", with_strip(corridor())),
        ("a pad that throws straight up", scenario().pad([0.0, 0.25, 0.0], [4.0, 0.5, 4.0], "velocity = [0, 1, 0]")),
        (
            "a wind against a wall",
            scenario()
                .pad([0.0, 2.0, 0.0], [9.0, 4.0, 9.0], "velocity = [1, 0, 0]")
                .block([3.0, 2.0, 0.0], [2.0, 4.0, 9.0]),
        ),
    ];
    for (name, setup) in loops {
        let run = setup.run(40 * 120);
        assert!((3.9..6.0).contains(&lethal_seconds(&run)), "{name}: {}", lethal_seconds(&run));
        assert!(run.last().speed() < 1.0 && run.max_speed() <= TERMINAL + 1e-9, "{name}: {}", run.last().speed());
    }
}

#[test]
fn a_player_who_keeps_jumping_keeps_the_loop_and_one_who_jumps_later_gets_it_back() {
    let jumping = (1..10).fold(with_strip(corridor()), |setup, jump| setup.tap("jump", jump * 300)).forward();
    assert!(*teleports(&jumping.run(2900)).last().unwrap() > 2600);
    let run = shaft().at([0.0, 20.0, 0.0]).tap("jump", 1500).run(1800);
    let times = teleports(&run);
    assert!(!times.iter().any(|tick| (900..1500).contains(tick)) && *times.last().unwrap() > 1500, "{times:?}");
}

#[test]
fn a_gentle_pad_and_a_long_chain_of_fast_ones_never_give_out() {
    let gentle = scenario().pad([0.0, 0.25, 0.0], [4.0, 0.5, 4.0], "velocity = [0, 0.4, 0]").run(20 * 120);
    assert!(*launches(&gentle).last().unwrap() > 17 * 120);
    let chain = "velocity = [0, 0, -1]\nrepeat = { count = 20, step = [0, 0, -30] }";
    assert_eq!(launches(&scenario().pad([0.0, 0.25, 0.0], [4.0, 0.5, 4.0], chain).run(15 * 120)).len(), 20);
}

#[test]
fn hopping_round_a_loop_loses_lethal_speed_as_it_does_in_the_open() {
    // The exit is on a floor 5 AU lower than the entry's, which must not count as a drop.
    let down = "exit = { center = [200, 5, 10] }";
    let up = "exit = { center = [0, 10, 10] }";
    let setup =
        scenario().block([0.0, 2.5, -20.0], [10.0, 5.0, 80.0]).portal([0.0, 10.0, -50.0], [10.0, 10.0, 0.5], down);
    let setup = setup.portal([200.0, 5.0, -50.0], [10.0, 10.0, 0.5], up).at([0.0, 5.0, 0.0]).speed(TERMINAL);
    let run = (0..600).fold(setup.forward(), |setup, hop| setup.tap("jump", hop * 2)).run(1200);
    assert!(teleports(&run).len() > 6 && max_of(run.speeds()[720..].to_vec()) < HIGH);
}

#[test]
fn a_rail_shard_or_a_crate_leaves_a_loop_after_eight_turns() {
    let passes = |run: &ScenarioRun| run.ticks_with(|event| matches!(event, Event::PropTeleport { .. })).len();
    assert_eq!(passes(&corridor().hold("secondary", 0..70).run(20 * 120)), 8);
    assert_eq!(passes(&shaft().at([20.0, 0.0, 0.0]).prop("crate", [0.0, 9.0, 0.0], "").run(20 * 120)), 8);
}
