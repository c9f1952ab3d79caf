//! What a pad does to a player.

use systemflare_sim::PlayerState;
use testkit::*;

use super::{assert_close, launches};

/// A pad 10 AU ahead of the origin.
fn pad(push: &str) -> ScenarioBuilder {
    scenario().pad([0.0, 0.25, -10.0], [4.0, 0.5, 4.0], push)
}

/// It aims at a ledge that is 12 AU up.
fn pad_to_ledge() -> ScenarioBuilder {
    pad("target = [20, 12, -40]").block([20.0, 6.0, -40.0], [6.0, 12.0, 6.0])
}

#[test]
fn a_target_is_hit_from_anywhere_on_the_pad_at_any_speed_and_by_every_frame() {
    for (x, speed, frame) in [(0.0, BASE, "standard"), (-1.9, CHAINED, "light"), (1.9, TERMINAL, "heavy")] {
        let setup = pad_to_ledge().at([x, 0.0, 0.0]).speed(speed).with(&format!("frame = {frame:?}"));
        let run = setup.hold("slide", ALWAYS).run(400);
        assert_eq!(launches(&run).len(), 1);
        assert_close(run[run.landing()].position(), [20.0, 12.0, -40.0], 0.4);
        assert_near(run.max_height(), 16.0, 0.01);
    }
}

#[test]
fn the_speed_that_a_flight_has_no_use_for_comes_back_on_landing() {
    let run = pad_to_ledge().speed(50.0).hold("slide", ALWAYS).run(400);
    let (launch, landing) = (launches(&run)[0], run.landing());
    assert!(run.horizontal_speeds()[launch + 20] < CHAINED);
    assert_near(run[landing].speed(), run[launch - 1].speed(), 0.2);
}

#[test]
fn a_pad_that_throws_straight_up_keeps_the_horizontal_velocity() {
    let run = pad("velocity = [0, 0.4, 0]").speed(40.0).hold("slide", ALWAYS).run(200);
    let launch = launches(&run)[0];
    assert_close(run[launch].velocity(), [0.0, 24.0, run[launch - 1].velocity().z], 0.1);
    // The closed-form rise of 12, from the top of the pad.
    assert_near(run.max_height(), 12.5, 0.5);
}

#[test]
fn a_level_pad_speeds_the_slow_up_turns_the_fast_and_can_be_jumped_off() {
    let strip = || pad("velocity = [0.5, 0, 0]");
    let slow = strip().forward().run(120);
    assert_close(slow[launches(&slow)[0]].velocity(), [30.0, 0.0, 0.0], 1e-9);
    assert!(slow.is_always(PlayerState::Ground));
    let fast = strip().speed(50.0).hold("slide", ALWAYS).run(60);
    let launch = launches(&fast)[0];
    assert_close(fast[launch].velocity(), [fast[launch - 1].speed(), 0.0, 0.0], 0.1);
    assert_near(strip().at([-1.5, 0.0, -10.0]).tap("jump", 2).run(120).max_height(), 1.6, 0.05);
}

#[test]
fn a_pads_velocity_scales_with_terminal_and_never_passes_it() {
    let run = pad("velocity = [0, 0.5, -0.5]").tuning("terminal = 90").at([0.0, 0.0, -10.0]).run(2);
    assert_close(run[0].velocity(), [0.0, 45.0, -45.0], 1e-9);
    for push in ["velocity = [0, 1, 0]", "velocity = [0.71, 0, -0.71]", "target = [0, 900, -900]"] {
        let run = pad(push).speed(TERMINAL).hold("slide", ALWAYS).run(120);
        assert!(launches(&run).len() == 1 && run.max_speed() <= TERMINAL + 1e-9, "{push}: {}", run.max_speed());
    }
}

#[test]
fn a_pad_as_thin_as_paper_is_not_missed_at_terminal() {
    for start in 0..8 {
        let setup = scenario().weightless().pad([0.0, 1.0, -10.0], [4.0, 4.0, 0.001], "velocity = [0.5, 0.5, 0]");
        assert_eq!(launches(&setup.at([0.0, 0.0, f64::from(start) / 16.0]).speed(TERMINAL).run(40)).len(), 1);
    }
}

#[test]
fn a_fall_onto_a_pad_is_no_crash_even_if_the_pad_is_flush_with_the_floor() {
    let setup = scenario().pad([0.0, -0.25, 0.0], [4.0, 0.5, 4.0], "velocity = [0, 0.3, 0]");
    let run = setup.at([0.0, 10.0, 0.0]).velocity([0.0, -50.0, 0.0]).run(60);
    assert_eq!((launches(&run).len(), run.hits().len()), (1, 0));
    assert!(run.last().velocity().y > 0.0);
}

#[test]
fn a_wind_tunnel_carries_a_player_up_and_round_a_corner_unhurt() {
    let run = scenario()
        .pad([0.0, 20.0, 0.0], [4.0, 40.0, 4.0], "velocity = [0, 0.9, 0]")
        .pad([14.0, 39.5, 0.0], [32.0, 1.0, 4.0], "velocity = [0.5, 0, 0]")
        .block([0.0, 41.0, 0.0], [80.0, 2.0, 8.0])
        .run(200);
    assert_near(run[60].velocity().y, 54.0, 1e-9);
    assert_eq!((launches(&run).len(), run.hits().len()), (2, 0));
    assert!(run.last().position().x > 20.0, "{}", run.last().position());
}

#[test]
fn a_stunned_body_is_thrown_and_a_line_rider_is_not() {
    let tripped = pad_to_ledge().trap([0.0, 0.5, -5.0], [8.0, 1.0, 0.2], 0.0).speed(CHAINED).run(120);
    assert_eq!(tripped[launches(&tripped)[0]].state(), PlayerState::Stunned);
    let riding = pad_to_ledge().line(&[[0.0, 0.2, 2.0], [0.0, 0.2, -90.0]]).speed(CHAINED).tap("catch", 0).run(90);
    assert_eq!((launches(&riding).len(), riding.last().state()), (0, PlayerState::Line));
}

#[test]
fn the_level_says_where_a_pad_lands_a_player() {
    let run = pad_to_ledge().at([0.0, 0.0, -10.0]).run(400);
    let landing = run.world.level().pad_landing(0).unwrap();
    assert_eq!((landing.position, landing.time.0 as usize), (run[run.landing()].position(), run.landing() + 1));
    assert_eq!(pad("velocity = [0, 0.4, 0]").run(1).world.level().pad_landing(0), None, "it bounces for ever");
}
