//! Loose props: coming to rest, and being kicked.

use testkit::*;

#[test]
fn a_dropped_crate_comes_to_rest_on_the_floor() {
    let run = scenario().prop("crate", [5.0, 6.0, 0.0], "").run(480);
    let motion = run.world.props()[0].motion;
    assert_near(motion.position.y, 0.4, 0.02);
    assert!(motion.velocity.norm() < 0.01);
}

#[test]
fn running_into_a_sleeping_crate_kicks_it_away_at_no_cost() {
    for speed in [BASE, HIGH, TERMINAL] {
        for offset in 0..5 {
            let start = scenario().tuning("carry.bleed = 0").speed(speed).forward();
            let spot = -speed * 4.0 - f64::from(offset) * 0.1;
            let run = start.prop("crate", [0.1, 0.4, spot], "").run(500);
            assert!(run.ticks[499].props[0].motion.position.z < spot - 1.0);
            assert_near(min_of(run.speeds()), speed, 1e-9);
        }
    }
}

#[test]
fn an_arenas_props_start_at_rest_where_they_were_put() {
    let run = scenario().arena("halo").at([0.0, 0.0, 88.0]).run(360);
    for (prop, spot) in run.world.props().iter().zip(&run.world.level().arena().props) {
        assert!((prop.motion.position - spot.position).norm() < 0.1, "{spot:?} moved to {:?}", prop.motion.position);
    }
}
