//! Several viewers of one `WorldView`, as in split-screen.

use super::*;

const TICKS: u32 = 160;

/// Players 0 and 1 face each other while they slide, jump, hook and charge, and player 2 is killed beside them.
/// Player 3 is far away, behind cover from player 0 alone.
fn skirmish() -> ScenarioBuilder {
    let first = scenario().speed(BASE).hold("slide", 0..40).tap("jump", 50).hold("hook", 90..130);
    let second = first.other_player([20.0, 0.0, -40.0]).facing(160.0, 0.0).tap("jump", 20).hold("secondary", 60..140);
    with_kill(second, [6.0, -25.0], 30).other_player([0.0, 0.0, -120.0]).block([0.0, 2.0, -110.0], [2.0, 4.0, 0.4])
}

fn assert_same(left: &Scene, right: &Scene, context: &str) {
    assert_eq!((left.camera, left.effects), (right.camera, right.effects), "{context}");
    assert!(left.instances == right.instances && left.strokes == right.strokes, "{context}");
}

#[test]
fn viewers_who_share_a_world_view_see_what_each_would_alone() {
    let viewpoints = [FIRST_PERSON, Viewpoint::Player(PlayerId(1)), Viewpoint::Orbit];
    let alone = viewpoints.map(|viewpoint| SceneCapture::with(&skirmish(), TICKS, viewpoint, |_| ()));
    assert!(!alone[0].world.players()[2].is_alive());
    assert_ne!(alone[0].last().strokes, alone[1].last().strokes);

    let mut scenario = skirmish().load(TICKS);
    let mut world_view = WorldView::new(scenario.world(), Comfort::default().colors, &mut MeshRecorder::default());
    let mut player_views = viewpoints.map(|viewpoint| PlayerView::new(scenario.world(), viewpoint, Comfort::default()));
    for tick in 0..TICKS as usize {
        let world = scenario.step().unwrap();
        // The opposite order to `SoloView`'s, which must make no difference.
        for player_view in &mut player_views {
            player_view.update(world);
        }
        world_view.update(world);
        for (index, player_view) in player_views.iter().enumerate() {
            let scene = player_view.scene(world, &world_view, FrameTime::LAST_TICK);
            assert_same(&scene, &alone[index].scenes[tick], &format!("viewer {index} on tick {tick}"));
        }
    }
}

#[test]
fn cover_hides_a_far_enemys_badge_from_one_viewer_and_not_from_another() {
    let viewers = scenario().other_player([40.0, 0.0, 0.0]);
    let setup = viewers.other_player([0.0, 0.0, -100.0]).block([0.0, 2.0, -90.0], [2.0, 4.0, 0.4]);
    let mut scenario = setup.load(60);
    let mut world_view = WorldView::new(scenario.world(), Comfort::default().colors, &mut MeshRecorder::default());
    let mut player_views =
        [0, 1].map(|id| PlayerView::new(scenario.world(), Viewpoint::Player(PlayerId(id)), Comfort::default()));
    while let Some(world) = scenario.step() {
        world_view.update(world);
        for player_view in &mut player_views {
            player_view.update(world);
        }
    }
    let has_badge = player_views.map(|player_view| {
        let scene = player_view.scene(scenario.world(), &world_view, FrameTime::LAST_TICK);
        strokes_in(&scene, PINK).iter().any(|stroke| stroke.ends[0].z < -90.0)
    });
    assert_eq!(has_badge, [false, true]);
}

#[test]
fn a_sibling_view_uploads_nothing_and_draws_what_a_new_one_would() {
    let alone = SceneCapture::of(&skirmish(), TICKS);
    let (mut scenario, mut renderer) = (skirmish().load(TICKS), MeshRecorder::default());
    let first = WorldView::new(scenario.world(), Comfort::default().colors, &mut renderer);
    let uploads = renderer.uploads;
    let player_view = PlayerView::new(scenario.world(), FIRST_PERSON, Comfort::default());
    let mut view = SoloView { world_view: first.sibling(scenario.world()), player_view };
    while let Some(world) = scenario.step() {
        view.update(world);
        view.world_view.upload_meshes(world, Comfort::default().colors, &mut renderer);
    }
    assert_same(&view.scene(scenario.world(), FrameTime::LAST_TICK), alone.last(), "the last tick");
    assert_eq!(renderer.uploads, uploads);
}
