//! The cost of extreme files, measured in bytes allocated and in what is drawn.

use systemflare_bots::Match;
use systemflare_core::{PlayerId, Seed, Vec3};
use systemflare_datafile::SourceFile;
use systemflare_scene::Scene;
use systemflare_settings::Comfort;
use systemflare_sim::{Level, Mode, PlayerStart, World};
use systemflare_tools::{BotMatch, Scenario};
use systemflare_view::{FrameTime, PlayerView, Viewpoint, WorldView};
use testkit::*;

use crate::view::MeshRecorder;

pub(super) fn peak_megabytes(work: impl FnOnce()) -> f64 {
    allocation_counter::measure(work).bytes_max as f64 / 1e6
}

fn level(arena: &str) -> Level {
    Level::from_texts(arena, "format = 1").unwrap()
}

fn match_megabytes(level: Level, ticks: u32) -> f64 {
    peak_megabytes(|| {
        let mut game = BotMatch::new(level, 2, &[], Seed(1));
        for _ in 0..ticks {
            game.step();
        }
    })
}

fn load(text: &str) -> Scenario {
    Scenario::from_file(SourceFile::new("scenario", text).parse().unwrap(), "".as_ref()).unwrap()
}

#[test]
fn boxes_in_one_place_take_the_memory_of_boxes_spread_out() {
    let spread = match_megabytes(level(&limits::spread_boxes(5000)), 60);
    let piled = match_megabytes(level(&limits::overlapping_boxes(5000)), 60);
    assert!(piled < 2.0 * spread, "{piled} MB against {spread}");
}

#[test]
fn a_match_takes_under_300_bytes_for_a_face() {
    assert_within(match_megabytes(level(&limits::cylinders(50_000)), 60), 0.0..15.0);
}

#[test]
fn the_nav_grid_of_5000_storeys_is_small() {
    let mut game = Match::new(level(&limits::storeys(5000)), Mode::Roam, Seed(1));
    assert_within(peak_megabytes(|| game.preload_nav_grid()), 0.0..30.0);
}

#[test]
fn a_pile_of_props_takes_memory_in_proportion_to_their_number() {
    let [few, many] = [100, 1000].map(|count| {
        let mut scenario = load(&limits::prop_pile(count));
        peak_megabytes(|| {
            for _ in 0..20 {
                assert_eq!(scenario.step().unwrap().props().len(), count);
            }
        })
    });
    assert!(many < 10.0 * few && many < 50.0, "{many} MB against {few}");
}

#[test]
fn props_over_the_pair_budget_fall_once_they_fit() {
    let pile = (0..100).fold(scenario(), |setup, _| setup.prop("crate", [0.0, 300.0, -20.0], ""));
    let mut scenario = pile.load(360);
    let mut heights = Vec::new();
    while let Some(world) = scenario.step() {
        heights = world.props().iter().map(|prop| prop.motion.position.y).collect();
    }
    // Three seconds of free fall are 108 AU.
    assert_eq!(heights.len(), 100);
    assert_within(max_of(heights), 192.0..270.0);
}

#[test]
fn every_crate_of_a_tight_stack_falls_freely() {
    let place = |index: u32| [index % 6, 100 + index / 36, index / 6 % 6].map(|cell| f64::from(cell) * 0.8);
    let stack = (0..180).fold(scenario(), |setup, index| setup.prop("crate", place(index), ""));
    let mut scenario = stack.load(120);
    while scenario.step().is_some() {}
    for (prop, index) in scenario.world().props().iter().zip(0..) {
        assert_near(prop.motion.position.y, place(index)[1] - GRAVITY / 2.0, 0.3);
    }
}

#[test]
fn a_crate_rests_on_a_thousand_overlapping_blocks_and_on_cylinders_of_any_sides() {
    let cylinder = |sides: u32| format!("shape = 'cylinder'\nsides = {sides}");
    let pile = "repeat = { count = 1000, turn = 0.37 }".to_owned();
    for (width, keys) in [(10.0, pile), (2.0, cylinder(128)), (60.0, cylinder(128)), (9.0, cylinder(5))] {
        let setup = scenario().at([90.0, 0.0, 0.0]).block_with([0.0, 1.0, 0.0], [width, 2.0, width], &keys);
        let mut scenario = setup.prop("crate", [0.0, 4.0, 0.0], "").load(240);
        while scenario.step().is_some() {}
        let position = scenario.world().props()[0].motion.position;
        assert!((position.y - 2.4).abs() < 0.02 && position.xz().norm() < 0.3, "{keys}: {position}");
    }
}

#[test]
fn shots_that_never_land_do_not_pile_up() {
    let tuning = "tuning = { gravity = 0, rail = { charge = 0.01, reload = 0 } }";
    let taps: String =
        (0..100).map(|n| format!("{{ from = {}, to = {}, hold = ['secondary'] }},", n * 4, n * 4 + 3)).collect();
    let players: String =
        (0..64).map(|n| format!("[[player]]\nposition = [{}, 0, 0]\ninput = [{taps}]\n", n * 9)).collect();
    let mut scenario = load(&format!("format = 1\nticks = 400\narena = 'void'\n{tuning}\n{players}"));
    while scenario.step().is_some() {}
    let props = scenario.world().props();
    assert_eq!((props.len(), props[props.len() - 1].id.0), (5000, 6399));
}

#[test]
fn an_input_span_that_has_ended_has_no_further_effect() {
    let run = scenario().turning([1e6, 0.0], 0..3).turning([0.1, 0.3], 1..6).moving([0.1, 0.7], 0..4).run(400);
    assert_eq!(run[399].aim(), run[6].aim());
    assert_eq!(run[399].speed(), 0.0);
}

/// The first frame that player 0 sees of `world`.
fn first_frame(world: &World) -> Scene {
    let comfort = Comfort::default();
    let world_view = WorldView::new(world, comfort.colors, &mut MeshRecorder::default());
    PlayerView::new(world, Viewpoint::Player(PlayerId(0)), comfort).scene(world, &world_view, FrameTime::LAST_TICK)
}

fn scene_of(arena: &str) -> Scene {
    let mut world = World::new(level(arena), Mode::Scenario, Seed(1));
    world.add_player(PlayerStart { position: Vec3::new(0.0, 0.0, 20.0), ..PlayerStart::default() });
    first_frame(&world)
}

#[test]
fn of_a_thousand_props_that_each_fill_the_picture_few_are_drawn() {
    let drawn = |keys: &str| {
        let scenario = load(&limits::prop_pile(1000).replace("ticks", &format!("{keys}\nticks")));
        first_frame(scenario.world()).instances.len()
    };
    assert_eq!(drawn("") - drawn("tuning.props.crate.width = 1000"), 1000 - 16);
}

/// Each stroke's radius where it looks thickest, in pixels of a picture 720 high.
fn stroke_radii(scene: &Scene) -> Vec<f64> {
    let focal = 360.0 / (f64::from(scene.camera.fov).to_radians() / 2.0).tan();
    let radius = |stroke: &systemflare_scene::Stroke, end: usize| {
        let depth = -(scene.camera.rotation.inverse() * (stroke.ends[end] - scene.camera.position)).z;
        f64::from(stroke.radii[end]) * focal / f64::from(depth).max(0.02)
    };
    scene.strokes.iter().map(|stroke| radius(stroke, 0).max(radius(stroke, 1)).min(360.0)).collect()
}

#[test]
fn a_very_long_line_or_trap_that_passes_the_eye_is_drawn_thin() {
    for arena in [limits::long_lines(1, 4), limits::long_traps(1)] {
        let radii = stroke_radii(&scene_of(&arena));
        assert!(radii.len() >= 3);
        assert_within(max_of(radii), 1.0..180.0);
    }
}

#[test]
fn the_thick_strokes_of_all_the_lines_and_traps_that_an_arena_may_have_fill_few_pictures() {
    for arena in [limits::long_lines(64, 64), limits::long_traps(128)] {
        let radii = stroke_radii(&scene_of(&arena));
        assert!(radii.len() > 4000);
        // A stroke right across the picture fills all of it at a radius of 360.
        assert_within(radii.iter().filter(|radius| **radius > 4.1).sum::<f64>() / 360.0, 0.0..40.0);
    }
}
