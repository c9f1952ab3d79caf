//! Ropes, props and particles.

use super::*;

#[test]
fn the_rope_shows_at_once_whips_and_then_runs_straight_to_the_anchor() {
    let wall = scenario().block([0.0, 10.0, -61.0], [200.0, 20.0, 2.0]).hold("hook", 0..70);
    let capture = SceneCapture::of(&wall, 130);
    // How far it strays from the straight line on the screen.
    let bow = |scene: &Scene| {
        let rope: Vec<_> = strokes_in(scene, CYAN).into_iter().filter(|stroke| stroke.radii[1] > 0.0).collect();
        let [from, to] = [rope[0].ends[0], rope[rope.len() - 1].ends[1]].map(|end| on_screen(scene, end.cast()));
        let side = |at: [f64; 2]| (at[0] - from[0]) * (to[1] - from[1]) - (at[1] - from[1]) * (to[0] - from[0]);
        let strays = rope.iter().map(|stroke| side(on_screen(scene, stroke.ends[1].cast())).abs());
        (max_of(strays) / (to[0] - from[0]).hypot(to[1] - from[1]), rope[rope.len() - 1].ends[1].z)
    };
    assert!(bow(&capture.scenes[8]).0 > 0.03);
    assert!(bow(&capture.scenes[32]).0 < 0.02);
    assert_near(bow(&capture.scenes[65]).0, 0.0, 1e-4);
    assert_near(bow(&capture.scenes[65]).1.into(), -60.0, 0.01);
    assert!(strokes_in(capture.last(), CYAN).is_empty());

    let fired = SceneCapture::of(&wall, 1);
    assert!(bow(&fired.view.scene(&fired.world, FrameTime { alpha: 0.0, aim: None })).1 < -5.0);
}

#[test]
fn a_flail_fades_and_keeps_its_size_as_it_passes_the_eye() {
    let hooked = scenario().prop("crate", [0.0, 0.4, -8.0], "").facing(0.0, -8.0).hold("hook", ALWAYS);
    let capture = SceneCapture::of(&hooked.turning([400.0, 0.0], 70..100), 160);
    let (mut across, mut aside) = (Vec::new(), Vec::new());
    for scene in &capture.scenes[40..] {
        let flail = moving_near(scene, eye(scene), 3.5)[0];
        assert_near(flail.transform.column(0).norm().into(), 1.0, 1e-5);
        let look = scene.camera.rotation.cast::<f64>() * -Vec3::z();
        match look.angle(&(position_of(flail) - eye(scene))).to_degrees() {
            ..8.0 => across.push(f64::from(flail.opacity)),
            23.0.. => aside.push(f64::from(flail.opacity)),
            _ => {}
        }
    }
    assert!(max_of(across) < 0.35);
    assert_eq!(min_of(aside), 1.0);
}

#[test]
fn a_resting_shard_glints() {
    let capture = SceneCapture::of(&scenario().prop("shard", [0.0, 0.1, -20.0], ""), 330);
    let brightness = capture.each(|scene| max_of(strokes_in(scene, AMBER).iter().map(|stroke| stroke.color.x.into())));
    assert!(max_of(brightness.clone()) > 2.0 * min_of(brightness));
}

fn sparks(scene: &Scene) -> Vec<&Stroke> {
    strokes_in(scene, AMBER)
}

/// Soft white strokes, since an enemy's marker has hard ones.
fn dust(scene: &Scene) -> Vec<&Stroke> {
    strokes_in(scene, WHITE).into_iter().filter(|stroke| stroke.softness == 1.0).collect()
}

/// The most particles of a kind that any frame has in the picture. There must be none left after two seconds.
fn most_shown(setup: &ScenarioBuilder, particles: fn(&Scene) -> Vec<&Stroke>) -> usize {
    let capture = SceneCapture::of(setup, 300);
    assert!(particles(capture.last()).is_empty());
    let shown = |scene: &Scene| {
        let is_shown = |stroke: &&&Stroke| on_screen(scene, stroke.ends[0].cast()).iter().all(|part| part.abs() < 1.0);
        particles(scene).iter().filter(is_shown).count()
    };
    capture.scenes.iter().map(shown).max().unwrap()
}

#[test]
fn sparks_fly_from_a_slide_and_an_impact_and_dust_from_a_landing_and_a_skid() {
    let other = || scenario().other_player([0.0, 0.0, -10.0]);
    assert_eq!(most_shown(&scenario().speed(HIGH - 1.0), sparks), 0);
    assert!(most_shown(&scenario().speed(HIGH - 1.0).hold("slide", 0..60), sparks) > 15);
    assert!(most_shown(&other().speed(HIGH - 1.0).hold("slide", 0..60), sparks) > 15);
    assert!(most_shown(&other().prop("crate", [2.0, 1.2, -10.0], "velocity = [-20, 0, 0]"), sparks) > 9);
    assert!(most_shown(&scenario().prop("crate", [0.0, 2.0, -10.0], "velocity = [0, -40, 0]"), sparks) > 15);

    assert_eq!(most_shown(&other(), dust), 0);
    let landing = |speed: f64| most_shown(&other().at([0.0, 0.5, -10.0]).velocity([0.0, -speed, 0.0]), dust);
    assert!(landing(8.0) > 3 && landing(22.0) > landing(8.0));
    let skid =
        |setup: ScenarioBuilder, z: f64| setup.tap("catch", 0).prop("crate", [0.0, 1.3, z], "velocity = [0, 0, 44]");
    assert!(most_shown(&skid(other(), -12.0), dust) > 3 && most_shown(&skid(scenario(), -2.0), dust) > 3);
}

#[test]
fn a_shockwave_is_a_ring_that_spreads_to_eight_units() {
    let capture = SceneCapture::of(&scenario().other_player([0.0, 0.5, -20.0]).velocity([0.0, -30.0, 0.0]), 50);
    let radius = |scene: &Scene| {
        let reaches = || {
            strokes_in(scene, AMBER).into_iter().map(|stroke| stroke.ends[0].x.hypot(stroke.ends[0].z + 20.0).into())
        };
        assert_near(max_of(reaches()), min_of(reaches()), 0.01);
        max_of(reaches())
    };
    assert!(radius(&capture.scenes[6]) < 3.0);
    assert_near(radius(capture.last()), 8.0, 0.2);
}

#[test]
fn a_kill_bursts_into_splinters_and_the_body_then_fades() {
    let capture =
        SceneCapture::with(&with_kill(scenario(), [4.0, -15.0], 2), 260, FIRST_PERSON, |comfort| comfort.flashes = 0.0);
    assert!(moving_near(&capture.scenes[14], Vec3::new(4.0, 1.2, -15.0), 4.0).len() > 30);
    assert!(strokes_in(&capture.scenes[14], AMBER).len() > 50);
    assert_eq!(moving_near(capture.last(), Vec3::zeros(), 1000.0).len(), 1, "only the crate is left");
}

#[test]
fn a_barrier_shatters_in_sparks_and_fades_back_in() {
    let barrier =
        scenario().tuning("barrier.reform = 1").block_with([0.0, 2.0, -15.0], [7.0, 4.0, 0.4], "barrier = true");
    let capture = SceneCapture::of(&barrier.prop("crate", [0.0, 2.0, -13.0], "velocity = [0, 0, -40]"), 200);
    let shown =
        capture.each(|scene| moving_near(scene, Vec3::zeros(), 0.01).first().map_or(0.0, |whole| whole.opacity.into()));
    assert_eq!([shown[0], shown[20], shown[199]], [1.0, 0.0, 1.0]);
    assert_within(shown[150], 0.1..0.9);
    assert!(strokes_in(&capture.scenes[20], AMBER).len() > 40);
}
