//! `.map` files: what their brushes and entities become, and what is said about those that are wrong.

mod brushes;
mod entities;
mod quake;
mod syntax;

use systemflare_arena::{Arena, level_source};
use systemflare_core::{Tuning, Vec3};
use systemflare_datafile::FileError;
use systemflare_sim::Level;

fn try_read(map: &str) -> Result<Arena, FileError> {
    Arena::from_file(level_source("maps/test.map", map)?.parse()?)
}

#[track_caller]
fn read(map: &str) -> Arena {
    try_read(map).unwrap()
}

fn level(map: &str) -> Level {
    Level::new(read(map), Tuning::default())
}

/// The error, less the file's name.
#[track_caller]
fn error(map: &str) -> String {
    try_read(map).unwrap_err().to_string().replace("maps/test.map:", "")
}

/// Each note, less the file's name.
fn notes(arena: &Arena) -> Vec<String> {
    arena.notes().iter().map(|note| note.to_string().replace("maps/test.map:", "").trim().to_owned()).collect()
}

/// The line of `map` that holds `text`, counted from 1.
fn line_of(map: &str, text: &str) -> usize {
    1 + map.lines().position(|line| line.contains(text)).unwrap()
}

#[track_caller]
fn assert_at(actual: Vec3, expected: [f64; 3]) {
    assert!((actual - Vec3::from(expected)).amax() < 1e-4, "expected {expected:?}, got {actual:?}");
}

#[track_caller]
fn assert_bounds((min, max): (Vec3, Vec3), expected_min: [f64; 3], expected_max: [f64; 3]) {
    assert_at(min, expected_min);
    assert_at(max, expected_max);
}
