//! What a portal does to a player.

use systemflare_core::{PlayerId, Vec3};
use systemflare_sim::{Event, LagCompensation, PlayerState};
use testkit::*;

use super::{assert_close, door, only_teleport, teleports};

/// Quake's teleporter, round the origin's column 20 AU ahead.
fn teleporter(exit: &str) -> ScenarioBuilder {
    scenario().portal([0.0, 2.0, -20.0], [2.0, 4.0, 2.0], &format!("shape = \"box\"\nexit = {{ {exit} }}"))
}

/// A door that is flush with the floor, 10 AU ahead.
fn hole(more: &str) -> ScenarioBuilder {
    scenario().portal([0.0, -0.25, -10.0], [6.0, 6.0, 0.5], &format!("pitch = -90\n{more}"))
}

#[test]
fn a_slide_or_a_jump_goes_on_through_a_door_exactly_as_it_would_in_the_open() {
    for speed in [CHAINED, HIGH, TERMINAL] {
        for jump in [5, 1000] {
            let play = |setup: ScenarioBuilder| setup.speed(speed).hold("slide", ALWAYS).tap("jump", jump).run(150);
            let (through, open) = (play(door("")), play(scenario()));
            for tick in only_teleport(&through)..150 {
                let (velocity, player) = (open[tick].velocity(), &through[tick]);
                assert_close(player.velocity(), [velocity.z, velocity.y, 0.0], 1e-6);
                assert_eq!((player.state(), player.aim().yaw()), (open[tick].state(), 90.0), "{speed} on {tick}");
            }
        }
    }
}

#[test]
fn a_door_keeps_ones_place_in_the_opening_and_the_angle_of_ones_view() {
    let run = door("").at([2.0, 0.0, 0.0]).facing(30.0, 20.0).speed(CHAINED).hold("slide", ALWAYS).run(120);
    let player = &run[only_teleport(&run)];
    assert_close(player.position(), [99.0, 0.0, -2.0], 0.3);
    assert_eq!((player.aim().yaw(), player.aim().pitch()), (120.0, 20.0));
}

#[test]
fn a_door_flush_with_a_wall_or_as_thin_as_paper_is_entered_at_terminal_with_no_crash() {
    for start in 0..8 {
        let thin = scenario().portal([0.0, 3.0, -20.0], [6.0, 6.0, 0.001], "exit = { center = [100, 3, 0] }");
        for setup in [door("").block([0.0, 5.0, -20.75], [20.0, 10.0, 2.0]), thin] {
            let run = setup.at([0.0, 0.0, f64::from(start) / 16.0]).speed(TERMINAL).hold("slide", ALWAYS).run(60);
            assert_eq!(
                (teleports(&run).len(), run.ticks_with(|event| matches!(event, Event::Bump { .. }))),
                (1, vec![])
            );
            assert!(run.last().speed() > 55.0);
        }
    }
}

#[test]
fn a_door_does_nothing_from_behind_or_beside_and_a_one_way_exit_leads_nowhere() {
    let starts = [([0.0, 0.0, -30.0], 180.0), ([3.5, 0.0, -10.0], 0.0), ([90.0, 0.0, 0.0], -90.0)];
    for (position, yaw) in starts {
        assert_eq!(teleports(&door("").at(position).facing(yaw, 0.0).forward().run(240)), [0; 0], "{position:?}");
    }
}

#[test]
fn a_two_way_door_takes_one_back_on_turning_back_and_not_before() {
    let walled = || door("two_way = true").block([101.0, 5.0, 0.0], [2.0, 10.0, 20.0]).at([0.0, 0.0, -18.0]);
    assert_eq!(teleports(&walled().moving([0.0, 1.0], 0..30).run(600)).len(), 1);
    let run = walled().moving([0.0, 1.0], 0..30).moving([0.0, -1.0], 30..150).run(150);
    assert_eq!((teleports(&run).len(), run.last().aim().yaw()), (2, 0.0));
    assert!(run.last().position().x.abs() < 1e-6 && run.last().position().z > -19.0);
}

#[test]
fn a_box_is_entered_from_any_side_and_sends_all_ones_speed_the_way_that_its_exit_faces() {
    for (offset, yaw) in [([0.0, 6.0], 0.0), ([6.0, 0.0], 90.0), ([0.0, -6.0], 170.0), ([-6.0, 0.0], -45.0)] {
        let setup = teleporter("position = [100, 0, 0], yaw = -90").at([offset[0], 0.0, offset[1] - 20.0]);
        let run =
            setup.velocity([-offset[0] * 6.0, 0.0, -offset[1] * 6.0]).facing(yaw, 0.0).hold("slide", ALWAYS).run(40);
        let tick = only_teleport(&run);
        assert_close(run[tick].velocity(), [run[tick - 1].speed(), 0.0, 0.0], 0.05);
        assert_close(run[tick].moved_from(), [100.0, 0.0, 0.0], 1e-3);
        assert_eq!((run[tick].aim().yaw(), run[tick].state()), (-90.0, PlayerState::Slide));
    }
}

#[test]
fn a_fall_into_a_floor_leaves_a_wall_at_the_same_speed_facing_out() {
    let setup = hole("exit = { center = [100, 30, 0], yaw = 90 }").at([0.0, 40.0, -10.0]).facing(-135.0, -60.0);
    let run = setup.run(230);
    let tick = only_teleport(&run);
    assert_close(run[tick].velocity(), [-run[tick - 1].speed(), -GRAVITY * TICK, 0.0], 1e-6);
    assert_eq!((run[tick].aim().yaw(), run[tick].aim().pitch(), run.hits().len()), (90.0, -60.0, 0));
}

#[test]
fn from_floor_to_floor_a_runner_runs_on_and_a_faller_comes_up_once() {
    let holes = || hole("two_way = true\nexit = { center = [100, -0.25, 0], pitch = 90 }");
    let runner = holes().forward().run(300);
    assert!(teleports(&runner).len() == 1 && runner.last().position().z < -5.0, "{}", runner.last().position());
    let faller = holes().at([0.0, 8.0, -10.0]).run(1200);
    let tick = only_teleport(&faller);
    assert_near(faller[tick].velocity().y, -faller[tick - 1].velocity().y - GRAVITY * TICK, 1e-6);
    assert_eq!(faller.last().state(), PlayerState::Ground);
}

#[test]
fn two_boxes_that_let_out_into_each_other_do_not_pass_a_player_back_and_forth() {
    let pair = || {
        let back = "shape = \"box\"\nexit = { position = [0, 0, -20] }";
        teleporter("position = [100, 0, 0]").portal([100.0, 2.0, 0.0], [8.0, 4.0, 8.0], back).at([0.0, 0.0, -20.0])
    };
    assert_eq!(teleports(&pair().run(600)).len(), 1);
    assert_eq!(teleports(&pair().forward().run(600)).len(), 1);
    let out_and_in = pair().moving([0.0, 1.0], 0..120).moving([0.0, -1.0], 120..400).run(400);
    assert_eq!(teleports(&out_and_in).len(), 2);
}

#[test]
fn nobody_comes_out_inside_a_solid() {
    for size in [[2.0, 2.0, 2.0], [1.5, 20.0, 40.0], [30.0, 30.0, 30.0]] {
        let run = door("").block([99.0, 0.5, 0.0], size).speed(HIGH).hold("slide", ALWAYS).run(90);
        let body = run[only_teleport(&run)].body().capsule(run.world.level().tuning());
        assert!(run.world.terrain().is_clear(&body), "{size:?}: {}", body.feet);
    }
}

#[test]
fn the_jump_between_the_ends_stomps_nobody_and_trips_no_trap_but_the_exit_is_dangerous() {
    let past = |victim: [f64; 3]| {
        let setup = door("").trap([30.0, 1.0, -10.0], [1.0, 9.0, 60.0], 0.0).speed(55.0).hold("slide", ALWAYS);
        setup.other_player(victim).run(90)
    };
    for bystander in [[50.0, 0.0, -9.8], [0.0, 0.0, -23.0], [103.0, 0.0, 0.0]] {
        let run = past(bystander);
        assert_eq!((teleports(&run).len(), run.hits().len(), run.knockdowns().len()), (1, 0, 0), "{bystander:?}");
    }
    assert_eq!(past([95.0, 0.0, 0.0]).deaths().len(), 1);
}

#[test]
fn lag_compensation_follows_a_player_through_a_portal_and_drops_an_offset_from_the_other_end() {
    let setup = door("").speed(HIGH).hold("slide", ALWAYS);
    let run = setup.run(90);
    assert_eq!(run[20].extrapolate([None; 69], &run.world), run[89]);

    // A crate is about to cross the place 4 AU beside the exit. The offset counts only if it was measured there.
    let is_hit_from = |start: [f64; 3]| {
        let setup = door("").at(start).speed(HIGH).other_player([50.0, 0.0, 50.0]);
        let thrown = setup.prop("crate", [99.2, CHEST, 4.5], "velocity = [0, 0, -90]\nthrown_by = 1");
        let mut world = thrown.load(1).world().clone();
        let offset = Vec3::new(0.0, 0.0, 4.0);
        world.set_lag_compensation(vec![LagCompensation { attacker: PlayerId(1), victim: PlayerId(0), offset }]);
        world.step(&[]).iter().any(|event| matches!(event, Event::Hit { .. }))
    };
    assert!(is_hit_from([99.2, 0.0, 0.0]) && !is_hit_from([0.0, 0.0, -19.2]));
}

#[test]
fn the_level_says_where_a_portal_leads() {
    let run = door("two_way = true").run(1);
    let level = run.world.level();
    assert_close(level.portal_exit(0), [99.25, 0.0, 0.0], 1e-3);
    assert_close(level.portal_exit(1), [0.0, 0.0, -19.25], 1e-3);
    let landing = hole("exit = { center = [100, 13, 0], yaw = 90 }").run(1).world.level().portal_landing(0).unwrap();
    // At Base for the second that a fall of 12 AU takes.
    assert_close(landing.position, [89.2, 0.0, 0.0], 0.5);
    assert_eq!(landing.aim.yaw(), 90.0);
}
