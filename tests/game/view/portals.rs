//! Nothing is drawn along the jump between a portal's ends, and pads and portals cost a bounded number of strokes.

use systemflare_core::Aim;

use super::*;

/// A fast player with a crate, and a thrown one, that go in at x = 0 and come out at x = 100.
fn through_a_door() -> ScenarioBuilder {
    let door = scenario().portal([0.0, 3.0, -20.0], [6.0, 6.0, 0.5], "exit = { center = [100, 3, 0], yaw = -90 }");
    door.holding("crate").prop("crate", [2.0, 4.0, -2.0], "velocity = [0, 0, -60]").speed(55.0).hold("slide", ALWAYS)
}

#[test]
fn no_camera_body_prop_or_trail_is_ever_between_the_ends() {
    let stunned = through_a_door().trap([0.0, 0.5, -10.0], [6.0, 1.0, 0.2], 0.0);
    let roped = through_a_door().block([0.0, 2.0, -60.0], [9.0, 4.0, 1.0]).hold("hook", ALWAYS);
    let onlooker = Viewpoint::Free(Vec3::new(50.0, 5.0, 80.0), Aim::default());
    let is_between = |x: f32| (15.0..85.0).contains(&x);
    for (setup, viewpoint) in
        [through_a_door(), stunned, roped].iter().flat_map(|it| [(it, FIRST_PERSON), (it, onlooker)])
    {
        let mut scenario = setup.load(80);
        let mut view = SoloView::new(scenario.world(), viewpoint, Comfort::default(), &mut MeshRecorder::default());
        while let Some(world) = scenario.step() {
            view.update(world);
            let (scene, tick) = (view.scene(world, FrameTime { alpha: 0.5, aim: None }), world.next_tick());
            assert!(viewpoint == onlooker || !is_between(scene.camera.position.x), "{tick:?}");
            assert!(!scene.instances.iter().any(|instance| is_between(instance.transform[(0, 3)])), "{tick:?}");
            let spans = |stroke: &&Stroke| is_between((stroke.ends[0].x + stroke.ends[1].x) / 2.0);
            assert_eq!(scene.strokes.iter().find(spans), None, "{tick:?}");
        }
        assert_eq!(scenario.world().players()[0].teleports(), 1);
    }
}

#[test]
fn the_most_pads_and_portals_in_one_place_add_a_bounded_number_of_finite_strokes() {
    let copies = "repeat = { count = 256, step = [0.01, 0, -0.01] }";
    let setup =
        scenario().pad([0.0, 5.0, -10.0], [9.0, 10.0, 9.0], &format!("target = [0, 500, -500]\n{copies}")).portal(
            [9.0, 5.0, -10.0],
            [6.0, 6.0, 6.0],
            &format!("shape = \"box\"\nexit = {{ position = [0, 0, -3] }}\n{copies}"),
        );
    let capture = SceneCapture::of(&setup, 2);
    let strokes = &capture.last().strokes;
    assert!((500..15_000).contains(&strokes.len()), "{}", strokes.len());
    assert!(strokes.iter().all(|stroke| (stroke.ends[0] + stroke.ends[1]).sum().is_finite()));
}
