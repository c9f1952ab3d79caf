//! What arena format 2 added: hulls, materials by face, invisible and deadly blocks, and the top-level keys.

use proptest::prelude::*;
use systemflare_arena::{Arena, Material};
use systemflare_core::{Polyhedron, Seed, Tuning, Vec3};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Event, Level, Mode, PlayerState, World};
use testkit::*;

fn read(keys: &str) -> Result<Arena, String> {
    let source = SourceFile::new("a", &format!("format = 2\nspawn = [{{ position = [0, 0, 0] }}]\n{keys}"));
    source.parse().and_then(Arena::from_file).map_err(|error| error.to_string())
}

fn sample() -> Arena {
    Arena::from_file(SourceFile::new("arena", include_str!("../samples/arena-2.toml")).parse().unwrap()).unwrap()
}

/// A scenario on the flat arena with these keys in a hull.
fn with_hull(setup: &ScenarioBuilder, keys: &str, ticks: u32) -> Vec<World> {
    let text = format!("{}\n[[block]]\nshape = 'hull'\n{keys}", setup.text(ticks));
    let source = SourceFile::new("s", &text);
    let mut scenario = systemflare_tools::Scenario::from_file(source.parse().unwrap(), "".as_ref()).unwrap();
    std::iter::from_fn(|| scenario.step().cloned()).collect()
}

fn points_key(points: &[[f64; 3]]) -> String {
    format!("points = {points:?}")
}

/// An upright prism with `sides`, and one corner of its top cut off so that it is no loft.
fn chipped_drum(sides: u32, radius: f64, top: f64) -> Vec<[f64; 3]> {
    let corner = |index: u32, y: f64| {
        let (sin, cos) = (f64::from(index) / f64::from(sides) * std::f64::consts::TAU).sin_cos();
        [cos * radius, y, sin * radius]
    };
    (0..sides).flat_map(|index| [corner(index, 0.0), corner(index, if index == 0 { top / 2.0 } else { top })]).collect()
}

#[test]
fn the_sample_has_every_new_key() {
    let arena = sample();
    assert_eq!((arena.players.clone(), arena.core), (Some(2..=4), Some(Vec3::new(0.0, 2.0, 8.0))));
    assert_eq!(arena.camera.map(|camera| (camera.position.y, camera.target.y)), Some((30.0, 1.0)));
    assert_eq!((arena.pads.len(), arena.portals.len()), (2, 3));
    let hidden: Vec<_> = arena.blocks.iter().filter(|block| !block.visible).map(|block| block.solid).collect();
    assert_eq!((hidden, arena.blocks.iter().filter(|block| block.deadly).count()), (vec![true], 1));

    let mut world = World::new(Level::new(arena, Tuning::default()), Mode::Core, Seed(0));
    step_idle(&mut world, 1);
    assert!((world.core().unwrap().motion.position - Vec3::new(0.0, 2.0, 8.0)).norm() < 0.01);
}

#[test]
fn a_hull_is_turned_about_its_center_and_its_faces_keep_their_materials_in_a_mirror() {
    let arena = sample();
    let [lane, signal, slate] = ["lane", "signal", "slate"].map(|name| Material::of_texture(name).unwrap());
    for (block, side) in [(&arena.blocks[1], 1.0), (&arena.blocks[2], -1.0)] {
        let toward = |direction: Vec3| {
            let face = block.shape.faces.iter().position(|face| block.shape.face_normal(face).dot(&direction) > 0.8);
            *block.face_material(face.unwrap())
        };
        assert_eq!(block.shape.faces.len(), 5);
        assert!((block.shape.center() - Vec3::new((20.0 - 16.0 / 3.0) * side, 4.0 / 3.0, 0.0)).norm() < 1e-9);
        assert_eq!([Vec3::y(), Vec3::x() * -side, Vec3::z()].map(toward), [lane, signal, slate]);
    }
}

#[test]
fn repeated_inner_and_nearly_coplanar_points_make_no_extra_faces() {
    let mut points: Vec<Vec3> =
        (0..27).map(|at| Vec3::new(f64::from(at % 3), f64::from(at / 3 % 3), f64::from(at / 9))).collect();
    points.extend([Vec3::zeros(), Vec3::new(1e-9, 0.0, 0.0), Vec3::new(1.0, 2.003, 1.0)]);
    let hull = Polyhedron::convex_hull(&points).unwrap();
    assert_eq!((hull.faces.len(), hull.vertices.len()), (6, 8));
    assert_near(hull.volume(), 8.0, 0.04);
    points.reverse();
    assert_eq!(Polyhedron::convex_hull(&points), Some(hull));
}

#[test]
fn a_mistake_is_named() {
    let tetrahedron = "points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]";
    let hull = |keys: &str| format!("[[block]]\nshape = 'hull'\n{keys}");
    let cases = [
        (hull(""), "a:3: missing key `points`"),
        (hull("points = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]"), "a:5: a hull needs 4 to 256 `points`, not 3"),
        (hull(&points_key(&[[0.0; 3]; 257])), "a:5: a hull needs 4 to 256 `points`, not 257"),
        (hull(&points_key(&[[1.0; 3]; 4])), "a:5: these `points` lie in one plane"),
        (hull("points = [[0, 0, 0], [9, 0, 0], [0, 0, 9], [1, 0.005, 1]]"), "a:5: these `points` lie in one plane"),
        (hull(&format!("{tetrahedron}\nsize = [1, 1, 1]")), "a:6: `size` does not apply to a hull"),
        (hull(&format!("{tetrahedron}\nsides = 5")), "a:6: `sides` does not apply to this shape"),
        (hull(&format!("{tetrahedron}\ntop = 'slat'")), "a:6: unknown material `slat`; did you mean `slate`?"),
        (hull(&format!("{tetrahedron}\nfaces = {{ teal = [[0, 0, 0]] }}")), "a:6: a direction in `faces` cannot be"),
        (
            hull(&format!("{tetrahedron}\nbarrier = true\nvisible = false")),
            "a:7: a barrier or scenery cannot be invisible",
        ),
        (hull(&format!("{tetrahedron}\ndeadly = true\nsolid = true")), "a:3: a `deadly` block cannot be `solid`"),
        (format!("[[block]]\n{tetrahedron}"), "a:4: `points` needs `shape = \"hull\"`"),
        ("players = [4, 2]".to_owned(), "a:3: `players` is the fewest and then the most"),
        (
            "camera = { position = [1, 1, 1], target = [1, 1, 1] }".to_owned(),
            "a:3: the camera's `target` must be apart",
        ),
        (
            "bounds = { min = [-9, -9, -9], max = [9, 9, 9] }\ncore = [0, 10, 0]".to_owned(),
            "a:4: the core at [0.0, 10.0",
        ),
    ];
    for (keys, expected) in cases {
        let error = read(&keys).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_player_and_loose_props_rest_anywhere_on_a_hulls_large_face() {
    let mut setup = scenario().at([0.0, 4.0, 0.0]);
    for [x, z] in [[5.0, 5.0], [-5.0, 5.0], [5.0, -5.0], [-5.0, -5.0], [-8.0, 0.0], [0.0, 8.0]] {
        setup = setup.prop("crate", [x, 5.0, z], "");
    }
    let world = with_hull(&setup, &points_key(&chipped_drum(12, 10.0, 4.0)), 180).pop().unwrap();
    assert_eq!((world.players()[0].state(), world.props().len()), (PlayerState::Ground, 6));
    assert_near(world.players()[0].position().y, 4.0, 1e-5);
    for prop in world.props() {
        assert_near(prop.motion.position.y, 4.4, 0.03);
    }
}

#[test]
fn a_hull_shatters_as_a_barrier_and_stops_nobody_as_scenery() {
    let pane = "points = [[-4, 0, -9], [4, 0, -9], [5, 4, -9], [0, 6, -9], [-4, 0, -9.4], [4, 0, -9.4], [-5, 4, -9.4]]";
    let outcome = |keys: &str| {
        let worlds = with_hull(&scenario().speed(HIGH).forward(), &format!("{pane}\n{keys}"), 60);
        let last = worlds.last().unwrap();
        (last.players()[0].position().z < -10.0, last.props().len() >= 8)
    };
    assert_eq!(["", "barrier = true", "solid = false"].map(outcome), [(false, false), (true, true), (true, false)]);
}

#[test]
fn a_deadly_block_kills_at_a_touch_and_not_before() {
    let pool = "deadly = true\npoints = [[-9, 0, -6], [9, 0, -6], [0, 0, -20], [0, 1, -6]]";
    let worlds = with_hull(&scenario().forward(), pool, 120);
    let has_death = |world: &&World| world.events().iter().any(|event| matches!(event, Event::Death { .. }));
    assert_near(worlds.iter().find(has_death).unwrap().players()[0].position().z, -5.6, 0.15);
}

/// Points that are scattered, or snapped to a coarse grid and so often coplanar, and then nudged and stretched.
fn cloud() -> impl Strategy<Value = Vec<Vec3>> {
    let point = (prop::array::uniform3(-1.0..1.0_f64), prop::array::uniform3(-1.0..1.0_f64));
    let (nudges, sizes) =
        (prop::sample::select(&[0.0, 1e-12, 1e-7, 1e-4, 3e-3][..]), prop::array::uniform3(-1.0..3.0_f64));
    (prop::collection::vec(point, 4..60), any::<bool>(), nudges, sizes, -1e4..1e4).prop_map(
        |(points, is_snapped, nudge, size, away)| {
            let place = |(point, jitter): ([f64; 3], [f64; 3])| {
                let point = Vec3::from(point).map(|part| if is_snapped { (part * 2.0).round() / 2.0 } else { part });
                let stretched = point.component_mul(&Vec3::from(size).map(|power| 10_f64.powf(power)));
                (stretched + Vec3::from(jitter) * nudge).add_scalar(away)
            };
            points.into_iter().map(place).collect()
        },
    )
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_hull_is_closed_convex_and_tight_round_its_points_and_its_slices_fill_it(points in cloud()) {
        let Some(hull) = Polyhedron::convex_hull(&points) else { return Ok(()) };
        let edges = hull.faces.iter().flat_map(|face| face.iter().zip(face.iter().cycle().skip(1)));
        let edges: Vec<(usize, usize)> = edges.map(|(from, to)| (*from, *to)).collect();
        prop_assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
        prop_assert_eq!(hull.vertices.len() + hull.faces.len(), edges.len() / 2 + 2);
        for plane in hull.planes() {
            let furthest = |points: &[Vec3]| max_of(points.iter().map(|point| plane.signed_distance(*point)));
            prop_assert!(furthest(&hull.vertices) < 1e-3, "a vertex is {} outside", furthest(&hull.vertices));
            prop_assert!((-0.11..1e-3).contains(&furthest(&points)), "a face is {} from the points", furthest(&points));
        }
        let sliced: f64 = hull.slices().iter().map(Polyhedron::volume).sum();
        prop_assert!((0.9..1.001).contains(&(sliced / hull.volume())), "{sliced} of {}", hull.volume());
    }
}
