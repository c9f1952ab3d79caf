//! Knockdowns, and the ragdoll that others see.

use systemflare_core::{RngStream, Seed};
use systemflare_physics::Ragdolls;
use systemflare_physics::skeleton::{BONES, HIP_HEIGHT, forward_kinematics};
use systemflare_sim::{Event, PlayerState};

use super::*;

/// Knocked down on tick 0.
fn knocked_down_by(speed: f64) -> ScenarioBuilder {
    scenario().tuning("body.health = 1000\ndamage.most_below_high = 1").incoming("crate", 1.0, speed, "")
}

fn recoveries(run: &ScenarioRun) -> Vec<usize> {
    run.ticks_with(|event| matches!(event, Event::Recover { .. }))
}

/// Adds a crate that falls on the origin at 30 on about this tick.
fn hit_again(setup: ScenarioBuilder, tick: f64) -> ScenarioBuilder {
    setup.prop("crate", [tick % 7.0 / 20.0, 2.7 + 30.0 * tick * TICK, 0.0], "velocity = [0, -30, 0]")
}

#[test]
fn a_stun_lasts_1_2_s_whatever_caused_it() {
    let crash = scenario().at([0.0, 0.1, 0.0]).velocity([0.0, -50.0, 0.0]);
    for setup in [knocked_down_by(26.0), knocked_down_by(44.0), crash] {
        let run = setup.run(200);
        assert_eq!((run.knockdowns(), recoveries(&run)), (vec![0], vec![144]));
    }
}

#[test]
fn further_hits_never_extend_a_stun_and_a_second_of_immunity_follows() {
    let pinned = knocked_down_by(26.0)
        .without_drag()
        .tuning("knockback.massive = 0\nprops.crate.width = 0.05\nprops.crate.length = 0.05");
    let run = [60.0, 255.0, 270.0].into_iter().fold(pinned, hit_again).run(300);
    assert_eq!((run.hits().len(), recoveries(&run)), (4, vec![144]));
    assert_eq!(run.knockdowns(), [0, run.hits()[3].tick]);
}

#[test]
fn a_stun_removes_colour_hud_and_input_at_once_and_restores_them_on_one_tick() {
    let idle = knocked_down_by(26.0).run(146);
    let mashing = (1..72).fold(knocked_down_by(26.0).moving([1.0, 1.0], 1..144), |setup, turn| {
        setup.tap("jump", turn * 2).tap("dash", turn * 2).tap("secondary", turn * 2)
    });
    let run = mashing.tap("dash", 144).run(146);
    let cues = |tick: usize| run[tick].speed_effects(run.world.level().tuning());
    for tick in 0..144 {
        assert_eq!((run[tick].state(), cues(tick).monochrome, cues(tick).hud), (PlayerState::Stunned, 1.0, false));
        assert_eq!(run[tick].position(), idle[tick].position());
    }
    assert!(run[143].position().z > 3.0 && run.throws().is_empty());
    assert_near(run[72].stun_progress(run.world.level().tuning()).unwrap(), 0.5, 1e-9);
    assert_eq!((run[144].state(), cues(144).monochrome, cues(144).hud), (PlayerState::Ground, 0.0, true));
    assert!(run[144].velocity().z < -15.0);
}

#[test]
fn a_knockdown_drops_the_hook_the_flail_and_the_charge() {
    let wall = scenario().block([0.0, 10.0, -60.0], [40.0, 20.0, 1.0]).hold("hook", ALWAYS);
    let flail = scenario().prop("crate", [0.0, EYE, -8.0], "").hold("hook", ALWAYS);
    for setup in [wall, flail] {
        let run = setup.hold("secondary", 0..60).prop("crate", [5.0, CHEST, -0.3], "velocity = [-30, 0, 0]").run(90);
        let down = run.knockdowns()[0];
        assert!(run[down - 1].tether().is_some() && run[down].tether().is_none() && run.throws().is_empty());
    }
}

#[test]
fn a_body_stunned_under_a_low_roof_stands_up_outside_it() {
    let roofed = scenario()
        .tuning("knockback.massive = 0")
        .block([0.0, 2.0, 0.0], [6.0, 2.0, 6.0])
        .at([0.0, 0.0, 4.0])
        .speed(BASE);
    let run = roofed.hold("slide", 0..60).prop("crate", [0.0, 0.45, -10.0], "velocity = [0, 0, 30]").run(220);
    let up = recoveries(&run)[0];
    assert!(run[up - 1].position().z.abs() < 3.0);
    let capsule = run[up].body().capsule(run.world.level().tuning());
    assert!(capsule.height == 1.8 && run.world.terrain().penetration(&capsule) < 1e-4);
}

#[test]
fn a_ragdoll_thrown_at_a_wall_at_terminal_holds_together_and_stays_on_its_side() {
    let mut rng = Seed(3).stream(RngStream::Effects);
    for _ in 0..25 {
        let velocity = Vec3::new(rng.range(-25.0, 25.0), rng.range(-3.0, 15.0), -60.0);
        let wall = scenario()
            .block([0.0, 25.0, -12.0], [200.0, 50.0, 0.2])
            .tuning("knockback.massive = 0\nbody.health = 1000");
        let thrown = wall.at([0.0, 2.0, rng.range(0.0, 0.5)]).velocity(velocity.into());
        let run = thrown.trap([0.0, 3.0, 0.0], [2.0; 3], 0.0).run(150);
        let (level, mut worst) = (run.world.level(), 0.0_f64);
        let mut ragdolls = Ragdolls::new(level.solids(), level.tuning());
        ragdolls.add(
            PlayerId(0),
            &forward_kinematics(run[0].position() + Vec3::y() * HIP_HEIGHT, &Default::default()),
            run[0].velocity(),
        );
        assert_near(run[1].speed(), TERMINAL, 0.1);
        for tick in 1..144 {
            ragdolls.follow_root(PlayerId(0), run[tick].position() + Vec3::y() * 0.45, run[tick].velocity(), 0.5);
            ragdolls.step(level.terrain());
            let pose = ragdolls.pose(PlayerId(0)).unwrap();
            for (bone, place) in BONES.iter().zip(pose) {
                let (at, socket) = (
                    place.translation.vector,
                    pose[bone.parent].rotation * bone.joint_offset + pose[bone.parent].translation.vector,
                );
                worst = worst.max((at - socket).norm());
                assert!(at.z > -12.0 && at.y > -0.2 && (at - run[tick].position()).norm() < 3.0, "tick {tick}: {at:?}");
            }
        }
        assert!(worst < 0.1, "a joint opened by {worst}");
        assert!(run[144].is_standing() && level.terrain().penetration(&run[144].body().capsule(level.tuning())) < 1e-4);
    }
}
