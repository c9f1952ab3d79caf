//! The streaks of what passes close.

use super::*;

/// The fractions of the left side, the middle and the right side that the streaks cover.
fn streaks(setup: &ScenarioBuilder, ticks: u32) -> [f64; 3] {
    let without = Screenshot::with(setup, ticks, |settings| settings.comfort.near_misses = 0.0);
    let with = Screenshot::of(setup, ticks);
    [(0..260, 0..360), (260..380, 120..240), (380..640, 0..360)].map(|region| with.share_changed(&without, region))
}

fn flying(speed: f64) -> ScenarioBuilder {
    scenario().arena("void").tuning("gravity = 0").speed(speed)
}

#[test]
fn a_pillar_a_prop_and_a_player_whip_by_on_their_own_side_and_clear_of_the_middle() {
    // Each is level after about 12 ticks.
    let cases = [
        ("pillar", flying(40.0).block([2.5, 0.0, -5.0], [2.0, 20.0, 2.0]), 2),
        ("prop", flying(0.0).prop("crate", [-2.2, 1.6, -6.0], "velocity = [0, 0, 60]"), 0),
        ("player", flying(40.0).other_player([2.6, 0.0, -4.0]), 2),
    ];
    for (name, setup, side) in cases {
        let shares = streaks(&setup, 24);
        assert!(shares[side] > 0.005 && shares[1] == 0.0 && shares[2 - side] == 0.0, "{name}: {shares:?}");
        assert_eq!(streaks(&setup, 70), [0.0; 3], "{name}");
    }
}

#[test]
fn a_wall_alongside_keeps_streaking_at_speed_and_not_at_a_run() {
    let along_wall = |speed| flying(speed).block([-2.0, 0.0, -100.0], [1.0, 20.0, 400.0]);
    assert!(streaks(&along_wall(40.0), 120)[0] > 0.002);
    assert_eq!(streaks(&along_wall(BASE), 120), [0.0; 3]);
}
