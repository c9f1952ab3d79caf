//! The jump, the slide-jump and steering in the air.

use systemflare_core::Aim;
use systemflare_sim::PlayerState;
use testkit::*;

#[test]
fn a_jump_rises_hangs_and_falls_quicker_at_every_smoothing() {
    for smoothing in [0.0, 0.5, 1.0] {
        let run = scenario().tuning(&format!("jump.smoothing = {smoothing}")).tap("jump", 0).run(120);
        let heights: Vec<f64> =
            [0.0].into_iter().chain(run.each(|player| player.position().y)).take(run.landing() + 2).collect();
        let phases: Vec<usize> =
            deltas(&heights).chunk_by(|a, b| a.partial_cmp(&0.0) == b.partial_cmp(&0.0)).map(<[_]>::len).collect();
        let [rise, hang, fall] = phases[..] else { panic!("expected three phases, got {phases:?}") };
        assert!((12..=16).contains(&hang), "6 to 8 frames at 60 fps, got {hang} ticks");
        assert!(fall < rise);
        assert_eq!(run[rise + hang / 2].velocity().y, 0.0);
        assert_near(run.max_height(), 1.6, 1e-9);
    }
}

#[test]
fn smoothing_runs_from_constant_speed_to_eased() {
    let rise = |smoothing: f64| scenario().tuning(&format!("jump.smoothing = {smoothing}")).tap("jump", 0).run(36);
    let (constant, eased) = (rise(0.0), rise(1.0));
    assert_eq!(constant[0].velocity().y, constant[35].velocity().y);
    assert!(eased[35].velocity().y < eased[0].velocity().y / 10.0);
}

#[test]
fn a_standing_jump_reaches_a_ledge_but_not_a_storey() {
    let onto = |height: f64| {
        scenario()
            .block([0.0, height / 2.0, -5.5], [10.0, height, 10.0])
            .tap("jump", 0)
            .moving([0.0, 1.0], 1..200)
            .run(130)
    };
    assert_near(onto(1.5).last().position().y, 1.5, 1e-9);
    assert_near(onto(1.8).last().position().y, 1.8, 1e-9);
    assert_near(onto(2.0).last().position().y, 0.0, 1e-9);
}

#[test]
fn a_slide_jump_keeps_all_its_horizontal_speed() {
    for speed in [CHAINED, HIGH, 58.0] {
        let run = scenario().speed(speed).forward().hold("slide", ALWAYS).tap("jump", 5).run(120);
        let speeds = run.horizontal_speeds();
        for &actual in &speeds[5..=run.landing()] {
            assert_near(actual, speeds[4], 1e-9);
        }
    }
}

#[test]
fn at_terminal_a_jump_withholds_horizontal_speed_and_restores_it() {
    let run = scenario().speed(TERMINAL).tap("jump", 0).run(120);
    assert_within(run.horizontal_speeds()[0], 59.0..59.9);
    for &speed in &run.speeds()[..=run.landing()] {
        assert_near(speed, TERMINAL, 1e-9);
    }
    assert_near(run.horizontal_speeds()[run.landing()], TERMINAL, 1e-9);
}

#[test]
fn at_terminal_gravity_turns_the_velocity() {
    let run = scenario().arena("void").speed(TERMINAL).run(60);
    assert_near(run.last().speed(), TERMINAL, 1e-9);
    assert_near(run.last().velocity().y, -12.0, 0.3);
}

#[test]
fn air_strafing_turns_and_never_adds_speed() {
    let strafe = scenario().arena("void").speed(30.0).moving([1.0, 0.0], ALWAYS);
    assert_near(Aim::from_direction(strafe.run(60).last().velocity()).yaw(), -30.0, 1e-6);
    for turn in [-200.0, -60.0, 90.0] {
        assert_near(max_of(strafe.clone().turning([turn, 0.0], ALWAYS).run(200).horizontal_speeds()), 30.0, 1e-9);
    }
}

#[test]
fn from_a_standstill_the_air_gives_only_a_nudge() {
    assert_near(max_of(scenario().arena("void").forward().run(200).horizontal_speeds()), 0.05 * TERMINAL, 1e-9);
}

#[test]
fn below_the_take_off_height_gravity_takes_over_smoothly() {
    let run = scenario().arena("void").block([0.0, -1.0, 0.0], [2.0, 2.0, 2.0]).speed(BASE).tap("jump", 0).run(150);
    let below = run.each(|player| player.position().y).iter().position(|&height| height < -1e-6).unwrap();
    for tick in below..150 {
        assert_near(run[tick].velocity().y - run[tick - 1].velocity().y, -GRAVITY * TICK, 1e-9);
    }
}

#[test]
fn upward_speed_from_a_ramp_is_kept() {
    let run = scenario()
        .ramp([0.0, 4.0, -10.0], [10.0, 8.0, 16.0], 0.0)
        .speed(30.0)
        .hold("slide", ALWAYS)
        .tap("jump", 40)
        .run(41);
    assert!(run[39].velocity().y > 10.0);
    assert!(run[40].velocity().y > run[39].velocity().y + 5.0);
}

#[test]
fn a_ceiling_ends_the_rise() {
    let run = scenario().block([0.0, 3.0, 0.0], [10.0, 1.0, 10.0]).tap("jump", 0).run(120);
    assert_near(run.max_height(), 0.7, 1e-5);
    assert!(run.landing() < 50);
}

#[test]
fn a_jump_is_buffered_for_a_tenth_of_a_second() {
    let falling = || scenario().at([0.0, 3.0, 0.0]);
    let first_chance = falling().run(90).landing() as u32 + 1;
    assert_eq!(falling().tap("jump", first_chance - 12).run(90).jumps(), [first_chance as usize]);
    assert_eq!(falling().tap("jump", first_chance - 13).run(90).jumps().len(), 0);
    assert_eq!(falling().tap("jump", first_chance - 5).tap("cancel", first_chance - 4).run(90).jumps().len(), 0);
}

#[test]
fn coyote_time_lasts_a_tenth_of_a_second_and_allows_one_jump() {
    let ledge = || scenario().arena("void").block([0.0, -1.0, 0.0], [4.0, 2.0, 4.0]).speed(BASE).forward();
    let left =
        ledge().run(60).each(|player| player.state()).iter().position(|&state| state == PlayerState::Air).unwrap()
            as u32;
    assert_eq!(ledge().tap("jump", left + 12).run(60).jumps().len(), 1);
    assert_eq!(ledge().tap("jump", left + 13).run(60).jumps().len(), 0);
    assert_eq!(ledge().tap("jump", left + 1).tap("jump", left + 3).run(60).jumps().len(), 1);
}
