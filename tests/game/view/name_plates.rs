//! The name plates over players.

use systemflare_game::Viewport;

use super::*;

/// The plates that player 0 sees, each with its name's bounds. Player N is called `NAME N`, and then `suffix`.
fn plates(setup: &ScenarioBuilder, suffix: &str, comfort: Comfort) -> Vec<(String, [f32; 4])> {
    let (mut world, mut renderer) = (setup.load(1).world().clone(), MeshRecorder::default());
    for id in (1..world.players().len() as u16).map(PlayerId) {
        world.set_name(id, Some(&format!("NAME {}{suffix}", id.0)));
    }
    let mut viewport = Viewport::new(&world, PlayerId(0), comfort, &mut renderer);
    viewport.build_scene(&world, Size { width: 1280, height: 720 }, &mut renderer);
    let names = viewport.visible_text().filter(|(text, _)| text.starts_with("NAME"));
    names.map(|(text, bounds)| (text.to_owned(), bounds)).collect()
}

fn names(setup: &ScenarioBuilder) -> Vec<String> {
    plates(setup, "", Comfort::default()).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_plate_sits_just_above_its_players_marker_unless_plates_are_off() {
    for distance in [10.0, 25.0, 50.0] {
        let setup = scenario().other_player([distance * 0.4, 0.0, -distance]);
        let [(_, [left, _, right, bottom])] = plates(&setup, "", Comfort::default())[..] else {
            panic!("at {distance}")
        };
        let capture = SceneCapture::of(&setup, 1);
        let marker = strokes_in(capture.last(), PINK).into_iter().flat_map(|stroke| stroke.ends);
        let top = min_of(marker.map(|end| 360.0 - 360.0 * on_screen(capture.last(), end.cast())[1]));
        assert_within(top - f64::from(bottom), 3.0..14.0);
        assert_near(f64::from(left + right) / 2.0, 640.0 + 360.0 * 0.4 / 34.0_f64.to_radians().tan(), 5.0);
        assert_eq!(plates(&setup, "", comfort(|comfort| comfort.name_plates = false)), []);
    }
}

#[test]
fn nobody_is_named_through_a_wall_or_from_behind() {
    let three =
        scenario().other_player([-8.0, 0.0, -20.0]).other_player([9.0, 0.0, -20.0]).other_player([0.0, 0.0, 9.0]);
    assert_eq!(names(&three), ["NAME 1", "NAME 2"]);
    // It is lower than where the plate would be.
    assert_eq!(names(&three.block([-7.5, 1.0, -19.0], [3.0, 2.0, 0.4])), ["NAME 2"]);
}

#[test]
fn a_far_player_is_named_only_when_aimed_at() {
    let far = |yaw: f64| names(&scenario().facing(yaw, 0.0).other_player([0.0, 0.0, -110.0])).len();
    assert_eq!([far(0.0), far(20.0)], [1, 0]);
}

#[test]
fn plates_in_a_crowd_are_few_short_and_apart() {
    let crowd =
        (0..15).fold(scenario(), |setup, index| setup.other_player([f64::from(index) * 3.0 - 21.0, 0.0, -25.0]));
    let plates = plates(&crowd, &"W".repeat(200), Comfort::default());
    assert!((2..=5).contains(&plates.len()) && plates[0].0.starts_with("NAME 8"), "{plates:?}");
    for (index, (_, [left, _, right, _])) in plates.iter().enumerate() {
        assert!(right - left < 120.0);
        assert!(plates[..index].iter().all(|(_, other)| other[2] < *left || other[0] > *right), "{plates:?}");
    }
}
