//! The comfort settings, and the limits on roll, bob and flashes that hold under every setting.

use super::*;

#[test]
fn fov_gain_streaks_and_flashes_scale_to_zero_while_paused() {
    let mut fast = SceneCapture::of(&scenario().speed(TERMINAL), 1);
    let mut recovering = SceneCapture::of(&knocked_down(), 146);
    let (full, flash) = (fast.last().effects, recovering.last().effects.flash);
    assert!(full.fov_bonus > 14.0 && full.streaks > 0.9 && flash > 0.8);
    for share in [0.5, 0.0] {
        let scaled = |value: f32| value * share as f32;
        let effects = fast.paused(|comfort| comfort.fov_gain = share).effects;
        assert_eq!((effects.fov_bonus, effects.streaks), (scaled(full.fov_bonus), full.streaks));
        let effects = fast.paused(|comfort| comfort.streaks = share).effects;
        assert_eq!((effects.fov_bonus, effects.streaks), (full.fov_bonus, scaled(full.streaks)));
        assert_eq!(recovering.paused(|comfort| comfort.flashes = share).effects.flash, scaled(flash));
    }
    assert_eq!(fast.paused(|comfort| comfort.fov = 95.0).camera.fov, 95.0);
}

#[test]
fn a_landing_a_hit_a_throw_and_a_blast_shake_the_eye_briefly_unless_shake_is_off() {
    let landing = scenario().at([0.0, 1.0, 0.0]).velocity([0.0, -20.0, 0.0]);
    let hit = scenario().prop("crate", [0.0, 1.2, -1.5], "velocity = [0, 0, 18]");
    let throw = scenario().hold("secondary", 0..5);
    for setup in [landing, hit, throw, with_kill(scenario(), [3.0, -5.0], 2)] {
        let bodies = setup.run(120).each(|player| player.position() + Vec3::y() * 1.6);
        let strays = |shake| -> Vec<f64> {
            let capture = SceneCapture::with(&setup, 120, FIRST_PERSON, |comfort| comfort.shake = shake);
            capture.scenes.iter().zip(&bodies).map(|(scene, body)| (eye(scene) - body).norm()).collect()
        };
        let full = strays(1.0);
        assert_within(max_of(full.clone()), 0.02..0.56);
        assert!(max_of(full[90..].to_vec()) < 0.005);
        assert_near(max_of(strays(0.5)), max_of(full) / 2.0, 1e-5);
        assert!(max_of(strays(0.0)) < 1e-6);
    }
}

#[test]
fn a_steady_eye_keeps_its_height_through_a_stun() {
    let bodies = knocked_down().run(200).each(|player| player.position());
    let mut capture = SceneCapture::with(&knocked_down(), 200, FIRST_PERSON, |comfort| comfort.steady_stun = true);
    for (scene, body) in capture.scenes.iter().zip(&bodies).take(144) {
        assert!((eye(scene) - body - Vec3::y() * 1.6).norm() < 1e-5);
    }
    capture = SceneCapture::of(&knocked_down(), 130);
    assert!(eye(capture.last()).y < 0.8);
    assert_near(eye(&capture.paused(|comfort| comfort.steady_stun = true)).y, 1.6, 0.05);
}

#[test]
fn a_stun_drains_colour_and_hides_the_view_model_at_once_and_both_return_with_a_flash() {
    for (tick, scene) in SceneCapture::of(&knocked_down(), 150).scenes.iter().enumerate() {
        let is_down = tick < 144;
        assert_eq!(scene.effects.monochrome, f32::from(is_down));
        assert_eq!((view_model_instances(scene).count() == 0, scene.effects.flash == 0.0), (is_down, is_down));
    }
}

#[test]
fn the_camera_never_rolls_and_a_run_never_bobs() {
    let tumbling = knocked_down().turning([200.0, 60.0], ALWAYS).moving([1.0, 1.0], ALWAYS);
    assert!(max_of(SceneCapture::of(&tumbling, 240).each(roll)) < 1e-6);
    let run = SceneCapture::of(&scenario().forward(), 240);
    assert!(eye(run.last()).z < -15.0);
    assert!(run.scenes.iter().all(|scene| eye(scene).x == 0.0 && (eye(scene).y - 1.6).abs() < 1e-5));
}

/// The ticks on which the screen flashes or a burst lights up.
fn flash_ticks(capture: &SceneCapture) -> Vec<usize> {
    let glare = |scene: &Scene| {
        let glows = scene.strokes.iter().filter(|stroke| stroke.opacity == 0.0).map(|stroke| stroke.color.max());
        f64::from(glows.sum::<f32>() + scene.effects.flash)
    };
    let rises = deltas(&[vec![0.0], capture.each(glare)].concat());
    (0..rises.len()).filter(|&tick| rises[tick] > 0.05).collect()
}

fn assert_at_most_three_a_second(ticks: &[usize]) {
    assert!(ticks.len() >= 4 && ticks.windows(4).all(|four| four[3] - four[0] >= 120), "{ticks:?}");
}

#[test]
fn a_massacre_flashes_at_most_three_times_a_second_and_never_costs_a_recovery_its_flash() {
    let massacre =
        (0..20).fold(knocked_down(), |setup, n| with_kill(setup, [f64::from(n) * 10.0 - 95.0, -200.0], n * 12));
    let capture = SceneCapture::of(&massacre, 280);
    assert_eq!(capture.world.players().iter().filter(|player| !player.is_alive()).count(), 20);
    assert_at_most_three_a_second(&flash_ticks(&capture));
    assert!(capture.scenes[144].effects.flash > 0.9);
    assert_eq!(
        flash_ticks(&SceneCapture::with(&massacre, 280, FIRST_PERSON, |comfort| comfort.flashes = 0.0)).len(),
        0
    );
}

#[test]
fn quick_recoveries_flash_at_most_three_times_a_second() {
    let fragile = ["stun.time = 0.05", "stun.immunity = 0", "damage.blunt = 0.01", "knockback.massive = 0"];
    // Small ones, which do not get in each other's way.
    let small = scenario().tuning("props.crate = { width = 0.05, length = 0.05 }");
    let mut pelted = fragile.into_iter().fold(small, ScenarioBuilder::tuning);
    for n in 0..14 {
        let way = Vec3::new(f64::from(n).sin(), 0.0, f64::from(n).cos());
        let velocity: [f64; 3] = (way * -34.0).into();
        pelted =
            pelted.prop("crate", (way * f64::from(2 + n * 5) + Vec3::y()).into(), &format!("velocity = {velocity:?}"));
    }
    assert!(pelted.run(280).ticks_with(|event| matches!(event, systemflare_sim::Event::Recover { .. })).len() > 10);
    assert_at_most_three_a_second(&flash_ticks(&SceneCapture::of(&pelted, 280)));
}
