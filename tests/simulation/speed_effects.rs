//! Tests of the screen effects of speed: field of view, wind streaks and the crosshair flare.

use systemflare_sim::SpeedEffects;
use testkit::*;

fn effects_at(speed_at_terminal_60: f64, terminal: f64) -> SpeedEffects {
    let start = scenario().tuning(&format!("terminal = {terminal}")).speed(speed_at_terminal_60 * terminal / 60.0);
    let run = start.forward().run(1);
    run[0].speed_effects(run.world.level().tuning())
}

#[test]
fn the_view_widens_smoothly_from_base_to_15_degrees_at_terminal() {
    for terminal in [30.0, 60.0, 90.0] {
        let bonuses: Vec<f64> = (0..=70).map(|speed| effects_at(speed.into(), terminal).fov_bonus).collect();
        assert_near(max_of(bonuses[..=10].to_vec()), 0.0, 1e-9);
        assert!(deltas(&bonuses[10..=60]).iter().all(|rise| (1e-4..0.5).contains(rise)));
        for &bonus in &bonuses[60..] {
            assert_near(bonus, 15.0, 1e-9);
        }
    }
}

#[test]
fn streaks_are_absent_at_chained_clear_at_high_and_fullest_at_terminal() {
    let streaks = |speed| effects_at(speed, 60.0).streaks;
    assert_eq!([streaks(0.0), streaks(CHAINED), streaks(38.0)], [0.0; 3]);
    assert_within(streaks(40.0), 0.01..streaks(HIGH));
    assert_within(streaks(HIGH), 0.4..streaks(55.0));
    assert_near(streaks(TERMINAL), 1.0, 1e-9);
}

#[test]
fn the_flare_opens_at_high_and_is_widest_at_terminal() {
    let flare = |speed| effects_at(speed, 60.0).flare;
    assert_eq!(flare(44.9), 0.0);
    assert_within(flare(HIGH), 0.2..flare(55.0));
    assert_near(flare(TERMINAL), 1.0, 1e-9);
}
