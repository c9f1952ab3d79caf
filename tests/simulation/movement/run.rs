//! Running: acceleration, steering, body classes and the afterburner.

use testkit::*;

#[test]
fn a_run_reaches_base_in_about_0_15_s_and_stays_there() {
    let speeds = scenario().forward().run(240).speeds();
    assert_within(speeds[11], 5.0..9.0);
    assert!(speeds[18..].iter().all(|speed| (speed - BASE).abs() < 1e-9));
}

#[test]
fn a_diagonal_is_no_faster_and_no_slower() {
    assert_near(scenario().moving([1.0, 1.0], ALWAYS).run(120).max_speed(), BASE, 1e-9);
}

#[test]
fn a_stick_scales_the_run() {
    assert_near(scenario().moving([0.0, 0.4], ALWAYS).run(120).last().speed(), 4.0, 1e-9);
    assert_near(scenario().speed(30.0).moving([0.0, 0.4], ALWAYS).run(400).last().speed(), 4.0, 1e-9);
}

#[test]
fn letting_go_stops_the_player_from_any_speed() {
    assert_eq!(scenario().speed(BASE).run(24).last().speed(), 0.0);
    assert_eq!(scenario().speed(TERMINAL).run(300).last().speed(), 0.0);
}

#[test]
fn a_positive_yaw_turns_left() {
    assert_near(scenario().facing(90.0, 0.0).forward().run(60).last().velocity().x, -BASE, 1e-9);
}

#[test]
fn steering_and_braking_keep_full_strength_above_high() {
    let push = |speed, way| {
        let velocity = scenario().speed(speed).moving(way, ALWAYS).run(1)[0].velocity();
        (velocity.x, velocity.z + speed)
    };
    let thrust = scenario().forward().run(1)[0].speed();
    assert_near(push(50.0, [1.0, 0.0]).0, thrust, 1e-3);
    assert_near(push(50.0, [0.0, -1.0]).1, thrust, 1e-3);
}

#[test]
fn mass_divides_thrust() {
    let first_tick =
        |mass: u32| scenario().tuning(&format!("frames.standard.mass = {mass}")).forward().run(1)[0].speed();
    assert_near(first_tick(160), first_tick(80) / 2.0, 1e-12);
}

#[test]
fn lighter_classes_accelerate_faster_and_all_share_their_limits() {
    let runs = ["light", "standard", "heavy"]
        .map(|body_class| scenario().with(&format!("frame = {body_class:?}")).forward().tap("dash", 60).run(61));
    assert!(runs[0][5].speed() > runs[1][5].speed() && runs[1][5].speed() > runs[2][5].speed());
    for run in runs {
        assert_near(run[59].speed(), BASE, 1e-9);
        assert_near(run[60].speed(), 27.0, 1e-9);
    }
}

#[test]
fn the_afterburner_multiplies_thrust_by_class_and_raises_the_run_limit() {
    for (body_class, factor) in [("light", 1.7), ("standard", 1.5), ("heavy", 1.3)] {
        let runner = scenario().with(&format!("frame = {body_class:?}")).forward();
        let burning = runner.clone().hold("afterburner", 0..120).run(720);
        assert_near(burning[0].speed() / runner.run(1)[0].speed(), factor, 1e-9);
        assert_near(burning[119].speed(), BASE * 1.5, 1e-9);
        assert_within(burning[121].speed(), 14.8..15.0);
        assert_near(burning.last().speed(), BASE, 0.02);
    }
}

#[test]
fn the_afterburner_adds_nothing_in_the_air() {
    let jumper = scenario().speed(BASE).forward().tap("jump", 0);
    assert_eq!(jumper.clone().hold("afterburner", ALWAYS).run(80).speeds(), jumper.run(80).speeds());
}
