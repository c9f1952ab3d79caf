//! The crouch slide: friction, slopes and low ceilings.

use systemflare_sim::PlayerState;
use testkit::*;

#[test]
fn a_dash_carries_into_a_slide() {
    let run = scenario().speed(BASE).forward().tap("dash", 0).hold("slide", 5..200).run(126);
    assert_eq!((run[4].state(), run[5].state()), (PlayerState::Ground, PlayerState::Slide));
    assert_near(run[5].speed(), 27.0, 0.05);
    assert_near(run[125].speed(), 27.0 * (-0.15_f64).exp(), 0.05);
}

#[test]
fn no_chain_of_dashes_slides_and_jumps_on_the_flat_reaches_high() {
    let chain = scenario().tuning("dash.recharge = 0.05").forward().hold("slide", ALWAYS);
    let chain = (0..200).fold(chain, |setup, turn| setup.tap("dash", turn * 10).tap("jump", turn * 10 + 3));
    assert_within(chain.run(2000).max_speed(), 0.97 * HIGH..HIGH);
}

#[test]
fn a_slide_entered_above_high_eases_down() {
    let speeds = scenario().speed(TERMINAL).forward().hold("slide", ALWAYS).run(360).speeds();
    assert!(deltas(&speeds).iter().all(|change| (-0.08..0.0).contains(change)));
    assert_within(speeds[359], 35.0..HIGH);
}

#[test]
fn a_slide_gains_downhill_what_gravity_gives() {
    let hill = scenario().tuning("slide.friction = 0").block([0.0, 8.0, 8.0], [20.0, 16.0, 16.0]);
    let run = hill
        .ramp([0.0, 8.0, -16.0], [20.0, 16.0, 32.0], 180.0)
        .at([0.0, 16.0, 4.0])
        .speed(40.0)
        .hold("slide", ALWAYS)
        .run(140);
    assert!(run.is_always(PlayerState::Slide));
    assert_near(run.last().speed(), (40.0 * 40.0 + 2.0 * GRAVITY * 16.0).sqrt(), 0.2);
}

#[test]
fn a_slide_fits_under_a_low_roof_and_stays_low_until_it_is_out() {
    let roofed = || scenario().block([0.0, 2.0, -15.0], [20.0, 2.0, 10.0]).speed(30.0).forward();
    assert_near(roofed().run(120).last().position().z, -9.6, 1e-5);
    let run = roofed().hold("slide", 0..50).run(120);
    assert_eq!((run[70].state(), run[119].state()), (PlayerState::Slide, PlayerState::Ground));
    assert!(run.last().position().z < -21.0);
}

#[test]
fn a_player_stalled_under_a_roof_can_crawl_out() {
    let run = scenario().block([0.0, 2.0, -3.0], [20.0, 2.0, 4.0]).forward().hold("slide", 0..60).run(300);
    assert_eq!(run.last().state(), PlayerState::Ground);
    assert!(run.last().position().z < -5.4);
}

#[test]
fn slide_held_in_the_air_lands_sliding() {
    let run = scenario().at([0.0, 3.0, 0.0]).speed(30.0).hold("slide", ALWAYS).run(90);
    assert_eq!(run[run.landing()].state(), PlayerState::Slide);
    assert_near(run[run.landing()].speed(), 30.0, 1e-9);
}
