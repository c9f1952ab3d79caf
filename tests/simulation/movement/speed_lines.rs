//! Speed lines: grabbing, riding and leaving them.

use systemflare_core::Vec3;
use systemflare_sim::PlayerState;
use testkit::*;

const STRAIGHT: [[f64; 3]; 2] = [[1.0, 1.5, 20.0], [1.0, 1.5, -900.0]];

fn rider(speed: f64) -> ScenarioBuilder {
    scenario().line(&STRAIGHT).speed(speed).tap("catch", 0)
}

#[test]
fn catch_near_a_line_rides_it_and_catch_further_off_does_not() {
    let run = rider(BASE).run(120);
    assert!(run.is_always(PlayerState::Line));
    assert_near((run.last().position().xy() - Vec3::from(STRAIGHT[0]).xy()).norm(), 0.0, 1e-3);
    assert_eq!(rider(BASE).at([5.0, 0.0, 0.0]).run(2).last().state(), PlayerState::Ground);
    assert_eq!(scenario().line(&STRAIGHT).speed(BASE).run(2).last().state(), PlayerState::Ground);
}

#[test]
fn a_grab_keeps_all_the_speed_and_goes_the_way_that_you_were_going_or_else_look() {
    let across = scenario().line(&STRAIGHT).velocity([24.0, 0.0, 32.0]).tap("catch", 0).run(1);
    assert_near(across[0].velocity().z, 40.0, 0.2);
    assert!(rider(0.0).facing(170.0, 0.0).run(10).last().velocity().z > 0.0);
    assert!(rider(0.0).run(10).last().velocity().z < 0.0);
}

#[test]
fn a_rider_gains_speed_under_the_soft_cap_past_high_and_never_past_terminal() {
    let gain = |speed: f64| rider(speed).run(1)[0].speed() - speed;
    assert_near(gain(30.0) / gain(15.0), 0.4, 1e-9);
    assert_near(gain(50.0) / gain(15.0), 0.1, 1e-9);
    let run = rider(BASE).run(1200);
    assert!(run[240].speed() > HIGH && run.max_speed() <= TERMINAL);
}

#[test]
fn a_jump_or_the_end_of_the_line_leaves_with_that_speed() {
    let jumped = rider(30.0).tap("jump", 60).run(100);
    assert_eq!(jumped[60].state(), PlayerState::Air);
    assert_near(jumped.horizontal_speeds()[99], jumped[59].speed(), 1e-9);
    assert_near(jumped.max_height(), 1.5 + 1.6, 0.01);

    let short = scenario().line(&[[0.0, 2.0, 5.0], [0.0, 2.0, -30.0]]).speed(30.0).tap("catch", 0).run(130);
    let off = short.each(|player| player.state()).iter().position(|state| *state == PlayerState::Air).unwrap();
    assert_within(short[off].position().z, -30.5..-30.0);
    assert_near(short.horizontal_speeds()[off + 10], short[off].speed(), 1e-9);
}

#[test]
fn a_dash_or_the_hook_leaves_the_line() {
    assert!(rider(30.0).tap("dash", 30).moving([1.0, 0.0], 30..31).run(31).last().velocity().x > 30.0);
    let hooked = rider(30.0).block([0.0, 9.0, -60.0], [9.0, 18.0, 1.0]).hold("hook", 30..40).run(32);
    assert!(hooked.last().state() == PlayerState::Air && hooked.last().tether().is_some());
}

#[test]
fn corners_are_rounded_and_cost_nothing_and_a_loop_goes_round_for_ever() {
    let square = [[0.0, 1.0, 10.0], [0.0, 1.0, -30.0], [40.0, 9.0, -30.0], [40.0, 1.0, 10.0], [0.0, 1.0, 10.0]];
    let run = scenario().line(&square).speed(HIGH).tap("catch", 0).run(1200);
    assert!(run.is_always(PlayerState::Line) && deltas(&run.speeds()).iter().all(|change| *change >= 0.0));
    let turns = run
        .each(|player| player.velocity())
        .windows(2)
        .map(|pair| pair[0].angle(&pair[1]).to_degrees())
        .collect::<Vec<_>>();
    assert_within(max_of(turns), 1.0..20.0);
}

#[test]
fn a_line_never_carries_anybody_through_a_wall_or_a_floor() {
    let walled = rider(TERMINAL).block([0.0, 5.0, -30.0], [20.0, 10.0, 0.2]).run(120);
    assert!(min_of(walled.each(|player| player.position().z)) > -29.6);
    let buried = scenario().line(&[[0.0, -1.0, 20.0], [0.0, -1.0, -90.0]]).tap("catch", 0).run(20);
    assert!(buried.is_always(PlayerState::Ground));
}

#[test]
fn a_rider_smashes_through_a_barrier_and_stays_on() {
    let run = rider(HIGH).block_with([0.0, 3.0, -30.0], [6.0, 6.0, 0.4], "barrier = true").run(120);
    assert!(run.is_always(PlayerState::Line) && run.last().position().z < -40.0);
    assert_within(min_of(run.speeds()), 0.8 * HIGH..HIGH);
}

#[test]
fn a_rider_who_drops_straight_off_onto_a_slope_slides_on_as_any_faller_would() {
    let diver =
        scenario().ramp([0.0, 10.0, 0.0], [20.0, 20.0, 40.0], 0.0).at([0.0, 60.0, 0.0]).velocity([0.0, -50.0, 0.0]);
    let run = diver.line(&[[0.0, 70.0, 0.0], [0.0, 30.0, 0.0]]).tap("catch", 0).hold("slide", ALWAYS).run(140);
    assert_eq!(run[10].state(), PlayerState::Line);
    // A slope of 1 in 2 leaves 1 part in the square root of 5.
    assert_near(run[run.landing()].speed(), run[run.landing() - 1].speed() / 5.0_f64.sqrt(), 0.3);
}
