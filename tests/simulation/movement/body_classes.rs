//! Body classes (`frame` in files): each of light, standard and heavy is the best at something.

use testkit::*;

/// The measurement for light, standard and heavy.
fn measure_each_class(measure: impl Fn(ScenarioBuilder) -> f64) -> [f64; 3] {
    ["light", "standard", "heavy"].map(|body_class| measure(scenario().with(&format!("frame = {body_class:?}"))))
}

#[test]
fn the_light_class_recharges_dashes_fastest() {
    let [light, standard, heavy] = measure_each_class(|setup| {
        let run = setup.tap("dash", 0).run(200);
        run.each(|player| player.body().dash_charges(run.world.level().tuning()))
            .iter()
            .position(|&it| it == 2.0)
            .unwrap() as f64
            * TICK
    });
    assert_near(standard, 1.2, 1e-9);
    assert!(light < standard * 0.85 && heavy > standard * 1.1);
}

#[test]
fn the_standard_class_reels_in_fastest() {
    let [light, standard, heavy] = measure_each_class(|setup| {
        let wall = setup.arena("void").tuning("gravity = 0").block([0.0, 0.0, -60.0], [9.0, 9.0, 1.0]);
        wall.hold("hook", ALWAYS).run(60).last().speed()
    });
    assert_near(standard, 22.5, 0.01);
    assert!(light.max(heavy) < standard * 0.91);
}

#[test]
fn the_heavy_class_is_knocked_back_least() {
    let [light, standard, heavy] =
        measure_each_class(|setup| setup.prop("crate", [0.0, 1.2, -2.0], "velocity = [0, 0, 30]").run(20).max_speed());
    assert!(heavy < standard * 0.9 && standard < light);
}
