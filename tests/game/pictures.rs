//! The renderer's effects, checked in the pixels. Without a GPU, this runs on a software adapter.

use systemflare_core::{Aim, PlayerId};
use systemflare_game::Viewport;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Image, Interface, Quality, Renderer, Scene, Size, Target};
use systemflare_tools::Scenario;
use systemflare_view::{FrameTime, Viewpoint};
use testkit::*;

use crate::view::SoloView;

const SIZE: Size = Size { width: 320, height: 180 };

/// Player 0's screen at the end of a scenario.
struct ScreenshotRig {
    renderer: WgpuRenderer,
    view: SoloView,
    viewport: Viewport,
    scenario: Scenario,
    size: Size,
}

impl ScreenshotRig {
    fn new(setup: &ScenarioBuilder, ticks: u32, quality: Quality) -> Self {
        let mut scenario = setup.load(ticks);
        let mut renderer = WgpuRenderer::open(Target::Offscreen, SIZE, quality.into()).unwrap();
        let mut view =
            SoloView::new(scenario.world(), Viewpoint::Player(PlayerId(0)), Default::default(), &mut renderer);
        let mut viewport = Viewport::new(scenario.world(), PlayerId(0), Default::default(), &mut renderer);
        while let Some(world) = scenario.step() {
            view.update(world);
            viewport.observe(world);
        }
        Self { renderer, view, viewport, scenario, size: SIZE }
    }

    fn scene(&self, time: FrameTime) -> Scene {
        self.view.scene(self.scenario.world(), time)
    }

    fn render(&mut self, change: impl FnOnce(&mut Scene)) -> Image {
        let mut scene = self.viewport.build_scene(self.scenario.world(), self.size, &mut self.renderer);
        change(&mut scene);
        self.renderer.draw(&scene).unwrap();
        self.renderer.read_back().unwrap()
    }
}

fn screenshot_rig(setup: &ScenarioBuilder) -> ScreenshotRig {
    ScreenshotRig::new(setup, 1, Quality::High)
}

fn hide_hud(scene: &mut Scene) {
    scene.interface = Interface::default();
}

fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.pixels[(y * image.size.width + x) as usize]
}

fn is_cyan([red, green, blue, _]: [u8; 4]) -> bool {
    green > 200 && blue > 220 && red < 170
}

/// The places where `after` is clearly brighter than `before`.
fn brightened(before: &Image, after: &Image) -> Vec<(u32, u32)> {
    let places = (0..before.size.height).flat_map(|y| (0..before.size.width).map(move |x| (x, y)));
    places.filter(|&(x, y)| brightness(pixel(after, x, y)) > brightness(pixel(before, x, y)) + 12.0).collect()
}

/// A glowing bar 20 tall, centred on the eye, 40 ahead after the first tick.
fn facing_bar(speed: f64) -> ScenarioBuilder {
    let bar = scenario().arena("void").block_with(
        [0.0, 1.6, -40.5 - speed * TICK],
        [6.0, 20.0, 1.0],
        "material = \"signal\"",
    );
    bar.speed(speed)
}

/// The vertical field of view that the bar's height in the picture implies.
fn measured_fov(image: &Image) -> f64 {
    let rows = (0..image.size.height).filter(|&y| is_cyan(pixel(image, image.size.width / 2, y))).count();
    2.0 * (10.0 / 40.0 * f64::from(image.size.height) / rows as f64).atan().to_degrees()
}

#[test]
fn the_field_of_view_is_15_degrees_wider_at_terminal() {
    let fov = |speed| measured_fov(&screenshot_rig(&facing_bar(speed)).render(hide_hud));
    assert_near(fov(BASE), 68.0, 2.0);
    assert_near(fov(TERMINAL), 83.0, 2.5);
}

#[test]
fn the_vertical_field_of_view_is_the_same_on_every_screen_and_survives_minimising() {
    let mut rig = screenshot_rig(&facing_bar(0.0));
    for width in [240, 0, 640] {
        rig.size = Size { width, height: 180 };
        rig.renderer.resize(rig.size);
        let image = rig.render(hide_hud);
        assert_eq!(image.size.width, width.max(240));
        assert_near(measured_fov(&image), 68.0, 2.0);
    }
}

#[test]
fn streaks_are_absent_at_chained_clear_at_high_and_keep_out_of_the_middle() {
    let streaks = |speed| {
        let mut rig = screenshot_rig(&scenario().speed(speed).forward());
        brightened(&rig.render(|scene| scene.effects.streaks = 0.0), &rig.render(|_| ()))
    };
    let (high, terminal) = (streaks(HIGH), streaks(TERMINAL));
    assert_eq!(streaks(CHAINED), []);
    assert!(high.len() > 200 && terminal.len() > high.len(), "{} and {}", high.len(), terminal.len());
    assert!(terminal.iter().all(|(x, y)| x.abs_diff(160).max(y.abs_diff(90)) > 15));
}

#[test]
fn monochrome_leaves_no_colour_at_either_quality() {
    for quality in [Quality::Low, Quality::High] {
        let mut rig = ScreenshotRig::new(&scenario().arena("halo").at([0.0, 0.0, 88.0]).speed(TERMINAL), 1, quality);
        let mut coloured = |monochrome| {
            let image = rig.render(|scene| {
                hide_hud(scene);
                scene.effects.monochrome = monochrome;
            });
            assert!(max_of(image.pixels.iter().map(|&pixel| brightness(pixel))) > 150.0);
            image.pixels.iter().filter(|[red, green, blue, _]| red != green || green != blue).count()
        };
        assert!(coloured(0.0) > 50_000);
        assert_eq!(coloured(1.0), 0);
    }
}

#[test]
fn a_roof_casts_a_cool_shadow_at_either_quality() {
    for quality in [Quality::Low, Quality::High] {
        let floor = |setup: ScenarioBuilder| {
            pixel(&ScreenshotRig::new(&setup.facing(0.0, -60.0), 1, quality).render(hide_hud), 190, 70)
        };
        let (sunny, shaded) = (floor(scenario()), floor(scenario().block([0.0, 8.0, 0.0], [120.0, 1.0, 120.0])));
        assert!(brightness(shaded) < brightness(sunny) - 25.0 && brightness(shaded) > 60.0, "{sunny:?} {shaded:?}");
        assert!(sunny[0] > sunny[2] && shaded[2] > shaded[0], "{sunny:?} {shaded:?}");
    }
}

#[test]
fn edges_are_antialiased() {
    let slab =
        scenario().arena("void").block_with([0.0, 30.0, -30.0], [200.0, 40.0, 1.0], "material = \"slate\"\nroll = 7");
    let image = screenshot_rig(&slab).render(hide_hud);
    // Down each column, slate gives way to sky. Unsmoothed, that always happens in one step.
    let blended = (100..220).filter(|&x| {
        let column: Vec<f64> = (35..75).map(|y| brightness(pixel(&image, x, y))).collect();
        deltas(&column).iter().filter(|&&rise| rise > 12.0).count() > 1
    });
    assert!(blended.count() > 30);
}

#[test]
fn the_rope_runs_from_the_hand_to_the_anchor() {
    let wall = scenario().block([0.0, 10.0, -61.0], [200.0, 20.0, 2.0]).hold("hook", ALWAYS);
    let mut rig = ScreenshotRig::new(&wall, 40, Quality::High);
    let (bare, roped) = (rig.render(|scene| scene.strokes.clear()), rig.render(|_| ()));
    let rope_in = |x: u32| (90..180).any(|y| pixel(&roped, x, y)[0].saturating_add(25) < pixel(&bare, x, y)[0]);
    assert!((115..155).all(rope_in));
    assert!(!(175..320).any(rope_in));
}

#[test]
fn the_crosshair_shows_hook_range_and_lethal_speed() {
    let around_crosshair = |setup: ScenarioBuilder, wanted: fn([u8; 4]) -> bool| {
        let mut rig = screenshot_rig(&setup.arena("void").facing(0.0, 50.0));
        rig.size = Size { width: 960, height: 720 };
        rig.renderer.resize(rig.size);
        let image = rig.render(|_| ());
        (440..520).flat_map(|x| (320..400).map(move |y| (x, y))).filter(|&(x, y)| wanted(pixel(&image, x, y))).count()
    };
    let roof = |height| scenario().block([0.0, height, 0.0], [400.0, 1.0, 400.0]);
    assert!(around_crosshair(roof(54.0), is_cyan) > 20);
    assert_eq!(around_crosshair(roof(58.0), is_cyan), 0);
    let is_amber = |[red, green, blue, _]: [u8; 4]| red > 240 && (160..190).contains(&green) && blue < 60;
    assert!(around_crosshair(scenario().speed(46.0), is_amber) > 20);
    assert_eq!(around_crosshair(scenario().speed(44.0), is_amber), 0);
}

#[test]
fn the_camera_blends_between_ticks_and_takes_the_mouse_at_once() {
    let rig = ScreenshotRig::new(&scenario().speed(TERMINAL).forward(), 2, Quality::Low);
    let eye_at = |alpha| f64::from(rig.scene(FrameTime { alpha, ..FrameTime::LAST_TICK }).camera.position.z);
    assert_near(eye_at(0.0), -0.5, 1e-6);
    assert_near(eye_at(0.5), -0.75, 1e-6);
    assert_near(eye_at(1.0), -1.0, 1e-6);

    let camera = rig.scene(FrameTime { aim: Some(Aim::new(10.0, 0.0)), ..FrameTime::LAST_TICK }).camera;
    assert_near(camera.rotation.angle().to_degrees().into(), 10.0, 1e-3);
}

#[test]
fn a_stun_drains_the_whole_picture_at_once_and_colour_flashes_back() {
    let knocked = scenario().prop("crate", [0.0, 1.2, -1.0], "velocity = [0, 0, 26]");
    let colourfulness = |ticks| {
        let image = ScreenshotRig::new(&knocked, ticks, Quality::Low).render(|_| ());
        image.pixels.iter().map(|[red, _, blue, _]| f64::from(red.abs_diff(*blue))).sum::<f64>()
    };
    assert_eq!([colourfulness(1), colourfulness(144)], [0.0; 2]);
    assert!(colourfulness(145) > 1.3 * colourfulness(260));
}

#[test]
fn an_enemy_is_hot_pink_and_a_lethal_hit_is_a_burst_of_light() {
    let enemy = scenario().other_player([0.0, 0.0, -6.0]);
    let is_pink = |pixel: &&[u8; 4]| pixel[0] > 190 && pixel[1] < 90 && pixel[2] > 60;
    assert!(screenshot_rig(&enemy).render(hide_hud).pixels.iter().filter(is_pink).count() > 80);
    let hit = |speed: u32| {
        ScreenshotRig::new(
            &enemy.clone().prop("crate", [0.0, 1.2, -7.2], &format!("velocity = [0, 0, {speed}]")),
            8,
            Quality::High,
        )
        .render(hide_hud)
    };
    assert!(brightened(&hit(20), &hit(60)).len() > 1000);
}
