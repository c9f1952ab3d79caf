//! Each view is its player's own, in the pixels of both renderers.

use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_settings::{ColorVision, Comfort};
use systemflare_view::{FrameTime, PlayerView, SplitLayout, Viewpoint, WorldView};

use super::*;

const SIZE: Size = Size { width: 480, height: 270 };

fn renderers() -> [Box<dyn Renderer>; 2] {
    let low = Quality::Low.into();
    [
        Box::new(WgpuRenderer::open(Target::Offscreen, SIZE, low).unwrap()),
        Box::new(SoftwareRenderer::open(Target::Offscreen, SIZE, low).unwrap()),
    ]
}

/// The pixels of each view's world.
fn draw_views(mut scene: Scene, renderer: &mut dyn Renderer) -> Vec<Vec<[u8; 4]>> {
    scene.interface = Default::default();
    renderer.draw(&scene).unwrap();
    let image = renderer.read_back().unwrap();
    scene.views_in(SIZE).map(|(_, area)| pixels_in(&image, area)).collect()
}

fn count(pixels: &[[u8; 4]], wanted: fn([u8; 4]) -> bool) -> usize {
    pixels.iter().filter(|&&pixel| wanted(pixel)).count()
}

fn is_pink([red, green, blue, _]: [u8; 4]) -> bool {
    red > 190 && green < 90 && blue > green
}

fn is_yellow([red, green, blue, _]: [u8; 4]) -> bool {
    green > 150 && red.abs_diff(green) < 50 && blue < green / 2
}

fn face_to_face() -> ScenarioBuilder {
    scenario().other_player([0.0, 0.0, -4.0]).facing(180.0, 0.0)
}

#[test]
fn a_stun_drains_the_colour_from_its_own_view_and_no_other() {
    for mut renderer in renderers() {
        for stunned in 0..4 {
            let (scene, _) = shoot(&four_with_one_stunned(stunned), 40, 4, SIZE, &mut *renderer);
            let greys = draw_views(scene, &mut *renderer).into_iter().map(|view| view.iter().all(is_grey));
            assert_eq!(greys.collect::<Vec<_>>(), [0, 1, 2, 3].map(|view| view == stunned));
        }
    }
}

#[test]
fn each_player_sees_the_others_body_and_not_their_own() {
    // The third has their back to both.
    let setup = face_to_face().other_player([0.0, 0.0, 30.0]).facing(180.0, 0.0);
    for mut renderer in renderers() {
        let (scene, _) = shoot(&setup, 2, 3, SIZE, &mut *renderer);
        let pink: Vec<_> = draw_views(scene, &mut *renderer).iter().map(|view| count(view, is_pink)).collect();
        assert!(pink[0] > 60 && pink[1] > 60 && pink[2] == 0, "{pink:?}");
    }
}

#[test]
fn each_player_sees_enemies_in_the_colours_for_their_own_eyes() {
    let (mut scenario, layout) = (face_to_face().load(2), SplitLayout::new(2, SIZE));
    let world = scenario.step().unwrap();
    for mut renderer in renderers() {
        let mut world_view = WorldView::new(world, ColorVision::Standard, &mut *renderer);
        for visions in [[ColorVision::Standard, ColorVision::RedGreen], [ColorVision::RedGreen, ColorVision::Standard]]
        {
            world_view.upload_meshes_for(world, &visions, &mut *renderer);
            let scene = layout.join(players(2).into_iter().zip(visions).map(|(id, colors)| {
                let view = PlayerView::new(world, Viewpoint::Player(id), Comfort { colors, ..Comfort::default() });
                view.scene(world, &world_view, FrameTime::LAST_TICK)
            }));
            for (view, colors) in draw_views(scene, &mut *renderer).iter().zip(visions) {
                let (pink, yellow) = (count(view, is_pink), count(view, is_yellow));
                let (own, other) = if colors == ColorVision::Standard { (pink, yellow) } else { (yellow, pink) };
                assert!(own > 60 && other < own / 5, "{colors:?}: {pink} pink and {yellow} yellow");
            }
        }
    }
}

#[test]
fn a_view_of_a_busy_arena_has_the_pixels_that_it_would_have_alone() {
    let setup = scenario().arena("halo").at([0.0, 0.0, 88.0]).facing(0.0, 10.0).hold("hook", ALWAYS);
    let setup = setup.other_player([1.0, 0.0, 83.0]).prop("crate", [-2.0, 1.0, 82.0], "");
    for mut renderer in renderers() {
        let (mut scene, _) = shoot(&setup, 20, 2, SIZE, &mut *renderer);
        let split = draw_views(scene.clone(), &mut *renderer).remove(0);
        renderer.resize(scene.area.take().unwrap().size);
        (scene.other_views, scene.interface) = Default::default();
        renderer.draw(&scene).unwrap();
        let alone = renderer.read_back().unwrap().pixels;
        // Low's sky has more detail in a taller window, so its pixels differ a little.
        let differing = split.iter().zip(&alone).filter(|(a, b)| (brightness(**a) - brightness(**b)).abs() > 24.0);
        assert!(differing.count() < alone.len() / 500);
    }
}

#[test]
fn more_views_upload_nothing_more() {
    let uploads = [1, 4].map(|views| {
        let mut renderer = crate::view::MeshRecorder::default();
        shoot(&four_with_one_stunned(0), 5, views, SIZE, &mut renderer);
        renderer.uploads
    });
    assert_eq!(uploads[0], uploads[1]);
}
