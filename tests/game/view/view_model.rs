//! The view model: the first-person arms.

use super::*;

fn screen_points(capture: &SceneCapture, scene: &Scene) -> Vec<[f64; 2]> {
    capture.view_model_vertices(scene).into_iter().map(|corner| on_screen(scene, corner)).collect()
}

fn holding(kind: &str) -> ScenarioBuilder {
    scenario().prop(kind, [0.0; 3], "").with("holding = 0")
}

/// Performs every action that moves the arms, in turn.
fn busy(setup: ScenarioBuilder) -> ScenarioBuilder {
    let armed = setup.block([0.0, 30.0, 0.0], [900.0, 2.0, 900.0]).facing(0.0, 40.0).forward().hold("secondary", 5..75);
    let thrown = armed.hold("primary", 90..130).turning([500.0, 0.0], 90..120).tap("catch", 160).tap("dash", 190);
    thrown.hold("slide", 200..240).tap("jump", 245).hold("hook", 260..300).hold("secondary", 300..380)
}

#[test]
fn the_arms_look_the_same_at_any_field_of_view() {
    let mut capture = SceneCapture::of(&holding("crate").speed(TERMINAL).hold("secondary", ALWAYS), 10);
    let usual = screen_points(&capture, capture.last());
    assert!(usual.len() > 500);
    for (fov, gain) in [(50.0, 0.0), (100.0, 1.0)] {
        let scene = capture.paused(|comfort| (comfort.fov, comfort.fov_gain) = (fov, gain));
        let other = screen_points(&capture, &scene);
        assert_eq!(other.len(), usual.len());
        let shown = usual.iter().zip(&other).filter(|([_, up], _)| *up > -1.0);
        assert!(max_of(shown.map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]))) < 1e-3);
    }
}

#[test]
fn the_arms_keep_out_of_the_middle_and_out_of_walls() {
    for (kind, fov) in [("crate", 50.0), ("shard", 100.0)] {
        let capture = SceneCapture::with(&busy(holding(kind)), 400, FIRST_PERSON, |comfort| comfort.fov = fov);
        for (tick, scene) in capture.scenes.iter().enumerate().step_by(2) {
            let nearest = min_of(screen_points(&capture, scene).into_iter().map(|[right, up]| right.hypot(up)));
            assert!(nearest > 0.3, "{nearest} from the crosshair on tick {tick}");
            let reach =
                max_of(capture.view_model_vertices(scene).into_iter().map(|corner| (corner - eye(scene)).norm()));
            assert!(reach < 0.4, "{reach} from the eye on tick {tick}");
        }
    }
}

#[test]
fn the_arms_fit_a_square_screen_and_leave_a_wide_one_by_the_bottom() {
    let capture = SceneCapture::of(&busy(holding("crate")), 400);
    for (tick, scene) in capture.scenes.iter().enumerate().step_by(4) {
        let corners = screen_points(&capture, scene);
        let widest = max_of(corners.iter().filter(|[_, up]| *up > -0.7).map(|[right, _]| right.abs()));
        assert!(widest < 1.7, "{widest} on tick {tick}");
        for side in [-1.0, 1.0] {
            let arm = || corners.iter().filter(|[right, _]| right * side > 0.0);
            assert!(arm().any(|[right, up]| right.abs() < 4.0 / 3.0 && *up > -1.0), "out of a 4:3 picture");
            assert!(arm().any(|[_, up]| *up < -1.5), "a stump on tick {tick}");
        }
    }
}

/// The view model's screen points in the earliest frame that can follow tick 20.
fn first_frame(setup: &ScenarioBuilder) -> Vec<[f64; 2]> {
    let capture = SceneCapture::of(setup, 21);
    screen_points(&capture, &capture.view.scene(&capture.world, FrameTime { alpha: 0.0, aim: None }))
}

fn assert_moved(before: &[[f64; 2]], after: &[[f64; 2]], what: &str) {
    let moved = before.iter().zip(after).filter(|(a, b)| a[1] > -1.0 && (a[0] - b[0]).hypot(a[1] - b[1]) > 0.02);
    assert!(moved.count() > 50, "{what} did not show");
}

#[test]
fn every_press_shows_in_the_very_next_frame() {
    let falling = scenario().at([0.0, 50.0, 0.0]);
    for setup in [scenario().facing(0.0, -20.0), holding("crate"), falling] {
        let idle = first_frame(&setup);
        for action in ["jump", "slide", "dash", "hook", "primary", "secondary", "catch"] {
            assert_moved(&idle, &first_frame(&setup.clone().tap(action, 20)), action);
        }
    }
}

#[test]
fn a_release_shows_in_the_next_frame_and_a_refusal_dims_the_arm() {
    let winding = |until| holding("crate").hold("primary", 0..until);
    assert_moved(&first_frame(&winding(30)), &first_frame(&winding(20)), "a throw");
    let charging = |until| scenario().hold("secondary", 0..until);
    assert_moved(&first_frame(&charging(30)), &first_frame(&charging(20)), "a shot");

    let is_dark =
        |setup: &ScenarioBuilder| view_model_instances(SceneCapture::of(setup, 21).last()).any(|part| part.glow < 0.1);
    let failures = [
        scenario().tap("hook", 20),
        scenario().hold("primary", 10..20),
        scenario().tap("dash", 0).tap("dash", 10).tap("dash", 20),
        scenario().tap("catch", 0).tap("catch", 20),
        scenario().tap("secondary", 0).hold("secondary", 10..20),
    ];
    assert!(failures.iter().all(is_dark));
    assert!(![winding(20), charging(20), scenario().tap("dash", 20)].iter().any(is_dark));
}

#[test]
fn the_arms_trail_a_turn_and_swing_with_a_run() {
    let middle = |setup: ScenarioBuilder| {
        let capture = SceneCapture::of(&setup, 30);
        let shown: Vec<f64> =
            screen_points(&capture, capture.last()).iter().filter(|at| at[1] > -1.0).map(|at| at[0]).collect();
        shown.iter().sum::<f64>() / shown.len() as f64
    };
    assert!(middle(scenario().turning([200.0, 0.0], ALWAYS)) > middle(scenario()) + 0.03);

    let run = SceneCapture::of(&scenario().forward(), 160);
    let heights =
        &run.each(|scene| on_screen(scene, position_of(view_model_instances(scene).next().unwrap()))[1])[60..];
    assert_within(max_of(heights.to_vec()) - min_of(heights.to_vec()), 0.01..0.15);
}

/// The mean screen position of the right arm's joints.
fn right_hand(scene: &Scene) -> [f64; 2] {
    let parts = view_model_instances(scene).map(|part| on_screen(scene, position_of(part)));
    let parts: Vec<[f64; 2]> = parts.filter(|[right, _]| *right > 0.0).collect();
    [0, 1].map(|axis| parts.iter().map(|part| part[axis]).sum::<f64>() / parts.len() as f64)
}

#[test]
fn the_hands_rise_and_brace_at_lethal_speed_by_as_much_as_the_slider_allows() {
    let height = |speed, motion| {
        let flying = scenario().arena("void").tuning("gravity = 0").speed(speed);
        right_hand(SceneCapture::with(&flying, 60, FIRST_PERSON, |comfort| comfort.hand_motion = motion).last())[1]
    };
    let (rest, slower, lethal) = (height(0.0, 1.0), height(44.0, 1.0), height(46.0, 1.0));
    assert!(lethal > slower + 0.15 && slower > rest, "{rest}, {slower}, {lethal}");
    assert_within(height(46.0, 0.5), rest + 0.05..lethal - 0.05);
    assert_near(height(46.0, 0.0), rest, 1e-4);
}

#[test]
fn braced_arms_keep_out_of_the_middle() {
    let capture = SceneCapture::of(&scenario().arena("void").speed(TERMINAL).turning([300.0, 0.0], 20..60), 90);
    for scene in capture.scenes.iter().step_by(5) {
        assert!(min_of(screen_points(&capture, scene).into_iter().map(|[right, up]| right.hypot(up))) > 0.4);
    }
}
