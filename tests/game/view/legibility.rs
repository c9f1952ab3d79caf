//! Enemies and props stand out in rendered pixels, at the lowest quality preset.

use systemflare_arena::match_arenas;
use systemflare_core::Aim;
use systemflare_render::WgpuRenderer;

use super::*;

const SIZE: Size = Size { width: 640, height: 360 };

fn offscreen_renderer() -> WgpuRenderer {
    WgpuRenderer::open(Target::Offscreen, SIZE, Quality::Low.into()).unwrap()
}

fn render(renderer: &mut WgpuRenderer, setup: &ScenarioBuilder) -> Image {
    let mut scenario = setup.load(2);
    let mut view = SoloView::new(scenario.world(), FIRST_PERSON, Comfort::default(), renderer);
    while let Some(world) = scenario.step() {
        view.update(world);
    }
    renderer.draw(&view.scene(scenario.world(), FrameTime::LAST_TICK)).unwrap();
    renderer.read_back().unwrap()
}

fn grey([red, green, blue, _]: [u8; 4]) -> f64 {
    0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue)
}

/// How many pixels differ in luminance by more than a sixth of the full range.
fn standing_out(without: &Image, with: &Image) -> usize {
    without.pixels.iter().zip(&with.pixels).filter(|(a, b)| (grey(**a) - grey(**b)).abs() > 42.0).count()
}

#[test]
fn an_enemy_at_100_units_is_the_only_hot_pink_in_the_arena_and_over_two_degrees_wide() {
    let mut renderer = offscreen_renderer();
    // Against the road, the sunset, the court and the high sky.
    let sightlines = [
        ([104.0, 0.0, 50.0], [104.0, 0.0, -50.0]),
        ([20.0, 2.0, 76.0], [-80.0, 12.0, 76.0]),
        ([20.0, 52.0, 90.0], [20.0, -8.0, 10.0]),
        ([-20.0, 0.0, 100.0], [-70.0, 50.0, 29.0]),
    ];
    for (from, to) in sightlines {
        let aim = Aim::from_direction(Vec3::from(to) - Vec3::from(from));
        let setup = scenario().arena("halo").at(from).facing(aim.yaw(), aim.pitch()).other_player(to);
        let image = render(&mut renderer, &setup);
        let is_hot = |[red, green, blue, _]: [u8; 4]| red > 225 && green < 120 && blue > green.saturating_add(15);
        let hot = (0..image.pixels.len()).filter(|&index| is_hot(image.pixels[index]));
        let offsets: Vec<[f64; 2]> =
            hot.map(|index| [(index % 640) as f64 - 320.0, (index / 640) as f64 - 180.0]).collect();
        assert!(offsets.len() > 30 && offsets.iter().all(|[x, y]| x.hypot(*y) < 16.0), "{to:?}: {offsets:?}");
        let across = || offsets.iter().map(|[x, _]| *x);
        // A degree in the middle is 4.7 pixels.
        assert!(max_of(across()) - min_of(across()) > 9.4);
    }
}

#[test]
fn without_colour_each_enemy_and_prop_stands_out_from_every_surface() {
    let mut renderer = offscreen_renderer();
    for material in ["ceramic", "slate", "teal", "coral", "lane"] {
        let more = format!("material = {material:?}");
        let room = scenario().arena("void").block_with([0.0, -1.0, 0.0], [300.0, 2.0, 300.0], &more);
        let room = room.block_with([0.0, 20.0, -110.0], [300.0, 40.0, 2.0], &more);
        let empty = render(&mut renderer, &room);
        let things = [
            ("a near enemy", room.clone().other_player([0.0, 0.0, -12.0]), 100),
            ("an enemy at 35", room.clone().other_player([0.0, 0.0, -35.0]), 25),
            ("a far enemy", room.clone().other_player([0.0, 0.0, -100.0]), 40),
            ("a near crate", room.clone().prop("crate", [0.0, 0.4, -12.0], ""), 100),
            ("a crate at hook range", room.clone().prop("crate", [0.0, 0.4, -70.0], ""), 6),
            ("a near shard", room.clone().prop("shard", [0.0, 0.1, -12.0], ""), 15),
            ("a shard at hook range", room.clone().prop("shard", [0.0, 0.1, -70.0], ""), 6),
        ];
        for (name, setup, least) in things {
            let pixels = standing_out(&empty, &render(&mut renderer, &setup));
            assert!(pixels >= least, "{name} on {material}: {pixels} pixels");
        }
    }
}

/// The standard materials, and those that `arena` defines.
fn materials_of(arena: &str) -> Vec<String> {
    let world = scenario().arena(arena).load(1).world().clone();
    let own =
        world.level().arena().text().lines().filter_map(|line| line.strip_prefix("[material.")?.split(']').next());
    let names: std::collections::BTreeSet<_> = own.chain(["ceramic", "slate", "teal", "coral", "lane"]).collect();
    names.into_iter().map(str::to_owned).collect()
}

#[test]
fn without_colour_an_enemy_has_a_dark_and_a_light_part_against_every_material_of_every_arena() {
    /// Each enemy's distance, and the pitch that they are seen at.
    const ENEMIES: [(f64, f64); 3] = [(20.0, 15.0), (40.0, 0.0), (100.0, -15.0)];
    let (viewer, mut renderer) = (Vec3::new(0.0, 600.0, 0.0), narrow_renderer());
    let yaw = |index: usize| index as f64 * 17.0;
    // Only so many walls fit in a ring.
    let rings = |arena| Vec::from_iter(materials_of(arena).chunks(21).map(|materials| (arena, materials.to_vec())));
    for (arena, materials) in match_arenas().flat_map(rings) {
        // High above the arena, a ring of walls with a column of enemies before each.
        let mut setup = scenario().arena(arena).at(viewer.into());
        for (index, material) in materials.iter().enumerate() {
            let (center, keys) =
                (viewer + Aim::new(yaw(index), 0.0).forward() * 104.0, format!("material = {material:?}"));
            setup = setup.block_with(center.into(), [28.0, 90.0, 1.0], &format!("{keys}\nyaw = {}", yaw(index)));
            for (distance, pitch) in ENEMIES {
                let position = viewer + Aim::new(yaw(index), pitch).look() * distance;
                setup = setup.other_player(position.into()).facing(yaw(index) + 180.0, 0.0).with("frame = 'light'");
            }
        }
        let world = setup.load(1).world().clone();
        let view = SoloView::new(&world, FIRST_PERSON, Comfort::default(), &mut renderer);
        for (index, material) in materials.iter().enumerate() {
            let scene = view.scene(&world, FrameTime { alpha: 1.0, aim: Some(Aim::new(yaw(index), 0.0)) });
            let [without, with] = without_and_with(&scene, &mut renderer);
            for (band, (distance, _)) in ENEMIES.iter().enumerate() {
                let rows = (145 + 143 * band) * 64..(145 + 143 * (band + 1)) * 64;
                let changed =
                    rows.map(|at| [&without, &with].map(|image| grey(image.pixels[at]))).filter(|[a, b]| a != b);
                let count = |wanted: fn(&[f64; 2]) -> bool| changed.clone().filter(wanted).count();
                let [dark, light] = [count(|[_, after]| *after < 60.0), count(|[_, after]| *after > 170.0)];
                let contrasting = count(|[before, after]| (before - after).abs() > 64.0);
                let context =
                    format!("at {distance} on {material} in {arena}: {dark}, {light} and {contrasting} pixels");
                assert!(dark >= 60 && light >= 15 && contrasting >= 60, "{context}");
            }
        }
    }
}
