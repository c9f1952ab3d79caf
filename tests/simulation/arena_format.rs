//! The geometry that an arena file expands into.

use systemflare_arena::Arena;
use systemflare_core::{Tuning, Vec3};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Level, PlayerState};
use testkit::*;

fn sample() -> Arena {
    Arena::from_file(SourceFile::new("arena", include_str!("../samples/arena-1.toml")).parse().unwrap()).unwrap()
}

/// The height of the sample's geometry at a spot.
fn height_at(x: f64, z: f64) -> f64 {
    let level = Level::new(sample(), Tuning::default());
    level.terrain().raycast(Vec3::new(x, 90.0, z), -Vec3::y(), 100.0).unwrap().point.y
}

#[test]
fn a_ramp_rises_the_way_its_yaw_faces_and_its_mirror_image_rises_the_other_way() {
    for side in [1.0, -1.0] {
        assert_near(height_at(33.0 * side, 0.0), 0.5, 1e-9);
        assert_near(height_at(27.0 * side, 0.0), 3.5, 1e-9);
    }
}

#[test]
fn a_repeat_turns_left_round_the_middle_and_steps() {
    for (x, z, top) in [(50.0, 0.0, 10.0), (0.0, -50.0, 11.0), (-50.0, 0.0, 12.0), (0.0, 50.0, 13.0)] {
        assert_near(height_at(x, z), top, 1e-9);
    }
}

#[test]
fn a_bowl_slopes_down_toward_its_middle_and_scenery_stops_nothing() {
    assert_near(height_at(0.0, 74.0), 3.5, 1e-9);
    assert_near(height_at(0.0, 68.0), 0.5, 1e-9);
    assert_near(height_at(0.0, 0.0), 0.0, 1e-9);
}

#[test]
fn a_mirrored_spawn_faces_the_mirrored_way() {
    let spawns: Vec<_> =
        sample().spawns.iter().map(|spawn| (spawn.position.x, spawn.position.z, spawn.yaw.round())).collect();
    assert_eq!(spawns, [(10.0, 20.0, 30.0), (-10.0, 20.0, -30.0), (10.0, -20.0, 150.0), (-10.0, -20.0, -150.0)]);
}

#[test]
fn the_default_arena_is_about_250_across_and_every_spawn_is_on_clear_ground_under_an_anchor() {
    let level = Level::new(Arena::default(), Tuning::default());
    let solid = || level.arena().blocks.iter().filter(|block| block.solid);
    assert_near(max_of(solid().map(|block| block.shape.bounds().1.x)) * 2.0, 250.0, 15.0);
    for spawn in &level.arena().spawns {
        let run = scenario().arena("halo").at(spawn.position.into()).run(2);
        assert!(run.is_always(PlayerState::Ground) && (run[1].position() - spawn.position).norm() < 1e-6, "{spawn:?}");
        let overhead = |center: Vec3| center.y > spawn.position.y + 10.0 && (center - spawn.position).norm() < 60.0;
        assert!(solid().any(|block| overhead(block.shape.center())), "{spawn:?}");
    }
}

#[test]
fn the_default_arenas_slopes_are_twice_as_long_as_they_are_high() {
    let arena = Arena::default();
    let mut ramps: Vec<_> = arena.blocks.iter().filter(|block| block.shape.vertices.len() == 6).collect();
    // The crest on the standing ring is made of wedges too, but they have no level base.
    ramps.retain(|block| block.shape.faces.iter().any(|face| block.shape.face_normal(face).y < -0.9999));
    assert!(ramps.len() >= 6);
    for shape in ramps.iter().map(|block| &block.shape) {
        let upward = max_of(shape.faces.iter().map(|face| shape.face_normal(face).y));
        assert_near(upward.acos().tan(), 0.5, 0.002);
    }
}
