//! The orbit camera behind the main menu, and a spectator's change of viewpoint.

use systemflare_physics::{Capsule, Terrain};
use systemflare_scene::Effects;

use systemflare_game::Spectator;

use super::*;

fn capture_orbit(setup: &ScenarioBuilder, ticks: u32) -> SceneCapture {
    SceneCapture::with(setup, ticks, Viewpoint::Orbit, |_| ())
}

/// Ten scenes a second, for two minutes.
fn tour(setup: &ScenarioBuilder) -> (Vec<Scene>, World) {
    let (mut scenes, world) = (Vec::new(), setup.load(1).world().clone());
    let mut view = SoloView::new(&world, Viewpoint::Orbit, Comfort::default(), &mut MeshRecorder::default());
    for _ in 0..1200 {
        for _ in 0..12 {
            view.update(&world);
        }
        scenes.push(view.scene(&world, FrameTime::LAST_TICK));
    }
    (scenes, world)
}

#[test]
fn the_orbit_is_slow_and_level_and_keeps_the_centre_clear_of_the_menu() {
    let (scenes, _) = tour(&scenario().arena("halo").at([30.0, -8.0, 20.0]));
    let steps: Vec<f64> = scenes.windows(2).map(|pair| (eye(&pair[1]) - eye(&pair[0])).norm()).collect();
    assert!(steps.iter().sum::<f64>() > 100.0 && max_of(steps.clone()) < 0.5);
    assert!(deltas(&steps).iter().all(|change| change.abs() < 0.01));
    for pair in scenes.windows(2) {
        assert!(pair[0].camera.rotation.angle_to(&pair[1].camera.rotation).to_degrees() < 0.5);
        assert!(roll(&pair[0]) < 1e-6);
        let [right, up] = on_screen(&pair[0], Vec3::new(0.0, 50.0, 0.0));
        assert_within(right, 0.3..1.0);
        assert_within(up, 0.0..0.8);
    }
}

#[test]
fn the_orbit_keeps_out_of_blocks_and_scenery_wherever_they_stand() {
    let wall = |more| scenario().arena("halo").block_with([0.0, 15.0, 150.0], [4.0, 30.0, 300.0], more);
    let slab = scenario().block([0.0, 50.0, 0.0], [400.0, 100.0, 400.0]);
    for setup in [scenario().arena("halo"), wall("solid = false"), slab, scenario().arena("void")] {
        let (scenes, world) = tour(&setup);
        let everything = Terrain::new(world.level().arena().blocks.iter().map(|block| (&block.shape, None)));
        assert!(scenes.iter().all(|scene| everything.is_clear(&Capsule::sphere(eye(scene), 1.0))));
    }
}

#[test]
fn nothing_blocks_the_orbits_view_of_the_centre_in_any_built_in_arena() {
    for name in systemflare_arena::match_arenas() {
        let (scenes, world) = tour(&scenario().arena(name));
        let everything = Terrain::new(world.level().arena().blocks.iter().map(|block| (&block.shape, None)));
        for scene in scenes.iter().step_by(5) {
            let to_axis = Vec3::new(-eye(scene).x, 0.0, -eye(scene).z);
            assert!(
                everything.has_line_of_sight(eye(scene), eye(scene) + to_axis * 0.4),
                "{name} from {:?}",
                eye(scene)
            );
        }
    }
}

#[test]
fn the_orbit_camera_leans_toward_the_fight() {
    let middle_with_a_player_at = |x: f64| {
        let capture = capture_orbit(&scenario().arena("halo").at([x, -8.0, 55.0]), 480);
        on_screen(capture.last(), Vec3::zeros())[0]
    };
    assert!(middle_with_a_player_at(-30.0) > middle_with_a_player_at(20.0) + 0.15);
}

#[test]
fn the_orbit_camera_draws_every_character_and_no_view_model_or_screen_effects() {
    let capture = capture_orbit(&knocked_down().other_player([9.0, 0.0, 0.0]).speed(TERMINAL), 150);
    for scene in &capture.scenes {
        assert_eq!((view_model_instances(scene).count(), scene.effects), (0, Effects::default()));
    }
    for player in capture.world.players() {
        assert!(moving_near(capture.last(), player.position(), 3.0).len() >= 10);
    }
}

#[test]
fn a_spectator_moves_on_from_a_player_who_leaves_and_flies_free_when_all_have() {
    let mut world = scenario().other_player([20.0, 0.0, 0.0]).other_player([40.0, 0.0, 0.0]).load(1).world().clone();
    let mut spectator = Spectator::new(&world, PlayerId(0), &Default::default());
    let mut view = SoloView::new(&world, spectator.viewpoint(), Comfort::default(), &mut MeshRecorder::default());
    for (leaver, x) in [(1, 0.0), (0, 40.0), (2, 40.0)] {
        world.leave(PlayerId(leaver));
        world.step(&[]);
        view.world_view.update(&world);
        spectator.observe(&world, &mut view.player_view);
        let scene = spectator.build_scene(&world, &view.world_view, &mut view.player_view, 1.0);
        assert_near(scene.camera.position.x.into(), x, 0.01);
        assert_eq!(spectator.is_free(), leaver == 2);
    }
}
