//! Fuzzes the `.map` reader. Its text must always be valid TOML, and any arena or course that it makes must survive a
//! few ticks of play.

#![no_main]

use std::sync::Arc;

use systemflare_arena::{Arena, level_source};
use systemflare_core::{Aim, Seed, Tuning};
use systemflare_course::Course;
use systemflare_sim::{Action, Command, Level, Mode, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = level_source("fuzz.map", &String::from_utf8_lossy(bytes)) else { return };
    let level = match Arena::from_file(source.parse().expect("the translation is TOML")) {
        Ok(arena) => Arc::new(Level::new(arena, Tuning::default())),
        Err(_) if let Ok(course) = Course::read(&source, &Tuning::default()) => course.level,
        Err(_) => return,
    };
    let mut world = World::new(level, Mode::Roam, Seed(0));
    world.add_arena_props();
    world.spawn_player();
    for action in &Action::ALL[..6] {
        world.step(&[Command::new(Aim::default(), [0.0, 1.0], [*action].into_iter().collect())]);
    }
});
