//! The gallery's scenarios, and hidden face removal in arena meshes.

use systemflare_tools::Scenario;

use super::*;

#[test]
fn every_gallery_scenario_says_what_it_shows_and_ends_with_its_viewer_alive() {
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../gallery")).unwrap().collect();
    assert!(files.len() > 30);
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        assert!(std::fs::read_to_string(&path).unwrap().starts_with("# "), "{path:?}");
        let mut scenario = Scenario::read(&path).unwrap();
        while scenario.step().is_some() {}
        assert!(scenario.world().players()[0].is_alive(), "{path:?}");
    }
}

#[test]
fn only_faces_that_nobody_can_see_are_left_out() {
    let triangles = |setup: ScenarioBuilder| {
        let capture = SceneCapture::of(&setup, 1);
        let arena = capture.last().instances.iter().filter(|instance| position_of(instance) == Vec3::zeros());
        arena.map(|instance| capture.renderer.meshes[&instance.mesh].indices.len() / 3).sum::<usize>()
    };
    let on_floor = |height: f64, more| triangles(scenario().block_with([9.0, height, 0.0], [2.0; 3], more)) - 12;
    assert_eq!([on_floor(1.1, ""), on_floor(1.0, ""), on_floor(-3.0, "")], [12, 10, 0]);
    assert_eq!(triangles(scenario().block_with([9.0, 0.0, 0.0], [2.0, 0.02, 2.0], "solid = false")) - 12, 2);
    // A barrier can fall, so it hides nothing.
    let barrier = || scenario().block_with([9.0, 5.0, 0.0], [4.0; 3], "barrier = true");
    assert_eq!(triangles(barrier().block([9.0, 5.0, 0.0], [1.0; 3])) - triangles(barrier()), 12);
}
