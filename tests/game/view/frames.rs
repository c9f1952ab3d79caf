//! The three frames and the accents, in the pixels of a 720p screen.

use systemflare_settings::{Accent, ColorVision};

use super::*;

const FRAMES: [&str; 3] = ["light", "standard", "heavy"];

/// A player of `frame`, `distance` away against the sky, who stands on a slab at the viewer's eye level.
fn on_a_ledge(frame: &str, distance: f64, yaw: f64) -> ScenarioBuilder {
    let ledges =
        scenario().arena("void").block([0.0, -1.0, 0.0], [2.0; 3]).block([0.0, 1.5, -distance], [30.0, 0.2, 2.0]);
    ledges.other_player([0.0, 1.6, -distance]).facing(yaw, 0.0).with(&format!("frame = '{frame}'"))
}

/// Which pixels the body covers. Colours and markers play no part.
fn silhouette(setup: &ScenarioBuilder, ticks: u32) -> Vec<bool> {
    let (mut scenario, mut renderer) = (setup.load(ticks), narrow_renderer());
    let mut view = SoloView::new(scenario.world(), FIRST_PERSON, Comfort::default(), &mut renderer);
    while let Some(world) = scenario.step() {
        view.update(world);
    }
    let mut scene = view.scene(scenario.world(), FrameTime::LAST_TICK);
    scene.strokes.clear();
    scene.camera.position.x = scenario.world().players()[1].position().x as f32;
    let [without, with] = without_and_with(&scene, &mut renderer);
    without.pixels.iter().zip(&with.pixels).map(|(before, after)| before != after).collect()
}

/// The pixels in both, as a share of those in either.
fn overlap(first: &[bool], second: &[bool]) -> f64 {
    let count = |combine: fn(bool, bool) -> bool| first.iter().zip(second).filter(|(a, b)| combine(**a, **b)).count();
    count(|a, b| a && b) as f64 / count(|a, b| a || b) as f64
}

#[test]
fn the_frames_have_different_silhouettes_at_40_units_from_every_side_and_at_a_run() {
    let standing = [180.0, 135.0, 90.0, 0.0].map(|yaw| (yaw, [0.0; 2]));
    for (yaw, stick) in standing.into_iter().chain([(90.0, [0.0, 1.0])]) {
        let shapes = FRAMES.map(|frame| silhouette(&on_a_ledge(frame, 40.0, yaw).moving(stick, ALWAYS), 40));
        for (first, second) in [(0, 1), (0, 2), (1, 2)] {
            let shared = overlap(&shapes[first], &shapes[second]);
            assert!(shared < 0.66, "{} and {} at {yaw}: {shared}", FRAMES[first], FRAMES[second]);
        }
        let [light, standard, heavy] = shapes.map(|shape| shape.into_iter().filter(|&is_body| is_body).count());
        assert!(light > 80 && light < standard && 4 * standard < 3 * heavy, "{light}, {standard}, {heavy} at {yaw}");
    }
}

#[test]
fn from_the_front_the_light_frame_ends_in_a_point_the_standard_in_two_and_the_heavy_is_flat() {
    // The width of the silhouette three rows below its top, and whether that row has a gap in the middle.
    let [light, standard, heavy] = FRAMES.map(|frame| {
        let shape = silhouette(&on_a_ledge(frame, 40.0, 180.0), 40);
        let row = shape.chunks(64).skip_while(|row| !row.contains(&true)).nth(3).unwrap();
        let [left, right] =
            [row.iter().position(|&is_body| is_body), row.iter().rposition(|&is_body| is_body)].map(Option::unwrap);
        (right - left + 1, !row[(left + right) / 2])
    });
    assert!(light.0 <= 4 && standard.0 > 14 && heavy.0 > 14, "{light:?} {standard:?} {heavy:?}");
    assert_eq!([light.1, standard.1, heavy.1], [false, true, false]);
}

#[test]
fn each_player_wears_their_own_accent_whichever_side_they_are_on() {
    let place = |index: u16| Vec3::new(f64::from(index) * 5.0, 0.0, -20.0);
    let crowd = (1..16).fold(scenario().with("team = 'dawn'"), |setup, index| {
        let keys = format!("team = '{}'\nframe = '{}'", ["dawn", "dusk"][index % 2], FRAMES[index % 3]);
        setup.other_player(place(index as u16).into()).with(&keys)
    });
    let capture = SceneCapture::of(&crowd, 1);
    let accents: Vec<_> = (0..16).map(|index| Accent::of(PlayerId(index)).color(ColorVision::Standard)).collect();
    for index in 1..16 {
        let parts = moving_near(capture.last(), place(index), 3.0);
        let wears = |color: &[u8; 3]| {
            let mut vertices = parts.iter().flat_map(|part| &capture.renderer.meshes[&part.mesh].vertices);
            vertices.any(|vertex| vertex.color[..3] == *color)
        };
        let worn: Vec<_> = (0..16).filter(|&accent| wears(&accents[usize::from(accent)])).collect();
        assert_eq!((worn, wears(&PINK)), (vec![index], index % 2 == 1));
    }
}

#[test]
fn an_accent_shows_but_the_enemys_colour_covers_four_times_as_much() {
    for frame in FRAMES {
        for yaw in [180.0, 90.0, 0.0] {
            let (world, mut renderer) = (on_a_ledge(frame, 16.0, yaw).load(1).world().clone(), narrow_renderer());
            let view = SoloView::new(&world, FIRST_PERSON, Comfort::default(), &mut renderer);
            let mut scene = view.scene(&world, FrameTime::LAST_TICK);
            scene.strokes.clear();
            let [without, with] = without_and_with(&scene, &mut renderer);
            let body = || {
                without
                    .pixels
                    .iter()
                    .zip(&with.pixels)
                    .filter(|(before, after)| before != after)
                    .map(|(_, after)| after)
            };
            // Player 1's accent is violet.
            let accent = body().filter(|[red, _, blue, _]| *blue > red.saturating_add(40)).count();
            let pink = body().filter(|[red, _, blue, _]| *red > blue.saturating_add(40)).count();
            assert!(accent >= 8 && pink > 4 * accent, "{frame} at {yaw}: {accent} and {pink}");
        }
    }
}
