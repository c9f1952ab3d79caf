//! Changing Terminal, the maximum speed, scales every speed and no length or time.

use testkit::*;

/// The speeds that several moves reach, each as a fraction of Terminal.
fn speed_fractions(terminal: f64) -> Vec<f64> {
    let start = || scenario().tuning(&format!("terminal = {terminal}"));
    let chain = (0..20).fold(start().forward().hold("slide", ALWAYS), |setup, turn| setup.tap("dash", turn * 72));
    let wall = start().block([0.0, 10.0, -69.0], [40.0, 20.0, 2.0]);
    let speeds = [
        start().forward().run(8).last().speed(),
        start().forward().run(60).last().speed(),
        start().forward().tap("dash", 60).run(61).last().speed(),
        start().speed(terminal).forward().run(100).last().speed(),
        chain.run(1440).max_speed(),
        wall.hold("hook", ALWAYS).run(100).last().velocity().xz().norm(),
        start().arena("void").run(120).last().speed(),
        start().arena("void").run(1200).last().speed(),
        max_of(start().arena("void").forward().run(100).horizontal_speeds()),
    ];
    speeds.iter().map(|speed| speed / terminal).collect()
}

#[test]
fn caps_and_speeds_keep_their_ratios_to_terminal() {
    let at_60 = speed_fractions(60.0);
    assert_near(at_60[1], 1.0 / 6.0, 1e-9);
    assert_near(at_60[7], 1.0, 1e-6);
    for terminal in [30.0, 90.0] {
        for (&fraction, &expected) in speed_fractions(terminal).iter().zip(&at_60) {
            assert_near(fraction, expected, 1e-4);
        }
    }
}

#[test]
fn the_named_speeds_are_fixed_multiples() {
    for terminal in [30.0, 60.0, 90.0] {
        let scenario = scenario().tuning(&format!("terminal = {terminal}")).load(1);
        let tuning = scenario.world().level().tuning();
        let tiers = &tuning.tiers;
        let named = [tiers.base, tiers.chained, tiers.high, tiers.rail_cap, tiers.whip_cap, tiers.counter_cap];
        for (multiple, at_60) in named.into_iter().zip([BASE, CHAINED, HIGH, 75.0, 90.0, 120.0]) {
            assert_near(tuning.scale(multiple), at_60 * terminal / 60.0, 1e-9);
        }
    }
}

#[test]
fn lengths_and_times_do_not_scale() {
    let jump = |terminal: u32| scenario().tuning(&format!("terminal = {terminal}")).tap("jump", 0).run(120);
    for terminal in [30, 90] {
        assert_eq!(jump(terminal).landing(), jump(60).landing());
        assert_near(jump(terminal).max_height(), 1.6, 1e-9);
    }
}
