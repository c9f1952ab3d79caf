//! Brushes: their place, shape and materials, and the bad ones.

use proptest::prelude::*;
use systemflare_arena::map::{ENTITIES, KeyKind, TEXTURES, TextureKind};
use systemflare_arena::{Block, Material, SurfacePattern};
use testkit::maps::*;
use testkit::*;

use super::*;

const WEDGE: [[f64; 2]; 3] = [[0.0, 0.0], [128.0, 0.0], [0.0, 64.0]];

fn material_toward(block: &Block, direction: [f64; 3]) -> Material {
    let faces_it = |face: &Vec<usize>| block.shape.face_normal(face).dot(&Vec3::from(direction).normalize()) > 0.99;
    *block.face_material(block.shape.faces.iter().position(faces_it).unwrap())
}

fn material_of(texture: &str) -> Material {
    read(&yard("", &cuboid([0; 3], [32; 3], texture), "")).blocks[1].material
}

#[test]
fn thirty_two_units_are_one_au_times_the_scale_and_the_maps_y_is_our_minus_z() {
    let brush = cuboid([32, 64, 96], [64, 192, 256], "teal");
    assert_bounds(read(&yard("", &brush, "")).blocks[1].shape.bounds(), [1.0, 3.0, -6.0], [2.0, 8.0, -2.0]);
    let scaled = read(&yard("_scale=2.5", &brush, ""));
    assert_bounds(scaled.blocks[1].shape.bounds(), [2.5, 7.5, -15.0], [5.0, 20.0, -5.0]);
    assert_at(scaled.spawns[0].position, [0.0, 0.0, 50.0]);
    for scale in ["0", "-1", "1000", "big", "nan"] {
        assert!(error(&yard(&format!("_scale={scale}"), "", "")).starts_with("3: `_scale` must be "), "{scale}");
    }
}

#[test]
fn each_face_keeps_its_own_material() {
    let arena = read(&yard("", &prism(&WEDGE, [0.0, 64.0], &["teal", "slate", "signal", "brick", "wood"]), ""));
    let wedge = &arena.blocks[1];
    assert_near(wedge.shape.volume(), 4.0 * 2.0 / 2.0 * 2.0, 1e-9);
    let faces = [[0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, -2.0], [-1.0, 0.0, 0.0]]
        .map(|toward| material_toward(wedge, toward));
    assert_eq!(faces, ["teal", "slate", "signal", "brick", "wood"].map(|name| Material::of_texture(name).unwrap()));
}

#[test]
fn chevrons_point_the_way_that_their_texture_is_turned() {
    let road = cuboid([0, 0, 0], [256, 64, 32], "lane");
    let ramp = prism(&WEDGE, [0.0, 32.0], &["lane"]);
    for (alignment, forward) in [
        ("0 0 0 1 1", [0.0, 0.0, -1.0]),
        ("0 0 90 1 1", [-1.0, 0.0, 0.0]),
        ("[ 0 -1 0 0 ] [ -1 0 0 0 ] 270 1 1", [1.0, 0.0, 0.0]),
    ] {
        let turned = (road.clone() + &ramp).replace("lane 0 0 0 1 1", &format!("lane {alignment}"));
        let blocks = read(&yard("", &turned, "")).blocks;
        assert_at(blocks[1].forward, forward);
        assert_bounds(blocks[1].shape.bounds(), [0.0, 0.0, -2.0], [8.0, 1.0, 0.0]);
        assert_at(blocks[2].shape.center(), [4.0 / 3.0, 0.5, -2.0 / 3.0]);
    }
}

#[test]
fn our_textures_are_found_in_any_folder_and_letter_case() {
    for texture in TEXTURES.iter().filter(|it| matches!(it.kind, TextureKind::Surface | TextureKind::Lava)) {
        let path = format!("SystemFlare/{}", texture.name.to_uppercase());
        assert_eq!(Some(material_of(&path)), Material::of_texture(texture.name), "{path}");
    }
    assert!(material_of("anchor").anchor);
}

#[test]
fn other_textures_look_as_their_names_suggest_and_never_change() {
    use SurfacePattern::*;
    let names = [("WBRICK1_5", Bricks), ("wizmet1_2", Plates), ("woodflr1_4", Planks), ("e1u1/rocks19_1", Rock)];
    for (name, pattern) in names {
        assert_eq!(material_of(name).pattern, pattern, "{name}");
    }
    let [red, green, blue] = material_of("128_blue_3").color.0;
    assert!(blue > green && green > red);

    let unknown: Vec<Material> = (0..40).map(|index| material_of(&format!("qqq{index}"))).collect();
    assert!(unknown.iter().filter(|material| **material != unknown[0]).count() > 30);
    for material in &unknown {
        let channels = material.color.0;
        let (most, least) = (channels.into_iter().max().unwrap(), channels.into_iter().min().unwrap());
        assert!(least > 80 && most - least < 70 && material.glow == 0.0, "{material:?} is dark or loud");
    }
    let among_others = cuboid([0; 3], [32; 3], "zzz") + &cuboid([0; 3], [64; 3], "QQQ7");
    assert_eq!(read(&yard("", &among_others, "")).blocks[2].material, unknown[7]);
}

#[test]
fn every_pattern_that_an_editor_offers_is_one_that_the_game_has() {
    let keys = ENTITIES.iter().find(|class| class.name == "info_material").unwrap().keys;
    let KeyKind::Choice(patterns) = keys.iter().find(|key| key.name == "pattern").unwrap().kind else { panic!() };
    for pattern in patterns {
        let style = entity("info_material", &format!("name=Mine; color=1 0.5 0; pattern={pattern}"), "");
        let material = read(&yard("", &cuboid([0; 3], [32; 3], "mine"), &style)).blocks[1].material;
        assert_eq!(
            (format!("{:?}", material.pattern).to_lowercase(), material.color.0),
            (pattern.to_string(), [255, 128, 0])
        );
    }
}

#[test]
fn a_bad_brush_is_named_by_its_line_and_the_rest_still_load() {
    let good = cuboid([0; 3], [32; 3], "teal");
    let without_top: String =
        good.lines().enumerate().filter(|(at, _)| *at != 1).map(|(_, it)| format!("{it}\n")).collect();
    let cases = [
        (without_top, "it is open on one side"),
        ("{\n}\n".to_owned(), "it is open on one side"),
        (cuboid([0, 0, 0], [32, 32, 0], "teal"), "its faces enclose nothing"),
        (prism(&WEDGE, [0.0, 0.1], &["teal"]), "it is less than 0.01 AU thick"),
        (good.replace("( 0 1 32 )", "( 0 nan 32 )"), "one of its numbers is not finite"),
        (cuboid([0; 3], [20_000_000, 32, 32], "teal"), "more than 500000 AU from the origin"),
    ];
    for (bad, why) in cases {
        let arena = read(&yard("", &(bad + &good), ""));
        let [note] = &notes(&arena)[..] else { panic!("{:?}", arena.notes()) };
        assert!(note.starts_with("11: this brush is left out: ") && note.contains(why), "{note}");
        assert_eq!(arena.blocks.len(), 2);
    }
}

#[test]
fn repeated_spare_and_collapsed_faces_change_nothing() {
    let good = cuboid([0; 3], [32; 3], "teal");
    let extras = [
        good.lines().nth(1).unwrap().to_owned() + "\n",
        face([[1.0, 0.0, 500.0], [0.0, 0.0, 500.0], [0.0, 1.0, 500.0]], "signal"),
        face([[0.0; 3], [1.0; 3], [2.0; 3]], "signal"),
    ];
    let cluttered = good.replacen("{\n", &format!("{{\n{}", extras.concat()), 1);
    assert_eq!(read(&yard("", &cluttered, "")).text(), read(&yard("", &good, "")).text());
}

#[test]
fn a_layer_that_is_omitted_from_export_takes_its_groups_and_entities_with_it() {
    let brush = cuboid([0; 3], [32; 3], "teal");
    let entities = [
        entity("func_group", "_tb_type=_tb_layer; _tb_id=1; _tb_layer_omit_from_export=1", &brush),
        entity("func_group", "_tb_type=_tb_group; _tb_id=2; _tb_layer=1", &brush),
        entity("func_detail", "_tb_group=2", &brush),
        entity("prop_crate", "origin=0 0 16; _tb_layer=1", ""),
        entity("func_group", "_tb_type=_tb_layer; _tb_id=3; _tb_layer_hidden=1", &brush),
        entity("func_group", "_tb_type=_tb_group; _tb_id=4; _tb_group=4", &brush),
    ];
    let arena = read(&yard("", "", &entities.concat()));
    assert_eq!((arena.blocks.len(), arena.props.len()), (3, 0));
    assert_eq!(notes(&arena), ["skipped 3 brushes (3 in omitted layers) and 1 entity (1 in omitted layers)"]);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_prism_keeps_its_volume_and_faces_wherever_it_is(
        sides in 3_u32..40, turn in 0.0..7.0_f64, radius in 16.0..900.0, height in 1.0..500.0, away in -8e6..8e6,
    ) {
        let step = std::f64::consts::TAU / f64::from(sides);
        let corner = |index: u32| (f64::from(index) * step + turn).sin_cos();
        let outline: Vec<_> = (0..sides).map(corner).map(|(sin, cos)| [away + radius * cos, radius * sin]).collect();
        let arena = read(&yard("", &prism(&outline, [0.0, height], &["teal"]), ""));
        let (shape, area) = (&arena.blocks[1].shape, f64::from(sides) * radius * radius * step.sin() / 2.0);
        assert_near(shape.volume() / (area * height / 32_f64.powi(3)), 1.0, 0.01);
        // Walls that are within 0.01 AU of one plane may merge.
        prop_assert!(shape.faces.len() <= sides as usize + 2);
    }
}
