//! The signal colours and the accents, for each kind of colour vision.

use systemflare_settings::{Accent, ColorVision};

use super::*;

/// Simulates a kind of colour blindness in linear RGB, by the model of Machado, Oliveira and Fernandes.
type ColorMatrix = [[f32; 3]; 3];
const FULL: ColorMatrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
const PROTAN: ColorMatrix = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
const DEUTAN: ColorMatrix = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
const TRITAN: ColorMatrix = [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]];

/// The distance between two colours in CIELAB, where about 2 can just be seen.
fn delta_e(colors: [[u8; 3]; 2], matrix: ColorMatrix) -> f64 {
    const TO_XYZ: ColorMatrix = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
    let [first, second] = colors.map(|color| {
        let seen = matrix.map(|row| linear(color).dot(&systemflare_scene::Color::from(row)).clamp(0.0, 1.0));
        let [x, y, z] = TO_XYZ.map(|row| f64::from((0..3).map(|index| row[index] * seen[index]).sum::<f32>()).cbrt());
        Vec3::new(116.0 * y, 500.0 * (x - y), 200.0 * (y - z))
    });
    (first - second).norm()
}

/// The smallest difference between two signal colours, and between the enemy's and a background colour.
fn separation(vision: ColorVision, matrix: ColorMatrix) -> [f64; 2] {
    const GROUNDS: [u32; 8] = [0x1C2A6E, 0x8A5FB4, 0xF08C78, 0xFFC27A, 0xECE6DE, 0x2A3046, 0x1F8C9C, 0xF0704C];
    let (signals, rgb) = (vision.signal_colors(), |hex: u32| [16, 8, 0].map(|shift| (hex >> shift) as u8));
    let pairs = [[signals.go, signals.throw], [signals.go, signals.enemy], [signals.throw, signals.enemy]];
    let grounds = GROUNDS.map(|ground| delta_e([signals.enemy, rgb(ground)], matrix));
    [min_of(pairs.map(|pair| delta_e(pair, matrix))), min_of(grounds)]
}

#[test]
fn each_palette_keeps_the_signals_apart_for_the_eyes_that_it_is_for() {
    use ColorVision::{BlueYellow, RedGreen, Standard};
    for (vision, matrix) in [(Standard, FULL), (RedGreen, PROTAN), (RedGreen, DEUTAN), (BlueYellow, TRITAN)] {
        let [signals, grounds] = separation(vision, matrix);
        assert!(signals > 45.0 && grounds > 25.0, "{vision:?}: {signals} and {grounds}");
    }
    assert!(separation(Standard, DEUTAN)[1] < 25.0, "the standard palette would do for everybody");
}

#[test]
fn no_accent_can_be_taken_for_a_signal_a_team_mate_or_another_accent() {
    use ColorVision::{BlueYellow, RedGreen, Standard};
    for (vision, matrix) in [(Standard, FULL), (RedGreen, PROTAN), (RedGreen, DEUTAN), (BlueYellow, TRITAN)] {
        let signals = vision.signal_colors();
        let accents: Vec<_> = (0..16).map(|slot| Accent::of(PlayerId(slot)).color(vision)).collect();
        for (slot, &accent) in accents.iter().enumerate() {
            let nearest = |others: &[[u8; 3]]| min_of(others.iter().map(|&other| delta_e([accent, other], matrix)));
            assert!(nearest(&[signals.enemy]) > 40.0, "{vision:?}: {slot}");
            assert!(nearest(&[signals.go, signals.throw, WHITE]) > 25.0, "{vision:?}: {slot}");
            assert!(slot == 0 || nearest(&accents[..slot]) > if slot < 8 { 18.0 } else { 12.0 }, "{vision:?}: {slot}");
        }
    }
}

#[test]
fn a_new_palette_replaces_the_signals_in_every_mesh_and_stroke_at_once() {
    let busy = scenario().arena("halo").at([0.0, 0.0, 88.0]).facing(0.0, 23.0).hold("hook", ALWAYS);
    let busy = busy.hold("secondary", ALWAYS).other_player([3.0, 0.0, 70.0]).speed(CHAINED).hold("slide", ALWAYS);
    let mut capture = SceneCapture::of(&busy, 30);
    let uses = |capture: &SceneCapture, scene: &Scene, color: [u8; 3]| {
        let vertices = capture.renderer.meshes.values().flat_map(|mesh| &mesh.vertices);
        let painted = vertices.filter(|vertex| vertex.color[..3] == color || vertex.trim[..3] == color);
        [painted.count(), strokes_in(scene, color).len()]
    };
    let before = [CYAN, AMBER, PINK].map(|color| uses(&capture, capture.last(), color));
    assert!(before.as_flattened().iter().all(|&count| count > 0));

    let scene = capture.paused(|comfort| comfort.colors = ColorVision::RedGreen);
    let signals = ColorVision::RedGreen.signal_colors();
    assert_eq!([signals.go, signals.throw, signals.enemy].map(|color| uses(&capture, &scene, color)), before);
    assert_eq!([CYAN, AMBER, PINK].map(|color| uses(&capture, &scene, color)), [[0; 2]; 3]);

    let uploads = capture.renderer.uploads;
    capture.paused(|comfort| (comfort.colors, comfort.fov) = (ColorVision::RedGreen, 80.0));
    assert_eq!(capture.renderer.uploads, uploads);
}
