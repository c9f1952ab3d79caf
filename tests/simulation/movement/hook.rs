//! The grappling hook on static geometry: attaching, reeling and swinging.

use systemflare_core::Vec3;
use systemflare_core::math::angle_between;
use systemflare_sim::{Event, PlayerState};
use testkit::*;

/// Weightless, with a wall `distance` ahead.
fn facing_wall(distance: f64) -> ScenarioBuilder {
    scenario().arena("void").tuning("gravity = 0").block([0.0, 0.0, -distance - 1.0], [400.0, 400.0, 2.0])
}

/// Weightless, passing a small anchor that is 30 to the left.
fn passing_anchor(speed: f64) -> ScenarioBuilder {
    let post = scenario().arena("void").tuning("gravity = 0").block([-30.1, EYE, 0.0], [0.2; 3]);
    post.facing(90.0, 0.0).speed(speed)
}

#[test]
fn the_hook_attaches_on_the_tick_it_is_pressed_from_every_state() {
    let wall = || scenario().block([0.0, 10.0, -41.0], [40.0, 20.0, 2.0]).hold("hook", 10..20);
    let states = [
        (wall(), PlayerState::Ground),
        (wall().tap("jump", 0), PlayerState::Air),
        (wall().hold("slide", ALWAYS), PlayerState::Slide),
    ];
    for (setup, state) in states {
        let run = setup.run(21);
        assert_eq!((run[9].state(), run[9].body().anchor()), (state, None));
        assert_near(run[10].body().anchor().unwrap().z, -40.0, 1e-9);
        assert!(run[10].velocity().z < 0.0, "it pulls on that tick too");
        assert_eq!(run[20].body().anchor(), None);
    }
}

#[test]
fn the_hook_uses_the_aim_of_the_tick_it_is_pressed_on() {
    let run = facing_wall(40.0).facing(180.0, 0.0).turning([180.0 * 120.0, 0.0], 0..1).hold("hook", ALWAYS).run(1);
    assert!(run[0].body().anchor().is_some());
}

#[test]
fn a_near_miss_snaps_to_a_marked_anchor_and_to_nothing_else() {
    let beside = |material: &str| {
        scenario()
            .arena("void")
            .block_with([3.5, EYE, -50.0], [4.0; 3], &format!("material = {material:?}"))
            .hold("hook", ALWAYS)
            .run(1)
    };
    assert!(beside("anchor")[0].body().anchor().is_some());
    assert!(beside("slate")[0].body().anchor().is_none());
}

#[test]
fn the_range_is_70() {
    assert!(facing_wall(69.9).hold("hook", ALWAYS).run(1)[0].body().anchor().is_some());
    assert!(facing_wall(70.1).hold("hook", ALWAYS).run(1)[0].body().anchor().is_none());
}

#[test]
fn a_miss_has_a_short_cooldown_during_which_a_press_is_buffered() {
    let run = facing_wall(71.0).speed(30.0).tap("hook", 0).hold("hook", 10..100).run(60);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::HookMiss { .. })), [0]);
    assert_eq!(run.ticks_with(|event| matches!(event, Event::Hook { .. })), [24]);
    assert_eq!(run[23].speed(), 30.0);
}

#[test]
fn the_anchor_stays_fixed_however_the_player_moves_and_looks() {
    let run = passing_anchor(30.0).hold("hook", ALWAYS).turning([200.0, 30.0], 1..200).tap("dash", 50).run(100);
    assert!(run.each(|player| player.body().anchor()).iter().all(|&anchor| anchor == run[0].body().anchor()));
    assert_near(run[0].body().anchor().unwrap().x, -30.0, 1e-9);
}

#[test]
fn the_reel_gives_100_then_40_then_10_per_cent_and_nothing_at_terminal() {
    for (speed, share) in
        [(5.0, 1.0), (24.0, 1.0), (26.0, 0.4), (44.0, 0.4), (46.0, 0.1), (53.0, 0.1), (57.0, 0.05), (TERMINAL, 0.0)]
    {
        let gain = facing_wall(60.0).speed(speed).hold("hook", ALWAYS).run(1)[0].speed() - speed;
        assert_near(gain / TICK, 0.75 * TERMINAL * share, 0.01);
    }
}

#[test]
fn a_hook_fired_backward_brings_the_player_round_and_never_stops_them() {
    let in_the_air = facing_wall(30.0);
    let on_the_ground = scenario().block([0.0, 10.0, -31.0], [400.0, 20.0, 2.0]);
    for setup in [in_the_air, on_the_ground.clone(), on_the_ground.facing(0.0, -2.0)] {
        for speed in [BASE, HIGH] {
            let run = setup.clone().speed(-speed).hold("hook", ALWAYS).run(100);
            assert!(min_of(run.speeds()) > speed * 0.95);
            assert!(run[20].velocity().z > 0.0 && run.last().velocity().z < 0.0);
            assert!(angle_between(run[10].velocity(), run[11].velocity()).to_degrees() < 360.0 * TICK + 0.01);
        }
    }
}

#[test]
fn a_quarter_turn_multiplies_speed_by_about_1_25() {
    let run = passing_anchor(20.0).tuning("hook.reel = 0").hold("hook", ALWAYS).run(400);
    let quarter = run.each(|player| player.position().x).iter().position(|&x| x < -30.0).unwrap();
    assert_near(run[quarter].speed(), 25.0, 0.1);
}

#[test]
fn a_swing_adds_at_most_0_4_terminal_a_second_and_a_tight_one_no_more_than_one_of_16_au() {
    let gain = |more: &str| {
        let tight = scenario().arena("void").tuning("gravity = 0\nhook.reel = 0").block([-8.1, EYE, 0.0], [0.2; 3]);
        deltas(&tight.tuning(more).facing(90.0, 0.0).speed(42.0).hold("hook", ALWAYS).run(4).speeds())[0] / TICK
    };
    assert_near(gain("hook.tightest_swing = 1"), 0.4 * TERMINAL, 1e-6);
    assert_near(gain(""), 42.0 * 42.0 / 16.0 * 1.25_f64.ln() / std::f64::consts::FRAC_PI_2, 0.2);
}

#[test]
fn no_swing_passes_terminal_however_long() {
    for gravity in [0.0, 0.4] {
        let post = scenario().arena("void").tuning(&format!("gravity = {gravity}")).block([-30.1, EYE, 0.0], [0.2; 3]);
        let run = post.facing(90.0, 0.0).speed(HIGH).hold("hook", ALWAYS).run(3600);
        assert!(run.last().body().anchor().is_some());
        assert_within(run.max_speed(), 59.5..TERMINAL + 1e-9);
    }
}

#[test]
fn letting_go_keeps_the_velocity() {
    let run = passing_anchor(30.0).hold("hook", 0..90).run(120);
    assert!(run[89].speed() > 33.0 && run[90].body().anchor().is_none());
    assert!((run[119].velocity() - run[89].velocity()).norm() < 1e-9);
}

#[test]
fn an_anchor_overhead_lifts_a_standing_player_and_the_rope_lets_go_on_arrival() {
    let run = scenario().block([0.0, 21.0, 0.0], [100.0, 2.0, 100.0]).facing(0.0, 89.0).hold("hook", ALWAYS).run(180);
    assert_eq!(run[0].state(), PlayerState::Air);
    assert!(run.max_height() > 17.0 && run.last().body().anchor().is_none());
}

#[test]
fn a_hook_ends_a_jumps_hang() {
    let run = scenario().block([0.0, 10.0, -61.0], [40.0, 20.0, 2.0]).tap("jump", 0).hold("hook", 40..45).run(50);
    assert_eq!(run[39].velocity(), Vec3::zeros());
    assert_near(run[47].velocity().y - run[46].velocity().y, -GRAVITY * TICK, 1e-9);
}
