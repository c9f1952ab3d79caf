//! Fuzzes the arena parser. Any arena that it accepts must also survive a few ticks of play.

#![no_main]

use systemflare_core::{Aim, Seed};
use systemflare_sim::{Action, Command, Level, Mode, World};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(level) = Level::from_texts(text, "format = 1") else { return };
    let mut world = World::new(level, Mode::Roam, Seed(0));
    world.add_arena_props();
    world.spawn_player();
    for action in &Action::ALL[..6] {
        world.step(&[Command::new(Aim::default(), [0.0, 1.0], [*action].into_iter().collect())]);
    }
});
