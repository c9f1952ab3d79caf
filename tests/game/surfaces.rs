//! An arena's surfaces, in the pixels of both renderers: its patterns, overlapping faces, and the light under a roof.

use systemflare_core::PlayerId;
use systemflare_game::Viewport;
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Image, Interface, Layer, Quality, Renderer, Scene, Size, Target};
use systemflare_tools::Scenario;
use testkit::{brightness, max_of, min_of};

use crate::support::binary::TempFolder;

const SIZE: Size = Size { width: 160, height: 120 };
const PATTERNS: [&str; 12] =
    ["plain", "bricks", "planks", "hex", "rock", "foliage", "glass", "ribs", "checker", "plates", "sand", "windows"];

fn renderers() -> [(&'static str, Box<dyn Renderer>); 3] {
    let wgpu = |quality: Quality| Box::new(WgpuRenderer::open(Target::Offscreen, SIZE, quality.into()).unwrap());
    let software = SoftwareRenderer::open(Target::Offscreen, SIZE, Quality::Low.into()).unwrap();
    [("Low", wgpu(Quality::Low)), ("High", wgpu(Quality::High)), ("software", Box::new(software))]
}

/// What a player at the origin of `arena` sees, with no hands or HUD.
fn scene(arena: &str, [yaw, pitch]: [f64; 2], renderer: &mut dyn Renderer) -> Scene {
    let scenario = format!(
        "format = 1\nticks = 1\narena = 'arena.toml'\nplayer = [{{ position = [0, 0, 0], yaw = {yaw}, pitch = {pitch} }}]"
    );
    let arena = format!("format = 2\nspawn = [{{ position = [0, 0, 0] }}]\n{arena}");
    let folder = TempFolder::new().with("arena.toml", arena).with("scenario.toml", scenario);
    let scenario = Scenario::read(&folder.path("scenario.toml")).unwrap();
    let mut viewport = Viewport::new(scenario.world(), PlayerId(0), Default::default(), renderer);
    let mut scene = viewport.build_scene(scenario.world(), SIZE, renderer);
    scene.interface = Interface::default();
    scene.instances.retain(|instance| instance.layer == Layer::Terrain);
    scene
}

fn picture(arena: &str, aim: [f64; 2], renderer: &mut dyn Renderer) -> Image {
    let scene = scene(arena, aim, renderer);
    renderer.draw(&scene).unwrap();
    renderer.read_back().unwrap()
}

fn wall(pattern: &str, distance: f64) -> String {
    let (side, z) = (distance * 5.0, -distance - 0.5);
    format!(
        "sky = {{ sun_yaw = 180 }}\nblock = [{{ center = [0, 0, {z}], size = [{side}, {side}, 1], material = 'wall' }}]\n\
         material.wall = {{ color = '#808080', pattern = '{pattern}' }}"
    )
}

/// The brightness of each pixel in the middle of the upper half, which the mist does not reach.
fn middle(image: &Image) -> Vec<f64> {
    let row = |y: usize| image.pixels[y * 160 + 40..y * 160 + 120].iter().copied().map(brightness);
    (20..60).flat_map(row).collect()
}

fn mean_difference(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / a.len() as f64
}

#[test]
fn each_pattern_looks_unlike_the_others_and_fades_with_distance_instead_of_aliasing() {
    for (name, mut renderer) in renderers() {
        let near = PATTERNS.map(|pattern| middle(&picture(&wall(pattern, 6.0), [0.0; 2], &mut *renderer)));
        for (index, pattern) in PATTERNS.iter().enumerate() {
            for (other, seen) in PATTERNS.iter().zip(&near).take(index) {
                let difference = mean_difference(&near[index], seen);
                assert!(difference > 1.0, "{name}: {pattern} and {other} differ by {difference}");
            }
            // A pixel is over 4 AU wide there.
            let far = middle(&picture(&wall(pattern, 400.0), [0.0; 2], &mut *renderer));
            let noise = far.chunks(80).map(|row| mean_difference(row, &row[1..])).sum::<f64>() / 40.0;
            assert!(noise < 3.0, "{name}: far {pattern} has noise of {noise}");
        }
    }
}

#[test]
fn where_blocks_overlap_in_one_plane_the_later_one_shows() {
    let floors = |first: &str, second: &str| {
        format!(
            "material.black = {{ color = '#000000', pattern = 'plain' }}\n\
             material.white = {{ color = '#FFFFFF', pattern = 'plain' }}\n\
             block = [{{ center = [3, -1, 0], size = [90, 2, 70], yaw = 20, material = '{first}' }},\n\
             {{ center = [0, -2, -5], size = [80, 4, 100], material = '{second}' }}]"
        )
    };
    for (name, mut renderer) in renderers() {
        let white = middle(&picture(&floors("black", "white"), [10.0, -40.0], &mut *renderer));
        let black = middle(&picture(&floors("white", "black"), [10.0, -40.0], &mut *renderer));
        let (darkest, brightest) = (min_of(white), max_of(black));
        assert!(darkest > 180.0 && brightest < 90.0, "{name}: {darkest} and {brightest}");
    }
}

fn room(roof: &str, sky: &str) -> String {
    format!(
        "sky = {{ {sky} }}\nmaterial.wall = {{ color = '#A0A0A0', pattern = 'plain' }}\n\
         block = [{{ center = [0, -1, 0], size = [44, 2, 44], material = 'wall' }},\n\
         {{ center = [0, 3, -21], size = [44, 6, 2], material = 'wall', repeat = {{ count = 4, turn = 90 }} }},\n{roof}]"
    )
}

const ROOF: &str = "{ center = [0, 7, 0], size = [44, 2, 44] }";

#[test]
fn a_sealed_room_is_well_lit_and_its_walls_differ() {
    for (name, mut renderer) in renderers().into_iter().take(2) {
        let mut wall_at = |sky, yaw| brightness(picture(&room(ROOF, sky), [yaw, 0.0], &mut *renderer).pixels[9520]);
        let (unlit, walls) = (wall_at("fill = 0", 270.0), [0.0, 90.0, 180.0, 270.0].map(|yaw| wall_at("", yaw)));
        assert!(walls[3] > unlit + 25.0, "{name}: {walls:?} against {unlit}");
        assert!(min_of(walls) > 70.0 && max_of(walls) > min_of(walls) + 25.0, "{name}: {walls:?}");
    }
}

#[test]
fn only_a_roof_that_can_be_seen_brings_fill_light() {
    let mut renderer = SoftwareRenderer::open(Target::Offscreen, SIZE, Quality::Low.into()).unwrap();
    let mut fill = |roof: &str, sky| scene(&room(roof, sky), [0.0; 2], &mut renderer).sky.fill;
    let invisible = ROOF.replace('}', ", visible = false }");
    assert_eq!([fill("", ""), fill(&invisible, ""), fill(ROOF, ""), fill("", "fill = 0.25")], [0.0, 0.0, 0.5, 0.25]);
}
