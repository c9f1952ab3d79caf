//! Speed is preserved through every change of state, and across seams, ramps, steps and glancing walls.

use systemflare_core::Aim;
use systemflare_sim::{Player, PlayerState};
use testkit::*;

/// With no friction, any speed that is lost was lost to the geometry.
fn frictionless() -> ScenarioBuilder {
    scenario().tuning("slide.friction = 0\ncarry.bleed = 0")
}

fn heading(yaw: f64, speed: f64) -> [f64; 3] {
    (Aim::new(yaw, 0.0).forward() * speed).into()
}

#[test]
fn landing_keeps_the_speed_then_bleeds_it_gently_after_a_grace() {
    let run = scenario().at([0.0, 4.0, 0.0]).speed(40.0).forward().run(240);
    let (landing, speeds) = (run.landing(), run.horizontal_speeds());
    assert_near(speeds[landing + 18], 40.0, 1e-9);
    assert_near(speeds[landing + 18 + 120], BASE + 30.0 * (-1.2_f64).exp(), 0.1);
}

#[test]
fn standing_up_from_a_slide_keeps_the_speed() {
    let speeds = scenario().speed(40.0).forward().hold("slide", 0..60).run(62).speeds();
    assert_near(speeds[60], speeds[59], 0.3);
}

#[test]
fn a_slide_over_100_seams_is_as_fast_as_on_one_slab() {
    for speed in [HIGH, TERMINAL] {
        for (yaw, unevenness) in [(0.0, 0.0), (20.0, 0.0), (0.0, 0.002), (-35.0, 0.03)] {
            let slide = scenario().arena("void").velocity(heading(yaw, speed)).hold("slide", ALWAYS);
            let slab = slide.clone().block([0.0, -1.0, -100.0], [400.0, 2.0, 220.0]).run(480);
            let tile = |setup: ScenarioBuilder, index: u32| {
                setup.block([0.0, -1.0 + unevenness * f64::from(index % 2), -f64::from(index)], [400.0, 2.0, 1.0])
            };
            let tiled = (0..200).fold(slide, tile).run(480);
            assert!(tiled[420].position().z < -100.0);
            assert_near(tiled[420].speed(), slab[420].speed(), speed * 0.001);
            assert!(tiled.ticks[..=420].iter().all(|tick| tick.players[0].state() == PlayerState::Slide));
        }
    }
}

#[test]
fn ramps_never_snag_at_any_speed_or_angle() {
    let hill = frictionless()
        .ramp([0.0, 2.0, -14.0], [400.0, 4.0, 8.0], 0.0)
        .block([0.0, 2.0, -23.0], [400.0, 4.0, 10.0])
        .ramp([0.0, 2.0, -32.0], [400.0, 4.0, 8.0], 180.0);
    for speed in [CHAINED, HIGH, 52.3, TERMINAL] {
        for yaw in [0.0, 7.0, -31.0, 50.0] {
            let start = hill.clone().facing(yaw, 0.0).velocity(heading(yaw, speed));
            let on_foot = start.clone().forward().run(400);
            assert!(on_foot.is_always(PlayerState::Ground) && on_foot.last().position().z < -37.0);
            assert_near(min_of(on_foot.speeds()), speed, 1e-6);

            // A slide loses speed to gravity on the climb and regains it, less what the soft cap takes.
            let sliding = start.hold("slide", ALWAYS).run(400);
            assert!(sliding.is_always(PlayerState::Slide) && sliding.last().position().z < -37.0);
            assert_near(min_of(sliding.speeds()), (speed * speed - 2.0 * GRAVITY * 4.0).sqrt(), speed * 0.005);
            assert_near(sliding.last().speed(), speed, speed * if speed < 54.0 { 0.005 } else { 0.025 });
        }
    }
}

#[test]
fn a_launch_from_a_ramp_lands_with_the_speed_it_left_with() {
    let run = frictionless().ramp([0.0, 1.0, -6.0], [10.0, 2.0, 4.0], 0.0).speed(HIGH).forward().run(300);
    assert!(run.max_height() > 8.0);
    assert_near(run.last().speed(), HIGH, 1e-6);
}

#[test]
fn steps_up_to_half_an_au_cost_nothing_up_or_down() {
    for speed in [BASE, HIGH, TERMINAL] {
        for (height, yaw) in [(0.1, 0.0), (0.3, 40.0), (0.5, 0.0), (0.5, -65.0)] {
            let stairs = frictionless()
                .block([0.0, height / 2.0, -6.0], [400.0, height, 8.0])
                .block([0.0, height, -6.0], [400.0, height * 2.0, 4.0]);
            let start = stairs.facing(yaw, 0.0).velocity(heading(yaw, speed)).forward();
            for run in [start.run(330), start.hold("slide", ALWAYS).run(330)] {
                assert_near(run.max_height(), height * 2.0, 1e-6);
                assert_near(min_of(run.horizontal_speeds()), speed, 1e-6);
                assert_near(run.last().position().norm(), speed * 330.0 * TICK, 0.01);
            }
        }
    }
}

#[test]
fn a_step_can_be_taken_from_a_standstill_and_a_higher_one_cannot() {
    let onto = |height: f64| {
        scenario().block([0.0, height / 2.0, -10.4], [10.0, height, 20.0]).moving([0.0, 0.2], ALWAYS).run(120)
    };
    assert_near(onto(0.5).last().position().y, 0.5, 1e-9);
    assert_near(onto(0.52).max_height(), 0.0, 1e-9);
}

#[test]
fn the_seams_of_a_stacked_wall_cannot_be_climbed() {
    let wall =
        scenario().block_with([0.0, 0.125, -1.0], [10.0, 0.25, 1.0], "repeat = { count = 40, step = [0, 0.25, 0] }");
    let run = (0..10).fold(wall.forward(), |setup, turn| setup.tap("jump", turn * 30)).run(400);
    assert_near(run.max_height(), 1.6, 1e-6);
}

#[test]
fn grazing_a_wall_of_many_blocks_keeps_the_speed() {
    let wall =
        frictionless().block_with([-2.0, 10.0, 0.0], [2.0, 20.0, 2.0], "repeat = { count = 100, step = [0, 0, -2] }");
    for speed in [HIGH, TERMINAL] {
        for yaw in [2.0, 10.0, 19.0] {
            let start = wall.clone().facing(yaw, 0.0).velocity(heading(yaw, speed)).forward();
            for run in [start.run(300), start.clone().hold("slide", ALWAYS).run(300), start.tap("jump", 0).run(300)] {
                assert_near(run.last().position().x, -0.6, 1e-4);
                assert_near(run.last().speed(), speed, speed * 0.002);
            }
        }
    }
}

#[test]
fn nobody_passes_through_a_wall_0_2_thick() {
    for terminal in [60.0, 90.0, 600.0] {
        for offset in 0..20 {
            let yaw = f64::from(offset) * 3.5;
            let wall =
                scenario().tuning(&format!("terminal = {terminal}")).block([0.0, 50.0, -8.0], [4000.0, 100.0, 0.2]);
            let start = wall
                .at([0.0, f64::from(offset % 2) * 20.0, f64::from(offset) * 0.027])
                .velocity(heading(yaw, terminal));
            let run = start.forward().tap("dash", 8).run(90);
            assert_near(min_of(run.each(|player| player.position().z)), -7.5, 1e-5);
        }
    }
}

#[test]
fn a_ramp_against_a_wall_gives_no_speed() {
    let corner =
        frictionless().ramp([0.0, 2.0, -8.0], [10.0, 4.0, 8.0], 0.0).block([0.0, 10.0, -11.0], [20.0, 20.0, 2.0]);
    let corner = corner.block([-4.0, 10.0, 0.0], [2.0, 20.0, 40.0]);
    for yaw in [0.0, 15.0, 45.0] {
        let run =
            corner.clone().facing(yaw, 0.0).velocity(heading(yaw, CHAINED)).forward().hold("slide", ALWAYS).run(900);
        let energy = |player: &Player| player.speed().powi(2) / 2.0 + GRAVITY * player.position().y;
        assert!(max_of(run.each(energy)) < CHAINED * CHAINED / 2.0 * 1.02);
    }
}

#[test]
fn a_player_placed_inside_geometry_starts_outside_it() {
    let buried =
        scenario().block([0.0, 1.0, 0.0], [8.0, 2.0, 8.0]).block([0.0, 3.0, 0.0], [8.0, 2.0, 8.0]).at([0.0, 1.0, 0.0]);
    let on_a_slope = scenario().ramp([0.0, 2.0, 0.0], [8.0, 4.0, 8.0], 0.0).at([0.0, 2.0, 0.0]);
    for run in [buried.run(1), on_a_slope.run(1)] {
        let level = run.world.level();
        assert!(level.terrain().penetration(&run[0].body().capsule(level.tuning())) < 1e-5);
    }
    assert!(on_a_slope.run(30).is_always(PlayerState::Ground));
}
